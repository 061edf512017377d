//! Where a table's time comes from.

use std::future::pending;
use std::time::{Duration, Instant};

use tokio::time::sleep_until;

#[derive(Clone, Copy, Debug)]
pub(super) enum Clock {
    Running,
    /// Stands still until it is advanced, so that a scripted game is instant and repeats exactly.
    Stepped(Instant),
}

impl Clock {
    pub fn now(self) -> Instant {
        match self {
            Self::Running => tokio::time::Instant::now().into_std(),
            Self::Stepped(now) => now,
        }
    }

    /// Never returns if there is no deadline, or if the clock is stopped short of it.
    pub async fn reach(self, deadline: Option<Instant>) {
        match (self, deadline) {
            (Self::Running, Some(deadline)) => sleep_until(deadline.into()).await,
            (Self::Stepped(now), Some(deadline)) if deadline <= now => {}
            _ => pending().await,
        }
    }

    /// Moves a stepped clock on, but not past the deadline.
    pub fn advance(&mut self, by: Duration, deadline: Option<Instant>) {
        if let Self::Stepped(now) = self {
            let later = now.checked_add(by).into_iter().chain(deadline).min();
            *now = later.map_or(*now, |later| later.max(*now));
        }
    }
}
