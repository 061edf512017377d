//! Where visitors can join each network. Whatever is in a [`Directory`] is public.

use std::collections::HashMap;
use std::net::IpAddr;
use std::str::FromStr;

use axum::http::Uri;

use super::links::encode;

/// Endings of names that mean nothing outside a private network, or that may be a secret.
const PRIVATE_SUFFIXES: [&str; 13] = [
    "corp",
    "home",
    "home.arpa",
    "i2p",
    "internal",
    "intranet",
    "lan",
    "local",
    "localdomain",
    "localhost",
    "onion",
    "private",
    "ts.net",
];

/// By network name. A network that is not in it is not on IRC, as the terminal game's is not.
pub type Directory = HashMap<String, NetworkListing>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NetworkListing {
    pub address: Option<IrcAddress>,
    /// With `{channel}` where the channel's name goes.
    pub webchat: Option<String>,
    /// By channel name.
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
    /// Whether only people on the operator's own machine or network could use it. This is judged
    /// from its spelling alone.
    pub fn is_private(&self) -> bool {
        let host = self.host.trim_end_matches('.').to_lowercase();
        match host.parse().map(|ip: IpAddr| ip.to_canonical()) {
            Ok(IpAddr::V4(ip)) => {
                let is_shared = matches!(ip.octets(), [100, 64..=127, ..]);
                ip.is_private()
                    || ip.is_loopback()
                    || ip.is_link_local()
                    || ip.is_unspecified()
                    || is_shared
            }
            // All public addresses are in 2000::/3.
            Ok(IpAddr::V6(ip)) => ip.segments()[0] >> 13 != 1,
            Err(_) => {
                let is_public_domain = host.rsplit_once('.').is_some_and(|(_, top_level)| {
                    top_level.starts_with(|c: char| c.is_ascii_alphabetic())
                });
                let has_suffix = |suffix| host.ends_with(&format!(".{suffix}"));
                !is_public_domain || PRIVATE_SUFFIXES.into_iter().any(has_suffix)
            }
        }
    }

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
        let uri: Uri = text.parse().map_err(|_| AddressError)?;
        let (tls, usual_port) = match uri.scheme_str() {
            Some("ircs") => (true, 6697),
            Some("irc") => (false, 6667),
            _ => return Err(AddressError),
        };
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(AddressError)?;
        // `Uri` would pass over a password, a channel or a port that is out of range.
        let after_host = text.split_once("://").and_then(|(_, rest)| rest.strip_prefix(host));
        let port = match after_host.ok_or(AddressError)?.trim_end_matches('/') {
            "" => usual_port,
            port => {
                port.strip_prefix(':').and_then(|port| port.parse().ok()).ok_or(AddressError)?
            }
        };
        Ok(Self { host: host.trim_matches(['[', ']']).to_owned(), port, tls })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn private_addresses_are_told_from_public_ones() {
        let is_private =
            |host: &str| IrcAddress { host: host.into(), port: 1, tls: true }.is_private();
        let private = "localhost ergo 127.0.0.1 127.1 10.1.2.3 172.20.0.2 192.168.1.9 169.254.1.1 \
            100.100.1.1 0.0.0.0 ::1 fd00::1 fe80::1 ::ffff:10.0.0.1 irc.LAN. nas.local a.home.arpa";
        for host in private.split_whitespace() {
            assert!(is_private(host), "{host}");
        }
        for host in ["irc.example.org", "irc.milan.it", "203.0.113.7", "2001:db8::7"] {
            assert!(!is_private(host), "{host}");
        }
    }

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
