//! Chooses a message's wording for a count, by the Unicode CLDR's plural rules.

use std::str::FromStr;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

/// One language's rules.
#[derive(Clone, derive_more::Debug)]
pub(super) struct Plurals(#[debug(skip)] PluralRules);

/// The counts that a wording is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counts {
    Exactly(usize),
    /// The name of a plural category.
    Category(&'static str),
}

impl Plurals {
    fn category(&self, count: usize) -> &'static str {
        match self.0.select(count).ok() {
            Some(PluralCategory::ZERO) => "zero",
            Some(PluralCategory::ONE) => "one",
            Some(PluralCategory::TWO) => "two",
            Some(PluralCategory::FEW) => "few",
            Some(PluralCategory::MANY) => "many",
            Some(PluralCategory::OTHER) | None => "other",
        }
    }

    /// What a wording may be for, to be used for this count, in order of preference.
    pub fn counts_for(&self, count: usize) -> [Counts; 2] {
        [Counts::Exactly(count), Counts::Category(self.category(count))]
    }

    /// Reads the key of a wording: a number, or a category that this language has.
    pub fn parse_counts(&self, key: &str) -> Result<Counts, String> {
        let mut categories = (0..=100).chain([1_000_000]).map(|count| self.category(count));
        let category = || categories.find(|&name| name == key).map(Counts::Category);
        key.parse().ok().map(Counts::Exactly).or_else(category).ok_or_else(|| {
            format!(
                "use a number, `other`, or a plural form of the `plurals` language, not {key:?}"
            )
        })
    }
}

impl FromStr for Plurals {
    type Err = String;

    /// From a language's code. One with a region, as `es-MX`, may have the rules of its language.
    fn from_str(code: &str) -> Result<Self, String> {
        let rules = |code: &str| {
            let language: LanguageIdentifier = code.parse().ok()?;
            PluralRules::create(language, PluralRuleType::CARDINAL).ok()
        };
        let found = rules(code).or_else(|| rules(code.split(['-', '_']).next()?));
        found.map(Self).ok_or_else(|| "write a language's code, such as \"pl\"".into())
    }
}
