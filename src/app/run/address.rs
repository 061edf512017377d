//! The `HOST[:PORT]` of `--server`.

use std::net::Ipv6Addr;
use std::num::NonZeroU16;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// A name or an IP address, without brackets.
    pub host: String,
    pub port: Option<NonZeroU16>,
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SHAPE: &str = "write HOST, HOST:PORT or [IPV6]:PORT, as in irc.example.org:6697";
        let is_ipv6 = |text: &str| text.parse::<Ipv6Addr>().is_ok();
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !is_ipv6(text) && !text.ends_with(']') => (host, Some(port)),
            _ => (text, None),
        };
        let host = match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(literal) if is_ipv6(literal) => literal,
            None if is_ipv6(text) => text,
            None if !host.is_empty() && !text.contains(['/', '[', ']']) && !host.contains(':') => {
                host
            }
            _ => return Err(SHAPE),
        };
        let port = port.map(str::parse).transpose().or(Err("use a port from 1 to 65535"))?;
        Ok(Self { host: host.into(), port })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_a_name_or_either_kind_of_ip_address() {
        for (text, host, port) in [
            ("irc.example.org", "irc.example.org", 0),
            ("irc.example.org:7000", "irc.example.org", 7000),
            ("127.0.0.1:6667", "127.0.0.1", 6667),
            ("::1", "::1", 0),
            ("2001:db8::6667", "2001:db8::6667", 0),
            ("[::1]", "::1", 0),
            ("[::1]:6667", "::1", 6667),
        ] {
            assert_eq!(
                text.parse(),
                Ok(Address { host: host.into(), port: NonZeroU16::new(port) })
            );
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in
            ["", ":1", "a:", "a:0", "a:65536", "a:b:1", "[a]:1", "[::1", "[::1]1", "irc://a"]
        {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
