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

/// Also gives a warning about each thing that the theme lacks.
pub fn read(document: &Document) -> Result<(Theme, FormatSections, Vec<String>), FileError> {
    let (theme, lacking) = themes::apply(Theme::default(), document, &SECTIONS)?;
    let root = document.root()?;
    let sections: FormatSections = document.deserialize(&root)?;
    // A mistake here would otherwise be reported as one in every format.
    let (name, text) = Format::BUILT_IN[0];
    let classic = Document::new(name, text);
    let mut format: Format = classic.deserialize(&classic.root()?)?;
    sections.apply(&mut format);
    format.check().map_err(|error| document.error_under(&root, &error.key, error.problem))?;
    Ok((theme, sections, lacking.into_iter().collect()))
}

impl FormatSections {
    /// A format keeps whatever is not the English default.
    pub fn apply(&self, format: &mut Format) {
        let Format { alphabet: english, bonus: english_bonus, .. } = Format::default();
        let (alphabet, own) = (&mut format.alphabet, self.alphabet.clone());
        if (&alphabet.letters, &alphabet.vowels) == (&english.letters, &english.vowels) {
            (alphabet.letters, alphabet.vowels) = (own.letters, own.vowels);
        }
        replace(&mut alphabet.equivalents, &english.equivalents, Some(own.equivalents));
        replace(&mut alphabet.articles, &english.articles, Some(own.articles));
        replace(&mut alphabet.numbers, &english.numbers, Some(own.numbers));

        let bonus = &mut format.bonus;
        let [free, default] = [&self.bonus.free_letters, &self.bonus.default_letters]
            .map(|letters| letters.as_deref().map(Into::into));
        replace(&mut bonus.free_letters, &english_bonus.free_letters, free);
        replace(&mut bonus.default_letters, &english_bonus.default_letters, default);
        let prizes = format.prizes.iter_mut().map(|prize| &mut prize.name);
        for name in prizes.chain(bonus.envelopes.iter_mut().map(|it| &mut it.name)).flatten() {
            if let Some(translated) = self.prizes.get(name) {
                name.clone_from(translated);
            }
        }
    }
}

fn replace<T: PartialEq>(value: &mut T, english: &T, own: Option<T>) {
    if let Some(own) = own.filter(|_| value == english) {
        *value = own;
    }
}
