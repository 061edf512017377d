//! Finds and checks formats, built in or in an operator's files.

use std::path::Path;

use super::document::FileError;
use crate::game::Format;

/// A checked format, and the name that players know it by.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub format: Format,
}

/// The built-in format of this name, or else the file at this path.
pub fn load(name_or_path: &str) -> Result<Named, FileError> {
    let path = Path::new(name_or_path);
    let text = match Format::BUILT_IN.iter().find(|(name, _)| *name == name_or_path) {
        Some((_, text)) => (*text).to_owned(),
        None => std::fs::read_to_string(path).map_err(|error| FileError::new(path, error))?,
    };
    let format: Format = toml::from_str(&text).map_err(|error| FileError::new(path, error))?;
    format.check().map_err(|error| FileError::new(path, error))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    Ok(Named { name, format })
}
