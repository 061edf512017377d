//! The flags of `wheelbot run`, and the config that they stand for.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use toml::{Table, Value};

use super::address::Address;
use crate::app::config::{self, Config};
use crate::app::document::Document;
use crate::app::logging::Level;

#[derive(Clone, Debug, clap::Args)]
pub struct Args {
    /// The config file
    #[arg(short, long, value_name = "FILE", default_value = config::DEFAULT_PATH)]
    #[arg(conflicts_with_all = ["server", "channels", "nick", "no_tls"])]
    config: PathBuf,
    /// Connect to this server, with no config file; an IPv6 address with a port goes in brackets
    #[arg(long, value_name = "HOST[:PORT]", requires = "channels")]
    server: Option<Address>,
    /// With --server: a channel to host games in, quoted, as '#wheel'; may be repeated
    #[arg(long = "channel", value_name = "CHANNEL", requires = "server")]
    channels: Vec<String>,
    /// With --server: the bot's nick
    #[arg(long, requires = "server")]
    nick: Option<String>,
    /// With --server: connect in plain text, by default to port 6667
    #[arg(long, requires = "server")]
    no_tls: bool,
    /// How much to log, in place of the config's `log_level`
    #[arg(long, value_name = "LEVEL")]
    log_level: Option<Level>,
}

impl Args {
    /// Reads every file on another thread, so that the games go on meanwhile.
    pub async fn load(&self) -> Result<Config> {
        let args = self.clone();
        let mut config = tokio::task::spawn_blocking(move || match &args.server {
            Some(server) => args.load_flags(server),
            None => Ok(Config::load(&config::read(&args.config)?)?),
        })
        .await??;
        config.log_level = self.log_level.unwrap_or(config.log_level);
        Ok(config)
    }

    /// The flags are checked as the config file that says the same.
    fn load_flags(&self, server: &Address) -> Result<Config> {
        let keys = [
            ("server", Some(Value::from(server.host.clone()))),
            ("port", server.port.map(|port| i64::from(port.get()).into())),
            ("tls", Some((!self.no_tls).into())),
            ("nick", self.nick.clone().map(Value::from)),
            ("channels", Some(self.channels.clone().into())),
        ];
        let network: Table = keys.into_iter().filter_map(|(k, v)| Some((k.into(), v?))).collect();
        Config::load(&Document::new("", format!("[[network]]\n{network}"))).map_err(|error| {
            let culprit = match error.key.as_deref() {
                Some("network.channels") => "--channel",
                Some("network.nick") => "--nick",
                Some("database") => config::DEFAULT_DATABASE,
                _ => "--server",
            };
            anyhow!("{culprit}: {}", error.problem)
        })
    }
}
