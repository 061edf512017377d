//! Turns a network as it is written into one that can be connected to.

use std::collections::{BTreeMap, HashSet};
use std::net::IpAddr;
use std::path::Path;

use super::{Endpoint, LoginConfig, ModePolicy, Network, NetworkConfig, Secret, SecretSource};
use crate::irc::tls::{self, ClientCertificate, Tls, Trust};
use crate::irc::wire::CaseMapping;

#[derive(Debug, thiserror::Error)]
#[error("{key}: {problem}")]
pub struct ConfigError {
    /// Dotted, from inside the network.
    pub key: String,
    /// The cause and the remedy.
    pub problem: String,
}

fn at(key: &str) -> impl FnOnce(String) -> ConfigError {
    move |problem| ConfigError { key: key.to_owned(), problem }
}

fn require(holds: bool, key: &str, problem: &str) -> Result<(), ConfigError> {
    if holds { Ok(()) } else { Err(at(key)(problem.to_owned())) }
}

impl NetworkConfig {
    /// Reads secrets and certificates, relative to `dir`. Connects to nothing.
    pub fn check(&self, dir: &Path) -> Result<Network, ConfigError> {
        let endpoint = self.endpoint(dir)?;
        let name = self.name.clone().unwrap_or_else(|| endpoint.host.clone());
        let is_odd = |c: char| c.is_control() || (c.is_whitespace() && c != ' ');
        let printable = !name.is_empty() && name.trim() == name && !name.contains(is_odd);
        require(
            printable,
            "name",
            "use a short name such as \"libera\", with no space at either end and no unusual spaces",
        )?;
        Ok(Network {
            name,
            channels: self.channels()?,
            keys: self.keys(dir)?,
            login: self.login(dir, endpoint.tls.is_some())?,
            endpoint,
            flood: self.flood,
            admins: self.admins()?,
            ignore: self.ignore.clone(),
            modes: ModePolicy {
                moderate: self.moderate.unwrap_or(true),
                voice: self.voice.unwrap_or(true),
                nick_lock: self.nick_lock,
            },
            relays: self.relays.clone(),
            channel_modes: BTreeMap::new(),
            chanserv: self.chanserv.unwrap_or(true),
        })
    }

    fn endpoint(&self, dir: &Path) -> Result<Endpoint, ConfigError> {
        let host = self.server.trim_start_matches('[').trim_end_matches(']').to_owned();
        let is_name = host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
        require(
            !host.is_empty() && (is_name || host.parse::<IpAddr>().is_ok()),
            "server",
            "write only a host name or an address here, and the port as `port`",
        )?;
        let tls = self.tls(&host, dir)?;
        let port = self.port.unwrap_or(if tls.is_some() { 6697 } else { 6667 });
        require(port != 0, "port", "use a port from 1 to 65535")?;
        Ok(Endpoint { host, port, tls })
    }

    fn tls(&self, host: &str, dir: &Path) -> Result<Option<Tls>, ConfigError> {
        let has_certificate = self.client_certificate.is_some();
        let key_alone = self.client_key.is_some() && !has_certificate;
        require(!key_alone, "client_key", "a key needs its certificate; set `client_certificate`")?;
        if self.tls == Some(false) {
            let remedy = "this needs TLS; remove it, or remove `tls = false`";
            require(self.ca_file.is_none(), "ca_file", remedy)?;
            require(self.fingerprint.is_none(), "fingerprint", remedy)?;
            require(!has_certificate, "client_certificate", remedy)?;
            return Ok(None);
        }
        let trust = match (&self.ca_file, self.fingerprint) {
            (None, None) => Trust::System,
            (None, Some(pin)) => Trust::Pinned(pin),
            (Some(file), None) => Trust::authorities(&dir.join(file)).map_err(at("ca_file"))?,
            (Some(_), Some(_)) => {
                return Err(at("fingerprint")("set either this or `ca_file`, not both".into()));
            }
        };
        let client = self.client_certificate.as_ref().map(|certificate| {
            let key = self.client_key.as_ref().unwrap_or(certificate);
            ClientCertificate::read(&dir.join(certificate), &dir.join(key))
        });
        let client = client.transpose().map_err(at("client_certificate"))?;
        Ok(Some(Tls { name: tls::server_name(host).map_err(at("server"))?, trust, client }))
    }

