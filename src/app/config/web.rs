//! The `[web]` section.

use std::collections::{BTreeMap, HashSet};
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, de};
use smart_default::SmartDefault;

use super::values::Url;
use crate::irc::{Network, NetworkPlan};
use crate::web::{
    AddressError, DEFAULT_VIEWERS, Directory, IrcAddress, NetworkListing, daily_path, page_path,
};

#[derive(Clone, Debug, PartialEq, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Web {
    #[serde(deserialize_with = "address")]
    #[default((Ipv4Addr::LOCALHOST, 8080).into())]
    pub listen: SocketAddr,
    public_url: Option<Url>,
    /// Whether people may play from a browser, or only watch.
    #[default(true)]
    pub(super) play: bool,
    #[default(DEFAULT_VIEWERS)]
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

impl Web {
    /// The public address of the page of a channel on the config's `nth` network, from 0.
    pub(super) fn link(&self, nth: usize, network: &Network, channel: &str) -> Option<String> {
        let site = self.public_url.as_ref()?.0.trim_end_matches('/');
        Some(format!("{site}/{}", page_path(&self.public_name(nth, network), channel)))
    }

    /// The public address at which the same network's daily puzzle is played.
    pub(super) fn daily_link(
        &self,
        nth: usize,
        network: &Network,
        language: &str,
    ) -> Option<String> {
        let site = self.public_url.as_ref().filter(|_| self.play)?.0.trim_end_matches('/');
        Some(format!("{site}/{}", daily_path(&self.public_name(nth, network), language)))
    }

    /// What the board may say about each network.
    pub fn directory(&self, plans: &[NetworkPlan]) -> Directory {
        let listing = |(nth, NetworkPlan { network, .. }): (usize, &NetworkPlan)| {
            let key =
                |name: &String| Some((name.to_ascii_lowercase(), network.key(name)?.to_owned()));
            let keys = network.channels.iter().filter(|_| self.show_channel_keys).filter_map(key);
            NetworkListing {
                network: network.name.clone(),
                public_name: self.public_name(nth, network),
                channels: network.channels.iter().map(|it| it.to_ascii_lowercase()).collect(),
                address: self.address(network).cloned(),
                webchat: self.webchat_urls.get(&network.name).map(|url| url.0.clone()),
                keys: keys.collect(),
            }
        };
        let networks = plans.iter().enumerate().map(listing).collect();
        Directory {
            networks,
            play: self.play,
            public_url: self.public_url.clone().map(|url| url.0),
        }
    }

    fn address(&self, network: &Network) -> Option<&IrcAddress> {
        self.irc_addresses.get(&network.name)?.0.as_ref()
    }

    /// A network with no name of its own is named after its server, which may be private.
    fn public_name(&self, nth: usize, network: &Network) -> String {
        match self.address(network) {
            _ if !network.is_named_after_server() => network.name.clone(),
            Some(address) => address.host.clone(),
            None if nth == 0 => "irc".to_owned(),
            None => format!("irc-{}", nth + 1),
        }
    }

    pub(super) fn notes(&self, plans: &[NetworkPlan]) -> impl Iterator<Item = String> {
        let is_unsaid = |name: &&String| !self.irc_addresses.contains_key(*name);
        plans.iter().map(|plan| &plan.network.name).filter(is_unsaid).map(|name| {
            format!(
                "The web board has no address to show for {name}; to tell visitors where to play, \
                 add irc_addresses = {{ {name:?} = \"ircs://irc.example.org\" }} to [web]"
            )
        })
    }

    /// Refuses a name that is no network's, and two networks that would have the same pages.
    pub(super) fn check_networks(
        &self,
        plans: &[NetworkPlan],
    ) -> Result<(), (&'static str, String)> {
        let listings = self.directory(plans).networks;
        let mut shown = HashSet::new();
        if let Some(twin) = listings.iter().find(|it| !shown.insert(it.public_name.to_lowercase()))
        {
            let problem = format!(
                "the board would call two networks {:?}; list another address for one",
                twin.public_name
            );
            return Err(("irc_addresses", problem));
        }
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
