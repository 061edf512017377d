//! Loads the formats, themes and packs that a config names, each once for all its channels.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

use super::format_list::FormatList;
use super::game::Game;
use super::web::Web;
use crate::app::document::{Document, FileError};
use crate::app::formats::FormatSource;
use crate::game::{Alphabet, CheckedFormat, Format, Ties};
use crate::host::TableConfig;
use crate::puzzles::{Pack, Source};
use crate::table::Settings;
use crate::text::{Theme, suggest};

const DEFAULT_THEME: &str = "default";

/// Something that an operator should know, but which does not stop the bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Note(String),
    Warning(String),
}

/// A format, with the config's `ties` and `wild_card_after_miss`.
type FormatKey = (FormatSource, Option<Ties>, Option<bool>);

pub struct Loader<'a> {
    document: &'a Document,
    /// Made once, since making them parses the default theme.
    defaults: Settings,
    formats: Vec<(FormatKey, CheckedFormat)>,
    themes: HashMap<PathBuf, Arc<Theme>>,
    packs: HashMap<Vec<Source>, Arc<Pack>>,
    remarks: Vec<Remark>,
}

impl<'a> Loader<'a> {
    pub fn new(document: &'a Document, web: Option<&Web>) -> Self {
        let list_if_secret = web.is_some_and(|web| web.list_if_secret);
        Self {
            document,
            defaults: Settings { list_if_secret, ..Settings::default() },
            formats: Vec::new(),
            themes: HashMap::new(),
            packs: HashMap::new(),
            remarks: Vec::new(),
        }
    }

    pub fn into_remarks(self) -> Vec<Remark> {
        self.remarks
    }

    pub fn table_config(&mut self, game: &Game) -> Result<TableConfig, FileError> {
        let FormatList { default, sources, offers_open, offers_daily } =
            FormatList::of(game, self.document)?;
        let mut formats = BTreeMap::new();
        for source in sources {
            formats.insert(source.name(), self.format(source, game)?);
        }
        let alphabet =
            formats.get(&default).map_or_else(Alphabet::default, |it| it.alphabet.clone());
        let theme = self.theme(game)?;
        let pack = self.pack(game)?;
        let pack = self.restricted(pack, &alphabet, game)?;
        let mut settings = Settings {
            formats: self.playable(formats, &default, &pack, game)?,
            default_format: default,
            offers_open,
            offers_daily,
            categories: Arc::new(pack.categories(&alphabet)),
            theme,
            ..self.defaults.clone()
        };
        game.adjust(&mut settings);
        Ok(TableConfig { settings: Arc::new(settings), pack })
    }

    fn format(&mut self, source: FormatSource, game: &Game) -> Result<CheckedFormat, FileError> {
        let ties = game.ties.as_ref();
        let key = (source, ties.map(|ties| *ties.get_ref()), game.wild_card_after_miss);
        if let Some((_, format)) = self.formats.iter().find(|(known, _)| *known == key) {
            return Ok(format.clone());
        }
        let mut format = Format::clone(&*key.0.read()?);
        if let Some(wild_card_after_miss) = game.wild_card_after_miss {
            format.rules.wild_card_after_miss = wild_card_after_miss;
        }
        if let Some(ties) = ties {
            format.rules.ties = *ties.get_ref();
        }
        let format = format.check().map_err(|error| {
            let problem = format_args!("in `{}`, {}", key.0.name(), error.problem);
            self.document.error(ties.map(Spanned::span).unwrap_or_default(), problem)
        })?;
        self.formats.push((key, format.clone()));
        Ok(format)
    }

