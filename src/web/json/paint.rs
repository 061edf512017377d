//! A theme's styles in a browser's colours.

use serde::Serialize;

use crate::text::{Colour, Face, Line, Style};

#[derive(Serialize)]
pub struct Paint {
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    background: Option<&'static str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bold: bool,
}

#[derive(Serialize)]
pub struct Span {
    text: String,
    #[serde(flatten)]
    paint: Paint,
}

impl From<Style> for Paint {
    fn from(Style { fg, bg, bold }: Style) -> Self {
        Self { colour: fg.map(hex), background: bg.map(hex), bold }
    }
}

impl From<Face> for Span {
    fn from(face: Face) -> Self {
        Self { text: face.text, paint: face.style.into() }
    }
}

pub fn spans(line: &Line) -> Vec<Span> {
    line.spans().map(|span| Span { text: span.text.to_owned(), paint: span.style.into() }).collect()
}

/// Richer than a chat client's, but as light or as dark, so that a theme's pairs stay readable.
fn hex(colour: Colour) -> &'static str {
    match colour {
        Colour::White => "#ffffff",
        Colour::Black => "#111118",
        Colour::Navy => "#14267e",
        Colour::Green => "#087a3c",
        Colour::Red => "#dc1f32",
        Colour::Brown => "#83301a",
        Colour::Purple => "#8234c6",
        Colour::Orange => "#ff8a1e",
        Colour::Yellow => "#ffd81f",
        Colour::Lime => "#7fe03c",
        Colour::Teal => "#0a7f88",
        Colour::Cyan => "#4fd8f5",
        Colour::Blue => "#1b62ec",
        Colour::Pink => "#ff86c4",
        Colour::Grey => "#6f7480",
        Colour::Silver => "#d3d8e2",
    }
}
