//! The `[web]` section.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, de};

use super::values::Url;
use crate::web::{DEFAULT_VIEWERS, page_path};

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
        Some(format!("{site}/{}", page_path(network, channel)))
    }
}

fn address<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SocketAddr, D::Error> {
    let text = String::deserialize(deserializer).unwrap_or_default();
    text.replace("localhost:", "127.0.0.1:").parse().map_err(|_| {
        de::Error::custom("write an IP address and a port, as \"127.0.0.1:8080\" or \"[::]:8080\"")
    })
}
