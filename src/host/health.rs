//! How the bot is doing, for `wheelbot status`, `!status` and `/readyz`.

use futures_util::future::join_all;
use serde::{Deserialize, Serialize};

use super::{Host, Question};
use crate::store::Store;

/// This is the output of `wheelbot status --json`, so its fields may be added to but not changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HealthReport {
    /// There is a network, and no trouble anywhere.
    pub ok: bool,
    /// Why the last save failed, if it did.
    pub database_trouble: Option<String>,
    pub networks: Vec<NetworkHealth>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NetworkHealth {
    pub name: String,
    pub connected: bool,
    pub logged_in: bool,
    pub queue_delay_ms: u128,
    /// How many people are playing the daily puzzle in private, and how many wait for their turn.
    pub private_games: usize,
    pub private_queue: usize,
    pub trouble: Option<String>,
    pub channels: Vec<ChannelHealth>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChannelHealth {
    pub name: String,
    pub joined: bool,
    pub ops: bool,
    pub game: GameStatus,
    pub queue_delay_ms: u128,
    pub trouble: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum GameStatus {
    Idle,
    Lobby,
    Open,
    Playing,
    Paused,
}

impl Host {
    pub async fn health(&self) -> HealthReport {
        let ask = async |name: String| {
            let answer = self.networks.ask(&name, Question::Health).await;
            answer.unwrap_or_else(|why| NetworkHealth {
                name,
                trouble: Some(why),
                ..Default::default()
            })
        };
        let networks = join_all(self.networks.names().into_iter().map(ask)).await;
        let database_trouble =
            self.store.as_ref().and_then(Store::save_error).map(|it| it.to_string());
        let ok = database_trouble.is_none()
            && !networks.is_empty()
            && networks.iter().all(NetworkHealth::is_ok);
        HealthReport { ok, database_trouble, networks }
    }
}

impl NetworkHealth {
    fn is_ok(&self) -> bool {
        self.trouble.is_none() && self.channels.iter().all(|channel| channel.trouble.is_none())
    }

    pub fn summary(&self) -> String {
        let connected = if self.connected { "connected" } else { "not connected" };
        let login = if self.logged_in { "logged in" } else { "not logged in" };
        let Self { private_games, private_queue, .. } = self;
        let daily = format!("{private_games} playing the daily and {private_queue} waiting");
        let facts = [connected, login, &daily];
        let facts = if private_games + private_queue > 0 { &facts[..] } else { &facts[..2] };
        summary(&self.name, facts, self.queue_delay_ms, self.trouble.as_deref())
    }
}

impl ChannelHealth {
    pub fn summary(&self) -> String {
        let joined = if self.joined { "joined" } else { "not joined" };
        let facts = [joined, if self.ops { "ops" } else { "no ops" }, &self.game.to_string()];
        summary(&self.name, &facts, self.queue_delay_ms, self.trouble.as_deref())
    }
}

fn summary(name: &str, facts: &[&str], delay_ms: u128, trouble: Option<&str>) -> String {
    let trouble = trouble.map_or_else(String::new, |trouble| format!(". Trouble: {trouble}"));
    format!("{name}: {}, queue {:.1} s{trouble}", facts.join(", "), delay_ms as f64 / 1000.0)
}
