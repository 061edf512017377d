//! A TOML file that an operator wrote, and errors that point into it.
//!
//! No error quotes a line or a mistyped value, since either may be a password.

mod locate;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;

use encoding_rs::UTF_8;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::puzzles::text_file;
use crate::text::suggest;

const MAX_MIB: u64 = 1;

/// A value as written, with its place in the document.
pub type Node<'a> = Spanned<DeValue<'a>>;

#[derive(Debug, thiserror::Error)]
pub struct FileError {
    file: String,
    line: Option<usize>,
    /// The dotted path of the key at fault.
    pub key: Option<String>,
    pub problem: String,
}

impl FileError {
    pub fn new(file: &Path, line: Option<usize>, problem: impl Display) -> Self {
        Self { file: file.display().to_string(), line, key: None, problem: problem.to_string() }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        if let Some(key) = &self.key {
            write!(f, ": `{key}`")?;
        }
        write!(f, ": {}", self.problem)
    }
}

pub struct Document {
    pub path: Box<Path>,
    pub text: String,
}

impl Document {
    pub fn new(path: impl AsRef<Path>, text: impl Into<String>) -> Self {
        Self { path: path.as_ref().into(), text: text.into() }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::read_up_to(path, MAX_MIB)
    }

    pub fn read_up_to(path: &Path, max_mib: u64) -> Result<Self, FileError> {
        let refusal = |problem| FileError::new(path, None, problem);
        let bytes = text_file::read(path, max_mib << 20)
            .map_err(|error| refusal(format!("{error}; check the path and its permissions")))?
            .ok_or_else(|| {
                refusal(format!("the file is over {max_mib} MiB; is it the right one?"))
            })?;
        let document = Self::new(path, text_file::decode(bytes, UTF_8).0);
        match document.text.find([char::REPLACEMENT_CHARACTER, '\0']) {
            None => Ok(document),
            Some(at) => {
                Err(document.error(at..at, "this is not UTF-8 text; save the file as UTF-8"))
            }
        }
    }

    /// Where the document's relative paths start.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    pub fn root(&self) -> Result<Node<'_>, FileError> {
        match DeTable::parse(&self.text) {
            Ok(table) => Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner()))),
            Err(error) => {
                let line = self.line_at(error.span().unwrap_or_default().start);
                let written = self.text.lines().nth(line - 1).unwrap_or_default();
                let mut problem = error.message().to_owned();
                if written.contains("[#") || written.contains(".#") {
                    problem += "; put a channel's name in quotes, as in \"#wheel\"";
                }
                Err(FileError::new(&self.path, Some(line), problem))
            }
        }
    }

    pub fn deserialize<T: DeserializeOwned>(&self, node: &Node<'_>) -> Result<T, FileError> {
        T::deserialize(ValueDeserializer::from(node.clone())).map_err(|error| {
            self.error(locate::error_span::<T>(node, &error), without_value(error.message()))
        })
    }

    /// An error that points at the key or value at `span`.
    pub fn error(&self, span: Range<usize>, problem: impl Display) -> FileError {
        let keys = self.root().ok().and_then(|root| locate::keys_to(&root, &span));
        FileError {
            key: keys.filter(|keys| !keys.is_empty()).map(|keys| keys.join(".")),
            ..FileError::new(&self.path, Some(self.line_at(span.start)), problem)
        }
    }

    /// An error that points at a dotted key under `node`, or at its section if it is left out.
    pub fn error_under(&self, node: &Node<'_>, key: &str, problem: impl Display) -> FileError {
        match locate::under(node, key) {
            Ok(value) => self.error(value.span(), problem),
            Err(section) => {
                FileError { key: Some(key.into()), ..self.error(section.span(), problem) }
            }
        }
    }

    /// For an error that another reader of this text found.
    pub fn reword(&self, line: Option<usize>, message: &str) -> FileError {
        FileError::new(&self.path, line, without_value(message))
    }

    fn line_at(&self, offset: usize) -> usize {
        let last = self.text.trim_end().len();
        1 + self.text.bytes().take(offset.min(last)).filter(|&byte| byte == b'\n').count()
    }
}

/// Serde's messages quote what they refuse, and then say what they expected.
fn without_value(message: &str) -> String {
    let Some((refused, expected)) = message.rsplit_once(", expected ") else {
        return message.into();
    };
    let choices: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
    let remedy = |word: &str| suggest(word.trim_end_matches('`'), &choices);
    match refused.split_once(" `") {
        Some(("unknown field", key)) => format!("unknown key; {}", remedy(key)),
        Some(("unknown variant", value)) => format!("unknown value; {}", remedy(value)),
        _ if expected == "f64" => "expected a number".into(),
        _ if matches!(expected, "u8" | "u16" | "u32" | "u64" | "usize") => {
            "expected a whole number that is neither negative nor huge".into()
        }
        _ => format!("expected {expected}"),
    }
}
