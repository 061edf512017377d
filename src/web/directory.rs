//! What the operator has said of the site, and of where visitors can join each network.

use std::collections::HashMap;
use std::str::FromStr;

use lazy_regex::regex_captures;

use super::links::encode;
use crate::host::GameSummary;

/// It has no network for the terminal game, which is not on IRC.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Directory {
    pub networks: Vec<NetworkListing>,
    /// Whether visitors may play, or only watch.
    pub play: bool,
    pub public_url: Option<String>,
}

impl Directory {
    /// What pages and links call a network. `None` for one that may not be shown.
    pub fn public_name<'a>(&'a self, network: &'a str) -> Option<&'a str> {
        let listing = self.networks.iter().find(|listing| listing.network == network);
        listing.map(|it| it.public_name.as_str()).or(self.networks.is_empty().then_some(network))
    }

    pub fn listing(&self, public_name: &str) -> Option<&NetworkListing> {
        self.networks.iter().find(|listing| listing.public_name == public_name)
    }

    /// Gives a game's network its public name.
    pub fn publish(&self, game: GameSummary) -> GameSummary {
        GameSummary { network: self.public_name(&game.network).unwrap_or_default().into(), ..game }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NetworkListing {
    /// As the database has it, which may be the server's address. It is never shown.
    pub network: String,
    pub public_name: String,
    /// In lower case, in the order of the config.
    pub channels: Vec<String>,
    pub address: Option<IrcAddress>,
    /// With `{channel}` where the channel's name goes.
    pub webchat: Option<String>,
    /// By channel name, in lower case.
    pub keys: HashMap<String, String>,
}

impl NetworkListing {
    pub fn webchat_link(&self, channel: &str) -> Option<String> {
        Some(self.webchat.as_ref()?.replace("{channel}", &encode(channel).to_string()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IrcAddress {
    /// An IPv6 address has no brackets.
    pub host: String,
    pub port: u16,
    pub tls: bool,
}

impl IrcAddress {
    /// A link that an IRC client opens. Leading `#`s stay as they are, since not all clients
    /// decode them.
    pub fn link(&self, channel: &str) -> String {
        let Self { host, port, tls } = self;
        let scheme = if *tls { "ircs" } else { "irc" };
        let host = if host.contains(':') { format!("[{host}]") } else { host.clone() };
        let name = channel.trim_start_matches('#');
        let hashes = "#".repeat(channel.len() - name.len());
        format!("{scheme}://{host}:{port}/{hashes}{}", encode(name))
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a server alone, such as \"ircs://irc.example.org:6697\", or \"\" to show none")]
pub struct AddressError;

impl FromStr for IrcAddress {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let form = regex_captures!(r"^irc(s?)://([\w.-]+|\[[[:xdigit:]:.]+\])(?::(\d+))?/*$", text);
        let (_, secure, host, port) = form.ok_or(AddressError)?;
        let tls = !secure.is_empty();
        let usual_port = if tls { 6697 } else { 6667 };
        let port = if port.is_empty() { usual_port } else { port.parse().or(Err(AddressError))? };
        Ok(Self { host: host.trim_matches(['[', ']']).to_owned(), port, tls })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_and_linked() {
        let link = |text: &str| text.parse().map(|address: IrcAddress| address.link("##a/b"));
        assert_eq!(link("ircs://example.org/").unwrap(), "ircs://example.org:6697/##a%2Fb");
        assert_eq!(link("irc://[2001:db8::7]:7000").unwrap(), "irc://[2001:db8::7]:7000/##a%2Fb");
        for bad in
            ["a.org", "https://a.org", "irc://me:pw@a.org", "irc://a.org:99999", "irc://a.org/#a"]
        {
            assert_eq!(link(bad), Err(AddressError), "{bad}");
        }
    }
}
