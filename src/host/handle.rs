//! A front end's hold on one table.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot, watch};

use super::Offer;
use crate::table::{Input, Scene};

/// The latest scene of a table; `None` until it has shown one.
pub type Scenes = watch::Receiver<Option<Arc<Scene>>>;

pub(super) enum Message {
    Input(Input),
    Reconfigure(Offer),
    KeepMemo(Option<String>, oneshot::Sender<Result<(), TableError>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error("the table has closed")]
    Closed,
    #[error("the table is busy")]
    Busy,
    #[error("the database could not be written")]
    NotKept,
}

/// The table closes when the last of these is dropped. Whoever waits on one must meanwhile keep
/// draining the table's outputs.
#[derive(Clone, Debug)]
pub struct TableHandle {
    pub(super) inbox: mpsc::Sender<Message>,
    pub(super) scenes: Scenes,
}

impl TableHandle {
    pub async fn send(&self, input: Input) -> Result<(), TableError> {
        self.post(Message::Input(input)).await
    }

    /// For an input that may be dropped when the table is [`TableError::Busy`].
    pub fn try_send(&self, input: Input) -> Result<(), TableError> {
        self.inbox.try_send(Message::Input(input)).map_err(|error| match error {
            mpsc::error::TrySendError::Full(_) => TableError::Busy,
            mpsc::error::TrySendError::Closed(_) => TableError::Closed,
        })
    }

    pub async fn reconfigure(&self, offer: Offer) -> Result<(), TableError> {
        self.post(Message::Reconfigure(offer)).await
    }

    /// Keeps the front end's own state for the next opening, and returns once it is committed.
    pub async fn keep_memo(&self, memo: Option<String>) -> Result<(), TableError> {
        let (kept, answer) = oneshot::channel();
        self.post(Message::KeepMemo(memo, kept)).await?;
        answer.await.unwrap_or(Err(TableError::Closed))
    }

    pub fn scenes(&self) -> Scenes {
        self.scenes.clone()
    }

    async fn post(&self, message: Message) -> Result<(), TableError> {
        self.inbox.send(message).await.map_err(|_| TableError::Closed)
    }
}
