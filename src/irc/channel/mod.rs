//! One channel: the server's view of it on one side, and its table on the other.
//!
//! Each piece of news changes what is known. [`Channel::refresh`] then works out, from that alone,
//! what the table must be told and which modes must change.

mod door;
mod floor;
mod gag;
mod hearing;
mod ledger;
mod members;
mod memo;
mod ops;
mod roster;
mod seats;
mod speaking;
mod speeches;

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use tracing::warn;

pub use self::hearing::Utterance;
pub use self::members::{Departure, Whereabouts};

use self::door::{Errand, Presence};
use self::gag::Gag;
use self::ledger::{Ledger, Mode};
use self::memo::{Memo, MemoKeeper};
use self::ops::{Plea, Plight};
use self::roster::Roster;
use self::seats::Seats;
use self::speeches::Speeches;
use super::backoff::Backoff;
use super::config::Network;
use super::connection::Connection;
use super::event::{Event, TableId};
use super::server::Server;
use crate::table::{Floor, Input, Visibility};

/// How long a channel that is being given up waits for its modes to be undone.
const CLOSING_TIME: Duration = Duration::from_secs(30);

/// What a channel needs of its session.
pub struct Context<'a> {
    pub network: &'a Network,
    pub connection: &'a Connection,
    pub whereabouts: &'a mut Whereabouts,
    pub events: &'a mut VecDeque<Event>,
    pub now: Instant,
}

impl<'a> Context<'a> {
    fn server(&self) -> &'a Server {
        &self.connection.server
    }
}

#[derive(Debug)]
pub struct Channel {
    id: TableId,
    /// As the operator wrote it.
    pub name: String,
    presence: Presence,
    /// The server's time at the bot's join. Anything older is history.
    joined_at: Option<String>,
    rejoin: Backoff,
    errands: VecDeque<Errand>,
    /// When the bot gives the channel up, whatever is left undone.
    closing: Option<Instant>,

    /// The channel's own modes, such as `m`.
    settings: BTreeSet<char>,
    own_ranks: BTreeSet<char>,
    roster: Roster,
    gag: Gag,

    floor: Floor,
    ledger: Ledger,
    memo: MemoKeeper,
    plea: Plea,
    /// As it was last reported.
    plight: Option<Plight>,
    /// The bot has left and come back for ops, and has seen nobody since.
    has_cycled: bool,

    /// What the table was last told.
    audible: bool,
    visibility: Visibility,
    told_unmoderated: bool,
    seats: Seats,
    speeches: Speeches,
}

