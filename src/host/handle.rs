//! A front end's handle to one table.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot, watch};

use super::config::TableConfig;
use crate::store::{Store, StoreError, TableKey};
use crate::table::{ActRefusal, HostInput, Input, Scene};

/// The latest scene of a table; `None` until it has shown one.
pub type Scenes = watch::Receiver<Option<Arc<Scene>>>;

pub(super) enum Message {
    Input(Input),
    /// It is answered once its outcome is saved, and dropped if that cannot be.
    Host(HostInput, oneshot::Sender<Result<(), ActRefusal>>),
    Advance(Duration),
    Ping(oneshot::Sender<()>),
    #[cfg(test)]
    Panic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the table has closed")]
pub struct TableError;

/// The table closes when the last of these is dropped. Whoever waits to send must meanwhile keep
/// draining the table's outputs.
#[derive(Clone, Debug)]
pub struct TableHandle {
    pub(super) key: Arc<TableKey>,
    pub(super) store: Option<Store>,
    /// Boxed, because a channel sets room aside for dozens of messages even while it is empty.
    pub(super) inbox: mpsc::Sender<Box<Message>>,
    pub(super) scenes: Scenes,
    pub(super) configure: watch::Sender<TableConfig>,
}

impl TableHandle {
    pub async fn send(&self, input: Input) -> Result<(), TableError> {
        self.post(Message::Input(input)).await
    }

    /// Sends at once, or gives the input back.
    pub fn try_send(&self, input: Input) -> Option<Input> {
        let Ok(room) = self.inbox.try_reserve() else { return Some(input) };
        room.send(Box::new(Message::Input(input)));
        None
    }

    pub fn reconfigure(&self, config: TableConfig) {
        self.configure.send_replace(config);
    }

    /// Returns once everything sent before has been handled, and its outputs are waiting.
    pub async fn caught_up(&self) -> Result<(), TableError> {
        let (ping, pong) = oneshot::channel();
        self.post(Message::Ping(ping)).await?;
        pong.await.map_err(|_| TableError)
    }

    /// Moves a stepped clock on by this much, or to the table's deadline if that is sooner.
    pub async fn advance(&self, by: Duration) -> Result<(), TableError> {
        self.post(Message::Advance(by)).await
    }

    /// Keeps the front end's own state for the next opening, and returns once it is committed.
    /// It does not wait for the table.
    pub async fn save_channel_state(&self, state: Option<String>) -> Result<(), StoreError> {
        let Some(store) = &self.store else { return Ok(()) };
        store.save_channel_state(&self.key, state).await
    }

    pub fn scenes(&self) -> Scenes {
        self.scenes.clone()
    }

    pub(super) async fn post(&self, message: Message) -> Result<(), TableError> {
        self.inbox.send(Box::new(message)).await.map_err(|_| TableError)
    }
}
