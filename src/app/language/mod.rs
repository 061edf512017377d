//! A language: a folder of data that chooses the theme, alphabet, prizes' names, puzzles and
//! computers' words together.

mod file;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::document::{Document, FileError};
use crate::cpu::Lexicon;
use crate::game::{Alphabet, Format};
use crate::puzzles::Source;
use crate::text::{Theme, suggest};
use file::FormatSections;

pub const ENGLISH: &str = "en";
const LANGUAGE_FILE: &str = "language.toml";
const WORDS_FILE: &str = "words.txt";
const PUZZLES_STEM: &str = "puzzles";
/// Where a language is looked for by its name.
const FOLDER: &str = "languages";
const NO_PUZZLES: &str =
    "the language has no puzzles of its own; put a puzzles.csv in its folder, or name a list";
const MAX_WORDS_MIB: u64 = 32;

/// The files of a language that is part of the binary. They take no memory until it is used.
pub struct BuiltIn {
    pub name: &'static str,
    pub file: &'static str,
    pub puzzles: &'static str,
    pub words: &'static str,
    taboo: &'static [u8],
}

pub static BUILT_IN: [BuiltIn; 1] = [BuiltIn {
    name: "es",
    file: include_str!("../../../config/languages/es/language.toml"),
    puzzles: include_str!("../../../config/languages/es/puzzles.csv"),
    words: include_str!("../../../config/languages/es/words.txt"),
    taboo: include_bytes!("../../../config/languages/es/taboo.bin"),
}];

pub struct Language {
    pub theme: Arc<Theme>,
    pub lexicon: Lexicon,
    /// What the language lacks, for its operator.
    pub warnings: Vec<String>,
    sections: FormatSections,
    /// What `builtin` stands for.
    puzzles: Option<Source>,
}

impl Language {
    pub fn english() -> Self {
        let (theme, lexicon, warnings, sections) = Default::default();
        Self { theme, lexicon, warnings, sections, puzzles: Some(Source::BuiltIn) }
    }

    /// The folder `languages/NAME` in `base`, or else the built-in language of that name, or else
    /// the folder at that path.
    pub fn load(wanted: &str, base: &Path) -> Result<Self> {
        let folder = |path: PathBuf| Some(path).filter(|it| it.join(LANGUAGE_FILE).is_file());
        let built_in = BUILT_IN.iter().find(|it| it.name.eq_ignore_ascii_case(wanted));
        if let Some(folder) = folder(base.join(FOLDER).join(wanted)) {
            Ok(Self::read(&folder)?)
        } else if wanted.eq_ignore_ascii_case(ENGLISH) {
            Ok(Self::english())
        } else if let Some(BuiltIn { name, file, puzzles, words, taboo }) = built_in {
            let mut language = Self::parse(&Document::new(name, *file))?;
            language.lexicon = Lexicon::new((*words).into(), taboo, language.alphabet());
            Ok(Self { puzzles: Some(Source::Embedded(puzzles)), ..language })
        } else if let Some(folder) = folder(base.join(wanted)) {
            Ok(Self::read(&folder)?)
        } else {
            let names: Vec<_> =
                [ENGLISH].into_iter().chain(BUILT_IN.iter().map(|it| it.name)).collect();
            let remedy = suggest(wanted, &names);
            bail!(
                "{wanted:?} is neither a built-in language nor a folder with a {LANGUAGE_FILE}; {remedy}"
            )
        }
    }

    fn parse(document: &Document) -> Result<Self, FileError> {
        let (theme, sections, warnings) = file::read(document)?;
        let theme = Arc::new(theme);
        Ok(Self { theme, lexicon: Lexicon::default(), warnings, sections, puzzles: None })
    }

    fn read(folder: &Path) -> Result<Self, FileError> {
        let mut language = Self::parse(&Document::read(&folder.join(LANGUAGE_FILE))?)?;
        let words = folder.join(WORDS_FILE);
        if words.is_file() {
            language.lexicon = read_lexicon(&words, language.alphabet())?;
        } else {
            let warning = format!("{} is missing, so computers know only English", words.display());
            language.warnings.push(warning);
        }
        let entries = fs::read_dir(folder).map_err(|error| FileError::new(folder, None, error))?;
        let paths = entries.flatten().map(|entry| entry.path());
        let lists = paths.filter(|path| path.file_stem().is_some_and(|stem| stem == PUZZLES_STEM));
        let puzzles = lists.filter(|path| path.is_file() || path.is_dir()).min().map(Source::from);
        Ok(Self { puzzles, ..language })
    }

    pub fn alphabet(&self) -> Alphabet {
        self.sections.alphabet.clone()
    }

    /// Gives a format this language's letters and prizes' names, wherever it has the English ones.
    pub fn localise(&self, format: &mut Format) {
        self.sections.apply(format);
    }

    /// The same sources, with this language's puzzles for `builtin`.
    pub fn sources(&self, listed: impl IntoIterator<Item = Source>) -> Result<Vec<Source>> {
        let own = |source| match source {
            Source::BuiltIn => self.puzzles.clone().context(NO_PUZZLES),
            other => Ok(other),
        };
        listed.into_iter().map(own).collect()
    }
}

/// The built-in English as a language file, for a translator to start from.
pub fn english_file() -> String {
    let sections = include_str!("../../../config/languages/english-sections.toml");
    let plurals =
        "# The code of the language whose plural rules the messages follow.\nplurals = \"en\"";
    format!("{plurals}\n\n{}\n{sections}", Theme::DEFAULT_FILE)
}

fn read_lexicon(path: &Path, alphabet: Alphabet) -> Result<Lexicon, FileError> {
    let list = Document::read_up_to(path, MAX_WORDS_MIB)?.text;
    if !Lexicon::has_words(&list, &alphabet) {
        let problem = "no line is a word in the language's alphabet; write one word on each line, \
                       with its count after it or else commonest first";
        return Err(FileError::new(path, None, problem));
    }
    Ok(Lexicon::new(list.into(), &[], alphabet))
}
