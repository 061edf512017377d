//! Turns a `[[network]]` into its plan: the connection, and what each channel offers.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::game::Game;
use super::keys::{OVERRIDES, Section, fields};
use super::loader::Loader;
use super::remark::Remark;
use super::web::Web;
use crate::app::document::{Document, FileError, Node};
use crate::host::TableConfig;
use crate::irc::{ChannelModeConfig, Network, NetworkConfig, NetworkPlan};
use crate::text::suggest;

pub struct Planner<'a> {
    pub document: &'a Document,
    pub game: &'a Game,
    pub game_as_written: Option<&'a Node<'a>>,
    pub web: Option<&'a Web>,
    pub loader: Loader<'a>,
}

impl<'a> Planner<'a> {
    /// `nth` counts the config's networks from 0.
    pub fn plan(&mut self, nth: usize, node: &Node<'a>) -> Result<NetworkPlan, FileError> {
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
        let mut network = document
            .deserialize::<NetworkConfig>(&connection)?
            .check(document.folder())
            .map_err(|error| document.error_under(node, &error.key, error.problem))?;

        let has_realname =
            node.get_ref().as_table().is_some_and(|keys| keys.contains_key("realname"));
        let special = self.overridden_tables(&mut network, overrides.as_ref())?;
        let mut usual = None;
        let mut tables = BTreeMap::new();
        for channel in &network.channels {
            let table = match special.get(&channel.to_lowercase()).or(usual.as_ref()) {
                Some(table) => table.clone(),
                None => usual.insert(self.loader.table_config(self.game)?).clone(),
            };
            tables.insert(channel.clone(), self.with_link(table, nth, &network, channel));
        }
        if !has_realname && network.is_libera() {
            self.name_the_operator(&mut network, &tables);
        }
        Ok(NetworkPlan { network, tables })
    }

    /// Libera.Chat requires that a bot can be traced to whoever runs it.
    fn name_the_operator(&mut self, network: &mut Network, tables: &BTreeMap<String, TableConfig>) {
        match tables.values().find_map(|table| table.settings.contact.as_ref()) {
            Some(contact) => network.login.realname = format!("wheelbot, run by {contact}"),
            None => self.loader.remarks.push(Remark::Warning(
                "Libera.Chat requires a bot to name whoever runs it; set `contact` in [game], \
                 or `realname` in [[network]]"
                    .into(),
            )),
        }
    }

    /// The tables of the channels that have a section, by lower-case name. Their modes go to `network`.
    fn overridden_tables(
        &mut self,
        network: &mut Network,
        overrides: Option<&Node<'a>>,
    ) -> Result<HashMap<String, TableConfig>, FileError> {
        let joined: HashMap<_, _> =
            network.channels.iter().map(|name| (name.to_lowercase(), name.clone())).collect();
        let mut tables = HashMap::new();
        for (key, section) in
            overrides.and_then(|node| node.get_ref().as_table()).into_iter().flatten()
        {
            let channel = key.get_ref().to_lowercase();
            let Some(name) = joined.get(&channel) else {
                let names: Vec<_> = network.channels.iter().map(String::as_str).collect();
                let problem = format_args!(
                    "this channel is not joined; add it to `channels`, or correct its name: {}",
                    suggest(&channel, &names)
                );
                return Err(self.document.error(key.span(), problem));
            };
            let (modes, section) = split_off_modes(section);
            let game = self.overridden(&section)?;
            network.set_channel_modes(name, self.document.deserialize(&modes)?);
            if tables.insert(channel, self.loader.table_config(&game)?).is_some() {
                let problem = "another section is for the same channel; merge the two";
                return Err(self.document.error(key.span(), problem));
            }
        }
        Ok(tables)
    }

    /// `[game]`, with a channel's keys in place of its own.
    fn overridden(&self, section: &Node<'a>) -> Result<Game, FileError> {
        Section::Game.check(self.document, section)?;
        let layers = self.game_as_written.into_iter().chain([section]);
        let keys = layers.filter_map(|node| node.get_ref().as_table().cloned()).flatten();
        self.document.deserialize(&Spanned::new(section.span(), DeValue::Table(keys.collect())))
    }

    fn with_link(
        &self,
        mut table: TableConfig,
        nth: usize,
        network: &Network,
        channel: &str,
    ) -> TableConfig {
        if let Some(web) = self.web {
            let settings = Arc::make_mut(&mut table.settings);
            settings.web_link = settings.web_link.take().or(web.link(nth, network, channel));
            settings.daily_link = web.daily_link(nth, network, &settings.language);
        }
        table
    }
}

/// A channel's section as its keys about modes, and all the rest.
fn split_off_modes<'a>(section: &Node<'a>) -> (Node<'a>, Node<'a>) {
    let mut rest = section.clone();
    let modes = match rest.get_mut() {
        DeValue::Table(table) => {
            let keys = fields::<ChannelModeConfig>().iter();
            keys.filter_map(|&key| table.remove_entry(key)).collect()
        }
        _ => DeTable::new(),
    };
    (Spanned::new(section.span(), DeValue::Table(modes)), rest)
}
