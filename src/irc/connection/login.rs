//! Logs in to services: by SASL, or by a message to them where there is none.

use std::time::{Duration, Instant};

use smart_default::SmartDefault;
use tracing::{info, warn};

use super::sasl::Mechanism;
use super::services::{Answer, shows_services};
use crate::irc::config::{Identify, LoginConfig};
use crate::irc::error::SettingsError;
use crate::irc::server_info::ServerInfo;
use crate::irc::wire::{Command, Message, Response, Verb, raw};

const LOGIN_TIMEOUT: Duration = Duration::from_secs(10);
const RETRY_INTERVAL: Duration = Duration::from_secs(5 * 60);
const ERR_MSGSERVICES: u16 = 487;

const AWAY: &str = "services are not answering";
const UNVERIFIED: &str = "WHOIS does not show that the nick to log in through belongs to services, \
    so the password was not sent; if it does, set `identify` with the form NICK@SERVER";
const NEEDS_SERVER: &str =
    "the server wants services to be addressed as NICK@SERVER; set `identify`";
const UNCONFIRMED: &str =
    "services did not confirm the login; check `account`, `password` and `identify`";

#[derive(Debug, SmartDefault)]
pub struct Login {
    config: LoginConfig,
    /// The message that logs in, once the bot has settled on one.
    identify: Option<Identify>,
    problem: Option<String>,
    /// What both sides can do, best first.
    mechanisms: Vec<Mechanism>,
    /// For the connection to send.
    pub commands: Vec<Command>,
    #[default(State::LoggedOut)]
    state: State,
    /// When the present state times out.
    until: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    LoggedOut,
    /// A failure now means that services are away, since they have not seen the credentials.
    Proposed(Mechanism),
    Answered(Mechanism),
    Postponed,
    /// Without services anyone may hold their nick, so WHOIS goes before the password.
    CheckingServices,
    Identifying,
    LoggedIn,
}

impl Login {
    pub fn new(config: &LoginConfig) -> Self {
        Self { config: config.clone(), ..Self::default() }
    }

    pub fn is_logged_in(&self) -> bool {
        self.state == State::LoggedIn
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.state, State::LoggedOut | State::Postponed | State::LoggedIn)
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// A network that logs in through Q or X has no NickServ or ChanServ, and one that wants
    /// `NickServ@server` wants the same of ChanServ.
    pub fn service(&self, nick: &str) -> Option<String> {
        match &self.config.identify {
            _ if !self.is_logged_in() => None,
            Some(custom) if !custom.nick().eq_ignore_ascii_case("NickServ") => None,
            custom => Some(match custom.as_ref().and_then(Identify::server) {
                Some(server) => format!("{nick}@{server}"),
                None => nick.to_owned(),
            }),
        }
    }

    pub fn is_service(&self, nick: &str) -> bool {
        let mut names = ["NickServ", "ChanServ"]
            .into_iter()
            .chain(self.config.identify.iter().map(Identify::nick));
        names.any(|name| name.eq_ignore_ascii_case(nick))
    }

    /// Whether SASL is of use, given the server's mechanisms; an empty list allows any.
    pub fn offered(&mut self, list: &str, server: &ServerInfo) -> bool {
        // A bouncer's SASL is for its own login, which `server_password` has already made.
        if !self.config.sasl || (server.is_bouncer && self.config.server_password.is_some()) {
            return false;
        }
        let ours = [
            (Mechanism::External, self.config.has_certificate),
            (Mechanism::Plain, self.config.password.is_some()),
        ];
        let listed = |mechanism: Mechanism| {
            list.is_empty() || list.split(',').any(|name| name == mechanism.to_string())
        };
        self.mechanisms =
            ours.into_iter().filter(|&(it, can)| can && listed(it)).map(|(it, _)| it).collect();
        !self.mechanisms.is_empty() && !self.is_logged_in()
    }

    pub fn start_sasl(&mut self, now: Instant) {
        if let Some(&mechanism) = self.mechanisms.first() {
            self.propose(mechanism, now);
        }
    }

    /// Logs in by a message, unless SASL has been tried.
    pub fn identify(&mut self, nick: &str, server: &ServerInfo, now: Instant) {
        if self.state != State::LoggedOut {
            return;
        }
        if self.config.password.is_none() {
            if self.config.has_certificate {
                warn!("the server does not offer SASL EXTERNAL, so the bot may not be logged in");
            }
            return;
        }
        let usual = || Identify::nickserv(server.case.same(nick, &self.config.account), server);
        let identify = self.identify.insert(self.config.identify.clone().unwrap_or_else(usual));
        if identify.server().is_some() {
            self.send_password(now);
        } else {
            self.commands.push(raw("WHOIS", [identify.nick()]));
            self.enter(State::CheckingServices, now);
        }
    }

