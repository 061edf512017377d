//! Work that must not hold up a move or another table: lookups and computers' moves.

use tokio::task::JoinSet;

use super::workers::{Workers, finished};
use crate::table::{CpuRequest, HostInput};

/// How many of one table's lookups may be waiting before people's are refused.
pub(super) const MAX_LOOKUPS: usize = 8;

/// One table's jobs. A panic in one of them is the table's panic.
#[derive(Default)]
pub(super) struct Jobs {
    lookups: JoinSet<Vec<HostInput>>,
    cpu: JoinSet<Option<HostInput>>,
}

impl Jobs {
    pub fn has_room(&self) -> bool {
        self.lookups.len() < MAX_LOOKUPS
    }

    pub fn look_up(&mut self, lookup: impl Future<Output = Vec<HostInput>> + Send + 'static) {
        self.lookups.spawn(lookup);
    }

    /// Drops any earlier request, which is about an earlier step of the game.
    pub fn run_cpu(&mut self, request: CpuRequest, workers: Workers) {
        self.cpu = JoinSet::new();
        self.cpu.spawn(workers.run(|| HostInput::CpuMoved(request.run())));
    }

    /// `None` if there is no job. It is safe to cancel.
    pub async fn next_answers(&mut self) -> Option<Vec<HostInput>> {
        tokio::select! {
            biased;
            Some(joined) = self.cpu.join_next() => Some(Vec::from_iter(finished(joined).flatten())),
            Some(joined) = self.lookups.join_next() => finished(joined),
            else => None,
        }
    }

    pub fn are_done(&self) -> bool {
        self.lookups.is_empty() && self.cpu.is_empty()
    }
}
