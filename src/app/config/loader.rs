//! Loads the languages, formats, themes and packs that a config names. Channels share the large ones.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use toml::Spanned;

use super::format_list::FormatList;
use super::game::Game;
use super::packs::PackCache;
use super::remark::Remark;
use super::web::Web;
use crate::app::document::{Document, FileError};
use crate::app::formats::FormatSource;
use crate::app::language::{ENGLISH, Language};
use crate::app::themes;
use crate::game::{CheckedFormat, Format};
use crate::host::TableConfig;
use crate::puzzles::Pack;
use crate::table::Settings;
use crate::text::Theme;

const DEFAULT_THEME: &str = "default";

pub struct Loader<'a> {
    document: &'a Document,
    /// Made once, since making them parses the default theme.
    defaults: Settings,
    languages: HashMap<String, Rc<Language>>,
    /// By language and file.
    themes: HashMap<(String, PathBuf), Arc<Theme>>,
    packs: PackCache,
    pub remarks: Vec<Remark>,
}

impl<'a> Loader<'a> {
    pub fn new(document: &'a Document, web: Option<&Web>) -> Self {
        let list_if_secret = web.is_some_and(|web| web.list_if_secret);
        let defaults = Settings {
            list_if_secret,
            has_web_board: web.is_some(),
            offers_browser: web.is_some_and(|web| web.play),
            ..Settings::default()
        };
        let (languages, themes, packs, remarks) = Default::default();
        Self { document, defaults, languages, themes, packs, remarks }
    }

    pub fn table_config(&mut self, game: &Game) -> Result<TableConfig, FileError> {
        let language = self.language(game)?;
        let FormatList { default, sources, offers_open, offers_daily } =
            FormatList::of(game, self.document)?;
        let mut formats = BTreeMap::new();
        for source in sources {
            formats.insert(source.name(), self.format(&source, &language, game)?);
        }
        let alphabet =
            formats.get(&default).map_or_else(|| language.alphabet(), |it| it.alphabet.clone());
        let theme = self.theme(&language, game)?;
        let pack = self.packs.get(game, &language, &alphabet, self.document, &mut self.remarks)?;
        let mut settings = Settings {
            formats: self.playable(formats, &default, &pack, game)?,
            default_format: default,
            offers_open,
            offers_daily,
            language: short_name(language_name(game)),
            categories: Arc::new(pack.categories(&alphabet)),
            alphabet,
            theme,
            lexicon: language.lexicon.clone(),
            ..self.defaults.clone()
        };
        game.adjust(&mut settings);
        let mut practice = None;
        if settings.offers_browser && settings.offers_daily {
            // A language may have no pack of its own, and then there is no practice.
            let (usual, unheard) = (Game::default(), &mut Vec::new());
            practice =
                self.packs.get(&usual, &language, &settings.alphabet, self.document, unheard).ok();
        }
        Ok(TableConfig { settings: Arc::new(settings), pack, practice })
    }

    fn language(&mut self, game: &Game) -> Result<Rc<Language>, FileError> {
        let name = language_name(game);
        if let Some(known) = self.languages.get(name) {
            return Ok(Rc::clone(known));
        }
        let span = game.language.as_ref().map(Spanned::span).unwrap_or_default();
        let language = Language::load(name, self.document.folder()).map_err(|error| {
            error.downcast().unwrap_or_else(|unknown| self.document.error(span, unknown))
        })?;
        language.warnings.iter().for_each(|it| self.remarks.push(Remark::Warning(it.clone())));
        Ok(Rc::clone(self.languages.entry(name.into()).or_insert(Rc::new(language))))
    }

    fn format(
        &self,
        source: &FormatSource,
        language: &Language,
        game: &Game,
    ) -> Result<CheckedFormat, FileError> {
        let (mut format, ties) = (Format::clone(&*source.read(language)?), game.ties.as_ref());
        let rules = &mut format.rules;
        rules.ties = ties.map_or(rules.ties, |ties| *ties.get_ref());
        rules.wild_card_after_miss =
            game.wild_card_after_miss.unwrap_or(rules.wild_card_after_miss);
        format.check().map_err(|error| {
            let problem = format_args!("in `{}`, {}", source.name(), error.problem);
            self.document.error(ties.map(Spanned::span).unwrap_or_default(), problem)
        })
    }

    /// The language's theme, with the changes of the config's `theme` file.
    fn theme(&mut self, language: &Language, game: &Game) -> Result<Arc<Theme>, FileError> {
        let chosen = game.theme.as_ref().filter(|file| file.get_ref() != Path::new(DEFAULT_THEME));
        let Some(file) = chosen else { return Ok(Arc::clone(&language.theme)) };
        let path = self.document.folder().join(file.get_ref());
        let key = (language_name(game).to_owned(), path.clone());
        if let Some(known) = self.themes.get(&key) {
            return Ok(Arc::clone(known));
        }
        if !path.exists() {
            let problem = format_args!(
                "there is no file {}; correct the path, or write {DEFAULT_THEME:?}",
                path.display()
            );
            return Err(self.document.error(file.span(), problem));
        }
        let base = Theme::clone(&language.theme);
        let (theme, lacking) = themes::apply(base, &Document::read(&path)?, &[])?;
        if let Some(lacking) = lacking {
            self.remarks.push(Remark::Note(lacking));
        }
        Ok(Arc::clone(self.themes.entry(key).or_insert(Arc::new(theme))))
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
                        self.remarks.push(Remark::Warning(format!(
                            "of the puzzles for `{name}`, {coverage}"
                        )));
                    }
                    playable.insert(name, format);
                }
                Err(error) if name == default => {
                    return Err(document.error(span, format_args!("cannot play `{name}`: {error}")));
                }
                Err(error) => {
                    self.remarks.push(Remark::Warning(format!("`{name}` is not offered: {error}")))
                }
            }
        }
        Ok(playable)
    }
}

fn language_name(game: &Game) -> &str {
    game.language.as_ref().map_or(ENGLISH, |name| name.get_ref())
}

/// A language keeps its daily puzzles and their scores when its folder is moved.
fn short_name(language: &str) -> String {
    Path::new(language).file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
