//! Getting into a channel, learning who is there, and getting back in.

use std::time::{Duration, Instant};

use tracing::{info, warn};

use super::hearing::Utterance;
use super::ledger::Mode;
use super::{Channel, Context, Gag, Plea};
use crate::irc::backoff::Backoff;
use crate::irc::wire::{Command, Response, Verb, raw, strip_formatting};
use crate::table::{Input, Visibility};

pub const REJOIN: Backoff = Backoff::new(Duration::from_secs(2), Duration::from_secs(5 * 60));
/// How long a server has to answer a JOIN, or a question about the channel.
const PATIENCE: Duration = Duration::from_secs(30);
/// The same for a question, when no saved player depends on the answer and a late one will do.
const IDLE_PATIENCE: Duration = Duration::from_secs(3);
/// A stay this long means that the bot was welcome.
const WELCOME: Duration = Duration::from_secs(60);
const MOST_ERRANDS: usize = 8;

#[derive(Debug)]
pub enum Presence {
    Outside { retry: Option<Instant> },
    Entering(Entering),
    Inside { since: Instant },
}

/// The bot has joined, and is waiting to hear the channel's modes and then its members' accounts.
#[derive(Debug, Default)]
pub struct Entering {
    until: Option<Instant>,
    asked_members: bool,
    /// The server has said that history follows, and will not mark it.
    pub replaying: bool,
    /// What people have said meanwhile.
    pub held: Vec<Utterance>,
}

/// Something to ask of the server or services when the pace allows.
#[derive(Debug, PartialEq, Eq)]
pub enum Errand {
    Join,
    /// Leaves an empty channel, to open it afresh as its operator.
    Cycle,
    AskModes,
    AskMembers,
    AskAbout(String),
    ChanServ(&'static str),
}

impl Presence {
    pub fn is_inside(&self) -> bool {
        matches!(self, Self::Inside { .. })
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self {
            Self::Outside { retry } => *retry,
            Self::Entering(entering) => entering.until,
            Self::Inside { .. } => None,
        }
    }
}

impl Channel {
    pub fn is_joined(&self) -> bool {
        !matches!(self.presence, Presence::Outside { .. })
    }

    pub fn is_entering(&self) -> bool {
        matches!(self.presence, Presence::Entering(_))
    }

    /// Asks to join now, if the bot is outside.
    pub fn knock(&mut self, cx: &Context) {
        if !self.is_joined() && cx.connection.is_ready() && self.closing.is_none() {
            self.presence = Presence::Outside { retry: None };
            self.run_errand(Errand::Join);
        }
    }

    pub fn join_refused(&mut self, numeric: Verb, reason: &str, cx: &Context) {
        let (remedy, request) = match numeric {
            Verb::Reply(Response::ERR_BADCHANNELKEY) => ("set the channel's key in `keys`", None),
            Verb::Reply(Response::ERR_BANNEDFROMCHAN) => ("lift the ban", Some("UNBAN")),
            Verb::Reply(Response::ERR_INVITEONLYCHAN | Response::ERR_CHANNELISFULL) => {
                ("invite the bot", Some("INVITE"))
            }
            _ => ("check `channels`, and whether the bot must be logged in", None),
        };
        let wait = self.rejoin.next_wait();
        warn!(
            "{}: cannot join ({}); {remedy}. Trying again in {wait:?}",
            self.name,
            strip_formatting(reason)
        );
        if let Some(request) = request {
            self.ask_chanserv(request, cx);
        }
        self.presence = Presence::Outside { retry: Some(cx.now + wait) };
    }

    pub fn joined(&mut self, server_time: Option<&str>, cx: &mut Context) {
        self.forget(cx);
        self.joined_at = server_time.map(str::to_owned);
        self.presence = Presence::Entering(Entering::default());
        self.settings.extend(cx.network.keys.contains_key(&self.name).then_some('k'));
        self.run_errand(Errand::AskModes);
        self.refresh(cx);
    }

    pub fn modes_listed(&mut self, letters: &str, cx: &mut Context) {
        self.settings = letters.chars().filter(char::is_ascii_alphabetic).collect();
        match self.presence {
            Presence::Entering(_) if self.roster.is_empty() => self.enter(cx),
            Presence::Entering(_) => self.run_errand(Errand::AskMembers),
            _ => self.refresh(cx),
        }
    }

