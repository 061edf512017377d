//! A token bucket, kept as the moment at which it will be full again.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default)]
pub struct TokenBucket {
    full_at: Option<Instant>,
}

impl TokenBucket {
    /// The first moment, from `now` on, at which a bucket that holds `size` has `amount` in it.
    /// An amount above the size is had when the bucket is full.
    pub fn has_at(self, amount: Duration, size: Duration, now: Instant) -> Instant {
        now + self.lacks(now).saturating_sub(size.saturating_sub(amount))
    }

    /// May overdraw, which later spending waits for.
    pub fn spend(&mut self, amount: Duration, now: Instant) {
        self.full_at = Some(now + self.lacks(now) + amount);
    }

    /// Spends `amount` if it is there, in a bucket that holds `burst` times as much.
    pub fn try_spend(&mut self, amount: Duration, burst: u32, now: Instant) -> bool {
        let has = self.has_at(amount, amount * burst, now) <= now;
        if has {
            self.spend(amount, now);
        }
        has
    }

    /// What is in a bucket that holds `size`.
    pub fn level(self, size: Duration, now: Instant) -> Duration {
        size.saturating_sub(self.lacks(now))
    }

    pub fn full_at(self, now: Instant) -> Instant {
        now + self.lacks(now)
    }

    pub fn is_full(self, now: Instant) -> bool {
        self.lacks(now).is_zero()
    }

    fn lacks(self, now: Instant) -> Duration {
        self.full_at.map_or(Duration::ZERO, |at| at.saturating_duration_since(now))
    }
}
