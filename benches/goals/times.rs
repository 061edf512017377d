//! Many timings of one thing.

use std::fmt;
use std::time::{Duration, Instant};

/// Its medians and percentiles are in milliseconds.
#[derive(Default)]
pub struct Times(Vec<Duration>);

impl Times {
    pub fn push(&mut self, time: Duration) {
        self.0.push(time);
    }

    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = work();
        self.push(start.elapsed());
        outcome
    }

    pub fn first(&self) -> Duration {
        self.0[0]
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    pub fn p99(&self) -> f64 {
        self.percentile(99)
    }

    pub fn percentile(&self, percent: usize) -> f64 {
        let rank = (self.count() * percent).div_ceil(100) - 1;
        self.0.clone().select_nth_unstable(rank).1.as_secs_f64() * 1000.0
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "median {:.3} ms, p99 {:.3} ms, of {}", self.median(), self.p99(), self.count())
    }
}
