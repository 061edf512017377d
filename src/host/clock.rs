//! Where a table's time comes from.

use std::future::pending;
use std::pin::Pin;
use std::time::{Duration, Instant};

use tokio::time::{Sleep, sleep_until};

/// Stays set from one wait to the next, since most inputs leave the deadline where it is.
#[derive(Default)]
pub(super) struct Alarm(Option<Pin<Box<Sleep>>>);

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
    pub async fn reach(self, deadline: Option<Instant>, Alarm(alarm): &mut Alarm) {
        match (self, deadline) {
            (Self::Running, Some(deadline)) => {
                alarm.take_if(|alarm| alarm.deadline() != deadline.into());
                alarm.get_or_insert_with(|| Box::pin(sleep_until(deadline.into()))).await;
            }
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
