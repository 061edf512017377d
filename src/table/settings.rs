//! What the operator has chosen for one table.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use smart_default::SmartDefault;

use crate::cpu::{Level, Lexicon};
use crate::game::{Alphabet, Categories, CheckedFormat};
use crate::text::{BoardShape, Line, Look, Theme};

#[derive(Clone, Debug, SmartDefault)]
pub struct Settings {
    /// By lower-case name.
    pub formats: BTreeMap<String, CheckedFormat>,
    /// One of `formats`, unless no seated game is offered.
    pub default_format: String,
    #[default(true)]
    pub offers_open: bool,
    #[default(true)]
    pub offers_daily: bool,
    /// Channels of one network that name the same language share a daily puzzle.
    #[default("en")]
    pub language: String,
    /// About how often an open puzzle starts by itself, while people are talking.
    pub open_every: Option<Duration>,
    /// For open and daily puzzles. A seated game uses its format's.
    pub alphabet: Alphabet,
    /// Those of the table's pack.
    pub categories: Arc<Categories>,
    pub lines: Lines,
    pub theme: Arc<Theme>,
    pub look: Look,
    pub board: BoardShape,
    /// Multiplies every timer and pause. Finite, and above zero.
    #[default(1.0)]
    pub timer_scale: f64,
    pub spin_time: Duration,
    /// A spin takes up to this much more or less.
    pub spin_variation: Duration,
    pub waits: Waits,
    /// Whether the wheel may be spun for fun between games.
    #[default(true)]
    pub fun_spin: bool,
    /// Whether empty seats may be filled with computers.
    #[default(true)]
    pub computers: bool,
    pub computer_level: Level,
    /// Divides the time that a computer takes over a move. Finite, and above zero.
    #[default(1.0)]
    pub computer_speed: f64,
    pub lexicon: Lexicon,
    /// Whether a game may start with empty seats.
    #[default(true)]
    pub start_alone: bool,
    #[default(true)]
    pub stats: bool,
    /// Whether a game against a computer counts for people's stats.
    #[default(true)]
    pub count_computer_games: bool,
    /// Where to report a bug.
    pub contact: Option<String>,
    /// The public address of this table's web page.
    pub web_link: Option<String>,
    /// Whether people may play from a linked browser.
    pub offers_browser: bool,
    pub has_web_board: bool,
    /// Whether a visitor who is not in the channel may play there from a browser.
    pub guests: bool,
    /// The public address at which this table's daily puzzle is played.
    pub daily_link: Option<String>,
    /// Whether watchers may see this table even if its channel is secret.
    pub list_if_secret: bool,
}

/// What can be played at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub seated: bool,
    pub open: bool,
    pub daily: bool,
    pub computers: bool,
    pub guests: bool,
}

/// How many lines a move is answered with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lines {
    /// One only while lines are scarce.
    #[default]
    Auto,
    /// Always one.
    Few,
}

/// How long a table waits for things outside the rules of a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SmartDefault)]
pub struct Waits {
    /// For a lobby to fill.
    #[default(Duration::from_secs(10 * 60))]
    pub lobby: Duration,
    /// Between the end of a person's game and their next.
    pub cooldown: Duration,
    /// Before a pause lets everyone speak.
    #[default(Duration::from_secs(2 * 60))]
    pub pause_unmute: Duration,
    /// For players who were cut off.
    #[default(Duration::from_secs(5 * 60))]
    pub netsplit: Duration,
    /// For any player to come back after the table was disconnected.
    #[default(Duration::from_secs(10 * 60))]
    pub comeback: Duration,
    /// For the others, once one has.
    #[default(Duration::from_secs(60))]
    pub stragglers: Duration,
}

impl Settings {
    pub const MAX_TIMER_SCALE: f64 = 100.0;

    pub fn offer(&self) -> Offer {
        Offer {
            seated: !self.formats.is_empty(),
            open: self.offers_open,
            daily: self.offers_daily,
            computers: self.computers,
            guests: self.guests,
        }
    }

    /// Empty if the daily puzzle has no link.
    pub fn daily_in_browser(&self) -> Line {
        self.daily_link.as_deref().map(|link| self.theme.daily_link(link)).unwrap_or_default()
    }

    /// The pack's that the text names, and itself, since members may write puzzles for it.
    pub fn night_categories(&self, typed: &str) -> Vec<String> {
        if typed.is_empty() {
            return Vec::new();
        }
        self.categories.find(typed).into_iter().chain([typed]).map(String::from).collect()
    }

    /// The defaults, offering one format.
    pub fn new(name: &str, format: CheckedFormat) -> Self {
        Self {
            formats: BTreeMap::from([(name.to_owned(), format)]),
            default_format: name.to_owned(),
            ..Self::default()
        }
    }
}
