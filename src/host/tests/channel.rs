//! A front end that delivers every speech at once, and remembers it.

use std::sync::Arc;
use std::time::Duration;

use super::key;
use super::players::{self, Manner, NAMES, person};
use crate::game::View;
use crate::host::{Host, Opened, TableConfig};
use crate::table::{Asker, Floor, Input, Output, Person, Rank, Receipt, Scene, TypedLine, Venue};
use crate::text::Addressee;

/// More steps than any game here takes.
const ENDLESS: usize = 3000;

pub struct Channel {
    pub opened: Opened,
    pub floor: Floor,
    pub said: Vec<String>,
    pub replies: Vec<String>,
    pub private_replies: usize,
    pub present: Vec<Person>,
    last_receipt: Option<Receipt>,
    steps: usize,
}

impl Channel {
    /// Opens the table, with everybody there.
    pub async fn open(host: &Host, name: &str) -> Self {
        Self::open_with(host, name, players::config()).await
    }

    pub async fn open_with(host: &Host, name: &str, config: TableConfig) -> Self {
        let opened = host.open(key(name), config, Some(7)).await.unwrap();
        Self::of(opened).await
    }

    pub async fn of(opened: Opened) -> Self {
        let (floor, said, replies) = (opened.floor.clone(), Vec::new(), Vec::new());
        let mut channel = Self {
            opened,
            floor,
            said,
            replies,
            private_replies: 0,
            present: NAMES.map(person).into(),
            last_receipt: None,
            steps: 0,
        };
        channel.send(Input::Connected(channel.present.clone())).await;
        channel.settle().await;
        channel
    }

    /// Returns once the actor has ended, without delivering anything more.
    pub async fn close(self) {
        let Opened { table, mut outputs, .. } = self.opened;
        drop(table);
        while outputs.recv().await.is_some() {}
    }

    pub async fn send(&self, input: Input) {
        self.opened.table.send(input).await.unwrap();
    }

    pub async fn post(&self, name: &str, text: &str) {
        let (from, text) = (person(name), text.to_owned());
        self.send(Input::Line(TypedLine {
            asker: Asker { person: from, venue: Venue::Channel },
            rank: Rank::Moderator,
            to: Addressee::Nobody,
            text,
        }))
        .await;
    }

    /// Returns the replies.
    pub async fn ask(&mut self, name: &str, rank: Rank, text: &str) -> String {
        self.replies_to(name, Venue::Channel, rank, text).await
    }

    /// Returns the replies.
    pub async fn say_in_private(&mut self, name: &str, text: &str) -> String {
        self.replies_to(name, Venue::Private, Rank::Anyone, text).await
    }

    async fn replies_to(&mut self, name: &str, venue: Venue, rank: Rank, text: &str) -> String {
        let to = if venue == Venue::Private { Addressee::Bot } else { Addressee::Nobody };
        let asker = Asker { person: person(name), venue };
        self.replies.clear();
        self.send(Input::Line(TypedLine { asker, rank, to, text: text.into() })).await;
        self.settle().await;
        self.replies.join("\n")
    }

    pub async fn say(&mut self, name: &str, text: &str) {
        self.post(name, text).await;
        self.settle().await;
    }

    /// Takes outputs until there are no more.
    pub async fn settle(&mut self) {
        loop {
            self.opened.table.caught_up().await.unwrap();
            if self.opened.outputs.is_empty() {
                return;
            }
            while !self.opened.outputs.is_empty() {
                self.take_output().await;
            }
        }
    }

    pub async fn take_output(&mut self) {
        match self.opened.outputs.recv().await.unwrap() {
            Output::Reply(reply) => {
                self.private_replies += usize::from(reply.to.venue == Venue::Private);
                self.replies.extend(reply.lines.iter().map(ToString::to_string))
            }
            Output::Say(speech) => {
                assert!(self.last_receipt.replace(speech.receipt) < Some(speech.receipt));
                self.said.extend(speech.lines.iter().map(ToString::to_string));
                self.send(Input::Delivered(speech.receipt)).await;
            }
            Output::Floor(floor) => self.floor = floor,
            Output::Confirm(probe) => self.send(Input::Confirmed(probe)).await,
            Output::Restarted => {
                self.last_receipt = None;
                self.send(Input::Connected(self.present.clone())).await;
            }
            Output::Overtaken | Output::Call { .. } | Output::Identify(_) => {}
        }
    }

    pub fn has_said(&self, words: &str) -> bool {
        self.said.iter().any(|line| line.contains(words))
    }

    pub fn scene(&self) -> Arc<Scene> {
        self.opened.table.scenes().borrow().clone().unwrap()
    }

    pub fn view(&self) -> Arc<View> {
        self.scene().view.clone().unwrap()
    }

    pub async fn start(&mut self, format: &str) {
        self.say("ann", &format!("!newgame {format}")).await;
        self.fill_lobby().await;
    }

    pub async fn fill_lobby(&mut self) {
        for name in &NAMES[self.floor.seated.len()..] {
            if !self.floor.game_running {
                self.say(name, "!join").await;
            }
        }
        assert!(self.floor.game_running, "{:?}", self.replies);
    }

    /// One move, or else a wait for the table's next deadline.
    pub async fn step(&mut self, manner: Manner) {
        self.steps += 1;
        assert!(self.steps < ENDLESS, "{:?}", self.said.last_chunk::<5>());
        match players::next_line(&self.scene(), manner, self.steps) {
            Some((name, text)) => self.say(name, &text).await,
            None => self.wait(Duration::from_secs(60)).await,
        }
    }

    pub async fn wait(&mut self, time: Duration) {
        self.opened.table.advance(time).await.unwrap();
        self.settle().await;
    }

    pub async fn play_out(&mut self) {
        while self.floor.game_running {
            self.step(Manner::Brisk).await;
        }
    }
}
