//! Writing. Each change is a savepoint, and those that queue up during one commit share the next
//! transaction, and so one sync to the disk.

use std::sync::Arc;
use std::time::Instant;

use tokio::sync::{Mutex, SetOnce};

use super::calendar::Now;
use super::connection::WriteConnection;
use super::db::Db;
use super::error::{Cause, Result};
use super::sql::params;

#[derive(Clone, Debug)]
pub(super) struct Writer(Arc<Mutex<State>>);

#[derive(Debug)]
struct State {
    /// `None` once it is closed.
    connection: Option<WriteConnection>,
    open: Option<Transaction>,
    /// When the last wait for another program's lock ran out.
    locked_out: Option<Instant>,
}

#[derive(Debug)]
struct Transaction {
    outcome: Outcome,
    /// Whether the latest change failed or was cancelled part of the way through.
    must_undo: bool,
}

type Outcome = Arc<SetOnce<Result<(), Cause>>>;

impl Writer {
    pub fn new(connection: WriteConnection) -> Self {
        let state = State { connection: Some(connection), open: None, locked_out: None };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Returns once all of the change is on the disk. One that fails spoils no other.
    pub async fn write<T>(
        &self,
        now: Now,
        change: impl AsyncFnOnce(&mut Db) -> Result<T>,
    ) -> Result<T, Cause> {
        let asked = Instant::now();
        let mut state = self.0.lock().await;
        if state.locked_out.is_some_and(|gave_up| asked < gave_up) {
            // It has already waited for the same lock.
            return Err(Cause::Locked);
        }
        if state.open.as_ref().is_some_and(|open| open.must_undo) {
            state.finish().await;
        }

        let State { connection, open, locked_out } = &mut *state;
        let connection = connection.as_mut().ok_or(Cause::Closed)?;
        let (sql, transaction) = match open {
            Some(open) => ("RELEASE change; SAVEPOINT change", open),
            None => {
                connection.check().await?;
                // The lock is fair, so the commit comes after every change that is waiting now.
                let writer = self.clone();
                tokio::spawn(async move { writer.0.lock().await.finish().await });
                let new = Transaction { outcome: Outcome::default(), must_undo: true };
                ("BEGIN IMMEDIATE; SAVEPOINT change", open.insert(new))
            }
        };
        if let Err(error) = connection.db.execute(sql, params![]).await {
            let cause = Cause::from(error);
            *locked_out = (cause == Cause::Locked).then(Instant::now);
            return Err(cause);
        }
        transaction.must_undo = true;
        connection.db.now = now;
        let value = change(&mut connection.db).await?;
        transaction.must_undo = false;

        let outcome = Arc::clone(&transaction.outcome);
        drop(state);
        outcome.wait().await.clone().map(|()| value)
    }

    /// Commits what is waiting.
    pub async fn close(&self) {
        let mut state = self.0.lock().await;
        state.finish().await;
        if let Some(connection) = state.connection.take() {
            connection.close().await;
        }
    }
}

impl State {
    /// Ends the open transaction, if there is one, and tells its changes how that went.
    async fn finish(&mut self) {
        let (Some(connection), Some(open)) = (&mut self.connection, &self.open) else { return };
        // Undoing fails if SQLite has given up the whole transaction, as it may on a full disk.
        let sql = if open.must_undo { "ROLLBACK TO change; COMMIT" } else { "COMMIT" };
        let committed = connection.db.execute(sql, params![]).await;
        if committed.is_err() {
            let _ = connection.db.execute("ROLLBACK", params![]).await;
        }
        let _ = open.outcome.set(committed.map_err(Cause::from));
        self.open = None;
    }
}
