//! Everything that the bot can say, and how a theme words and colours it.

mod address;
mod board;
mod brief;
mod colour;
mod messages;
mod narrator;
mod prompts;
mod script;
mod span;
mod suggest;
mod template;
mod theme;
mod typed;
mod vocabulary;
mod wheel;

use serde::Deserialize;

pub use address::{Addressee, address};
pub use brief::{Brief, Text};
pub use colour::Colour;
pub use messages::Fill;
pub use narrator::{Narrator, SeatName};
pub use prompts::Asking;
pub use script::Script;
pub use span::{Line, Span, Style};
pub use suggest::{nearest, suggest};
pub use theme::{Role, Theme};
pub use typed::{has_words, is_invisible, nick_argument, normalise, undecorated};
pub use vocabulary::{Command, Word};
pub use wheel::Face;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    #[default]
    #[serde(alias = "color")]
    Colour,
    /// The same text without its colours.
    Mono,
    /// No colours, and boards and wheels in words that a screen reader can speak.
    Plain,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BoardShape {
    #[default]
    Line,
    /// Four rows of tiles.
    Grid,
}
