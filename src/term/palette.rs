//! The theme's colours as a terminal shows them.

use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use crate::text::{self, Colour};

/// Colours come from the fixed part of the 256, which no terminal's own scheme changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Colour,
    /// Only bold and reverse video.
    Mono,
}

/// What a part of a drawing is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Colour(Color),
    /// Without colours, the terminal's own foreground,
    Ink,
    /// and its background.
    Paper,
}

pub const BACKDROP: Color = Color::Indexed(233);
pub const PANEL: Color = Color::Indexed(236);
pub const MUTED: Color = Color::Indexed(245);
pub const BRIGHT: Color = Color::Indexed(231);
pub const GOLD: Color = Color::Indexed(178);
pub const ALARM: Color = Color::Indexed(203);

impl Palette {
    pub fn detect() -> Self {
        match std::env::var_os("NO_COLOR") {
            Some(value) if !value.is_empty() => Self::Mono,
            _ => Self::Colour,
        }
    }

    pub fn paint(self, colour: Color, otherwise: Paint) -> Paint {
        match self {
            Self::Colour => Paint::Colour(colour),
            Self::Mono => otherwise,
        }
    }

    /// The background of a theme's style, or a plain one if it has none.
    pub fn ground(self, style: text::Style, otherwise: Paint) -> Paint {
        self.paint(style.bg.map_or(PANEL, rendered), otherwise)
    }

    pub fn fg(self, colour: Color) -> Style {
        match self {
            Self::Colour => Style::new().fg(colour),
            Self::Mono => Style::new(),
        }
    }

    pub fn style(self, style: text::Style) -> Style {
        let weight = if style.bold { Style::new().bold() } else { Style::new() };
        match self {
            Self::Colour => {
                Style { fg: style.fg.map(rendered), bg: style.bg.map(rendered), ..weight }
            }
            Self::Mono => weight,
        }
    }

    /// Text in a theme's colour, which stays readable on `ground` without colours too.
    pub fn lettering(self, style: text::Style, ground: Paint) -> Style {
        self.fg(style.fg.map_or(BRIGHT, rendered)).patch(ground.behind()).bold()
    }

    pub fn line(self, line: &text::Line) -> Line<'static> {
        line.spans()
            .map(|span| Span::styled(span.text.to_owned(), self.style(span.style)))
            .collect()
    }
}

impl Paint {
    /// As the background of a cell.
    pub fn behind(self) -> Style {
        match self {
            Self::Colour(colour) => Style::new().bg(colour),
            Self::Ink => Style::new().add_modifier(Modifier::REVERSED),
            Self::Paper => Style::new().remove_modifier(Modifier::REVERSED),
        }
    }

    /// For a block character in this paint, on another.
    pub fn on(self, ground: Self) -> Style {
        match self {
            Self::Colour(colour) => ground.behind().fg(colour),
            Self::Ink | Self::Paper => ground.behind(),
        }
    }
}

pub fn index(colour: Colour) -> u8 {
    match colour {
        Colour::White => 231,
        Colour::Black => 16,
        Colour::Navy => 18,
        Colour::Green => 29,
        Colour::Red => 160,
        Colour::Brown => 88,
        Colour::Purple => 91,
        Colour::Orange => 208,
        Colour::Yellow => 220,
        Colour::Lime => 112,
        Colour::Teal => 30,
        Colour::Cyan => 45,
        Colour::Blue => 26,
        Colour::Pink => 212,
        Colour::Grey => 244,
        Colour::Silver => 253,
    }
}

fn rendered(colour: Colour) -> Color {
    Color::Indexed(index(colour))
}
