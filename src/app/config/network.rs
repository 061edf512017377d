//! Turns a `[[network]]` into its plan: the connection, and what each channel offers.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use toml::Spanned;
use toml::de::DeValue;

use super::keys::Section;
use super::{Game, Library, Web};
use crate::app::document::{Document, FileError, Node, nearest};
use crate::host::TableConfig;
use crate::irc::{Network, NetworkConfig, NetworkPlan};

/// The key of `[network.channel."#name"]`.
pub const OVERRIDES: &str = "channel";

pub struct Planner<'a> {
    pub document: &'a Document,
    pub game: &'a Game,
    pub game_as_written: Option<&'a Node<'a>>,
    pub web: Option<&'a Web>,
    pub library: Library<'a>,
}

impl<'a> Planner<'a> {
    pub fn plan(&mut self, node: &Node<'a>) -> Result<NetworkPlan, FileError> {
        let document = self.document;
        Section::Network.check(document, node)?;
        let mut connection = node.clone();
        let overrides = match connection.get_mut() {
            DeValue::Table(table) => table.remove(OVERRIDES),
            _ => None,
        };
        if overrides.as_ref().is_some_and(|node| !node.get_ref().is_table()) {
            let problem = "did you mean `channels`? Write channels = [\"#wheel\"]";
            return Err(document.error_under(node, OVERRIDES, problem));
        }
        let network = document
            .deserialize::<NetworkConfig>(&connection)?
            .check(document.folder())
            .map_err(|error| document.error_under(node, &error.key, error.problem))?;

        let special = self.special_offers(&network, overrides.as_ref())?;
        let mut usual = None;
        let mut offers = BTreeMap::new();
        for channel in &network.channels {
            let offer = match special.get(&channel.to_lowercase()).or(usual.as_ref()) {
                Some(offer) => offer.clone(),
                None => usual.insert(self.library.offer(self.game)?).clone(),
            };
            offers.insert(channel.clone(), self.with_link(offer, &network.name, channel));
        }
        Ok(NetworkPlan { network, tables: offers })
    }

    /// The offers of the channels that have a section, by lower-case name.
    fn special_offers(
        &mut self,
        network: &Network,
        overrides: Option<&Node<'a>>,
    ) -> Result<HashMap<String, TableConfig>, FileError> {
        let joined: HashSet<_> = network.channels.iter().map(|name| name.to_lowercase()).collect();
        let mut offers = HashMap::new();
        for (key, section) in
            overrides.and_then(|node| node.get_ref().as_table()).into_iter().flatten()
        {
            let channel = key.get_ref().to_lowercase();
            if !joined.contains(&channel) {
                let names = network.channels.iter().map(String::as_str);
                let guess = nearest(&channel, names).unwrap_or_default();
                let problem = format_args!(
                    "this channel is not joined; add it to `channels`, or did you mean {guess:?}?"
                );
                return Err(self.document.error(key.span(), problem));
            }
            let game = self.overridden(section)?;
            if offers.insert(channel, self.library.offer(&game)?).is_some() {
                let problem = "another section is for the same channel; merge the two";
                return Err(self.document.error(key.span(), problem));
            }
        }
        Ok(offers)
    }

    /// `[game]`, with a channel's keys in place of its own.
    fn overridden(&self, section: &Node<'a>) -> Result<Game, FileError> {
        Section::Game.check(self.document, section)?;
        let layers = self.game_as_written.into_iter().chain([section]);
        let keys = layers.filter_map(|node| node.get_ref().as_table().cloned()).flatten();
        self.document.deserialize(&Spanned::new(section.span(), DeValue::Table(keys.collect())))
    }

    fn with_link(&self, mut offer: TableConfig, network: &str, channel: &str) -> TableConfig {
        if offer.settings.web_link.is_none()
            && let Some(link) = self.web.and_then(|web| web.link(network, channel))
        {
            Arc::make_mut(&mut offer.settings).web_link = Some(link);
        }
        offer
    }
}
