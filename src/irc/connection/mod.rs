//! The state of one connection: registration, login, and the ping timeout.

mod caps;
mod login;
mod nick;
mod sasl;
mod services;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use tracing::{info, warn};

use self::caps::Negotiation;
use self::login::Login;
use self::nick::Nick;
use super::config::LoginConfig;
use super::error::{ConnectError, SettingsError};
use super::server_info::{ServerInfo, Software};
use super::wire::{Command, Message, Response, Verb, raw, strip_formatting};

const REGISTRATION_TIMEOUT: Duration = Duration::from_secs(60);
/// For a server that never ends its message of the day.
const MOTD_TIMEOUT: Duration = Duration::from_secs(10);
const PING_INTERVAL: Duration = Duration::from_secs(60);
const PING_TIMEOUT: Duration = Duration::from_secs(60);
/// The name that ZNC gives itself, in what it does not pass on from the server.
const ZNC: &str = "irc.znc.in";

#[derive(Debug)]
pub struct Connection {
    pub server: ServerInfo,
    pub nick: Nick,
    pub urgent: UrgentQueue,
    pub heard_at: Instant,
    stage: Stage,
    negotiation: Negotiation,
    pub login: Login,
    pinged_at: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Down,
    Registering {
        until: Instant,
    },
    /// The server is still describing itself.
    Welcomed {
        until: Instant,
    },
    /// Channels wait for NickServ, since they may admit only those who are logged in.
    Identifying,
    Ready,
}

/// Commands that go before all others.
#[derive(Debug, Default)]
pub struct UrgentQueue(VecDeque<Command>);

impl UrgentQueue {
    /// Only a server that floods the bot with requests can reach this.
    const MAX_COMMANDS: usize = 16;

    pub fn push(&mut self, command: Command) {
        if self.0.len() < Self::MAX_COMMANDS {
            self.0.push_back(command);
        }
    }

