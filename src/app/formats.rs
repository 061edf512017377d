//! Finds and checks formats, built in or in an operator's files.

use std::path::{Path, PathBuf};

use super::document::{Document, FileError};
use crate::game::{CheckedFormat, Format};
use crate::text::suggest;

const MAX_NAME_CHARS: usize = 30;

/// A checked format, and the name that players know it by.
#[derive(Clone, Debug)]
pub struct NamedFormat {
    pub name: String,
    pub format: CheckedFormat,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadFormatError {
    #[error(transparent)]
    Unknown(#[from] UnknownFormatError),
    #[error(transparent)]
    File(#[from] FileError),
}

#[derive(Debug, thiserror::Error)]
#[error("{wanted:?} is neither a format nor a file; {remedy}")]
pub struct UnknownFormatError {
    wanted: String,
    remedy: String,
}

/// The built-in format of this name, or else the file at this path.
pub fn load(name_or_path: &str) -> Result<NamedFormat, LoadFormatError> {
    let source = FormatSource::find(
        name_or_path,
        &FormatSource::built_in().collect::<Vec<_>>(),
        Path::new(""),
    )?;
    Ok(NamedFormat { name: source.name(), format: source.read()? })
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FormatSource {
    BuiltIn { name: &'static str, text: &'static str },
    File(PathBuf),
}

impl FormatSource {
    pub fn built_in() -> impl Iterator<Item = Self> {
        Format::BUILT_IN.into_iter().map(|(name, text)| Self::BuiltIn { name, text })
    }

    /// The last of `known` that has this name, or else a file in `folder`, `.toml` being optional.
    pub fn find(wanted: &str, known: &[Self], folder: &Path) -> Result<Self, UnknownFormatError> {
        let named = known.iter().rfind(|source| source.name() == wanted.to_lowercase()).cloned();
        let paths = [folder.join(wanted), folder.join(format!("{wanted}.toml"))];
        let file = || paths.into_iter().find(|path| path.exists() && !path.is_dir());
        named.or_else(|| file().map(Self::File)).ok_or_else(|| {
            let remedy = if wanted.contains(['.', '/', '\\']) {
                format!("correct the path {}", folder.join(wanted).display())
            } else {
                let names: Vec<_> = known.iter().map(Self::name).collect();
                suggest(wanted, &names.iter().map(String::as_str).collect::<Vec<_>>())
            };
            UnknownFormatError { wanted: wanted.into(), remedy }
        })
    }

    /// What follows `!newgame`.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn { name, .. } => (*name).into(),
            Self::File(path) => {
                path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
            }
        }
    }

    pub fn read(&self) -> Result<CheckedFormat, FileError> {
        let document = match self {
            Self::BuiltIn { name, text } => Document::new(name, *text),
            Self::File(path) if is_one_word(&self.name()) => Document::read(path)?,
            Self::File(path) => {
                let problem = format_args!(
                    "players type a format's name; rename the file to one word of at most \
                     {MAX_NAME_CHARS} characters"
                );
                return Err(FileError::new(path, None, problem));
            }
        };
        let root = document.root()?;
        let format: Format = document.deserialize(&root)?;
        format.check().map_err(|error| document.error_under(&root, &error.key, error.problem))
    }
}

fn is_one_word(name: &str) -> bool {
    (1..=MAX_NAME_CHARS).contains(&name.chars().count())
        && !name.contains(|c: char| c.is_whitespace() || c.is_control())
}
