//! Questions for the networks' front ends, which are asked only when somebody wants to know.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use super::NetworkHealth;
use crate::table::Person;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);
const MAX_WAITING: usize = 64;

#[derive(Debug)]
pub enum Question {
    Health(oneshot::Sender<NetworkHealth>),
    /// The person is as they looked when they linked a browser.
    Search {
        person: Person,
        channel: Option<String>,
        answer: oneshot::Sender<Whereabouts>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Whereabouts {
    /// In that channel, whose table knows them as this.
    Here(Person),
    Elsewhere,
    Ignored,
}

/// Those that the config lists.
#[derive(Clone, Debug, Default)]
pub struct Networks(Arc<Mutex<BTreeMap<String, Running>>>);

/// The error is why it has stopped.
type Running = Result<mpsc::Sender<Question>, String>;

impl Networks {
    /// Lists a network as running. It must answer the questions that this returns.
    pub fn register(&self, network: &str) -> mpsc::Receiver<Question> {
        let (sender, questions) = mpsc::channel(MAX_WAITING);
        self.lock().insert(network.to_owned(), Ok(sender));
        questions
    }

    pub fn stopped(&self, network: &str, reason: String) {
        self.lock().insert(network.to_owned(), Err(reason));
    }

    pub fn retain(&self, is_listed: impl Fn(&str) -> bool) {
        self.lock().retain(|name, _| is_listed(name));
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.lock().keys().cloned().collect()
    }

    pub(super) async fn find(
        &self,
        network: &str,
        channel: Option<&str>,
        person: &Person,
    ) -> Option<Whereabouts> {
        let (person, channel) = (person.clone(), channel.map(str::to_owned));
        self.ask(network, |answer| Question::Search { person, channel, answer }).await.ok()
    }

    pub(super) async fn ask<T>(
        &self,
        network: &str,
        question: impl FnOnce(oneshot::Sender<T>) -> Question,
    ) -> Result<T, String> {
        let silent = || "it is starting, stopping or too busy to answer".to_owned();
        let questions = self.lock().get(network).cloned().ok_or_else(silent)??;
        let (sender, answer) = oneshot::channel();
        let asking = async {
            questions.send(question(sender)).await.ok()?;
            answer.await.ok()
        };
        timeout(ANSWER_TIMEOUT, asking).await.ok().flatten().ok_or_else(silent)
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Running>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
