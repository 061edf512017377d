//! The `[web]` section.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, de};

use super::values::Url;

const DEFAULT_VIEWERS: NonZeroU32 = NonZeroU32::new(1000).unwrap();

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Web {
    #[serde(deserialize_with = "address")]
    pub listen: SocketAddr,
    public_url: Option<Url>,
    pub max_viewers: NonZeroU32,
    /// For the channels that have no `list_if_secret` of their own.
    pub(super) list_if_secret: bool,
}

impl Default for Web {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 8080).into(),
            public_url: None,
            max_viewers: DEFAULT_VIEWERS,
            list_if_secret: false,
        }
    }
}

impl Web {
    /// The public address of a channel's page.
    pub(super) fn link(&self, network: &str, channel: &str) -> Option<String> {
        let site = self.public_url.as_ref()?.0.trim_end_matches('/');
        Some(format!("{site}/{}/{}", path_segment(network), path_segment(channel)))
    }
}

fn path_segment(name: &str) -> String {
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_' | b'.' => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    name.bytes().map(escape).collect()
}

fn address<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SocketAddr, D::Error> {
    let text = String::deserialize(deserializer).unwrap_or_default();
    text.replace("localhost:", "127.0.0.1:").parse().map_err(|_| {
        de::Error::custom("write an IP address and a port, as \"127.0.0.1:8080\" or \"[::]:8080\"")
    })
}
