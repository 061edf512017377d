//! Logs in to services: by SASL, or by a message to them where there is none.

use std::time::{Duration, Instant};

use tracing::{info, warn};

use super::UrgentQueue;
use super::sasl::Mechanism;
use super::services::{Answer, shows_services};
use crate::irc::config::{Identify, LoginConfig, Secret};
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

#[derive(Debug)]
pub struct Login {
    name: String,
    password: Option<Secret>,
    has_certificate: bool,
    allows_sasl: bool,
    has_server_password: bool,
    /// As the operator set it.
    custom: Option<Identify>,
    /// The message that logs in, once the bot has settled on one.
    identify: Option<Identify>,
    problem: Option<String>,
    /// What both sides can do, best first.
    mechanisms: Vec<Mechanism>,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    LoggedOut,
    /// A failure now means that services are away, since they have not seen the credentials.
    Proposed {
        mechanism: Mechanism,
        until: Instant,
    },
    Answered {
        mechanism: Mechanism,
        until: Instant,
    },
    Postponed {
        until: Instant,
    },
    /// Without services anyone may hold their nick, so WHOIS goes before the password.
    CheckingServices {
        until: Instant,
    },
    Identifying {
        until: Instant,
    },
    LoggedIn,
}

impl Login {
    pub fn new(login: &LoginConfig) -> Self {
        Self {
            name: login.account.clone(),
            password: login.password.clone(),
            has_certificate: login.has_certificate,
            allows_sasl: login.sasl,
            has_server_password: login.server_password.is_some(),
            custom: login.identify.clone(),
            identify: None,
            problem: None,
            mechanisms: Vec::new(),
            state: State::LoggedOut,
        }
    }

    pub fn is_logged_in(&self) -> bool {
        self.state == State::LoggedIn
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.state, State::LoggedOut | State::Postponed { .. } | State::LoggedIn)
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// A network that logs in through Q or X has no NickServ or ChanServ, and one that wants
    /// `NickServ@server` wants the same of ChanServ.
    pub fn service(&self, nick: &str) -> Option<String> {
        match &self.custom {
            _ if !self.is_logged_in() => None,
            Some(custom) if !custom.nick().eq_ignore_ascii_case("NickServ") => None,
            custom => Some(match custom.as_ref().and_then(Identify::server) {
                Some(server) => format!("{nick}@{server}"),
                None => nick.to_owned(),
            }),
        }
    }

    pub fn is_service(&self, nick: &str) -> bool {
        let mut names =
            ["NickServ", "ChanServ"].into_iter().chain(self.custom.iter().map(Identify::nick));
        names.any(|name| name.eq_ignore_ascii_case(nick))
    }

    /// Whether SASL is of use, given the server's mechanisms; an empty list allows any.
    pub fn offered(&mut self, list: &str, server: &ServerInfo) -> bool {
        // A bouncer's SASL is for its own login, which `server_password` has already made.
        if !self.allows_sasl || (server.is_bouncer && self.has_server_password) {
            return false;
        }
        let ours = [
            (Mechanism::External, self.has_certificate),
            (Mechanism::Plain, self.password.is_some()),
        ];
        let listed = |mechanism: Mechanism| {
            list.is_empty() || list.split(',').any(|name| name == mechanism.name())
        };
        self.mechanisms =
            ours.into_iter().filter(|&(it, can)| can && listed(it)).map(|(it, _)| it).collect();
        !self.mechanisms.is_empty() && !self.is_logged_in()
    }

    pub fn start_sasl(&mut self, urgent: &mut UrgentQueue, now: Instant) {
        if let Some(&mechanism) = self.mechanisms.first() {
            self.propose(mechanism, urgent, now);
        }
    }

    /// Logs in by a message, unless SASL has been tried.
    pub fn identify(
        &mut self,
        nick: &str,
        server: &ServerInfo,
        urgent: &mut UrgentQueue,
        now: Instant,
    ) {
        if self.state != State::LoggedOut {
            return;
        }
        if self.password.is_none() {
            if self.has_certificate {
                warn!("the server does not offer SASL EXTERNAL, so the bot may not be logged in");
            }
            return;
        }
        let usual = || Identify::nickserv(server.case.same(nick, &self.name), server);
        let identify = self.identify.insert(self.custom.clone().unwrap_or_else(usual));
        if identify.server().is_some() {
            self.send_password(urgent, now);
        } else {
            urgent.push(raw("WHOIS", [identify.nick()]));
            self.state = State::CheckingServices { until: now + LOGIN_TIMEOUT };
        }
    }

