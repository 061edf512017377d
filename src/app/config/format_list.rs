//! Which formats a channel offers, and where each comes from.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::game::Game;
use crate::app::document::{Document, FileError};
use crate::app::formats::FormatSource;

const DEFAULT_FORMAT: &str = "classic";

pub struct FormatList {
    /// The name of one of `sources`.
    pub default: String,
    /// No two have the same name.
    pub sources: Vec<FormatSource>,
}

impl FormatList {
    pub fn of(game: &Game, document: &Document) -> Result<Self, FileError> {
        let mut list =
            Self { default: DEFAULT_FORMAT.into(), sources: FormatSource::built_in().collect() };
        for entry in &game.formats {
            let path = document.folder().join(entry.get_ref());
            list.add_files(&path).map_err(|problem| document.error(entry.span(), problem))?;
        }
        if let Some(wanted) = &game.format {
            let source = FormatSource::find(wanted.get_ref(), &list.sources, document.folder())
                .map_err(|unknown| document.error(wanted.span(), unknown))?;
            list.default = source.name();
            list.add(source).map_err(|problem| document.error(wanted.span(), problem))?;
        }
        Ok(list)
    }

    fn add_files(&mut self, path: &Path) -> Result<(), String> {
        let files = format_files(path).map_err(|error| {
            format!("cannot read {}: {error}; correct the path", path.display())
        })?;
        files.into_iter().try_for_each(|file| self.add(FormatSource::File(file)))
    }

    /// A file replaces the built-in format of its name.
    fn add(&mut self, new: FormatSource) -> Result<(), String> {
        let name = new.name();
        match (self.sources.iter_mut().find(|known| known.name() == name), new) {
            (None, new) => self.sources.push(new),
            (Some(FormatSource::File(known)), FormatSource::File(new))
                if !is_same_file(known, &new) =>
            {
                let (known, new) = (known.display(), new.display());
                return Err(format!("{known} and {new} are both named `{name}`; rename one"));
            }
            (Some(known), new) => *known = new,
        }
        Ok(())
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().ok() == other.canonicalize().ok()
}

/// The file itself, or the `.toml` files of a folder that are not hidden.
fn format_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.ends_with(".toml") && !name.starts_with('.')
    });
    files.sort();
    Ok(files)
}