    pub fn pop(&mut self) -> Option<Command> {
        self.0.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Connection {
    pub fn down(login: &LoginConfig, now: Instant) -> Self {
        Self {
            server: ServerInfo::new(),
            nick: Nick::new(&login.nick),
            urgent: UrgentQueue::default(),
            stage: Stage::Down,
            negotiation: Negotiation::default(),
            login: Login::new(login),
            heard_at: now,
            pinged_at: None,
        }
    }

    pub fn open(login: &LoginConfig, now: Instant) -> Self {
        let mut urgent = UrgentQueue::default();
        urgent.push(raw("CAP", ["LS", "302"]));
        if let Some(password) = &login.server_password {
            urgent.push(Command::PASS(password.expose().to_owned()));
        }
        urgent.push(Command::NICK(login.nick.clone()));
        urgent.push(Command::USER(login.username.clone(), "0".into(), login.realname.clone()));
        Self {
            urgent,
            stage: Stage::Registering { until: now + REGISTRATION_TIMEOUT },
            ..Self::down(login, now)
        }
    }

    pub fn is_down(&self) -> bool {
        self.stage == Stage::Down
    }

    pub fn is_registering(&self) -> bool {
        matches!(self.stage, Stage::Registering { .. })
    }

    pub fn is_welcomed(&self) -> bool {
        !self.is_down() && !self.is_registering()
    }

    /// Whether channels may be joined.
    pub fn is_ready(&self) -> bool {
        self.stage == Stage::Ready
    }

    pub fn is_me(&self, nick: &str) -> bool {
        self.server.case.same(nick, self.nick.current())
    }

    pub fn receive(&mut self, message: &Message, now: Instant) -> Result<(), ConnectError> {
        use Response::*;
        self.heard_at = now;
        self.pinged_at = None;
        let sender = message.source.name;
        self.server.is_bouncer |= sender == ZNC;
        match (message.verb, message.params.as_slice()) {
            (Verb::Word("PRIVMSG"), _) => return Ok(()),
            (Verb::Word("PING"), _) => {
                self.urgent.push(Command::PONG(message.text().to_owned(), None))
            }
            (Verb::Word("ERROR"), _) => return Err(closing_error(message.text())),
            (Verb::Word("CAP"), [_, params @ ..]) => {
                self.negotiation.receive(
                    params,
                    &mut self.server,
                    &mut self.login,
                    &mut self.urgent,
                    now,
                );
            }
            (Verb::Word("NICK"), [new, ..]) if self.is_me(sender) => {
                self.nick.set(new, self.server.case, now)
            }
            (Verb::Word("NICK" | "QUIT"), _) => self.nick.released(sender, self.server.case, now),
            (Verb::Reply(RPL_WELCOME), [nick, ..]) if self.is_registering() => {
                self.nick.welcomed(nick, self.server.case, now);
                self.stage = Stage::Welcomed { until: now + MOTD_TIMEOUT };
            }
            (Verb::Reply(RPL_WELCOME), [nick, ..]) => self.nick.set(nick, self.server.case, now),
            (Verb::Reply(RPL_MYINFO), [_, _, version, ..]) => {
                self.server.software = Software::of_version(version)
            }
            (Verb::Reply(RPL_ISUPPORT), [_, tokens @ ..]) => {
                tokens.iter().for_each(|token| self.server.learn(token))
            }
            (Verb::Reply(RPL_ENDOFMOTD | ERR_NOMOTD), _) => self.motd_ended(now),
            (
                Verb::Reply(
                    ERR_NICKNAMEINUSE
                    | ERR_ERRONEOUSNICKNAME
                    | ERR_NICKCOLLISION
                    | ERR_UNAVAILRESOURCE,
                ),
                _,
            ) if self.is_registering() => {
                let fallback = self.nick.fall_back(message.text())?;
                self.urgent.push(fallback);
            }
            (Verb::Reply(ERR_PASSWDMISMATCH), _) if self.is_registering() => {
                return Err(SettingsError::ServerPassword.into());
            }
            (Verb::Reply(ERR_ERRONEOUSNICKNAME), _) => self.nick.give_up(),
            _ => match self.login.receive(message, now) {
                // Games that are under way matter more than the account.
                Err(error) if self.is_ready() => warn!("{error}"),
                outcome => outcome?,
            },
        }
        self.advance(now);
        Ok(())
    }

    pub fn deadline(&self) -> Option<Instant> {
        let stage = match self.stage {
            Stage::Down => return None,
            Stage::Registering { until } | Stage::Welcomed { until } => Some(until),
            Stage::Identifying | Stage::Ready => None,
        };
        [stage, Some(self.ping_deadline()), self.login.deadline(), self.nick.deadline()]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn tick(&mut self, now: Instant) -> Result<(), ConnectError> {
        match self.stage {
            Stage::Down => return Ok(()),
            Stage::Registering { until } if until <= now => {
                return Err(ConnectError::Transient(
                    "the server did not finish registration; check `port` and `tls`".into(),
                ));
            }
            Stage::Welcomed { until } if until <= now => self.motd_ended(now),
            _ => {}
        }
        if self.ping_deadline() <= now {
            if self.pinged_at.is_some() {
                return Err(ConnectError::Transient(
                    "the server stopped answering (ping timeout)".into(),
                ));
            }
            self.pinged_at = Some(now);
            self.urgent.push(Command::PING("wheelbot".into(), None));
        }
        self.login.tick(self.nick.current(), &self.server, now);
        self.nick.tick(now);
        self.advance(now);
        Ok(())
    }

    fn ping_deadline(&self) -> Instant {
        self.pinged_at.map_or(self.heard_at + PING_INTERVAL, |at| at + PING_TIMEOUT)
    }

    fn motd_ended(&mut self, now: Instant) {
        if let Stage::Welcomed { .. } = self.stage {
            if let Some(mode) = self.server.bot_mode {
                self.urgent.push(raw("MODE", [self.nick.current(), &format!("+{mode}")]));
            }
            self.login.identify(self.nick.current(), &self.server, now);
            self.stage = Stage::Identifying;
        }
    }

    /// Takes the steps that wait for the login to end, one way or the other.
    fn advance(&mut self, now: Instant) {
        self.login.commands.drain(..).for_each(|command| self.urgent.push(command));
        match self.stage {
            _ if self.login.is_busy() => {}
            Stage::Registering { .. } => self.negotiation.finish(&mut self.urgent),
            Stage::Identifying => {
                info!("connected as {}", self.nick.current());
                if let Some(nickserv) = self.login.service("NickServ") {
                    self.nick.ghost(nickserv, &mut self.urgent, now);
                }
                self.stage = Stage::Ready;
            }
            _ => {}
        }
    }
}

/// What the text of an ERROR means.
fn closing_error(text: &str) -> ConnectError {
    let lower = text.to_ascii_lowercase();
    if lower.contains("excess flood") || lower.contains("recvq exceeded") {
        ConnectError::Flooded
    } else if lower.contains("bad password") || lower.contains("invalid password") {
        SettingsError::ServerPassword.into()
    } else {
        // InspIRCd says only this of a wrong password, but also of other things.
        let is_denial = lower.contains("access denied") || lower.contains("unauthori");
        let hint = if is_denial { "; check `server_password`" } else { "" };
        ConnectError::Transient(format!(
            "the server closed the connection: {}{hint}",
            strip_formatting(text)
        ))
    }
}