    pub fn receive(
        &mut self,
        message: &Message,
        urgent: &mut UrgentQueue,
        now: Instant,
    ) -> Result<(), SettingsError> {
        use Response::*;
        let is_services = |name: &str| {
            let nick = name.split_once('@').map_or(name, |(nick, _)| nick);
            self.identify.as_ref().is_some_and(|it| it.nick().eq_ignore_ascii_case(nick))
        };
        let is_about_services = message.params.get(1).is_some_and(|name| is_services(name));
        match (self.state, message.verb) {
            (State::Proposed { mechanism, .. }, Verb::Word("AUTHENTICATE")) => {
                let answer = mechanism.answer(&self.name, self.password.as_ref());
                answer.into_iter().for_each(|command| urgent.push(command));
                self.state = State::Answered { mechanism, until: now + LOGIN_TIMEOUT };
            }
            // SASL is over only at its own numeric, which follows.
            (State::Answered { .. }, Verb::Reply(RPL_LOGGEDIN))
            | (State::LoggedIn, Verb::Reply(RPL_LOGGEDIN)) => {}
            (_, Verb::Reply(RPL_LOGGEDIN | RPL_SASLSUCCESS | ERR_SASLALREADY)) => self.logged_in(),
            (State::LoggedIn, Verb::Reply(RPL_LOGGEDOUT)) => {
                self.state = State::Postponed { until: now + LOGIN_TIMEOUT }
            }
            (State::Proposed { .. } | State::Answered { .. }, Verb::Reply(ERR_NICKLOCKED)) => {
                return Err(self.refused(SettingsError::AccountLocked(self.name.clone())));
            }
            (
                State::Proposed { mechanism, .. } | State::Answered { mechanism, .. },
                Verb::Reply(ERR_SASLFAIL | ERR_SASLTOOLONG),
            ) => return self.failed(mechanism, urgent, now),
            // Solanum offers SASL even where nothing answers it.
            (State::Proposed { .. }, Verb::Reply(ERR_SASLABORT)) if self.password.is_some() => {
                info!("the server gave up on SASL, so the bot will log in by a message");
                self.mechanisms.clear();
                self.state = State::Postponed { until: now + LOGIN_TIMEOUT };
            }
            (State::Proposed { .. } | State::Answered { .. }, Verb::Reply(ERR_SASLABORT)) => {
                self.postpone(AWAY, now)
            }
            (State::CheckingServices { .. }, _) if is_about_services && shows_services(message) => {
                self.send_password(urgent, now);
            }
            (
                State::CheckingServices { .. } | State::Identifying { .. },
                Verb::Reply(ERR_NOSUCHNICK),
            ) if is_about_services => self.postpone(AWAY, now),
            (State::CheckingServices { .. }, Verb::Reply(RPL_ENDOFWHOIS)) if is_about_services => {
                self.postpone(UNVERIFIED, now);
            }
            (State::Identifying { .. }, _) if message.numeric() == Some(ERR_MSGSERVICES) => {
                self.postpone(NEEDS_SERVER, now);
            }
            (State::Identifying { .. }, Verb::Word("NOTICE"))
                if is_services(message.source.name) =>
            {
                match Answer::of(message.text()) {
                    Some(Answer::Accepted) => self.logged_in(),
                    Some(Answer::Refused) => {
                        return Err(self.refused(SettingsError::Password(self.name.clone())));
                    }
                    None => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::LoggedOut | State::LoggedIn => None,
            State::Proposed { until, .. }
            | State::Answered { until, .. }
            | State::Postponed { until }
            | State::CheckingServices { until }
            | State::Identifying { until } => Some(until),
        }
    }

    pub fn tick(
        &mut self,
        nick: &str,
        server: &ServerInfo,
        urgent: &mut UrgentQueue,
        now: Instant,
    ) {
        match self.state {
            _ if self.deadline().is_none_or(|until| now < until) => {}
            State::Postponed { .. } => {
                self.state = State::LoggedOut;
                self.start_sasl(urgent, now);
                self.identify(nick, server, urgent, now);
            }
            State::CheckingServices { .. } => self.postpone(UNVERIFIED, now),
            State::Identifying { .. } => {
                warn!("{UNCONFIRMED}");
                (self.state, self.problem) = (State::LoggedOut, Some(UNCONFIRMED.into()));
            }
            _ => {
                urgent.push(Command::AUTHENTICATE("*".into()));
                self.postpone(AWAY, now);
            }
        }
    }

    fn propose(&mut self, mechanism: Mechanism, urgent: &mut UrgentQueue, now: Instant) {
        urgent.push(Command::AUTHENTICATE(mechanism.name().into()));
        self.state = State::Proposed { mechanism, until: now + LOGIN_TIMEOUT };
    }

    fn failed(
        &mut self,
        mechanism: Mechanism,
        urgent: &mut UrgentQueue,
        now: Instant,
    ) -> Result<(), SettingsError> {
        let next = self.mechanisms.iter().skip_while(|&&tried| tried != mechanism).nth(1);
        match (next, self.state) {
            (Some(&next), _) => self.propose(next, urgent, now),
            (None, State::Proposed { .. }) => self.postpone(AWAY, now),
            (None, _) => {
                return Err(self.refused(match mechanism {
                    Mechanism::External => SettingsError::ClientCertificate,
                    Mechanism::Plain => SettingsError::Password(self.name.clone()),
                }));
            }
        }
        Ok(())
    }

    fn send_password(&mut self, urgent: &mut UrgentQueue, now: Instant) {
        if let (Some(identify), Some(password)) = (&self.identify, &self.password) {
            urgent.push(identify.command(&self.name, password.expose()));
            self.state = State::Identifying { until: now + LOGIN_TIMEOUT };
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
        self.state = State::Postponed { until: now + RETRY_INTERVAL };
    }
}
