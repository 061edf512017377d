//! The one task that writes. Whatever queues up during a commit shares the next one, so the cost of
//! reaching the disk is paid once for all the tables that are waiting.

use std::slice;
use std::sync::Arc;

use sqlx::{Connection, SqliteConnection};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::error::Problem;
use super::file::Claim;
use super::rows::TableKey;
use super::saves::{self, Commit};
use crate::table::Milestone;

/// The most writes that wait, and so the most in one transaction.
const QUEUE: usize = 1024;

type Outcome = Result<Vec<Milestone>, Problem>;

#[derive(Debug)]
pub(super) enum Change {
    Commit(Commit),
    Memo(Option<String>),
}

#[derive(Debug)]
struct Write {
    table: Arc<TableKey>,
    change: Change,
    done: oneshot::Sender<Outcome>,
}

impl Write {
    fn only_state(&self) -> Option<(&TableKey, &str)> {
        match &self.change {
            Change::Commit(commit) => Some((&self.table, commit.only_state()?)),
            Change::Memo(_) => None,
        }
    }

    fn answer(self, outcome: Outcome) {
        // A table that has closed no longer needs to know.
        let _ = self.done.send(outcome);
    }
}

#[derive(Debug)]
pub(super) struct Writer {
    queue: mpsc::Sender<Write>,
    closing: CancellationToken,
    closed: CancellationToken,
}

impl Writer {
    pub fn start(mut db: SqliteConnection, claim: Claim) -> Self {
        let (queue, writes) = mpsc::channel(QUEUE);
        let writer = Self { queue, closing: CancellationToken::new(), closed: Default::default() };
        let (closing, closed) = (writer.closing.clone(), writer.closed.clone().drop_guard());
        tokio::spawn(async move {
            serve(&mut db, writes, closing).await;
            if let Err(error) = db.close().await {
                tracing::warn!("the database did not close cleanly: {error}");
            }
            drop((claim, closed));
        });
        writer
    }

    /// A table must wait for one commit before it asks for the next.
    pub async fn write(&self, table: Arc<TableKey>, change: Change) -> Outcome {
        let (done, outcome) = oneshot::channel();
        self.queue.send(Write { table, change, done }).await.map_err(|_| Problem::Closed)?;
        outcome.await.unwrap_or(Err(Problem::Closed))
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.closed.cancelled().await;
    }
}

async fn serve(
    db: &mut SqliteConnection,
    mut writes: mpsc::Receiver<Write>,
    closing: CancellationToken,
) {
    loop {
        let mut batch = Vec::new();
        if closing.run_until_cancelled(writes.recv_many(&mut batch, QUEUE)).await.is_none() {
            writes.close();
            writes.recv_many(&mut batch, QUEUE).await;
        }
        if batch.is_empty() {
            return;
        }
        match commit(db, &batch).await {
            Ok(reached) => batch.into_iter().zip(reached).for_each(|(w, m)| w.answer(Ok(m))),
            Err(Problem::Locked) => {
                // Those that came meanwhile have waited for the same lock.
                batch.extend(std::iter::from_fn(|| writes.try_recv().ok()));
                batch.into_iter().for_each(|write| write.answer(Err(Problem::Locked)));
            }
            Err(_) => commit_each(db, batch).await,
        }
    }
}

/// Keeps one table's bad write from pausing the others.
async fn commit_each(db: &mut SqliteConnection, batch: Vec<Write>) {
    let mut locked = false;
    for write in batch {
        let outcome =
            if locked { Err(Problem::Locked) } else { commit(db, slice::from_ref(&write)).await };
        locked = outcome == Err(Problem::Locked);
        write.answer(outcome.map(|reached| reached.concat()));
    }
}

/// One transaction, and each write's milestones. Every statement is a round trip to sqlx's thread,
/// so ordinary moves all share one, and need no other unless something rarer is among them.
async fn commit(
    db: &mut SqliteConnection,
    batch: &[Write],
) -> Result<Vec<Vec<Milestone>>, Problem> {
    let states: Vec<_> = batch.iter().filter_map(Write::only_state).collect();
    let mut reached = vec![Vec::new(); batch.len()];
    if states.len() == batch.len() {
        saves::put_states(db, &states).await?;
        return Ok(reached);
    }
    let mut transaction = db.begin_with("BEGIN IMMEDIATE").await?;
    saves::put_states(&mut transaction, &states).await?;
    for (Write { table, change, .. }, reached) in batch.iter().zip(&mut reached) {
        match change {
            Change::Commit(commit) if commit.only_state().is_some() => {}
            Change::Commit(commit) => {
                *reached = saves::apply(&mut transaction, table, commit).await?
            }
            Change::Memo(memo) => saves::put_memo(&mut transaction, table, memo.as_deref()).await?,
        }
    }
    transaction.commit().await?;
    Ok(reached)
}
