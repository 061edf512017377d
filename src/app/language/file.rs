//! `language.toml`: a theme, with three more sections for what the language changes in a format.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::app::document::{Document, FileError};
use crate::app::themes;
use crate::game::{Alphabet, Format};
use crate::text::Theme;

const SECTIONS: [&str; 3] = ["alphabet", "bonus", "prizes"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FormatSections {
    pub alphabet: Alphabet,
    bonus: BonusLetters,
    /// By their English names.
    prizes: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BonusLetters {
    free_letters: Option<String>,
    default_letters: Option<String>,
}

/// Also gives a warning if the file lacks messages.
pub fn read(document: &Document) -> Result<(Theme, FormatSections, Option<String>), FileError> {
    let (theme, lacking) = themes::apply(Theme::default(), document, &SECTIONS)?;
    let root = document.root()?;
    let sections: FormatSections = document.deserialize(&root)?;
    // A mistake here would otherwise be reported as one in every format.
    let (name, text) = Format::BUILT_IN[0];
    let classic = Document::new(name, text);
    let mut format: Format = classic.deserialize(&classic.root()?)?;
    sections.apply(&mut format);
    format.check().map_err(|error| document.error_under(&root, &error.key, error.problem))?;
    Ok((theme, sections, lacking))
}

impl FormatSections {
    /// A format keeps any letters that are not the English defaults.
    pub fn apply(&self, format: &mut Format) {
        let english = Format::default();
        if format.alphabet == english.alphabet {
            format.alphabet = self.alphabet.clone();
        }
        let bonus = &mut format.bonus;
        for (letters, english, own) in [
            (&mut bonus.free_letters, english.bonus.free_letters, &self.bonus.free_letters),
            (
                &mut bonus.default_letters,
                english.bonus.default_letters,
                &self.bonus.default_letters,
            ),
        ] {
            if let Some(own) = own.as_deref().filter(|_| *letters == english) {
                *letters = own.into();
            }
        }
        let prizes = format.prizes.iter_mut().map(|prize| &mut prize.name);
        for name in prizes.chain(bonus.envelopes.iter_mut().map(|it| &mut it.name)).flatten() {
            if let Some(translated) = self.prizes.get(name) {
                name.clone_from(translated);
            }
        }
    }
}
