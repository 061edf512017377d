//! Work that must not hold up a move or another table: lookups and computers' moves.

use tokio::task::JoinSet;

use super::table_store::TableStore;
use super::workers::{Workers, finished};
use crate::table::{CpuRequest, HostInput, Lookup};

/// How many of one table's lookups may be waiting.
pub(super) const MAX_LOOKUPS: usize = 8;

/// One table's jobs. A panic in one of them is the table's panic.
pub(super) struct Jobs {
    workers: Workers,
    lookups: JoinSet<HostInput>,
    cpu: JoinSet<Option<HostInput>>,
}

impl Jobs {
    pub fn new(workers: Workers) -> Self {
        Self { workers, lookups: JoinSet::new(), cpu: JoinSet::new() }
    }

    /// Gives the answer at once if too many lookups are waiting.
    pub fn look_up(&mut self, lookup: Lookup, store: &TableStore) -> Option<HostInput> {
        if !self.has_room() {
            return Some(HostInput::Found(Box::new(lookup), None));
        }
        self.spawn(store.look_up(lookup));
        None
    }

    pub fn has_room(&self) -> bool {
        self.lookups.len() < MAX_LOOKUPS
    }

    pub fn spawn(&mut self, lookup: impl Future<Output = HostInput> + Send + 'static) {
        self.lookups.spawn(lookup);
    }

    /// Drops any earlier request, which is about an earlier step of the game.
    pub fn run_cpu(&mut self, request: CpuRequest) {
        self.cpu = JoinSet::new();
        self.cpu.spawn(self.workers.clone().run(|| HostInput::CpuMoved(request.run())));
    }

    /// Waits for ever if there is no job. It is safe to cancel.
    pub async fn next_answer(&mut self) -> HostInput {
        loop {
            let answer = tokio::select! {
                biased;
                Some(joined) = self.cpu.join_next() => finished(joined).flatten(),
                Some(joined) = self.lookups.join_next() => finished(joined),
                else => std::future::pending().await,
            };
            if let Some(answer) = answer {
                return answer;
            }
        }
    }

    pub fn are_done(&self) -> bool {
        self.lookups.is_empty() && self.cpu.is_empty()
    }

    pub fn abandon(&mut self) {
        (self.lookups, self.cpu) = Default::default();
    }
}
