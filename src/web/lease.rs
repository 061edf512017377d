//! How long a connection may stay.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

/// A connection is closed when its lease runs out. Only a feed that is being read renews it, so one
/// rule covers a client that sends nothing, sends slowly or stops reading.
#[derive(Clone, Debug)]
pub struct Lease(Arc<watch::Sender<Instant>>);

impl Lease {
    pub fn new(term: Duration) -> Self {
        Self(Arc::new(watch::Sender::new(Instant::now() + term)))
    }

    /// The new term must not end before the old one.
    pub fn renew(&self, term: Duration) {
        self.0.send_replace(Instant::now() + term);
    }

    pub fn ends(&self) -> Instant {
        *self.0.borrow()
    }

    pub async fn run_out(&self) {
        while self.ends() > Instant::now() {
            sleep_until(self.ends()).await;
        }
    }
}
