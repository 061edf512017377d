//! Which formats a channel offers, and where each comes from.

use std::path::{Path, PathBuf};
use std::{fs, io};

use toml::Spanned;

use super::game::Game;
use crate::app::document::{Document, FileError};
use crate::app::formats::FormatSource;
use crate::text::suggest;

const DEFAULT_FORMAT: &str = "classic";
const OPEN: &str = "open";
const DAILY: &str = "daily";

pub struct FormatList {
    /// The name of one of `sources`, unless there are none.
    pub default: String,
    /// No two have the same name.
    pub sources: Vec<FormatSource>,
    pub offers_open: bool,
    pub offers_daily: bool,
}

impl FormatList {
    pub fn of(game: &Game, document: &Document) -> Result<Self, FileError> {
        let (default, sources) = (DEFAULT_FORMAT.into(), FormatSource::built_in().collect());
        let mut list = Self { default, sources, offers_open: true, offers_daily: true };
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
        if let Some(offer) = &game.offer {
            list.keep_offered(offer, game, document)?;
        }
        if let Some(every) = game.open_every.as_ref().filter(|_| !list.offers_open) {
            return Err(document.error(every.span(), format_args!("add {OPEN:?} to `offer`")));
        }
        Ok(list)
    }

    fn keep_offered(
        &mut self,
        offer: &Spanned<Vec<Spanned<String>>>,
        game: &Game,
        document: &Document,
    ) -> Result<(), FileError> {
        let formats: Vec<_> = self.sources.iter().map(FormatSource::name).collect();
        let known: Vec<_> = formats.iter().map(String::as_str).chain([OPEN, DAILY]).collect();
        let mut names = Vec::new();
        for written in offer.get_ref() {
            let name = written.get_ref().trim().to_lowercase();
            if !known.contains(&name.as_str()) {
                let problem = format_args!("there is no such game; {}", suggest(&name, &known));
                return Err(document.error(written.span(), problem));
            }
            names.push(name);
        }
        if names.is_empty() {
            return Err(document.error(offer.span(), "list at least one, or leave the key out"));
        }
        self.offers_open = names.iter().any(|name| name == OPEN);
        self.offers_daily = names.iter().any(|name| name == DAILY);
        names.retain(|name| formats.contains(name));
        self.sources.retain(|source| names.contains(&source.name()));
        if !names.contains(&self.default) {
            if let Some(format) = &game.format {
                let problem = format_args!("add {:?} to `offer`, or choose another", self.default);
                return Err(document.error(format.span(), problem));
            }
            self.default = names.first().cloned().unwrap_or_default();
        }
        Ok(())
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
        if [OPEN, DAILY].contains(&name.as_str()) {
            return Err(format!("`{name}` is a game of its own; rename this format's file"));
        }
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

/// The file itself, or the `.toml` files of a folder that are ordinary and not hidden.
fn format_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Opening a FIFO would block until something writes to it.
        let is_special = file.exists() && !file.is_file();
        name.ends_with(".toml") && !name.starts_with('.') && !is_special
    });
    files.sort();
    Ok(files)
}
