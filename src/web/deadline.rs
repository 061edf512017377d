//! When a connection is closed.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

/// A connection is closed at its deadline. Only a feed that is being read extends it, so one rule
/// covers a client that sends nothing, sends slowly or stops reading.
#[derive(Clone, Debug)]
pub struct Deadline(Arc<watch::Sender<Instant>>);

impl Deadline {
    pub fn new(timeout: Duration) -> Self {
        Self(Arc::new(watch::Sender::new(Instant::now() + timeout)))
    }

    /// Moves the deadline to `timeout` from now, which must not be earlier than it was.
    pub fn extend(&self, timeout: Duration) {
        self.0.send_replace(Instant::now() + timeout);
    }

    pub fn ends(&self) -> Instant {
        *self.0.borrow()
    }

    pub async fn expired(&self) {
        while self.ends() > Instant::now() {
            sleep_until(self.ends()).await;
        }
    }
}
