//! Finds and checks formats, built in or in an operator's files.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use toml::de::DeValue;
use toml::{Table, Value};

use super::document::{Document, FileError};
use super::language::Language;
use crate::game::{CheckedFormat, Format};
use crate::text::suggest;

const MAX_NAME_CHARS: usize = 30;
const EXTENDS: &str = "extends";
/// A longer chain of `extends` is taken for a circle.
const MAX_EXTENDS: usize = 8;

/// A checked format, and the name that players know it by.
#[derive(Clone, Debug)]
pub struct NamedFormat {
    pub name: String,
    pub format: CheckedFormat,
}

/// The built-in format of this name, or else the file at this path.
pub fn load(name_or_path: &str, language: &Language) -> Result<NamedFormat> {
    let built_in: Vec<_> = FormatSource::built_in().collect();
    let source = FormatSource::find(name_or_path, &built_in, Path::new(""))?;
    Ok(NamedFormat { name: source.name(), format: source.read(language)? })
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
    pub fn find(wanted: &str, known: &[Self], folder: &Path) -> Result<Self> {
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
            anyhow!("{wanted:?} is neither a format nor a file; {remedy}")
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

    pub fn read(&self, language: &Language) -> Result<CheckedFormat, FileError> {
        if let Self::File(path) = self
            && !is_one_word(&self.name())
        {
            let problem = format_args!(
                "players type a format's name; rename the file to one word of at most \
                 {MAX_NAME_CHARS} characters"
            );
            return Err(FileError::new(path, None, problem));
        }
        let document = self.document()?;
        let root = document.root()?;
        let keys = with_inherited(&document, 0)?;
        // `try_into` would compile the format's reader a second time.
        let mut format: Format = toml::from_str(&keys.to_string())
            .map_err(|error| document.reword(None, error.message()))?;
        language.localise(&mut format);
        format.check().map_err(|error| document.error_under(&root, &error.key, error.problem))
    }

    fn document(&self) -> Result<Document, FileError> {
        match self {
            Self::BuiltIn { name, text } => Ok(Document::new(name, *text)),
            Self::File(path) => Document::read(path),
        }
    }
}

/// A format's keys, over those of the one that it extends. Sections merge key by key, and a list
/// replaces a list.
fn with_inherited(document: &Document, depth: usize) -> Result<Table, FileError> {
    let mut root = document.root()?;
    let extends = match root.get_mut() {
        DeValue::Table(table) => table.remove(EXTENDS),
        _ => None,
    };
    // Each file is first read alone, so that a mistake is traced to its own line.
    document.deserialize::<Format>(&root)?;
    let own: Table = document.deserialize(&root)?;
    let Some(extends) = extends else { return Ok(own) };
    if depth == MAX_EXTENDS {
        return Err(document.error(extends.span(), "formats extend each other in a circle"));
    }
    let built_in: Vec<_> = FormatSource::built_in().collect();
    let name: String = document.deserialize(&extends)?;
    let base = FormatSource::find(&name, &built_in, document.folder());
    let base = base.map_err(|unknown| document.error(extends.span(), unknown))?;
    let mut keys = with_inherited(&base.document()?, depth + 1)?;
    for (key, value) in own {
        match (keys.get_mut(&key), value) {
            (Some(Value::Table(section)), Value::Table(changes)) => section.extend(changes),
            (_, value) => _ = keys.insert(key, value),
        }
    }
    Ok(keys)
}

fn is_one_word(name: &str) -> bool {
    (1..=MAX_NAME_CHARS).contains(&name.chars().count())
        && !name.contains(|c: char| c.is_whitespace() || c.is_control())
}
