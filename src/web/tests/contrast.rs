//! The colours of the style sheet and the default theme, against WCAG 2's level AA.

use std::collections::HashMap;

use serde_json::Value;

use crate::game::{Format, Seat};
use crate::text::{Style, Theme};
use crate::web::json::Paint;

const FOR_TEXT: f64 = 4.5;
const FOR_SHAPES: f64 = 3.0;

fn luminance(hex: &str) -> f64 {
    let weighted = [(1, 0.2126), (3, 0.7152), (5, 0.0722)].map(|(at, weight)| {
        let level = f64::from(u8::from_str_radix(&hex[at..at + 2], 16).unwrap()) / 255.0;
        weight * if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
    });
    weighted.iter().sum()
}

#[track_caller]
fn assert_contrast(one: &str, other: &str, least: f64) {
    let ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    assert!(ratio.max(1.0 / ratio) >= least, "{one} on {other}");
}

/// The colours that a part of the style sheet names.
fn colours(css: &str) -> HashMap<&str, &str> {
    let variables = css.lines().filter_map(|line| line.trim().strip_prefix("--")?.split_once(": "));
    variables.filter(|(_, value)| value.starts_with('#')).collect()
}

#[test]
fn text_and_blanks_stand_out_in_light_and_dark() {
    let (light, dark) = include_str!("../assets/site.css").split_once("scheme: dark").unwrap();
    for scheme in [light, dark].map(colours) {
        for background in ["paper", "sheet", "tint"] {
            for text in ["ink", "faint", "red"] {
                assert_contrast(scheme[text], scheme[background], FOR_TEXT);
            }
        }
        assert_contrast(scheme["ink"], scheme["highlight"], FOR_TEXT);
        assert_contrast(scheme["blank"], scheme["sheet"], FOR_SHAPES);
    }
}

#[test]
fn the_default_themes_seats_and_wedges_are_readable() {
    let theme = Theme::default();
    let formats = Format::BUILT_IN.into_iter().map(|(name, _)| Format::built_in(name));
    let wedges = formats.flat_map(|format| {
        let sectors = format.wheels.values().flat_map(|layout| layout.sectors());
        sectors.map(|sector| theme.sector(sector).style).collect::<Vec<Style>>()
    });
    for style in (0..6).map(|seat| theme.seat_style(Seat(seat))).chain(wedges) {
        let paint: Value = serde_json::to_value(Paint::from(style)).unwrap();
        let [text, background] = ["colour", "background"].map(|key| paint[key].as_str().unwrap());
        assert_contrast(text, background, FOR_TEXT);
    }
}