    fn login(&self, dir: &Path, encrypted: bool) -> Result<LoginConfig, ConfigError> {
        let or =
            |value: &Option<String>, default: &str| value.as_deref().unwrap_or(default).to_owned();
        let nick = or(&self.nick, "Wheel");
        let username = or(&self.username, "wheelbot");
        let realname = or(&self.realname, "wheelbot, a word game: type !help");
        let account = or(&self.account, &nick);
        require(
            is_nick(&nick),
            "nick",
            "use up to 50 letters, digits and -_[]{}\\`^|, and start with a letter",
        )?;
        require(is_nick(&username), "username", "use letters and digits, and start with a letter")?;
        let one_line = (1..=200).contains(&realname.len()) && !realname.contains(char::is_control);
        require(one_line, "realname", "write one line of at most 200 bytes")?;
        require(is_word(&account, 64), "account", "write the account's name, without spaces")?;
        require(
            self.account.is_none() || self.password.is_some() || self.client_certificate.is_some(),
            "account",
            "nothing proves this account; set `password` or `client_certificate`",
        )?;
        let has_password = self.password.is_some();
        require(self.identify.is_none() || has_password, "identify", "set `password` too")?;
        let password = |key, source: &Option<SecretSource>| {
            require(
                source.is_none() || encrypted || self.allow_plaintext_password,
                key,
                "without TLS anyone on the way could read this password; \
                 turn `tls` on, or set `allow_plaintext_password = true`",
            )?;
            source.as_ref().map(|source| source.read(dir)).transpose().map_err(at(key))
        };
        Ok(LoginConfig {
            nick,
            username,
            realname,
            account,
            server_password: password("server_password", &self.server_password)?,
            password: password("password", &self.password)?,
            has_certificate: self.client_certificate.is_some(),
            sasl: self.sasl.unwrap_or(true),
            identify: self.identify.clone(),
        })
    }

    fn channels(&self) -> Result<Vec<String>, ConfigError> {
        require(!self.channels.is_empty(), "channels", "name a channel, such as [\"#wheel\"]")?;
        let mut seen = HashSet::new();
        for (index, name) in self.channels.iter().enumerate() {
            let problem = if !name.starts_with(['#', '&', '+', '!']) {
                "does not start with #; write it as in \"#wheel\""
            } else if !is_word(name, 64) || name.contains(',') {
                "must be at most 64 bytes without spaces or commas; a channel's key goes in `keys`"
            } else if !seen.insert(CaseMapping::Rfc1459.fold(&name.to_lowercase())) {
                "is there twice, as servers compare names; remove one"
            } else {
                continue;
            };
            return Err(at("channels")(format!("channel {} of the list {problem}", index + 1)));
        }
        Ok(self.channels.clone())
    }

    fn keys(&self, dir: &Path) -> Result<BTreeMap<String, Secret>, ConfigError> {
        let read = |(name, source): (&String, &SecretSource)| {
            let place = format!("keys.{name}");
            let channel = self.channels.iter().find(|channel| channel.eq_ignore_ascii_case(name));
            let channel =
                channel.ok_or_else(|| at(&place)("add this channel to `channels`".into()))?;
            let key = source.read(dir).map_err(at(&place))?;
            let fits = is_word(key.expose(), 64) && !key.expose().contains(',');
            require(fits, &place, "a channel's key is at most 64 bytes, without spaces or commas")?;
            Ok((channel.clone(), key))
        };
        self.keys.iter().map(read).collect()
    }

    fn admins(&self) -> Result<Vec<super::UserPattern>, ConfigError> {
        require(
            self.admins.iter().all(super::UserPattern::proves_something),
            "admins",
            "anyone could match a mask whose host is only wildcards; \
             name the host, or write \"account:NAME\"",
        )?;
        Ok(self.admins.clone())
    }
}

fn is_nick(text: &str) -> bool {
    (1..=50).contains(&text.len())
        && !text.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && text.chars().all(|c| c.is_alphanumeric() || "-_[]{}\\`^|".contains(c))
}

/// Whether it can stand as one parameter of a command.
fn is_word(text: &str, max_bytes: usize) -> bool {
    (1..=max_bytes).contains(&text.len())
        && !text.starts_with(':')
        && !text.contains(|c: char| c.is_whitespace() || c.is_control())
}
