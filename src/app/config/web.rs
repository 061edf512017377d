//! The `[web]` section.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, de};

use super::values::Url;
use crate::irc::{Network, NetworkPlan};
use crate::web::{AddressError, DEFAULT_VIEWERS, Directory, IrcAddress, NetworkListing, page_path};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Web {
    #[serde(deserialize_with = "address")]
    pub listen: SocketAddr,
    public_url: Option<Url>,
    pub max_viewers: NonZeroU32,
    /// For the channels that have no `list_if_secret` of their own.
    pub(super) list_if_secret: bool,
    /// By network name, as is the next.
    irc_addresses: BTreeMap<String, ShownAddress>,
    webchat_urls: BTreeMap<String, Url>,
    show_channel_keys: bool,
}

/// `None` is written as `""`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
struct ShownAddress(Option<IrcAddress>);

impl TryFrom<String> for ShownAddress {
    type Error = AddressError;

    fn try_from(text: String) -> Result<Self, AddressError> {
        (!text.is_empty()).then(|| text.parse()).transpose().map(Self)
    }
}

impl Default for Web {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 8080).into(),
            public_url: None,
            max_viewers: DEFAULT_VIEWERS,
            list_if_secret: false,
            irc_addresses: BTreeMap::new(),
            webchat_urls: BTreeMap::new(),
            show_channel_keys: false,
        }
    }
}

impl Web {
    /// The public address of a channel's page.
    pub(super) fn link(&self, network: &str, channel: &str) -> Option<String> {
        let site = self.public_url.as_ref()?.0.trim_end_matches('/');
        Some(format!("{site}/{}", page_path(network, channel)))
    }

    /// What the board may say about joining each network.
    pub fn directory(&self, plans: &[NetworkPlan]) -> Directory {
        plans.iter().map(|plan| (plan.network.name.clone(), self.listing(&plan.network))).collect()
    }

    fn listing(&self, network: &Network) -> NetworkListing {
        let address = match self.irc_addresses.get(&network.name) {
            Some(ShownAddress(address)) => address.clone(),
            None => {
                let own = network.address();
                let address =
                    IrcAddress { host: own.host.to_owned(), port: own.port, tls: own.tls };
                // A server with a password is a bouncer, or is closed to visitors.
                (!own.has_password && !address.is_private()).then_some(address)
            }
        };
        let key = |channel: &String| Some((channel.clone(), network.key(channel)?.to_owned()));
        let keys = network.channels.iter().filter(|_| self.show_channel_keys).filter_map(key);
        let webchat = self.webchat_urls.get(&network.name).map(|url| url.0.clone());
        NetworkListing { address, webchat, keys: keys.collect() }
    }

    /// Refuses a name that is no network's, since a misspelt one could leave an address on show.
    pub(super) fn check_networks(
        &self,
        plans: &[NetworkPlan],
    ) -> Result<(), (&'static str, String)> {
        let names: Vec<_> = plans.iter().map(|plan| plan.network.name.as_str()).collect();
        let addresses = self.irc_addresses.keys().map(|name| ("irc_addresses", name));
        let mut used = addresses.chain(self.webchat_urls.keys().map(|name| ("webchat_urls", name)));
        match used.find(|(_, name)| !names.contains(&name.as_str())) {
            Some((key, name)) => {
                Err((key, format!("no network is named {name:?}; use one of {}", names.join(", "))))
            }
            None => Ok(()),
        }
    }
}

fn address<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SocketAddr, D::Error> {
    let text = String::deserialize(deserializer).unwrap_or_default();
    text.replace("localhost:", "127.0.0.1:").parse().map_err(|_| {
        de::Error::custom("write an IP address and a port, as \"127.0.0.1:8080\" or \"[::]:8080\"")
    })
}
