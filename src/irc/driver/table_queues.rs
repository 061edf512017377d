//! A queue to each of a network's tables, so that a slow one holds up no other.

use std::collections::{HashMap, VecDeque};

use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream, FuturesUnordered, SelectAll, StreamExt};
use tokio::sync::mpsc;

use crate::host::{TableConfig, TableHandle};
use crate::irc::action::TableId;
use crate::table::{Identity, Input, Output};

/// When a table is this far behind, the driver yields to it before reading another line.
const YIELD_BACKLOG: usize = 16;
/// At a table this far behind, an onlooker's line displaces an older one.
const MAX_CHATTER: usize = 128;
/// At this, the bot stops reading from the server: moves are delayed, and never dropped.
const MAX_BACKLOG: usize = 512;

pub enum ToTable {
    Input(Input),
    /// A line from somebody without a seat.
    Chatter(Input),
    SaveState(Option<String>),
    TableConfig(TableConfig),
}

pub enum FromTable {
    Output(TableId, Box<Output>),
    StateSaved(TableId, bool),
    /// Some other message has been delivered.
    Progress,
}

#[derive(Default)]
pub struct TableQueues {
    queues: HashMap<TableId, Queue>,
    /// At most one for each table, which keeps its messages in order.
    deliveries: FuturesUnordered<BoxFuture<'static, (TableId, FromTable)>>,
    outputs: SelectAll<BoxStream<'static, FromTable>>,
    /// How many queues are at their limit.
    overfull: usize,
    congested: bool,
}

struct Queue {
    table: TableHandle,
    waiting: VecDeque<ToTable>,
    delivering: bool,
    /// To be dropped, and its table with it, once it is empty.
    closing: bool,
}

impl Queue {
    /// A table that is keeping up takes an input at once. A message that must wait is given back.
    fn hand_over(&self, message: ToTable) -> Option<ToTable> {
        match message {
            _ if self.delivering => Some(message),
            ToTable::Input(input) => self.table.try_send(input).map(ToTable::Input),
            ToTable::Chatter(input) => self.table.try_send(input).map(ToTable::Chatter),
            ToTable::SaveState(_) | ToTable::TableConfig(_) => Some(message),
        }
    }
}

impl TableQueues {
    pub fn open(&mut self, id: TableId, table: TableHandle, mut outputs: mpsc::Receiver<Output>) {
        self.queues.insert(
            id,
            Queue { table, waiting: VecDeque::new(), delivering: false, closing: false },
        );
        let outputs = stream::poll_fn(move |cx| outputs.poll_recv(cx));
        self.outputs
            .push(outputs.map(move |output| FromTable::Output(id, Box::new(output))).boxed());
    }

    pub fn close(&mut self, id: TableId) {
        if let Some(queue) = self.queues.get_mut(&id) {
            queue.closing = true;
            self.dispatch(id);
        }
    }

    pub fn send(&mut self, id: TableId, message: ToTable) {
        if let Some(queue) = self.queues.get_mut(&id)
            && let Some(message) = queue.hand_over(message)
        {
            queue.waiting.push_back(message);
            self.congested |= queue.waiting.len() >= YIELD_BACKLOG;
            self.overfull += usize::from(queue.waiting.len() == MAX_BACKLOG);
            self.dispatch(id);
        }
    }

    pub fn send_chatter(&mut self, id: TableId, input: Input) {
        match self.queues.get_mut(&id) {
            Some(queue) if queue.waiting.len() >= MAX_CHATTER => {
                displace_chatter(&mut queue.waiting, input);
            }
            _ => self.send(id, ToTable::Chatter(input)),
        }
    }

    /// Tables share this thread, so a burst of lines would otherwise overrun an idle one.
    pub async fn let_tables_catch_up(&mut self) {
        if std::mem::take(&mut self.congested) {
            tokio::task::yield_now().await;
        }
    }

    pub fn is_paused(&self, id: TableId) -> bool {
        let scene = self.queues.get(&id).and_then(|queue| queue.table.scenes().borrow().clone());
        scene.is_some_and(|scene| scene.pause.is_some())
    }

    pub fn has_room(&self) -> bool {
        self.overfull == 0
    }

    /// Cancelling it loses nothing.
    pub async fn next(&mut self) -> FromTable {
        tokio::select! {
            biased;
            Some((id, news)) = self.deliveries.next() => {
                if let Some(queue) = self.queues.get_mut(&id) {
                    queue.delivering = false;
                }
                self.dispatch(id);
                news
            }
            Some(news) = self.outputs.next() => news,
            else => std::future::pending().await,
        }
    }

    fn dispatch(&mut self, id: TableId) {
        let Some(queue) = self.queues.get_mut(&id).filter(|queue| !queue.delivering) else {
            return;
        };
        self.overfull -= usize::from(queue.waiting.len() == MAX_BACKLOG);
        if let Some(message) = queue.waiting.pop_front() {
            queue.delivering = true;
            self.deliveries.push(Box::pin(deliver(id, queue.table.clone(), message)));
        } else if queue.closing {
            self.queues.remove(&id);
        }
    }
}

/// The sender's own oldest line goes first, so that one person's flood silences nobody else.
fn displace_chatter(waiting: &mut VecDeque<ToTable>, input: Input) {
    fn sender(message: &ToTable) -> Option<&Identity> {
        match message {
            ToTable::Chatter(Input::Line { from, .. }) => Some(&from.identity),
            _ => None,
        }
    }
    let message = ToTable::Chatter(input);
    let own = waiting.iter().position(|older| sender(older) == sender(&message));
    if let Some(oldest) = own.or_else(|| waiting.iter().position(|older| sender(older).is_some())) {
        waiting.remove(oldest);
        waiting.push_back(message);
    }
}

/// A table that has closed has logged why, and has no use for its messages.
async fn deliver(id: TableId, table: TableHandle, message: ToTable) -> (TableId, FromTable) {
    match message {
        ToTable::Input(input) | ToTable::Chatter(input) => _ = table.send(input).await,
        ToTable::TableConfig(config) => _ = table.reconfigure(config).await,
        ToTable::SaveState(state) => {
            return (id, FromTable::StateSaved(id, table.save_channel_state(state).await.is_ok()));
        }
    }
    (id, FromTable::Progress)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{Person, Rank, Venue};

    fn line(who: &str, text: &str) -> Input {
        let from = Person {
            identity: Identity(who.into()),
            name: who.into(),
            record: None,
            relayed: false,
            traces: Vec::new(),
        };
        Input::Line {
            from,
            rank: Rank::Anyone,
            venue: Venue::Channel,
            to: crate::text::Addressee::Nobody,
            text: text.into(),
        }
    }

    #[test]
    fn a_flood_displaces_only_itself() {
        let mut waiting = VecDeque::from([
            ToTable::Input(line("ann", "!spin")),
            ToTable::Chatter(line("eve", "spam")),
            ToTable::Chatter(line("eve", "spam")),
        ]);
        for (who, text) in [("bob", "!join"), ("eve", "spam"), ("eve", "spam"), ("eve", "!help")] {
            displace_chatter(&mut waiting, line(who, text));
        }
        let texts = waiting.iter().map(|message| match message {
            ToTable::Input(Input::Line { text, .. })
            | ToTable::Chatter(Input::Line { text, .. }) => text,
            _ => panic!("only lines were sent"),
        });
        assert_eq!(texts.collect::<Vec<_>>(), ["!spin", "!join", "!help"]);
    }
}
