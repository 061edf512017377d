//! Which keys each section takes, so that a key in the wrong section is told where it belongs.

use std::{fmt, iter};

use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeOwned};

use super::game::Game;
use super::top::Top;
use super::web::Web;
use crate::app::document::{Document, FileError, Node};
use crate::irc::NetworkConfig;
use crate::text::suggest;

/// The key of `[network.channel."#name"]`.
pub const OVERRIDES: &str = "channel";

/// Our keys, and what other programs call them.
const SYNONYMS: [(&str, &[&str]); 4] = [
    ("server", &["host", "hostname", "address"]),
    ("tls", &["ssl", "use_ssl", "use_tls", "secure"]),
    ("admins", &["owner", "owners"]),
    ("listen", &["host", "address", "bind", "port"]),
];

#[derive(Clone, Copy, Debug)]
pub enum Section {
    Top,
    Network,
    Game,
    Web,
}

impl Section {
    pub const ALL: [Self; 4] = [Self::Top, Self::Network, Self::Game, Self::Web];

    pub fn keys(self) -> Vec<&'static str> {
        match self {
            Self::Top => fields::<Top>().into(),
            Self::Network => [fields::<NetworkConfig>(), &[OVERRIDES]].concat(),
            Self::Game => fields::<Game>().into(),
            Self::Web => fields::<Web>().into(),
        }
    }

    /// Refuses the first key that this section does not take.
    pub fn check(self, document: &Document, node: &Node<'_>) -> Result<(), FileError> {
        let Some(table) = node.get_ref().as_table() else {
            let problem = format_args!("write this as a section, with its keys {}", self.place());
            return Err(document.error(node.span(), problem));
        };
        let known = self.keys();
        let unknown = table.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let name = key.get_ref().as_ref();
        let synonym =
            SYNONYMS.iter().find(|(ours, theirs)| known.contains(ours) && theirs.contains(&name));
        let home = Self::ALL.into_iter().find(|home| home.keys().contains(&name));
        let problem = match (synonym, home) {
            (Some((ours, _)), _) => format!("unknown key; did you mean `{ours}`?"),
            (None, Some(home)) => format!("unknown key here; move it {}", home.place()),
            (None, None) => format!("unknown key; {}", suggest(name, &known)),
        };
        Err(document.error(key.span(), problem))
    }

    fn place(self) -> &'static str {
        match self {
            Self::Top => "above the first section",
            Self::Network => "under [[network]]",
            Self::Game => "under [game]",
            Self::Web => "under [web]",
        }
    }
}

/// The fields of a struct that denies unknown ones: serde lists them in its error for one.
pub fn fields<T: DeserializeOwned>() -> &'static [&'static str] {
    let unknown = MapDeserializer::<_, Listed>::new(iter::once(("", ())));
    T::deserialize(unknown).err().map_or(&[], |listed| listed.0)
}

#[derive(Debug, thiserror::Error)]
#[error("expected one of {0:?}")]
struct Listed(&'static [&'static str]);

impl de::Error for Listed {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_field(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}
