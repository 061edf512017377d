//! Logs in to services: by SASL, or through NickServ where there is none.

use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use tracing::{info, warn};

use super::UrgentQueue;
use crate::irc::config::{LoginConfig, Secret};
use crate::irc::error::SettingsError;
use crate::irc::wire::{Command, Message, Response, Verb};

const LOGIN_TIMEOUT: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_secs(5 * 60);
/// The longest piece of a SASL answer.
const MAX_SASL_CHUNK: usize = 400;

#[derive(Debug)]
pub struct Login {
    name: String,
    password: Option<Secret>,
    has_certificate: bool,
    /// What both sides can do, best first.
    mechanisms: Vec<Mechanism>,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mechanism {
    External,
    Plain,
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
    AskedNickServ {
        until: Instant,
    },
    LoggedIn,
}

impl Mechanism {
    fn name(self) -> &'static str {
        match self {
            Self::External => "EXTERNAL",
            Self::Plain => "PLAIN",
        }
    }
}

impl Login {
    pub fn new(login: &LoginConfig) -> Self {
        Self {
            name: login.account.clone(),
            password: login.password.clone(),
            has_certificate: login.has_certificate,
            mechanisms: Vec::new(),
            state: State::LoggedOut,
        }
    }

    pub fn is_logged_in(&self) -> bool {
        self.state == State::LoggedIn
    }

    pub fn is_busy(&self) -> bool {
        matches!(
            self.state,
            State::Proposed { .. } | State::Answered { .. } | State::AskedNickServ { .. }
        )
    }

    /// Whether SASL is of use, given the server's mechanisms; an empty list allows any.
    pub fn offered(&mut self, list: &str) -> bool {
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

    pub fn fall_back_on_nickserv(&mut self, urgent: &mut UrgentQueue, now: Instant) {
        match (self.state, &self.password) {
            (State::LoggedOut, Some(password)) => {
                let request = format!("IDENTIFY {} {}", self.name, password.expose());
                urgent.push(Command::PRIVMSG("NickServ".into(), request));
                self.state = State::AskedNickServ { until: now + LOGIN_TIMEOUT };
            }
            (State::LoggedOut, None) if self.has_certificate => {
                warn!("the server does not offer SASL EXTERNAL, so the bot may not be logged in");
            }
            _ => {}
        }
    }

    pub fn receive(
        &mut self,
        message: &Message,
        urgent: &mut UrgentQueue,
        now: Instant,
    ) -> Result<(), SettingsError> {
        use Response::*;
        let is_nickserv = |name: &str| name.eq_ignore_ascii_case("NickServ");
        match (self.state, message.verb) {
            (State::Proposed { mechanism, .. }, Verb::Word("AUTHENTICATE")) => {
                self.answer(mechanism, urgent);
                self.state = State::Answered { mechanism, until: now + LOGIN_TIMEOUT };
            }
            // SASL is over only at its own numeric, which follows.
            (State::Answered { .. }, Verb::Reply(RPL_LOGGEDIN))
            | (State::LoggedIn, Verb::Reply(RPL_LOGGEDIN)) => {}
            (_, Verb::Reply(RPL_LOGGEDIN | RPL_SASLSUCCESS | ERR_SASLALREADY)) => self.logged_in(),
            (State::LoggedIn, Verb::Reply(RPL_LOGGEDOUT)) => {
                self.state = State::Postponed { until: now + LOGIN_TIMEOUT }
            }
            (
                State::Proposed { mechanism, .. } | State::Answered { mechanism, .. },
                Verb::Reply(ERR_SASLFAIL | ERR_SASLTOOLONG | ERR_NICKLOCKED),
            ) => return self.failed(mechanism, urgent, now),
            (State::Proposed { .. } | State::Answered { .. }, Verb::Reply(ERR_SASLABORT)) => {
                self.postpone(now)
            }
            (State::AskedNickServ { .. }, Verb::Word("NOTICE"))
                if is_nickserv(message.source.name) =>
            {
                return self.hear_nickserv(message.text());
            }
            (State::AskedNickServ { .. }, Verb::Reply(ERR_NOSUCHNICK)) => self.postpone(now),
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
            | State::AskedNickServ { until } => Some(until),
        }
    }

    pub fn tick(&mut self, urgent: &mut UrgentQueue, now: Instant) {
        match self.state {
            _ if self.deadline().is_none_or(|until| now < until) => {}
            State::Postponed { .. } => {
                self.state = State::LoggedOut;
                self.start_sasl(urgent, now);
                self.fall_back_on_nickserv(urgent, now);
            }
            State::AskedNickServ { .. } => {
                warn!(
                    "NickServ did not confirm the login; if the bot lacks its rights, check `account` and `password`"
                );
                self.state = State::LoggedOut;
            }
            _ => {
                urgent.push(Command::AUTHENTICATE("*".into()));
                self.postpone(now);
            }
        }
    }

    fn propose(&mut self, mechanism: Mechanism, urgent: &mut UrgentQueue, now: Instant) {
        urgent.push(Command::AUTHENTICATE(mechanism.name().into()));
        self.state = State::Proposed { mechanism, until: now + LOGIN_TIMEOUT };
    }

    fn answer(&self, mechanism: Mechanism, urgent: &mut UrgentQueue) {
        let answer = match (mechanism, &self.password) {
            (Mechanism::Plain, Some(password)) => {
                BASE64_STANDARD.encode(format!("\0{}\0{}", self.name, password.expose()))
            }
            _ => String::new(),
        };
        for chunk in answer.as_bytes().chunks(MAX_SASL_CHUNK) {
            urgent.push(Command::AUTHENTICATE(String::from_utf8_lossy(chunk).into_owned()));
        }
        if answer.len().is_multiple_of(MAX_SASL_CHUNK) {
            urgent.push(Command::AUTHENTICATE("+".into()));
        }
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
            (None, State::Proposed { .. }) => self.postpone(now),
            (None, _) => {
                self.state = State::LoggedOut;
                return Err(match mechanism {
                    Mechanism::External => SettingsError::ClientCertificate,
                    Mechanism::Plain => SettingsError::Password(self.name.clone()),
                });
            }
        }
        Ok(())
    }

    /// NickServ answers in prose. These are the words of Atheme and Anope.
    fn hear_nickserv(&mut self, text: &str) -> Result<(), SettingsError> {
        let text = text.to_ascii_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        if says(&[
            "invalid password",
            "password incorrect",
            "not a registered nick",
            "isn't registered",
        ]) {
            self.state = State::LoggedOut;
            return Err(SettingsError::Password(self.name.clone()));
        }
        if says(&["now identified", "now recognized", "already logged in", "already identified"]) {
            self.logged_in();
        }
        Ok(())
    }

    fn logged_in(&mut self) {
        info!("logged in to services");
        self.state = State::LoggedIn;
    }

    fn postpone(&mut self, now: Instant) {
        warn!("services are not answering; going on without logging in, and trying again later");
        self.state = State::Postponed { until: now + RETRY };
    }
}
