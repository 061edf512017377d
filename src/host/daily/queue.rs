//! Takes a table's lines that may be about the daily puzzle, and has them answered in turn.

use std::collections::VecDeque;
use std::sync::Arc;

use tokio::sync::Mutex;
use tokio::task::JoinHandle;

use super::lines::{Answerer, may_want};
use crate::host::workers::finished;
use crate::host::{Host, TableKey};
use crate::table::{Floor, Reply, Settings, TypedLine};

/// Past this, lines go straight to the table, as if there were no daily puzzle.
const MAX_WAITING: usize = 256;

pub(in crate::host) enum Outcome {
    Replies(Vec<Reply>),
    /// The line is for the table after all.
    NotDaily,
}

/// Lines take turns, since each may change what the next means.
pub(in crate::host) struct DailyLines {
    /// `None` without a store.
    answerer: Option<Arc<Mutex<Answerer>>>,
    waiting: VecDeque<JoinHandle<(TypedLine, Outcome)>>,
}

impl DailyLines {
    pub fn new(host: Host, key: Arc<TableKey>) -> Self {
        let answerer =
            host.store.clone().map(|store| Arc::new(Mutex::new(Answerer::new(host, store, key))));
        Self { answerer, waiting: VecDeque::new() }
    }

    /// Gives the line back at once if it is surely for the table.
    pub fn take(
        &mut self,
        line: TypedLine,
        settings: &Settings,
        floor: impl Fn() -> Floor,
    ) -> Option<TypedLine> {
        let is_wanted = self.waiting.len() < MAX_WAITING
            && !line.is_garbled()
            && may_want(&line, settings, floor);
        let Some(answerer) = self.answerer.clone().filter(|_| is_wanted) else { return Some(line) };
        self.waiting.push_back(tokio::spawn(async move {
            let replies = answerer.lock().await.answer(&line).await;
            (line, replies.map_or(Outcome::NotDaily, Outcome::Replies))
        }));
        None
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Waits for ever if no line is waiting. It is safe to cancel.
    pub async fn next_outcome(&mut self) -> (TypedLine, Outcome) {
        while let Some(first) = self.waiting.front_mut() {
            let joined = first.await;
            self.waiting.pop_front();
            if let Some(outcome) = finished(joined) {
                return outcome;
            }
        }
        std::future::pending().await
    }
}
