//! The keys above the first section.

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::IgnoredAny;
use smart_default::SmartDefault;

use super::game::Game;
use super::values::Zone;
use super::web::Web;
use crate::app::logging::Level;

#[derive(Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Top {
    pub database: Option<PathBuf>,
    pub log_level: Level,
    pub timezone: Zone,
    #[default(365)]
    pub history_days: u32,
    /// Read separately, since a channel's keys are merged with those of `[game]`.
    #[serde(rename = "network")]
    _networks: IgnoredAny,
    pub game: Game,
    pub web: Option<Web>,
}
