//! Keeps one task running for each network, so that none waits for or ends with another.

use std::collections::HashMap;

use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::{self, JoinSet};
use tokio_util::sync::CancellationToken;

use crate::app::Failure;
use crate::host::Host;
use crate::irc::{self, NetworkError, NetworkPlan};

/// Is told whether the reload worked.
pub type ReloadRequest = oneshot::Sender<bool>;

pub struct Networks {
    host: Host,
    reload: mpsc::Sender<ReloadRequest>,
    tasks: JoinSet<Result<(), NetworkError>>,
    running: HashMap<task::Id, Running>,
}

struct Running {
    name: String,
    plan: watch::Sender<NetworkPlan>,
    stop: CancellationToken,
}

impl Networks {
    pub fn new(host: Host, reload: mpsc::Sender<ReloadRequest>) -> Self {
        Self { host, reload, tasks: JoinSet::new(), running: HashMap::new() }
    }

    /// Leaves the networks that are not listed, updates the rest, and starts those not running.
    pub async fn follow(&mut self, plans: Vec<NetworkPlan>) {
        for running in self.running.values() {
            if !plans.iter().any(|plan| plan.network.name == running.name) {
                running.stop.cancel();
            }
        }
        // A renamed network must give up its nick and its modes before it comes back.
        self.await_departures().await;
        for plan in plans {
            match self.running.values().find(|running| running.name == plan.network.name) {
                Some(running) => drop(running.plan.send_replace(plan)),
                None => self.start(plan),
            }
        }
    }

    /// Logs each network that gives up, and returns with the reason of the last. Cancel-safe.
    pub async fn all_lost(&mut self) -> Failure {
        loop {
            let failure = self.next_end().await;
            if self.running.is_empty() {
                return failure.unwrap_or_else(|| Failure::new("no network is left"));
            }
            if let Some(failure) = failure {
                tracing::error!(
                    "{failure}. The other networks go on; a reload tries this one again"
                );
            }
        }
    }

    pub async fn leave_all(&mut self) {
        self.follow(Vec::new()).await;
    }

    fn start(&mut self, plan: NetworkPlan) {
        let name = plan.network.name.clone();
        let (plan, plans) = watch::channel(plan);
        let stop = CancellationToken::new();
        let task = irc::run(plans, self.host.clone(), self.reload.clone(), stop.clone());
        self.running.insert(self.tasks.spawn(task).id(), Running { name, plan, stop });
    }

    async fn await_departures(&mut self) {
        while self.running.values().any(|running| running.stop.is_cancelled()) {
            if let Some(failure) = self.next_end().await {
                tracing::error!("{failure}");
            }
        }
    }

    /// Waits for a network's task to end, and says why unless it was told to.
    async fn next_end(&mut self) -> Option<Failure> {
        let (id, reason) = match self.tasks.join_next_with_id().await? {
            Ok((id, outcome)) => (id, outcome.err().map(Failure::new)),
            Err(crash) => (crash.id(), Some(Failure::new(crash))),
        };
        let ended = self.running.remove(&id)?;
        reason.map(|reason| Failure::new(format_args!("{}: {reason}", ended.name)))
    }
}