    pub fn receive(&mut self, message: &Message, now: Instant) -> Result<(), SettingsError> {
        use Response::*;
        let is_services = |name: &str| {
            let nick = name.split_once('@').map_or(name, |(nick, _)| nick);
            self.identify.as_ref().is_some_and(|it| it.nick().eq_ignore_ascii_case(nick))
        };
        let is_about_services = message.params.get(1).is_some_and(|name| is_services(name));
        match (self.state, message.verb) {
            (State::Proposed(mechanism), Verb::Word("AUTHENTICATE")) => {
                let answer = mechanism.answer(&self.config.account, self.config.password.as_ref());
                self.commands.extend(answer);
                self.enter(State::Answered(mechanism), now);
            }
            // SASL is over only at its own numeric, which follows.
            (State::Answered(_), Verb::Reply(RPL_LOGGEDIN))
            | (State::LoggedIn, Verb::Reply(RPL_LOGGEDIN)) => {}
            (_, Verb::Reply(RPL_LOGGEDIN | RPL_SASLSUCCESS | ERR_SASLALREADY)) => self.logged_in(),
            (State::LoggedIn, Verb::Reply(RPL_LOGGEDOUT)) => self.enter(State::Postponed, now),
            (State::Proposed(_) | State::Answered(_), Verb::Reply(ERR_NICKLOCKED)) => {
                return Err(self.refused(SettingsError::AccountLocked(self.config.account.clone())));
            }
            (
                State::Proposed(mechanism) | State::Answered(mechanism),
                Verb::Reply(ERR_SASLFAIL | ERR_SASLTOOLONG),
            ) => return self.failed(mechanism, now),
            // Solanum offers SASL even where nothing answers it.
            (State::Proposed(_), Verb::Reply(ERR_SASLABORT)) if self.config.password.is_some() => {
                info!("the server gave up on SASL, so the bot will log in by a message");
                self.mechanisms.clear();
                self.enter(State::Postponed, now);
            }
            (State::Proposed(_) | State::Answered(_), Verb::Reply(ERR_SASLABORT)) => {
                self.postpone(AWAY, now)
            }
            (State::CheckingServices, _) if is_about_services && shows_services(message) => {
                self.send_password(now);
            }
            (State::CheckingServices | State::Identifying, Verb::Reply(ERR_NOSUCHNICK))
                if is_about_services =>
            {
                self.postpone(AWAY, now)
            }
            (State::CheckingServices, Verb::Reply(RPL_ENDOFWHOIS)) if is_about_services => {
                self.postpone(UNVERIFIED, now);
            }
            (State::Identifying, _) if message.numeric() == Some(ERR_MSGSERVICES) => {
                self.postpone(NEEDS_SERVER, now);
            }
            (State::Identifying, Verb::Word("NOTICE")) if is_services(message.source.name) => {
                match Answer::of(message.text()) {
                    Some(Answer::Accepted) => self.logged_in(),
                    Some(Answer::Refused) => {
                        return Err(
                            self.refused(SettingsError::Password(self.config.account.clone()))
                        );
                    }
                    None => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.until.filter(|_| !matches!(self.state, State::LoggedOut | State::LoggedIn))
    }

    pub fn tick(&mut self, nick: &str, server: &ServerInfo, now: Instant) {
        match self.state {
            _ if self.deadline().is_none_or(|until| now < until) => {}
            State::Postponed => {
                self.state = State::LoggedOut;
                self.start_sasl(now);
                self.identify(nick, server, now);
            }
            State::CheckingServices => self.postpone(UNVERIFIED, now),
            State::Identifying => {
                warn!("{UNCONFIRMED}");
                (self.state, self.problem) = (State::LoggedOut, Some(UNCONFIRMED.into()));
            }
            _ => {
                self.commands.push(Command::AUTHENTICATE("*".into()));
                self.postpone(AWAY, now);
            }
        }
    }

    fn enter(&mut self, state: State, now: Instant) {
        (self.state, self.until) = (state, Some(now + LOGIN_TIMEOUT));
    }

    fn propose(&mut self, mechanism: Mechanism, now: Instant) {
        self.commands.push(Command::AUTHENTICATE(mechanism.to_string()));
        self.enter(State::Proposed(mechanism), now);
    }

    fn failed(&mut self, mechanism: Mechanism, now: Instant) -> Result<(), SettingsError> {
        let next = self.mechanisms.iter().skip_while(|&&tried| tried != mechanism).nth(1);
        match (next, self.state) {
            (Some(&next), _) => self.propose(next, now),
            (None, State::Proposed(_)) => self.postpone(AWAY, now),
            (None, _) => {
                return Err(self.refused(match mechanism {
                    Mechanism::External => SettingsError::ClientCertificate,
                    Mechanism::Plain => SettingsError::Password(self.config.account.clone()),
                }));
            }
        }
        Ok(())
    }

    fn send_password(&mut self, now: Instant) {
        if let (Some(identify), Some(password)) = (&self.identify, &self.config.password) {
            self.commands.push(identify.command(&self.config.account, password.expose()));
            self.enter(State::Identifying, now);
        }
    }

    fn logged_in(&mut self) {
        if !self.is_logged_in() {
            info!("logged in to services");
        }
        (self.state, self.problem) = (State::LoggedIn, None);
    }

    fn refused(&mut self, error: SettingsError) -> SettingsError {
        (self.state, self.problem) = (State::LoggedOut, Some(error.to_string()));
        error
    }

    fn postpone(&mut self, problem: &str, now: Instant) {
        warn!("{problem}. Going on without logging in, and trying again later");
        self.problem = Some(problem.to_owned());
        (self.state, self.until) = (State::Postponed, Some(now + RETRY_INTERVAL));
    }
}
