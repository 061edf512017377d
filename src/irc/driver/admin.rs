//! An admin's `!reload` and `!status`, which the rest of the program answers.

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use tokio::sync::{mpsc, oneshot};
use tracing::info;

use crate::host::{ChannelHealth, Health, HealthReport};
use crate::irc::action::TableId;
use crate::table::{Asker, Notice};

const MAX_REQUESTS: usize = 4;
/// Each line of `!status` takes a turn at the server's pace.
const MAX_STATUS_LINES: usize = 6;

/// Is told whether the reload worked, or else the error.
pub type ReloadRequest = oneshot::Sender<Result<(), String>>;

pub struct AdminRequests {
    reload: mpsc::Sender<ReloadRequest>,
    health: Health,
    pending: FuturesUnordered<BoxFuture<'static, (TableId, Notice)>>,
}

impl AdminRequests {
    pub fn new(reload: mpsc::Sender<ReloadRequest>, health: Health) -> Self {
        Self { reload, health, pending: FuturesUnordered::new() }
    }

    pub fn reload(&mut self, id: TableId, asker: Asker) {
        let reload = self.reload.clone();
        self.start(id, async move {
            info!("{} asked for a reload", asker.person.name);
            let (request, outcome) = oneshot::channel();
            // If the request is dropped, so is its sender, and the outcome says so.
            let _ = reload.send(request).await;
            match outcome.await.unwrap_or_else(|_| Err("the bot is stopping".into())) {
                Ok(()) => Notice::Reloaded(asker),
                Err(error) => Notice::ReloadFailed(asker, error),
            }
        });
    }

    /// An admin of one network is told nothing of the others.
    pub fn status(&mut self, id: TableId, asker: Asker, network: String) {
        let health = self.health.clone();
        self.start(id, async move {
            Notice::Status(asker, status_lines(&health.report().await, &network))
        });
    }

    /// Cancelling it loses nothing. `None` if nothing has been asked.
    pub async fn next(&mut self) -> Option<(TableId, Notice)> {
        self.pending.next().await
    }

    fn start(&mut self, id: TableId, answer: impl Future<Output = Notice> + Send + 'static) {
        if self.pending.len() < MAX_REQUESTS {
            self.pending.push(Box::pin(async move { (id, answer.await) }));
        }
    }
}

/// Any trouble with the database, the network, and then its channels, those in trouble first.
fn status_lines(report: &HealthReport, network: &str) -> Vec<String> {
    let mut lines = Vec::from_iter(report.database_trouble.clone());
    for network in report.networks.iter().filter(|it| it.name == network) {
        let mut channels: Vec<_> = network.channels.iter().collect();
        channels.sort_by_key(|channel| channel.trouble.is_none());
        lines.push(network.summary());
        lines.extend(channels.into_iter().map(ChannelHealth::summary));
    }
    if lines.len() > MAX_STATUS_LINES {
        let more = lines.drain(MAX_STATUS_LINES - 1..).count();
        lines.push(format!("... (+{more}: wheelbot status)"));
    }
    lines
}
