//! Work that must not hold up a move or another table: lookups, computers' moves and dealing.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread::available_parallelism;

use tokio::sync::Semaphore;
use tokio::task::{JoinError, JoinSet, spawn_blocking};

use crate::store::{Store, TableKey};
use crate::table::{CpuRequest, HostInput, Lookup, Report};

/// How many of one table's lookups may be waiting.
pub(super) const MAX_LOOKUPS: usize = 8;
const MAX_CPU_THREADS: usize = 4;

/// The threads that all tables share. Dealing has its own, so that no game waits to start while
/// computers think.
#[derive(Clone, Debug)]
pub(super) struct WorkerLimits {
    cpu_threads: Arc<Semaphore>,
    deal_threads: Arc<Semaphore>,
}

impl WorkerLimits {
    pub fn new() -> Self {
        let spare_cores = available_parallelism().map_or(0, |cores| cores.get() - 1);
        Self {
            cpu_threads: Arc::new(Semaphore::new(spare_cores.clamp(1, MAX_CPU_THREADS))),
            deal_threads: Arc::new(Semaphore::new(1)),
        }
    }
}

/// One table's jobs. A panic in one of them is the table's panic.
pub(super) struct Jobs {
    key: Arc<TableKey>,
    store: Option<Store>,
    workers: WorkerLimits,
    lookups: JoinSet<HostInput>,
    cpu: JoinSet<Option<HostInput>>,
}

impl Jobs {
    pub fn new(key: Arc<TableKey>, store: Option<Store>, workers: WorkerLimits) -> Self {
        Self { key, store, workers, lookups: JoinSet::new(), cpu: JoinSet::new() }
    }

    /// Gives the answer at once if the lookup cannot be made.
    pub fn look_up(&mut self, lookup: Lookup) -> Option<HostInput> {
        let Some(store) = self.store.clone().filter(|_| self.lookups.len() < MAX_LOOKUPS) else {
            return Some(HostInput::Found(lookup, Report::Unavailable));
        };
        let key = self.key.clone();
        self.lookups.spawn(async move {
            let report = match store.look_up(&key.network, &lookup.query).await {
                Ok(found) => Report::Players(found.into_iter().map(|row| row.stats).collect()),
                Err(error) => {
                    tracing::warn!("{key}: cannot look up stats: {error}");
                    Report::Unavailable
                }
            };
            HostInput::Found(lookup, report)
        });
        None
    }

    /// Drops any earlier request, which is about an earlier step of the game.
    pub fn run_cpu(&mut self, request: CpuRequest) {
        let cpu_threads = self.workers.cpu_threads.clone();
        self.cpu = JoinSet::new();
        self.cpu.spawn(on_a_thread(cpu_threads, || HostInput::CpuMoved(request.run())));
    }

    pub async fn deal<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> Option<T> + Send + 'static,
    ) -> Option<T> {
        on_a_thread(self.workers.deal_threads.clone(), work).await.flatten()
    }

    /// Waits for ever if there is no job. It is safe to cancel.
    pub async fn next_answer(&mut self) -> HostInput {
        loop {
            let answer = tokio::select! {
                biased;
                Some(joined) = self.cpu.join_next() => finished(joined).flatten(),
                Some(joined) = self.lookups.join_next() => finished(joined),
                else => std::future::pending().await,
            };
            if let Some(answer) = answer {
                return answer;
            }
        }
    }

    pub fn are_done(&self) -> bool {
        self.lookups.is_empty() && self.cpu.is_empty()
    }

    pub fn abandon(&mut self) {
        (self.lookups, self.cpu) = (JoinSet::new(), JoinSet::new());
    }
}

async fn on_a_thread<T: Send + 'static>(
    threads: Arc<Semaphore>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    // The work holds the permit, because it runs on even if nobody waits for it any more.
    let permit = threads.acquire_owned().await.ok()?;
    let joined = spawn_blocking(move || {
        let _permit = permit;
        work()
    });
    finished(joined.await)
}

/// `None` if the runtime is shutting down.
fn finished<T>(joined: Result<T, JoinError>) -> Option<T> {
    match joined.map_err(JoinError::try_into_panic) {
        Ok(value) => Some(value),
        Err(Ok(panic)) => resume_unwind(panic),
        Err(Err(_cancelled)) => None,
    }
}