    /// The bot knows all that it is going to about who is here.
    pub fn enter(&mut self, cx: &mut Context) {
        let Presence::Entering(entering) = &mut self.presence else { return };
        let held = std::mem::take(&mut entering.held);
        self.presence = Presence::Inside { since: cx.now };
        info!("joined {}", self.name);
        self.recognise(cx);
        for mode in self.ledger.owned().clone() {
            if matches!(&mode, Mode::Voice(identity) if self.roster.holder(identity).is_none()) {
                self.ledger.mislay(mode, cx.now);
            }
        }
        self.refresh(cx);
        held.into_iter().for_each(|utterance| self.hear(utterance, cx));
    }

    /// The bot was kicked, or made to part.
    pub fn removed(&mut self, reason: &str, cx: &mut Context) {
        if matches!(self.presence, Presence::Inside { since } if since + WELCOME <= cx.now) {
            self.rejoin.reset();
        }
        let wait = self.rejoin.next_wait();
        warn!(
            "{}: the bot was removed ({}); rejoining in {wait:?}",
            self.name,
            strip_formatting(reason)
        );
        self.forget(cx);
        self.presence = Presence::Outside { retry: Some(cx.now + wait) };
        self.refresh(cx);
    }

    pub fn disconnected(&mut self, cx: &mut Context) {
        self.forget(cx);
        self.rejoin.reset();
        self.has_cycled = false;
        self.presence = Presence::Outside { retry: None };
        self.refresh(cx);
    }

    pub fn has_errand(&self) -> bool {
        !self.errands.is_empty()
    }

    pub fn next_errand(&mut self, cx: &mut Context) -> Option<Command> {
        let errand = self.errands.pop_front()?;
        let is_idle = self.floor.seated.is_empty() && self.ledger.owned().is_empty();
        match &mut self.presence {
            Presence::Outside { retry } if errand == Errand::Join => {
                *retry = Some(cx.now + PATIENCE)
            }
            Presence::Entering(entering) => {
                entering.until = Some(cx.now + if is_idle { IDLE_PATIENCE } else { PATIENCE });
                entering.asked_members |= errand == Errand::AskMembers;
            }
            _ => {}
        }
        let who = |target: &str| {
            raw("WHO", [target].into_iter().chain(cx.server().has_whox.then_some("%cuhnfa")))
        };
        Some(match errand {
            Errand::Join => {
                let key = cx.network.keys.get(&self.name).map(|key| key.expose().to_owned());
                Command::JOIN(self.name.clone(), key, None)
            }
            Errand::Cycle => return self.cycle(cx),
            Errand::AskModes => raw("MODE", [self.name.as_str()]),
            Errand::AskMembers => who(&self.name),
            Errand::AskAbout(nick) => who(&nick),
            Errand::ChanServ(request) => {
                Command::PRIVMSG("ChanServ".into(), format!("{request} {}", self.name))
            }
        })
    }

    fn cycle(&mut self, cx: &mut Context) -> Option<Command> {
        if !self.should_cycle(cx) {
            return None;
        }
        info!("{}: alone under +m and without ops, so leaving to open it afresh", self.name);
        self.has_cycled = true;
        self.forget(cx);
        self.presence = Presence::Outside { retry: None };
        self.knock(cx);
        self.refresh(cx);
        Some(Command::PART(self.name.clone(), None))
    }

    pub(super) fn run_errand(&mut self, errand: Errand) {
        if !self.errands.contains(&errand) && self.errands.len() < MOST_ERRANDS {
            self.errands.push_back(errand);
        }
    }

    /// Whether it asked. ChanServ would not know a bot that is not logged in.
    pub(super) fn ask_chanserv(&mut self, request: &'static str, cx: &Context) -> bool {
        let may_ask = cx.network.chanserv && cx.connection.is_logged_in() && self.closing.is_none();
        if may_ask {
            self.run_errand(Errand::ChanServ(request));
        }
        may_ask
    }

    pub(super) fn tick_door(&mut self, cx: &mut Context) {
        match &mut self.presence {
            presence if presence.deadline().is_none_or(|at| cx.now < at) => {}
            Presence::Outside { retry } => {
                *retry = None;
                self.knock(cx);
            }
            Presence::Entering(Entering { asked_members: false, .. }) => {
                self.run_errand(Errand::AskMembers);
                self.enter(cx);
            }
            _ => self.enter(cx),
        }
    }

    /// Drops all that holds only while the bot is in the channel.
    pub fn forget(&mut self, cx: &mut Context) {
        for nick in self.roster.clear() {
            cx.whereabouts.remove(&nick, self.id);
        }
        self.settings.clear();
        self.own_ranks.clear();
        self.errands.clear();
        self.ledger.suspend();
        self.gag = Gag::default();
        self.plea = Plea::default();
        self.plight = None;
        if std::mem::take(&mut self.visibility) == Visibility::Public {
            self.tell(Input::Visibility(Visibility::Secret), cx);
        }
    }
}
