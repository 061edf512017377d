//! Passwords and keys, which no log or error ever shows.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, de};

/// Leaves room for the command around it in one line.
const MAX_BYTES: usize = 400;

/// One line of text, and not empty.
#[derive(Clone, PartialEq, Eq, derive_more::Debug)]
#[debug("<secret>")]
pub struct Secret(String);

impl Secret {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

/// Written as `"text"`, `{ env = "NAME" }` or `{ file = "path" }`.
#[derive(Clone, Debug)]
pub enum SecretSource {
    Value(Secret),
    Env(String),
    File(PathBuf),
}

impl SecretSource {
    pub fn read(&self, dir: &Path) -> Result<Secret, String> {
        let text = match self {
            Self::Value(secret) => secret.0.clone(),
            Self::Env(name) => std::env::var(name).map_err(|_| {
                format!("the environment variable {name} is not set; set it for the bot's process")
            })?,
            Self::File(path) => read_file(&dir.join(path))?,
        };
        if text.is_empty() {
            Err("the secret is empty; fill it in, or remove this key".into())
        } else if text.len() > MAX_BYTES || text.contains(['\r', '\n', '\0']) {
            Err(format!("the secret must be one line of at most {MAX_BYTES} bytes"))
        } else {
            Ok(Secret(text))
        }
    }
}

/// The file's text without what an editor puts around it.
fn read_file(path: &Path) -> Result<String, String> {
    let mut text = String::new();
    File::open(path)
        .and_then(|file| file.take(2 * MAX_BYTES as u64).read_to_string(&mut text))
        .map_err(|error| format!("cannot read {}: {error}; check the path", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned())
}

impl<'de> Deserialize<'de> for SecretSource {
    // Serde's own errors quote the value that they refuse.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = match toml::Value::deserialize(deserializer) {
            Ok(toml::Value::String(text)) => Some(Self::Value(Secret(text))),
            Ok(toml::Value::Table(table)) if table.len() == 1 => {
                let text = |key| table.get(key).and_then(toml::Value::as_str).map(str::to_owned);
                text("env").map(Self::Env).or(text("file").map(|path| Self::File(path.into())))
            }
            _ => None,
        };
        source.ok_or_else(|| {
            de::Error::custom(
                r#"write a secret in quotes, or as { env = "NAME" } or { file = "PATH" }"#,
            )
        })
    }
}
