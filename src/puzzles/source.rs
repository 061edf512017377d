//! Where puzzles come from: an entry of `puzzles = [...]`, or an argument.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::{self, Deserialize, Deserializer, MapAccess, value::MapAccessDeserializer};

use super::FileLayout;

const BUILT_IN: &str = "builtin";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    BuiltIn,
    /// A file, or a folder of them. Without a layout, each file's own is recognised.
    Path {
        path: PathBuf,
        layout: Option<FileLayout>,
    },
}

impl Source {
    /// The same source, with a relative path taken to start at `dir`.
    pub fn relative_to(self, dir: &Path) -> Self {
        match self {
            Self::BuiltIn => Self::BuiltIn,
            Self::Path { path, layout } => Self::Path { path: dir.join(path), layout },
        }
    }

    pub fn with_layout(self, layout: Option<FileLayout>) -> Self {
        match self {
            Self::BuiltIn => Self::BuiltIn,
            Self::Path { path, .. } => Self::Path { path, layout },
        }
    }
}

/// `builtin` is the built-in pack; a file of that name is `./builtin`.
impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == BUILT_IN { Self::BuiltIn } else { Self::Path { path, layout: None } }
    }
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrTable)
    }
}

/// Unlike an untagged enum, this keeps the table's own error, such as an unknown key.
struct NameOrTable;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    path: PathBuf,
    layout: Option<String>,
}

impl<'de> de::Visitor<'de> for NameOrTable {
    type Value = Source;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#""builtin", a path, or { path = "...", layout = "..." }"#)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Source, E> {
        Ok(PathBuf::from(name).into())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Source, A::Error> {
        let Table { path, layout } = Table::deserialize(MapAccessDeserializer::new(map))?;
        let layout = layout.map(|layout| layout.parse()).transpose().map_err(de::Error::custom)?;
        Ok(Source::from(path).with_layout(layout))
    }
}
