//! One viewer's stream of server-sent events.
//!
//! Nothing is queued for a viewer: one who falls behind is next sent the latest scene.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::response::sse::Event;
use futures_util::stream::{self, Stream, StreamExt};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{sleep, timeout};

use super::deadline::Deadline;
use super::json::unix_millis;
use super::site::{Channel, Site};

/// `assets/feed.js` takes a much longer silence than this for a lost connection.
pub const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(15);
/// A viewer who reads no event for this long is disconnected.
pub const STALL_TIMEOUT: Duration = Duration::from_secs(60);
/// Heartbeats would take days to fill the buffers of a viewer who has stopped reading, so every
/// feed ends, and a live viewer asks again.
pub const MAX_FEED_AGE: Duration = Duration::from_secs(60 * 60);

pub struct Feed {
    site: Arc<Site>,
    channel: Channel,
    deadline: Deadline,
    _permit: OwnedSemaphorePermit,
}

impl Feed {
    /// `None` if `max_viewers` feeds are already open.
    pub fn open(site: Arc<Site>, channel: Channel, deadline: Deadline) -> Option<Self> {
        let _permit = site.viewer_permit()?;
        deadline.extend(STALL_TIMEOUT);
        Some(Self { site, channel, deadline, _permit })
    }

    pub fn events(self) -> impl Stream<Item = serde_json::Result<Event>> {
        let opening = [Ok(clock()), self.game()];
        let rest = stream::unfold(self, |mut feed| async { Some((feed.next().await?, feed)) });
        stream::iter(opening).chain(rest).take_until(sleep(MAX_FEED_AGE))
    }

    async fn next(&mut self) -> Option<serde_json::Result<Event>> {
        self.deadline.extend(STALL_TIMEOUT);
        match timeout(HEARTBEAT_INTERVAL, self.channel.advance()).await {
            Ok(advanced) => advanced.map(|()| self.game()),
            Err(_) => Some(Ok(clock())),
        }
    }

    fn game(&self) -> serde_json::Result<Event> {
        Ok(Event::default().event("game").data(self.site.document(&self.channel)?))
    }
}

/// The server's time, so that countdowns are right even if the viewer's clock is wrong.
fn clock() -> Event {
    Event::default().event("clock").data(unix_millis(Instant::now()).to_string())
}
