//! The task that saves for all tables. Whatever queues up during one commit shares the next, so
//! the tables that are waiting share one sync to the disk.

use std::slice;
use std::sync::Arc;

use sqlx::{Connection, SqliteConnection};
use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard, mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::calendar::Now;
use super::connection::WriteConnection;
use super::error::Cause;
use super::key::TableKey;
use super::moves::{self, MAX_ROWS_PER_STATEMENT};
use super::saves::{self, Changes};
use crate::table::records::Milestone;

/// The most writes that wait, and so the most in one transaction.
const MAX_QUEUED: usize = 1024;

type Outcome = Result<Vec<Milestone>, Cause>;

#[derive(Debug)]
pub(super) enum Write {
    Save(Changes),
    ChannelState(Option<String>),
}

#[derive(Debug)]
struct Queued {
    table: Arc<TableKey>,
    write: Write,
    now: Now,
    done: oneshot::Sender<Outcome>,
}

impl Queued {
    fn answer(self, outcome: Outcome) {
        // A table that has closed no longer needs to know.
        let _ = self.done.send(outcome);
    }
}

/// `None` once it is closed.
type SharedConnection = Arc<Mutex<Option<WriteConnection>>>;

#[derive(Debug)]
pub(super) struct Writer {
    connection: SharedConnection,
    queue: mpsc::Sender<Queued>,
    closing: CancellationToken,
    ended: CancellationToken,
}

impl Writer {
    pub fn start(connection: WriteConnection) -> Self {
        let connection = Arc::new(Mutex::new(Some(connection)));
        let (queue, queued) = mpsc::channel(MAX_QUEUED);
        let (closing, ended) = (CancellationToken::new(), CancellationToken::new());
        let task = serve(connection.clone(), queued, closing.clone());
        let on_end = ended.clone().drop_guard();
        tokio::spawn(async move {
            task.await;
            drop(on_end);
        });
        Self { connection, queue, closing, ended }
    }

    /// A table must wait for one write before it asks for the next.
    pub async fn write(&self, table: Arc<TableKey>, write: Write, now: Now) -> Outcome {
        let (done, outcome) = oneshot::channel();
        self.queue.send(Queued { table, write, now, done }).await.map_err(|_| Cause::Closed)?;
        outcome.await.unwrap_or(Err(Cause::Closed))
    }

    /// For a change that is not a table's save. Saves wait while it is held.
    pub async fn connection(&self) -> Result<MappedMutexGuard<'_, WriteConnection>, Cause> {
        MutexGuard::try_map(self.connection.lock().await, Option::as_mut).map_err(|_| Cause::Closed)
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.ended.cancelled().await;
    }

    /// Resolves only if the task ends without having been closed.
    pub async fn died(&self) {
        self.ended.cancelled().await;
        if self.closing.is_cancelled() {
            std::future::pending().await
        }
    }
}

async fn serve(
    shared: SharedConnection,
    mut queue: mpsc::Receiver<Queued>,
    closing: CancellationToken,
) {
    loop {
        let mut batch = Vec::new();
        if closing.run_until_cancelled(queue.recv_many(&mut batch, MAX_QUEUED)).await.is_none() {
            queue.close();
            queue.recv_many(&mut batch, MAX_QUEUED).await;
        }
        let mut held = shared.lock().await;
        let Some(connection) = held.as_mut().filter(|_| !batch.is_empty()) else { break };
        match connection.check_while(async |db| commit(db, &batch).await).await {
            Ok(milestones) => {
                batch.into_iter().zip(milestones).for_each(|(queued, it)| queued.answer(Ok(it)));
            }
            Err(Cause::WorkerCrashed) => break,
            Err(Cause::Locked) => {
                // The writes that were queued meanwhile have waited for the same lock.
                batch.extend(std::iter::from_fn(|| queue.try_recv().ok()));
                batch.into_iter().for_each(|queued| queued.answer(Err(Cause::Locked)));
            }
            Err(_) => commit_each(connection, batch).await,
        }
    }
    let connection = shared.lock().await.take();
    if let Some(connection) = connection {
        connection.close().await;
    }
}

/// Keeps one table's bad write from pausing the others.
async fn commit_each(connection: &mut WriteConnection, batch: Vec<Queued>) {
    let mut locked = false;
    for queued in batch {
        let alone = slice::from_ref(&queued);
        let outcome = if locked {
            Err(Cause::Locked)
        } else {
            connection.check_while(async |db| commit(db, alone).await).await
        };
        locked = outcome == Err(Cause::Locked);
        queued.answer(outcome.map(|milestones| milestones.concat()));
    }
}

/// Commits the batch in one transaction, and gives each write's milestones.
async fn commit(db: &mut SqliteConnection, batch: &[Queued]) -> sqlx::Result<Vec<Vec<Milestone>>> {
    let mut milestones = vec![Vec::new(); batch.len()];
    let Some(Queued { now, .. }) = batch.last() else { return Ok(milestones) };
    let (mut rows, mut rests, mut channel_states) = (Vec::new(), Vec::new(), Vec::new());
    for (Queued { table, write, now, .. }, milestones) in batch.iter().zip(&mut milestones) {
        match write {
            Write::Save(changes) => {
                let (first, rest) = changes.split(table);
                rows.extend(first);
                rests.extend((!rest.is_empty()).then_some((table, rest, now, milestones)));
            }
            Write::ChannelState(state) => channel_states.push((table, state.as_deref())),
        }
    }
    if rests.is_empty() && channel_states.is_empty() && rows.len() <= MAX_ROWS_PER_STATEMENT {
        moves::save(db, &rows, now).await?;
        return Ok(milestones);
    }
    let mut transaction = db.begin_with("BEGIN IMMEDIATE").await?;
    moves::save(&mut transaction, &rows, now).await?;
    for (table, rest, now, milestones) in rests {
        *milestones = saves::save(&mut transaction, table, rest, now).await?;
    }
    for (table, state) in channel_states {
        saves::save_channel_state(&mut transaction, table, state).await?;
    }
    transaction.commit().await?;
    Ok(milestones)
}
