//! Where puzzles come from: an entry of `puzzles = [...]`, or an argument.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use encoding_rs::Encoding;
use serde::de::{self, Deserialize, Deserializer};
use serde_untagged::UntaggedEnumVisitor;

use super::layout::FileLayout;

pub(super) const BUILT_IN: &str = "builtin";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// The built-in English pack. Another language replaces it with a source of its own.
    BuiltIn,
    /// The text of another built-in pack.
    Embedded(&'static str),
    /// A file, or a folder of them.
    Path { path: PathBuf, options: ReadOptions },
}

/// What an operator says of a file. Without it, the layout is recognised and the encoding is UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReadOptions {
    pub layout: Option<FileLayout>,
    pub encoding: Option<CodePage>,
}

/// An encoding, by any name that a browser knows, such as `windows-1250` or `latin2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CodePage(pub(super) &'static Encoding);

impl FromStr for CodePage {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let encoding = Encoding::for_label_no_replacement(name.as_bytes());
        encoding.map(Self).ok_or("name an encoding such as windows-1250, iso-8859-2 or koi8-r")
    }
}

impl Source {
    /// The same source, with a relative path taken to start at `dir`.
    pub fn relative_to(self, dir: &Path) -> Self {
        match self {
            Self::Path { path, options } => Self::Path { path: dir.join(path), options },
            built_in => built_in,
        }
    }

    pub fn with_options(self, options: ReadOptions) -> Self {
        match self {
            Self::Path { path, .. } => Self::Path { path, options },
            built_in => built_in,
        }
    }
}

/// `builtin` is the built-in pack; a file of that name is `./builtin`.
impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        let options = ReadOptions::default();
        if path.as_os_str() == BUILT_IN { Self::BuiltIn } else { Self::Path { path, options } }
    }
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Unlike an untagged enum, this keeps the table's own error, such as an unknown key.
        UntaggedEnumVisitor::new()
            .expecting(r#""builtin", a path, or { path = "...", layout = "..." }"#)
            .string(|name| Ok(PathBuf::from(name).into()))
            .map(|map| {
                let SourceTable { path, layout, encoding } = map.deserialize()?;
                let layout = layout.map(|it| it.parse()).transpose().map_err(de::Error::custom)?;
                let encoding =
                    encoding.map(|it| it.parse()).transpose().map_err(de::Error::custom)?;
                Ok(Self::from(path).with_options(ReadOptions { layout, encoding }))
            })
            .deserialize(deserializer)
    }
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct SourceTable {
    path: PathBuf,
    layout: Option<String>,
    encoding: Option<String>,
}
