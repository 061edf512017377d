//! A theme's styles in a browser's colours.

use serde::Serialize;

use crate::text::{Colour, Face, Line, Style};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Paint {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    colour: Option<&'static str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    background: Option<&'static str>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    bold: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

/// Printing inks, each as light or as dark as a chat client's colour of that name, so that a
/// theme's pairs stay readable.
fn hex(colour: Colour) -> &'static str {
    match colour {
        Colour::White => "#fdf9ef",
        Colour::Black => "#211d1a",
        Colour::Navy => "#234a6b",
        Colour::Green => "#35724a",
        Colour::Red => "#cf3220",
        Colour::Brown => "#b03018",
        Colour::Purple => "#74467c",
        Colour::Orange => "#ee9b4f",
        Colour::Yellow => "#f3cb5a",
        Colour::Lime => "#b5cc74",
        Colour::Teal => "#2f7780",
        Colour::Cyan => "#a3cdd1",
        Colour::Blue => "#2d62ae",
        Colour::Pink => "#f0b3a8",
        Colour::Grey => "#756c60",
        Colour::Silver => "#e6d9bb",
    }
}
