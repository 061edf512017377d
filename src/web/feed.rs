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

use super::json::unix_millis;
use super::lease::Lease;
use super::site::{Channel, Site};

/// The longest silence. `assets/feed.js` takes a much longer one for a lost connection.
pub const HEARTBEAT: Duration = Duration::from_secs(15);
/// A viewer who takes no event for so long is dropped.
pub const STALL: Duration = Duration::from_secs(60);
/// Heartbeats would take days to fill the buffers of a viewer who has stopped reading, so every
/// feed ends, and a live viewer asks again.
pub const LIFETIME: Duration = Duration::from_secs(60 * 60);

pub struct Feed {
    site: Arc<Site>,
    channel: Channel,
    lease: Lease,
    ends: time::Instant,
    _place: OwnedSemaphorePermit,
}

/// In pieces, so that every viewer's data is the same bytes in memory.
type Event = [Bytes; 3];

impl Feed {
    /// `None` if there is no place for another viewer.
    pub fn open(site: Arc<Site>, channel: Channel, lease: Lease) -> Option<Self> {
        let _place = site.admit()?;
        lease.renew(STALL);
        Some(Self { site, channel, lease, ends: time::Instant::now() + LIFETIME, _place })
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
        self.lease.renew(STALL);
        match timeout(HEARTBEAT, self.channel.advance()).await {
            Ok(advanced) => advanced.and_then(|()| self.game()),
            Err(_) => Some(clock()),
        }
    }

    fn game(&self) -> Option<Event> {
        let document = self.site.document(&self.channel).ok()?;
        Some(["event: game\ndata: ".into(), document, "\n\n".into()])
    }
}

/// Our time, by which a viewer with a wrong clock can still count down.
fn clock() -> Event {
    let now = unix_millis(Instant::now());
    ["event: clock\ndata: ".into(), now.to_string().into(), "\n\n".into()]
}
