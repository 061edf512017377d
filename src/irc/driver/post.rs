//! Carries mail to and from a network's tables, so that a slow one holds up no other.

use std::collections::{HashMap, VecDeque};

use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream, FuturesUnordered, SelectAll, StreamExt};
use tokio::sync::mpsc;

use crate::host::{TableConfig, TableHandle};
use crate::irc::event::TableId;
use crate::table::{Identity, Input, Output};

/// A table this far behind is let run before the next line is read.
const CONGESTION: usize = 16;
/// At a table this far behind, an onlooker's line displaces an older one.
const CHATTER_LIMIT: usize = 128;
/// At this, the bot stops reading from the server: moves are delayed, and never dropped.
const BACKLOG_LIMIT: usize = 512;

pub enum Mail {
    Input(Input),
    /// A line from somebody without a seat.
    Chatter(Input),
    Memo(Option<String>),
    TableConfig(TableConfig),
}

pub enum News {
    Output(TableId, Output),
    MemoKept(TableId, bool),
    /// Some other mail has been delivered.
    Progress,
}

#[derive(Default)]
pub struct Post {
    mailboxes: HashMap<TableId, Mailbox>,
    /// At most one for each table, which keeps its mail in order.
    deliveries: FuturesUnordered<BoxFuture<'static, (TableId, News)>>,
    outputs: SelectAll<BoxStream<'static, News>>,
    /// How many mailboxes are at their limit.
    overfull: usize,
    congested: bool,
}

struct Mailbox {
    table: TableHandle,
    waiting: VecDeque<Mail>,
    delivering: bool,
    /// To be dropped, and its table with it, once it is empty.
    closing: bool,
}

impl Mailbox {
    /// A table that is keeping up takes an input at once. Mail that must wait is given back.
    fn hand_over(&self, mail: Mail) -> Option<Mail> {
        match mail {
            _ if self.delivering => Some(mail),
            Mail::Input(input) => self.table.try_send(input).map(Mail::Input),
            Mail::Chatter(input) => self.table.try_send(input).map(Mail::Chatter),
            Mail::Memo(_) | Mail::TableConfig(_) => Some(mail),
        }
    }
}

impl Post {
    pub fn open(&mut self, id: TableId, table: TableHandle, mut outputs: mpsc::Receiver<Output>) {
        self.mailboxes.insert(
            id,
            Mailbox { table, waiting: VecDeque::new(), delivering: false, closing: false },
        );
        let outputs = stream::poll_fn(move |cx| outputs.poll_recv(cx));
        self.outputs.push(outputs.map(move |output| News::Output(id, output)).boxed());
    }

    pub fn close(&mut self, id: TableId) {
        if let Some(mailbox) = self.mailboxes.get_mut(&id) {
            mailbox.closing = true;
            self.dispatch(id);
        }
    }

    pub fn send(&mut self, id: TableId, mail: Mail) {
        if let Some(mailbox) = self.mailboxes.get_mut(&id)
            && let Some(mail) = mailbox.hand_over(mail)
        {
            mailbox.waiting.push_back(mail);
            self.congested |= mailbox.waiting.len() >= CONGESTION;
            self.overfull += usize::from(mailbox.waiting.len() == BACKLOG_LIMIT);
            self.dispatch(id);
        }
    }

    pub fn send_chatter(&mut self, id: TableId, input: Input) {
        match self.mailboxes.get_mut(&id) {
            Some(mailbox) if mailbox.waiting.len() >= CHATTER_LIMIT => {
                displace_chatter(&mut mailbox.waiting, input);
            }
            _ => self.send(id, Mail::Chatter(input)),
        }
    }

    /// Tables share this thread, so a burst of lines would otherwise overrun an idle one.
    pub async fn let_tables_catch_up(&mut self) {
        if std::mem::take(&mut self.congested) {
            tokio::task::yield_now().await;
        }
    }

    pub fn has_room(&self) -> bool {
        self.overfull == 0
    }

    /// Cancelling it loses nothing.
    pub async fn next(&mut self) -> News {
        tokio::select! {
            biased;
            Some((id, news)) = self.deliveries.next() => {
                if let Some(mailbox) = self.mailboxes.get_mut(&id) {
                    mailbox.delivering = false;
                }
                self.dispatch(id);
                news
            }
            Some(news) = self.outputs.next() => news,
            else => std::future::pending().await,
        }
    }

    fn dispatch(&mut self, id: TableId) {
        let Some(mailbox) = self.mailboxes.get_mut(&id).filter(|mailbox| !mailbox.delivering)
        else {
            return;
        };
        self.overfull -= usize::from(mailbox.waiting.len() == BACKLOG_LIMIT);
        if let Some(mail) = mailbox.waiting.pop_front() {
            mailbox.delivering = true;
            self.deliveries.push(Box::pin(deliver(id, mailbox.table.clone(), mail)));
        } else if mailbox.closing {
            self.mailboxes.remove(&id);
        }
    }
}

/// The speaker's own oldest line goes first, so that one person's flood silences nobody else.
fn displace_chatter(waiting: &mut VecDeque<Mail>, input: Input) {
    fn speaker(mail: &Mail) -> Option<&Identity> {
        match mail {
            Mail::Chatter(Input::Line { from, .. }) => Some(&from.identity),
            _ => None,
        }
    }
    let mail = Mail::Chatter(input);
    let own = waiting.iter().position(|older| speaker(older) == speaker(&mail));
    if let Some(oldest) = own.or_else(|| waiting.iter().position(|older| speaker(older).is_some()))
    {
        waiting.remove(oldest);
        waiting.push_back(mail);
    }
}

/// A table that has closed has logged why, and has no use for its mail.
async fn deliver(id: TableId, table: TableHandle, mail: Mail) -> (TableId, News) {
    match mail {
        Mail::Input(input) | Mail::Chatter(input) => _ = table.send(input).await,
        Mail::TableConfig(offer) => _ = table.reconfigure(offer).await,
        Mail::Memo(memo) => {
            return (id, News::MemoKept(id, table.save_channel_state(memo).await.is_ok()));
        }
    }
    (id, News::Progress)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{Person, Rank, Venue};

    fn line(who: &str, text: &str) -> Input {
        let from = Person { identity: Identity(who.into()), name: who.into(), record: None };
        Input::Line { from, rank: Rank::Anyone, venue: Venue::Channel, text: text.into() }
    }

    #[test]
    fn a_flood_displaces_only_itself() {
        let mut waiting = VecDeque::from([
            Mail::Input(line("ann", "!spin")),
            Mail::Chatter(line("eve", "spam")),
            Mail::Chatter(line("eve", "spam")),
        ]);
        for (who, text) in [("bob", "!join"), ("eve", "spam"), ("eve", "spam"), ("eve", "!help")] {
            displace_chatter(&mut waiting, line(who, text));
        }
        let texts = waiting.iter().map(|mail| match mail {
            Mail::Input(Input::Line { text, .. }) | Mail::Chatter(Input::Line { text, .. }) => text,
            _ => panic!("only lines were sent"),
        });
        assert_eq!(texts.collect::<Vec<_>>(), ["!spin", "!join", "!help"]);
    }
}
