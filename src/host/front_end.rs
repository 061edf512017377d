//! The actor's channels to its front end. It outlasts a table that panics, so it remembers what a
//! new table must be told, and hides the change from the front end.

use std::collections::BTreeMap;
use std::sync::Arc;

use tokio::sync::{mpsc, watch};

use crate::table::{Identity, Input, Output, Person, Receipt, Scene, Venue, Visibility};

/// How many speakers are remembered before those without a seat are forgotten.
const MAX_REMEMBERED: usize = 10;

pub(super) struct FrontEnd {
    outbox: mpsc::Sender<Output>,
    screen: watch::Sender<Option<Arc<Scene>>>,
    visibility: Visibility,
    /// Who is known to be there; `None` while the table cannot be heard.
    present: Option<BTreeMap<Identity, Person>>,
    /// Each table counts its receipts from nothing, while the front end's must keep rising.
    first_receipt: u64,
    next_receipt: u64,
}

impl FrontEnd {
    pub fn new(outbox: mpsc::Sender<Output>, screen: watch::Sender<Option<Arc<Scene>>>) -> Self {
        let visibility = Visibility::default();
        Self { outbox, screen, visibility, present: None, first_receipt: 0, next_receipt: 0 }
    }

    pub fn is_connected(&self) -> bool {
        self.present.is_some()
    }

    /// Notes an input and passes it on, unless it was meant for an earlier table.
    pub fn hear(&mut self, input: Input) -> Option<Input> {
        match (&input, &mut self.present) {
            (Input::Delivered(Receipt(receipt)), _) => {
                return Some(Input::Delivered(Receipt(receipt.checked_sub(self.first_receipt)?)));
            }
            (Input::Visibility(visibility), _) => self.visibility = *visibility,
            (Input::Connected(people), present) => {
                *present = Some(people.iter().map(|p| (p.identity.clone(), p.clone())).collect());
            }
            (Input::Disconnected, present) => *present = None,
            (
                Input::Seen(person) | Input::Line { from: person, venue: Venue::Channel, .. },
                Some(present),
            ) if present.get(&person.identity) != Some(person) => {
                present.insert(person.identity.clone(), person.clone());
            }
            (Input::Left(who) | Input::CutOff(who), Some(present)) => drop(present.remove(who)),
            _ => {}
        }
        Some(input)
    }

    pub fn forget_onlookers(&mut self, seated: impl FnOnce() -> Vec<Identity>) {
        if let Some(present) =
            self.present.as_mut().filter(|present| present.len() > MAX_REMEMBERED)
        {
            let seated = seated();
            present.retain(|who, _| seated.contains(who));
        }
    }

    /// Begins with a new table, and gives the inputs that bring it up to date.
    pub fn introduce(&mut self, seated: &[Identity]) -> Vec<Input> {
        self.first_receipt = self.next_receipt;
        self.show(None);
        let connected = self.present.as_ref().map(|present| {
            Input::Connected(seated.iter().filter_map(|who| present.get(who).cloned()).collect())
        });
        [Input::Visibility(self.visibility)].into_iter().chain(connected).collect()
    }

    pub async fn tell(&mut self, mut output: Output) {
        if let Output::Say(speech) = &mut output {
            speech.receipt.0 += self.first_receipt;
            self.next_receipt = speech.receipt.0 + 1;
        }
        // A front end that has stopped listening is about to drop its handles too.
        let _ = self.outbox.send(output).await;
    }

    pub fn show(&self, scene: Option<Arc<Scene>>) {
        self.screen.send_replace(scene);
    }
}
