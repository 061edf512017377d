//! Work that must not hold up a move or another table: lookups, private games and computers' moves.

use std::sync::Arc;
use std::time::Instant;

use tokio::task::JoinSet;

use super::private::PrivateTables;
use super::table_store::TableStore;
use super::workers::{Workers, finished};
use crate::store::TableKey;
use crate::table::{CpuRequest, DailyAnswer, HostInput, Lookup, TypedLine};

/// How many of one table's lookups may be waiting.
pub(super) const MAX_LOOKUPS: usize = 8;
const MAX_PRIVATE_LINES: usize = 128;

/// One table's jobs. A panic in one of them is the table's panic.
pub(super) struct Jobs {
    key: Arc<TableKey>,
    workers: Workers,
    private_tables: PrivateTables,
    lookups: JoinSet<HostInput>,
    private_lines: JoinSet<HostInput>,
    cpu: JoinSet<Option<HostInput>>,
}

impl Jobs {
    pub fn new(key: Arc<TableKey>, workers: Workers, private_tables: PrivateTables) -> Self {
        let (lookups, private_lines, cpu) = Default::default();
        Self { key, workers, private_tables, lookups, private_lines, cpu }
    }

    /// Gives the answer at once if too many lookups are waiting.
    pub fn look_up(&mut self, lookup: Lookup, store: &TableStore) -> Option<HostInput> {
        if self.lookups.len() >= MAX_LOOKUPS {
            return Some(HostInput::Found(lookup, None));
        }
        self.lookups.spawn(store.look_up(lookup));
        None
    }

    /// Gives the answer at once if too many lines are waiting.
    pub fn play_daily(&mut self, line: TypedLine, now: Instant) -> Option<HostInput> {
        if self.private_lines.len() >= MAX_PRIVATE_LINES {
            return Some(HostInput::DailyPlayed(line, DailyAnswer::Unavailable));
        }
        let (key, tables) = (self.key.clone(), self.private_tables.clone());
        self.private_lines.spawn(async move {
            let answer = tables.play(&key, &line, now).await;
            HostInput::DailyPlayed(line, answer)
        });
        None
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
                Some(joined) = self.private_lines.join_next() => finished(joined),
                else => std::future::pending().await,
            };
            if let Some(answer) = answer {
                return answer;
            }
        }
    }

    pub fn are_done(&self) -> bool {
        self.lookups.is_empty() && self.private_lines.is_empty() && self.cpu.is_empty()
    }

    /// Private lines go on, since they are not the table's own.
    pub fn abandon(&mut self) {
        (self.lookups, self.cpu) = Default::default();
    }
}
