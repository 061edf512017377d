//! Keeps one task running for each network, so that none waits for or ends with another.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use anyhow::anyhow;
use futures_util::FutureExt;
use tokio::sync::watch;
use tokio::task::{self, JoinSet};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tracing::error;

use crate::host::Host;
use crate::irc::{self, NetworkError, NetworkPlan};

/// Long enough that a panic at every connection does not hammer the server.
const RESTART_DELAY: Duration = Duration::from_secs(10);

/// A failure that starting again would only repeat.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct NeedsOperator(pub anyhow::Error);

pub struct Networks {
    host: Host,
    tasks: JoinSet<Result<(), NetworkError>>,
    running: HashMap<task::Id, Running>,
}

struct Running {
    name: String,
    plan: watch::Sender<NetworkPlan>,
    stop: CancellationToken,
}

impl Networks {
    pub fn new(host: Host) -> Self {
        Self { host, tasks: JoinSet::new(), running: HashMap::new() }
    }

    /// Leaves the networks that are not listed, updates the rest, and starts those not running.
    pub async fn follow(&mut self, plans: Vec<NetworkPlan>) {
        let is_listed = |name: &str| plans.iter().any(|plan| plan.network.name == name);
        for running in self.running.values().filter(|running| !is_listed(&running.name)) {
            running.stop.cancel();
        }
        self.host.networks.retain(is_listed);
        // A renamed network must give up its nick and its modes before it comes back.
        while self.running.values().any(|running| running.stop.is_cancelled()) {
            if let Some(failure) = self.next_end().await {
                error!("{failure}");
            }
        }
        for plan in plans {
            match self.running.values().find(|running| running.name == plan.network.name) {
                Some(running) => drop(running.plan.send_replace(plan)),
                None => self.start(plan),
            }
        }
    }

    /// Logs each network that gives up, and returns with the reason of the last. Cancel-safe.
    pub async fn all_lost(&mut self) -> anyhow::Error {
        loop {
            let failure = self.next_end().await;
            if self.running.is_empty() {
                return failure.unwrap_or_else(|| anyhow!("no network is left"));
            }
            if let Some(failure) = failure {
                error!("{failure}. The other networks go on; a reload tries this one again");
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
        let (host, stopped) = (self.host.clone(), stop.clone());
        let run = move || irc::run(plans.clone(), host.clone(), stopped.clone());
        let task = self.tasks.spawn(restart_on_panic(name.clone(), stop.clone(), run));
        self.running.insert(task.id(), Running { name, plan, stop });
    }

    /// Waits for a network's task to end, and says why unless it was told to.
    async fn next_end(&mut self) -> Option<anyhow::Error> {
        let (id, outcome) = match self.tasks.join_next_with_id().await? {
            Ok((id, outcome)) => (id, outcome.map_err(|it| (it.needs_operator(), it.to_string()))),
            Err(crash) => (crash.id(), Err((false, crash.to_string()))),
        };
        let Running { name, stop, .. } = self.running.remove(&id)?;
        let (needs_operator, reason) = outcome.err()?;
        let failure = anyhow!("{name}: {reason}");
        if !stop.is_cancelled() {
            self.host.networks.stopped(&name, reason);
        }
        Some(if needs_operator { NeedsOperator(failure).into() } else { failure })
    }
}

/// All that `run` owns is dropped by a panic, and its games resume from their saves.
async fn restart_on_panic<F: Future<Output = Result<(), NetworkError>>>(
    name: String,
    stop: CancellationToken,
    run: impl Fn() -> F,
) -> Result<(), NetworkError> {
    loop {
        if let Ok(outcome) = AssertUnwindSafe(run()).catch_unwind().await {
            return outcome;
        }
        error!(
            "{name}: the network's task panicked, which is a bug. Restarting it in {RESTART_DELAY:?}"
        );
        if stop.run_until_cancelled(sleep(RESTART_DELAY)).await.is_none() {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use tokio::time::Instant;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_network_that_panics_is_restarted_after_a_delay_unless_the_bot_is_stopping() {
        let (runs, start, stop) = (Cell::new(0), Instant::now(), CancellationToken::new());
        let run = || async {
            runs.set(runs.get() + 1);
            assert_eq!(runs.get(), 3, "a bug");
            Ok(())
        };
        restart_on_panic("test".into(), stop.clone(), run).await.unwrap();
        assert_eq!((runs.get(), start.elapsed()), (3, 2 * RESTART_DELAY));

        stop.cancel();
        restart_on_panic("test".into(), stop, run).await.unwrap();
        assert_eq!(runs.get(), 4);
    }
}
