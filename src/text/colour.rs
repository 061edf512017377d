//! The sixteen colours that chat clients and terminals agree on.

use serde::Deserialize;

/// In the order of their mIRC numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Colour {
    White,
    Black,
    Navy,
    Green,
    Red,
    Brown,
    Purple,
    Orange,
    Yellow,
    Lime,
    Teal,
    Cyan,
    Blue,
    Pink,
    Grey,
    Silver,
}

/// Each colour's name, and then its synonyms.
const NAMES: [(Colour, &[&str]); 16] = [
    (Colour::White, &["white"]),
    (Colour::Black, &["black"]),
    (Colour::Navy, &["navy", "darkblue"]),
    (Colour::Green, &["green", "darkgreen"]),
    (Colour::Red, &["red", "lightred"]),
    (Colour::Brown, &["brown", "maroon", "darkred"]),
    (Colour::Purple, &["purple", "violet", "magenta"]),
    (Colour::Orange, &["orange", "olive"]),
    (Colour::Yellow, &["yellow", "gold"]),
    (Colour::Lime, &["lime", "lightgreen"]),
    (Colour::Teal, &["teal", "darkcyan"]),
    (Colour::Cyan, &["cyan", "aqua", "lightcyan"]),
    (Colour::Blue, &["blue", "royal", "royalblue", "lightblue"]),
    (Colour::Pink, &["pink", "fuchsia", "lightpurple"]),
    (Colour::Grey, &["grey", "gray", "darkgrey", "darkgray"]),
    (Colour::Silver, &["silver", "lightgrey", "lightgray"]),
];

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let plain = name.to_lowercase().replace([' ', '_', '-'], "");
        let known = NAMES.iter().find(|(_, names)| names.contains(&plain.as_str()));
        known.map(|&(colour, _)| colour).ok_or_else(|| {
            let names = NAMES.map(|(_, names)| names[0]).join(", ");
            format!("{name:?} is not a colour; use one of {names}")
        })
    }
}
