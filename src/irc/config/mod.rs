//! One `[[network]]` of the config: as it is written, and once it is checked.

mod check;
mod identify;
mod secret;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

pub use identify::Identify;
pub use secret::Secret;
use secret::SecretSource;

use super::flood::FloodSetting;
use super::tls::{Pin, Tls};
use super::user_info::UserInfo;
use super::user_pattern::UserPattern;
use super::wire::{CaseMapping, strip_formatting};
use crate::table::Rank;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NetworkConfig {
    /// Stats and saved games are kept under this name. Default: `server`.
    name: Option<String>,
    /// A host name, or an IPv4 or IPv6 address.
    server: String,
    /// Default: 6697, or 6667 without TLS.
    port: Option<u16>,
    /// Default: true.
    tls: Option<bool>,
    /// A PEM file of certificates to trust in place of the system's.
    ca_file: Option<PathBuf>,
    /// The SHA-256 fingerprint of the one server certificate to trust.
    fingerprint: Option<Pin>,
    /// A PEM file with the certificate to log in with, by SASL EXTERNAL.
    client_certificate: Option<PathBuf>,
    /// A PEM file with that certificate's key. Default: `client_certificate`.
    client_key: Option<PathBuf>,
    /// The password of the server or bouncer.
    server_password: Option<SecretSource>,
    /// The services account to log in to. Default: `nick`.
    account: Option<String>,
    /// The account's password, for SASL PLAIN, or NickServ where there is no SASL.
    password: Option<SecretSource>,
    /// Whether to log in by SASL where it is offered. Default: true.
    sasl: Option<bool>,
    /// The message that logs in where there is no SASL. Default: NickServ's IDENTIFY.
    identify: Option<Identify>,
    /// Whether a password may be sent without TLS. Default: false.
    #[serde(default)]
    allow_plaintext_password: bool,
    /// Default: "Wheel".
    nick: Option<String>,
    /// Default: "wheelbot".
    username: Option<String>,
    /// Default: "wheelbot, a word game: type !help".
    realname: Option<String>,
    channels: Vec<String>,
    /// The keys of channels that have one, by channel.
    #[serde(default)]
    keys: BTreeMap<String, SecretSource>,
    /// Default: "auto".
    #[serde(default)]
    flood: FloodSetting,
    /// Who runs the bot, each as "account:NAME" or "nick!user@host". Default: nobody.
    #[serde(default)]
    admins: Vec<UserPattern>,
    /// Who is never heard, written as for `admins`. Default: nobody.
    #[serde(default)]
    ignore: Vec<UserPattern>,
    /// Bridge bots, written as for `admins`. Default: none.
    #[serde(default)]
    relays: Vec<UserPattern>,
    /// Whether a game sets +m. Default: true.
    moderate: Option<bool>,
    /// Whether players get +v even where the channel is not moderated. Default: true.
    voice: Option<bool>,
    /// The mode that stops nick changes during a game: "auto", "off" or its letter. Default: "auto".
    #[serde(default)]
    nick_lock: NickLock,
    /// Whether to ask ChanServ for ops and for entry, once logged in. Default: true.
    chanserv: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Network {
    pub name: String,
    /// As the operator wrote them. No two differ only in case.
    pub channels: Vec<String>,
    pub(super) keys: BTreeMap<String, Secret>,
    pub(super) endpoint: Endpoint,
    pub login: LoginConfig,
    pub(super) flood: FloodSetting,
    pub(super) admins: Vec<UserPattern>,
    pub(super) ignore: Vec<UserPattern>,
    pub(super) relays: Vec<UserPattern>,
    modes: ModePolicy,
    /// By the names in `channels`.
    channel_modes: BTreeMap<String, ChannelModeConfig>,
    pub(super) chanserv: bool,
}

impl Network {
    pub fn is_libera(&self) -> bool {
        self.endpoint.host.to_lowercase().ends_with("libera.chat")
    }

    pub fn is_named_after_server(&self) -> bool {
        self.name.eq_ignore_ascii_case(&self.endpoint.host)
    }

    pub fn key(&self, channel: &str) -> Option<&str> {
        self.keys.get(channel).map(Secret::expose)
    }

    pub fn set_channel_modes(&mut self, channel: &str, modes: ChannelModeConfig) {
        self.channel_modes.insert(channel.to_owned(), modes);
    }

    pub(super) fn mode_policy(&self, channel: &str) -> ModePolicy {
        let Some(own) = self.channel_modes.get(channel) else { return self.modes };
        ModePolicy {
            moderate: own.moderate.unwrap_or(self.modes.moderate),
            voice: own.voice.unwrap_or(self.modes.voice),
            nick_lock: own.nick_lock.unwrap_or(self.modes.nick_lock),
        }
    }

    /// Text from the server, fit for the log: plain, and without any of the config's secrets.
    pub(super) fn redact(&self, text: &str) -> String {
        let secrets = self.login.password.iter().chain(&self.login.server_password);
        let mut secrets: Vec<_> = secrets.chain(self.keys.values()).map(Secret::expose).collect();
        // One secret may be part of another.
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        secrets
            .into_iter()
            .fold(strip_formatting(text), |text, secret| text.replace(secret, "<secret>"))
    }

    pub(super) fn has_account_admins(&self) -> bool {
        self.admins.iter().any(|admin| matches!(admin, UserPattern::Account(_)))
    }

    pub(super) fn is_relay(&self, user: &UserInfo, case: CaseMapping) -> bool {
        self.relays.iter().any(|relay| relay.matches(user, case))
    }

    pub(super) fn ignores(&self, user: &UserInfo, case: CaseMapping) -> bool {
        self.ignore.iter().any(|ignored| ignored.matches(user, case))
    }

    /// `None` for someone who is ignored. An admin never is.
    pub(super) fn rank_of(&self, person: &UserInfo, case: CaseMapping) -> Option<Rank> {
        if self.admins.iter().any(|admin| admin.matches(person, case)) {
            Some(Rank::Admin)
        } else {
            (!self.ignores(person, case)).then_some(Rank::Anyone)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub host: String,
    pub port: u16,
    pub tls: Option<Tls>,
}

/// How the bot introduces itself.
#[derive(Clone, Debug, PartialEq, Eq, Default)]
pub struct LoginConfig {
    pub nick: String,
    pub username: String,
    pub realname: String,
    pub server_password: Option<Secret>,
    pub account: String,
    pub password: Option<Secret>,
    pub has_certificate: bool,
    pub sasl: bool,
    pub identify: Option<Identify>,
}

/// The keys of a channel's own section that stand in for the network's.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChannelModeConfig {
    moderate: Option<bool>,
    voice: Option<bool>,
    nick_lock: Option<NickLock>,
}

/// Which modes a game may set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModePolicy {
    pub moderate: bool,
    pub voice: bool,
    pub nick_lock: NickLock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum NickLock {
    /// `N`, on servers where it is known to mean this.
    #[default]
    Auto,
    Off,
    Mode(char),
}

impl TryFrom<String> for NickLock {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.trim_start_matches('+').as_bytes() {
            b"auto" => Ok(Self::Auto),
            b"off" => Ok(Self::Off),
            &[letter] if letter.is_ascii_alphabetic() => Ok(Self::Mode(letter.into())),
            _ => Err(r#"write "auto", "off", or a mode letter such as "N""#),
        }
    }
}
