//! The threads that all tables share.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread::available_parallelism;

use tokio::sync::Semaphore;
use tokio::task::{JoinError, spawn_blocking};

const MAX_CPU_THREADS: usize = 4;

/// Runs work on other threads, so many at a time. Clones share the limit.
#[derive(Clone, Debug)]
pub(super) struct Workers(Arc<Semaphore>);

impl Workers {
    pub fn for_computers() -> Self {
        let spare_cores = available_parallelism().map_or(0, |cores| cores.get() - 1);
        Self(Arc::new(Semaphore::new(spare_cores.clamp(1, MAX_CPU_THREADS))))
    }

    /// Dealing has its own thread, so that no game waits to start while computers think.
    pub fn for_dealing() -> Self {
        Self(Arc::new(Semaphore::new(1)))
    }

    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        // The work holds the permit, because it runs on even if nobody waits for it any more.
        let permit = self.0.acquire_owned().await.ok()?;
        let joined = spawn_blocking(move || {
            let _permit = permit;
            work()
        });
        finished(joined.await)
    }
}

/// Passes on a task's panic. `None` if the runtime is shutting down.
pub(super) fn finished<T>(joined: Result<T, JoinError>) -> Option<T> {
    match joined.map_err(JoinError::try_into_panic) {
        Ok(value) => Some(value),
        Err(Ok(panic)) => resume_unwind(panic),
        Err(Err(_cancelled)) => None,
    }
}
