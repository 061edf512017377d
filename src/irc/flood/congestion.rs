//! Notices when the flood limit is what players wait for.

use std::time::{Duration, Instant};

use tracing::warn;

use crate::table::Load;

/// Nobody notices a shorter wait.
const MIN_WAIT: Duration = Duration::from_millis(500);
/// Lines count as scarce until none has had to wait for this long.
const HEAVY_MEMORY: Duration = Duration::from_secs(30);
/// A game's line that waits this long is worth a warning in the log.
const SLOW_TURN: Duration = Duration::from_secs(4);
/// When a line for each game takes this long, one more game would make them all unplayable.
const MAX_ROUND: Duration = Duration::from_secs(10);
const LOG_INTERVAL: Duration = Duration::from_secs(10 * 60);

/// Invariant: the load is above light only while there are several games and their lines really
/// wait. Games whose players are thinking take no lines, and so keep out no other.
#[derive(Debug, Default)]
pub struct Congestion {
    load: Load,
    waited_at: Option<Instant>,
    /// A game's line has waited long, and the queue has not been empty since.
    is_backed_up: bool,
    logged_at: Option<Instant>,
}

impl Congestion {
    pub fn game_waited(&mut self, wait: Duration, games: usize, now: Instant) {
        if wait >= MIN_WAIT {
            self.waited_at = Some(now);
        }
        self.is_backed_up |= wait >= SLOW_TURN;
        if wait >= SLOW_TURN && self.logged_at.is_none_or(|at| at + LOG_INTERVAL <= now) {
            self.logged_at = Some(now);
            warn!(
                "the pace is the limit: with {games} games, a line waited {wait:.1?}. Host fewer \
                 games on this connection, or raise `flood` if the server allows it"
            );
        }
    }

    /// Returns the load if it has changed.
    pub fn update(
        &mut self,
        games: usize,
        per_line: Duration,
        is_idle: bool,
        now: Instant,
    ) -> Option<Load> {
        self.is_backed_up &= !is_idle;
        let load = if self.is_backed_up && per_line.mul_f64(games as f64) >= MAX_ROUND {
            Load::Full
        } else if games > 1 && self.waited_at.is_some_and(|at| now < at + HEAVY_MEMORY) {
            Load::Heavy
        } else {
            Load::Light
        };
        (std::mem::replace(&mut self.load, load) != load).then_some(load)
    }
}
