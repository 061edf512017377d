//! A network's tables: inputs go to them in order, and what they say comes back as one stream.

use std::collections::HashMap;

use futures_util::future::{BoxFuture, OptionFuture};
use futures_util::stream::{self, BoxStream, SelectAll, StreamExt};
use tokio::sync::mpsc;

use crate::host::{StoreError, TableHandle};
use crate::irc::action::TableId;
use crate::table::{Input, Output};

pub enum FromTable {
    Output(Box<Output>),
    StateSaved(Result<(), StoreError>),
}

#[derive(Default)]
pub struct Tables {
    pub handles: HashMap<TableId, TableHandle>,
    news: SelectAll<BoxStream<'static, (TableId, FromTable)>>,
    /// An input whose table is hundreds of lines behind.
    blocked: Option<BoxFuture<'static, ()>>,
}

impl Tables {
    pub fn open(&mut self, id: TableId, table: TableHandle, mut outputs: mpsc::Receiver<Output>) {
        self.handles.insert(id, table);
        let outputs = stream::poll_fn(move |cx| outputs.poll_recv(cx));
        self.news.push(outputs.map(move |output| (id, FromTable::Output(output.into()))).boxed());
    }

    /// Until this is false again nothing more may be sent, so lines are delayed and never dropped.
    pub fn is_blocked(&self) -> bool {
        self.blocked.is_some()
    }

    pub fn send(&mut self, id: TableId, input: Input) {
        if let Some(table) = self.handles.get(&id)
            && let Some(input) = table.try_send(input)
        {
            let table = table.clone();
            self.blocked = Some(Box::pin(async move { _ = table.send(input).await }));
        }
    }

    pub fn save_state(&mut self, id: TableId, state: Option<String>) {
        let Some(table) = self.handles.get(&id).cloned() else { return };
        let saved =
            async move { (id, FromTable::StateSaved(table.save_channel_state(state).await)) };
        self.news.push(stream::once(saved).boxed());
    }

    pub fn is_paused(&self, id: TableId) -> bool {
        let scene = self.handles.get(&id).and_then(|table| table.scenes().borrow().clone());
        scene.is_some_and(|scene| scene.pause.is_some())
    }

    /// `None` when they are no longer blocked. Cancelling it loses nothing.
    pub async fn next(&mut self) -> Option<(TableId, FromTable)> {
        tokio::select! {
            biased;
            Some(news) = self.news.next() => return Some(news),
            Some(()) = OptionFuture::from(self.blocked.as_mut()) => self.blocked = None,
            else => std::future::pending().await,
        }
        None
    }
}
