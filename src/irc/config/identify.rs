//! The message that logs in, on a network without SASL.

use serde::Deserialize;

use crate::irc::server_info::ServerInfo;
use crate::irc::wire::Command;

/// The `identify` setting: whom to message, and what to say.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Identify {
    /// A nick, or `nick@server`.
    target: String,
    text: String,
}

impl Identify {
    /// The password alone suits every NickServ, but logs in only to the nick in use.
    pub fn nickserv(nick_is_account: bool, server: &ServerInfo) -> Self {
        let text = match nick_is_account {
            true => "IDENTIFY {password}",
            false if server.network.eq_ignore_ascii_case("OFTC") => "IDENTIFY {password} {account}",
            false => "IDENTIFY {account} {password}",
        };
        Self { target: "NickServ".into(), text: text.into() }
    }

    pub fn nick(&self) -> &str {
        self.target.split_once('@').map_or(&self.target, |(nick, _)| nick)
    }

    /// A message to `nick@server` reaches nobody who has merely taken the nick.
    pub fn server(&self) -> Option<&str> {
        self.target.split_once('@').map(|(_, server)| server)
    }

    pub fn command(&self, account: &str, password: &str) -> Command {
        let parts = self.text.split("{password}").map(|part| part.replace("{account}", account));
        Command::PRIVMSG(self.target.clone(), parts.collect::<Vec<_>>().join(password))
    }
}

impl TryFrom<String> for Identify {
    type Error = &'static str;

    fn try_from(setting: String) -> Result<Self, Self::Error> {
        const SHAPE: &str = "write whom to message and then the command, as in \
            \"Q@CServe.quakenet.org AUTH {account} {password}\"; the password goes in `password`";
        let setting = setting.trim().trim_start_matches("/msg ");
        let (target, text) = setting.split_once(' ').ok_or(SHAPE)?;
        let is_target = target.starts_with(char::is_alphabetic)
            && target.chars().all(|c| c.is_alphanumeric() || "@.-_".contains(c));
        let literal = text.replace("{account}", "").replace("{password}", "");
        let is_text = text.contains("{password}")
            && !literal.contains(|c: char| c.is_control() || "{}".contains(c));
        if !is_target || !is_text {
            return Err(SHAPE);
        }
        Ok(Self { target: target.into(), text: text.trim().into() })
    }
}