impl Channel {
    pub fn new(id: TableId, name: String, floor: Floor, memo: Option<&str>) -> Self {
        let memo: Memo = memo.map_or(Ok(Memo::default()), Memo::from_json).unwrap_or_else(|error| {
            warn!("{name}: the record of the bot's modes is unreadable ({error}); check for a leftover +m");
            Memo::default()
        });
        Self {
            id,
            name,
            presence: Presence::Outside { retry: None },
            joined_at: None,
            rejoin: door::REJOIN,
            errands: VecDeque::new(),
            closing: None,
            settings: BTreeSet::new(),
            own_ranks: BTreeSet::new(),
            roster: Roster::remembering(memo.traces.clone()),
            gag: Gag::default(),
            floor,
            ledger: Ledger::owning(memo.modes.clone()),
            memo: MemoKeeper::new(memo),
            plea: Plea::default(),
            plight: None,
            has_cycled: false,
            audible: false,
            visibility: Visibility::default(),
            told_unmoderated: false,
            seats: Seats::default(),
            speeches: Speeches::default(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.audible && self.floor.game_running
    }

    pub fn is_audible(&self) -> bool {
        self.audible
    }

    /// Pauses the table and undoes the bot's modes, so that the channel can be left.
    pub fn close(&mut self, cx: &mut Context) {
        self.closing.get_or_insert(cx.now + CLOSING_TIME);
        self.errands.clear();
        self.refresh(cx);
    }

    /// Calls off any closing, and takes up the network's settings afresh.
    pub fn keep_open(&mut self, cx: &mut Context) {
        self.closing = None;
        self.knock(cx);
        self.refresh(cx);
    }

    /// Whether a closing channel has done all that it can.
    pub fn is_closed(&self, now: Instant) -> bool {
        let done = self.ledger.is_settled() && self.memo.writing().is_none();
        self.closing.is_some_and(|until| done || until <= now)
    }

    pub fn memo_kept(&mut self, committed: bool, cx: &mut Context) {
        self.memo.written(committed, cx.now);
        self.refresh(cx);
    }

    pub fn deadline(&self) -> Option<Instant> {
        let timers = [
            self.presence.deadline(),
            self.closing,
            self.gag.until,
            self.ledger.deadline(),
            self.memo.deadline(),
            self.plea.deadline(),
            self.speeches.deadline(),
        ];
        timers.into_iter().flatten().min()
    }

    pub fn tick(&mut self, cx: &mut Context) {
        self.gag.tick(cx.now);
        self.plea.tick(cx.now);
        self.speeches.tick(cx.now);
        self.report_delivery(cx);
        self.tick_door(cx);
        self.refresh(cx);
    }

    fn tell(&self, input: Input, cx: &mut Context) {
        cx.events.push_back(Event::Tell(self.id, input));
    }

    fn refresh(&mut self, cx: &mut Context) {
        if self.presence.is_inside() {
            self.recognise(cx);
            self.report_visibility(cx);
        }
        self.report_presence(cx);
        if self.presence.is_inside() {
            self.reconcile(cx);
        }
        let memo =
            Memo { modes: self.ledger.owned().clone(), traces: self.roster.changed_traces() };
        if let Some(memo) = self.memo.update(memo, cx.now) {
            match memo.to_json() {
                Ok(json) => cx.events.push_back(Event::KeepMemo(self.id, json)),
                Err(error) => {
                    tracing::error!("{}: cannot encode the channel's state: {error}", self.name);
                    self.memo.written(false, cx.now);
                }
            }
        }
    }

    fn recognise(&mut self, cx: &Context) {
        let voiced = self.ledger.owned().iter().filter_map(|mode| match mode {
            Mode::Voice(identity) => Some(identity),
            Mode::Moderated | Mode::NickLock(_) => None,
        });
        self.roster.recognise(&self.floor.seated.iter().chain(voiced).collect(), cx.server().case);
    }

    fn report_visibility(&mut self, cx: &mut Context) {
        let hidden = ['s', 'p', 'k'].iter().any(|mode| self.settings.contains(mode));
        let visibility = if hidden { Visibility::Secret } else { Visibility::Public };
        if std::mem::replace(&mut self.visibility, visibility) != visibility {
            self.tell(Input::Visibility(visibility), cx);
        }
    }

    /// Tells the table whether it can be heard, and by which of its players.
    fn report_presence(&mut self, cx: &mut Context) {
        let audible = self.presence.is_inside()
            && self.closing.is_none()
            && self.gag.until.is_none()
            && !self.is_muted(cx);
        self.seats.set(&self.floor.seated, cx.server().case);
        let news = self.seats.news(&self.roster, cx.server().case);
        match (std::mem::replace(&mut self.audible, audible), audible) {
            (true, true) => news.into_iter().for_each(|input| self.tell(input, cx)),
            (false, true) => {
                self.tell(Input::Connected(self.seats.present()), cx);
            }
            (true, false) => {
                self.speeches = Speeches::default();
                self.tell(Input::Disconnected, cx);
            }
            (false, false) => {}
        }
    }

    fn is_muted(&self, cx: &Context) -> bool {
        self.settings.contains(&'m') && !cx.server().at_least(&self.own_ranks, 'v')
    }
}
