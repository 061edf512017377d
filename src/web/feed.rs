//! One viewer's stream of server-sent events.
//!
//! Nothing is queued for a viewer: one who falls behind is next sent the latest scene.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use futures_util::stream::{self, StreamExt};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{self, timeout};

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
    ends: time::Instant,
    _permit: OwnedSemaphorePermit,
}

/// In pieces, so that every viewer's data is the same bytes in memory.
type Event = [Bytes; 3];

impl Feed {
    /// `None` if `max_viewers` feeds are already open.
    pub fn open(site: Arc<Site>, channel: Channel, deadline: Deadline) -> Option<Self> {
        let _permit = site.viewer_permit()?;
        deadline.extend(STALL_TIMEOUT);
        Some(Self { site, channel, deadline, ends: time::Instant::now() + MAX_FEED_AGE, _permit })
    }

    pub fn into_body(self) -> Body {
        let opening = [Some(clock()), self.game()].into_iter().flatten();
        let rest = stream::unfold(self, |mut feed| async { Some((feed.next().await?, feed)) });
        let pieces = stream::iter(opening).chain(rest).flat_map(stream::iter);
        Body::from_stream(pieces.map(Ok::<_, Infallible>))
    }

    async fn next(&mut self) -> Option<Event> {
        if time::Instant::now() >= self.ends {
            return None;
        }
        self.deadline.extend(STALL_TIMEOUT);
        match timeout(HEARTBEAT_INTERVAL, self.channel.advance()).await {
            Ok(advanced) => advanced.and_then(|()| self.game()),
            Err(_) => Some(clock()),
        }
    }

    fn game(&self) -> Option<Event> {
        let document = self.site.document(&self.channel).ok()?;
        Some(["event: game\ndata: ".into(), document, "\n\n".into()])
    }
}

/// The server's time, so that countdowns are right even if the viewer's clock is wrong.
fn clock() -> Event {
    let now = unix_millis(Instant::now());
    ["event: clock\ndata: ".into(), now.to_string().into(), "\n\n".into()]
}
