//! Everything that the bot can say, and how a theme words and colours it.

mod colour;
mod span;

pub use colour::Colour;
pub use span::{Line, Span, Style};

#[derive(Clone, Debug, Default)]
pub struct Theme;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    #[default]
    Colour,
    Mono,
    Plain,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BoardShape {
    #[default]
    Line,
    Grid,
}