    fn theme(&mut self, game: &Game) -> Result<Arc<Theme>, FileError> {
        let chosen = game.theme.as_ref().filter(|file| file.get_ref() != Path::new(DEFAULT_THEME));
        let Some(file) = chosen else { return Ok(Arc::clone(&self.defaults.theme)) };
        Ok(Arc::clone(match self.themes.entry(file.get_ref().clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Arc::new(read_theme(self.document, file)?)),
        }))
    }

    fn pack(&mut self, game: &Game) -> Result<Arc<Pack>, FileError> {
        let document = self.document;
        let listed =
            game.puzzles.clone().unwrap_or_else(|| Spanned::new(0..0, vec![Source::BuiltIn]));
        let sources: Vec<_> =
            listed.get_ref().iter().map(|s| s.clone().relative_to(document.folder())).collect();
        if let Some(pack) = self.packs.get(&sources) {
            return Ok(Arc::clone(pack));
        }
        let (pack, reports) = crate::puzzles::PackLoader::new(&Alphabet::default())
            .load(&sources)
            .map_err(|e| document.error(listed.span(), e))?;
        for report in reports {
            let kind = if report.needs_attention() { Remark::Warning } else { Remark::Note };
            self.remark(kind(report.to_string()));
        }
        Ok(Arc::clone(self.packs.entry(sources).or_insert(Arc::new(pack))))
    }

    /// The part of a pack that `categories` chooses.
    fn restricted(
        &self,
        pack: Arc<Pack>,
        alphabet: &Alphabet,
        game: &Game,
    ) -> Result<Arc<Pack>, FileError> {
        let wanted = game.categories.as_ref().map(Spanned::get_ref);
        let Some(wanted) = wanted.filter(|wanted| !wanted.is_empty()) else { return Ok(pack) };
        let known = pack.categories(alphabet);
        let mut chosen = Vec::new();
        for name in wanted {
            let found = known.find(name.get_ref());
            if found.is_empty() {
                let names: Vec<_> = known.iter().map(|(name, _)| name).collect();
                let (name, span) = (name.get_ref(), name.span());
                let problem = format_args!(
                    "the puzzles have no category {name:?} (`wheelbot puzzles check` lists them); {}",
                    suggest(name, &names)
                );
                return Err(self.document.error(span, problem));
            }
            chosen.extend(found);
        }
        Ok(Arc::new(pack.restricted_to(&chosen)))
    }

    /// Leaves out the formats that the pack is too small for, unless that is the default one.
    fn playable(
        &mut self,
        formats: BTreeMap<String, CheckedFormat>,
        default: &str,
        pack: &Pack,
        game: &Game,
    ) -> Result<BTreeMap<String, CheckedFormat>, FileError> {
        let document = self.document;
        let span = game.categories.as_ref().map(Spanned::span);
        let span = span.or(game.puzzles.as_ref().map(Spanned::span));
        let span = span.or(game.format.as_ref().map(Spanned::span)).unwrap_or_default();
        let mut playable = BTreeMap::new();
        for (name, format) in formats {
            match pack.check(&format) {
                Ok(coverage) => {
                    if coverage.unplayable > 0 {
                        self.remark(Remark::Warning(format!(
                            "of the puzzles for `{name}`, {coverage}"
                        )));
                    }
                    playable.insert(name, format);
                }
                Err(error) if name == default => {
                    return Err(document.error(span, format_args!("cannot play `{name}`: {error}")));
                }
                Err(error) => {
                    self.remark(Remark::Warning(format!("`{name}` is not offered: {error}")))
                }
            }
        }
        Ok(playable)
    }

    fn remark(&mut self, remark: Remark) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }
}

fn read_theme(config: &Document, wanted: &Spanned<PathBuf>) -> Result<Theme, FileError> {
    let path = config.folder().join(wanted.get_ref());
    if !path.exists() {
        let problem = format_args!(
            "there is no file {}; correct the path, or write {DEFAULT_THEME:?}",
            path.display()
        );
        return Err(config.error(wanted.span(), problem));
    }
    theme(&Document::read(&path)?)
}

pub fn theme(document: &Document) -> Result<Theme, FileError> {
    // Reports a syntax error in the same words as for any other file.
    document.root()?;
    Theme::from_toml(document.text()).map_err(|error| document.reword(error.line, &error.problem))
}
