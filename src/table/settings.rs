//! What the operator has chosen for one table.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use crate::game::Format;
use crate::text::{BoardShape, Look, Theme};

#[derive(Clone, Debug)]
pub struct Settings {
    /// Checked formats, by lower-case name.
    pub formats: BTreeMap<String, Arc<Format>>,
    pub default_format: String,
    pub theme: Arc<Theme>,
    pub look: Look,
    pub board: BoardShape,
    /// Multiplies every timer and pause. Finite, and above zero.
    pub timer_scale: f64,
    pub spin_time: Duration,
    /// A spin takes up to this much more or less.
    pub spin_variation: Duration,
    pub waits: Waits,
    /// Whether the wheel may be spun for fun between games.
    pub fun_spin: bool,
    /// Whether empty seats may be filled with computers.
    pub computers: bool,
    /// Whether a game may start with empty seats.
    pub start_alone: bool,
    pub stats: bool,
    /// Whether a game against a computer counts for people's stats.
    pub count_computer_games: bool,
    /// Where to report a bug.
    pub contact: Option<String>,
    /// The public address of this table's web page.
    pub web_link: Option<String>,
    /// Whether watchers may see this table even if its channel is secret.
    pub list_if_secret: bool,
}

/// How long a table waits for things outside the rules of a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waits {
    /// For a lobby to fill.
    pub lobby: Duration,
    /// Between the end of a person's game and their next.
    pub cooldown: Duration,
    /// Before a pause lets everyone speak.
    pub pause_unmute: Duration,
    /// For players who were cut off.
    pub netsplit: Duration,
    /// For any player to come back after the table was disconnected.
    pub comeback: Duration,
    /// For the others, once one has.
    pub stragglers: Duration,
}

impl Default for Waits {
    fn default() -> Self {
        Self {
            lobby: Duration::from_secs(10 * 60),
            cooldown: Duration::ZERO,
            pause_unmute: Duration::from_secs(2 * 60),
            netsplit: Duration::from_secs(5 * 60),
            comeback: Duration::from_secs(10 * 60),
            stragglers: Duration::from_secs(60),
        }
    }
}

impl Settings {
    pub const MAX_TIMER_SCALE: f64 = 100.0;

    /// The defaults, offering one format.
    pub fn new(name: &str, format: Format) -> Self {
        Self {
            formats: BTreeMap::from([(name.to_owned(), Arc::new(format))]),
            default_format: name.to_owned(),
            theme: Arc::default(),
            look: Look::default(),
            board: BoardShape::default(),
            timer_scale: 1.0,
            spin_time: Duration::ZERO,
            spin_variation: Duration::ZERO,
            waits: Waits::default(),
            fun_spin: true,
            computers: true,
            start_alone: true,
            stats: true,
            count_computer_games: true,
            contact: None,
            web_link: None,
            list_if_secret: false,
        }
    }
}
