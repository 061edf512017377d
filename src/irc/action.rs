//! What the [`Client`](super::client::Client) asks its driver to do.

use super::error::ConnectError;
use crate::table::Input;

/// One channel and its table. An id is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TableId(pub u64);

#[derive(Debug)]
pub enum Action {
    /// Must reach the table, in order.
    Send(TableId, Input),
    /// Answer with `Client::state_saved`.
    SaveState(TableId, Option<String>),
    /// The bot has left the channel.
    CloseTable(TableId),
    /// Close the connection, and answer with `Client::disconnected`.
    Disconnect(ConnectError),
}
