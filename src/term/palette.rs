//! The screen's colours, light and dark, and the theme's colours as a terminal shows them.

use std::env;

use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use crate::text::{self, Colour};

/// Colours come from the fixed part of the 256, which no terminal's own scheme changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Dark,
    Light,
    /// Only bold and reverse video.
    Mono,
}

/// The colours that do not come from the theme. The web board has the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Paper,
    /// A background that stands out a little from the paper.
    Tint,
    /// For lines, and never for text.
    Rule,
    Faint,
    Ink,
    Red,
}

/// What a part of a drawing is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Colour(Color),
    /// The terminal's own, where there are no colours.
    Foreground,
    Background,
}

impl Palette {
    pub fn detect() -> Self {
        let variable = |name| env::var(name).unwrap_or_default();
        Self::from_variables(&variable("NO_COLOR"), &variable("COLORFGBG"))
    }

    /// `COLORFGBG` ends with the number of the terminal's background, of which 7 and 15 are white.
    fn from_variables(no_color: &str, colorfgbg: &str) -> Self {
        match colorfgbg.rsplit(';').next() {
            _ if !no_color.is_empty() => Self::Mono,
            Some("7" | "15") => Self::Light,
            _ => Self::Dark,
        }
    }

    fn colour(self, shade: Shade) -> Option<Color> {
        let (dark, light) = match shade {
            Shade::Paper => (234, 231),
            Shade::Tint => (236, 254),
            Shade::Rule => (240, 249),
            Shade::Faint => (248, 240),
            Shade::Ink => (230, 234),
            Shade::Red => (209, 124),
        };
        match self {
            Self::Dark => Some(Color::Indexed(dark)),
            Self::Light => Some(Color::Indexed(light)),
            Self::Mono => None,
        }
    }

    pub fn paint(self, shade: Shade) -> Paint {
        let mono = match shade {
            Shade::Paper | Shade::Tint => Paint::Background,
            Shade::Rule | Shade::Faint | Shade::Ink | Shade::Red => Paint::Foreground,
        };
        self.colour(shade).map_or(mono, Paint::Colour)
    }

    pub fn fg(self, shade: Shade) -> Style {
        Style { fg: self.colour(shade), ..Style::new() }
    }

    /// The background of a theme's style, or a plain one if it has none.
    pub fn background(self, style: text::Style, if_mono: Paint) -> Paint {
        match (self, style.bg) {
            (Self::Mono, _) => if_mono,
            (_, Some(colour)) => Paint::Colour(rendered(colour)),
            (_, None) => self.paint(Shade::Tint),
        }
    }

    pub fn style(self, style: text::Style) -> Style {
        let weight = if style.bold { Style::new().bold() } else { Style::new() };
        match (self, style.fg, style.bg) {
            (Self::Mono, ..) => weight,
            // The chat clients' red is too dark to read on dark paper.
            (_, Some(Colour::Red), None) => weight.patch(self.fg(Shade::Red)),
            (_, fg, bg) => Style { fg: fg.map(rendered), bg: bg.map(rendered), ..weight },
        }
    }

    /// Bold text in a theme's colour on `background`, which is readable without colours too.
    pub fn label(self, style: text::Style, background: Paint) -> Style {
        self.fg(Shade::Ink).patch(self.style(style)).patch(background.behind()).bold()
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
            Self::Foreground => Style::new().add_modifier(Modifier::REVERSED),
            Self::Background => Style::new().remove_modifier(Modifier::REVERSED),
        }
    }

    /// For a block character in this paint, on another.
    pub fn on(self, background: Self) -> Style {
        match self {
            Self::Colour(colour) => background.behind().fg(colour),
            Self::Foreground | Self::Background => background.behind(),
        }
    }
}

pub fn index(colour: Colour) -> u8 {
    match colour {
        Colour::White => 230,
        Colour::Black => 16,
        Colour::Navy => 24,
        Colour::Green => 29,
        Colour::Red => 160,
        Colour::Brown => 124,
        Colour::Purple => 96,
        Colour::Orange => 215,
        Colour::Yellow => 221,
        Colour::Lime => 149,
        Colour::Teal => 30,
        Colour::Cyan => 116,
        Colour::Blue => 26,
        Colour::Pink => 217,
        Colour::Grey => 244,
        Colour::Silver => 187,
    }
}

fn rendered(colour: Colour) -> Color {
    Color::Indexed(index(colour))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_palette_follows_the_terminal() {
        for (no_color, colorfgbg, palette) in [
            ("", "", Palette::Dark),
            ("", "15;0", Palette::Dark),
            ("", "0;15", Palette::Light),
            ("", "0;default;7", Palette::Light),
            ("1", "0;15", Palette::Mono),
        ] {
            assert_eq!(Palette::from_variables(no_color, colorfgbg), palette, "{colorfgbg}");
        }
    }
}
