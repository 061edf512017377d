//! The letters that can be called, and what makes two spellings the same.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// An upper-case letter of a format's alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Letter(char);

impl Letter {
    pub fn as_char(self) -> char {
        self.0
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Distinct letters in order, written in a format file as one string.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Letters(Vec<Letter>);

impl From<&str> for Letters {
    fn from(text: &str) -> Self {
        let mut letters = Vec::new();
        for letter in text.to_uppercase().nfc().filter(|c| c.is_alphabetic()).map(Letter) {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        Self(letters)
    }
}

impl From<String> for Letters {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<Letters> for String {
    fn from(letters: Letters) -> Self {
        letters.iter().map(|letter| letter.0).collect()
    }
}

impl Deref for Letters {
    type Target = [Letter];

    fn deref(&self) -> &[Letter] {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Alphabet {
    pub letters: Letters,
    pub vowels: Letters,
}

impl Default for Alphabet {
    fn default() -> Self {
        Self { letters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ".into(), vowels: "AEIOU".into() }
    }
}

impl Alphabet {
    pub fn is_vowel(&self, letter: Letter) -> bool {
        self.vowels.contains(&letter)
    }

    pub fn to_uppercase(&self, text: &str) -> String {
        text.to_uppercase().nfc().collect()
    }

    /// The letter that shows this character: É is E, unless the alphabet has an É of its own.
    pub fn letter(&self, written: char) -> Option<Letter> {
        let mut upper = written.to_uppercase();
        let upper = upper.next().filter(|_| upper.next().is_none())?;
        let own = |c| Some(Letter(c)).filter(|letter| self.letters.contains(letter));
        own(upper).or_else(|| own(unaccented(upper)))
    }

    /// The letters of a line that holds nothing else but spaces and commas.
    pub fn letters_in(&self, line: &str) -> Option<Vec<Letter>> {
        line.nfc().filter(|&c| !c.is_whitespace() && c != ',').map(|c| self.letter(c)).collect()
    }

    /// The first character of `text` that is a letter, but that no call would ever show.
    pub fn foreign_letter(&self, text: &str) -> Option<char> {
        text.chars().find(|&c| is_letter(c) && self.letter(c).is_none())
    }

    /// What is left of a text to compare, without its case, spacing, punctuation and accents.
    pub fn spelling(&self, text: &str) -> String {
        text.to_uppercase()
            .replace('&', "AND")
            .nfc()
            .filter(|&c| is_letter(c) || c.is_numeric())
            .map(|c| self.letter(c).map_or_else(|| unaccented(c), Letter::as_char))
            .collect()
    }
}

/// Unicode counts some apostrophes as letters; players do not.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !('\u{2b9}'..='\u{2bf}').contains(&c)
}

fn unaccented(c: char) -> char {
    c.nfd().next().unwrap_or(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spelling_tells_two_texts_apart() {
        let english = Alphabet::default();
        let answer = english.spelling("CAFÉ & CHEF'S NO. 5");
        for same in ["cafe and chefs no 5", " Cafe\u{301}&chef’s no5!", "cafe and chefʼs no 5"] {
            assert_eq!(english.spelling(same), answer, "{same}");
        }
        for different in ["caffe and chefs no 5", "cafe and chefs no 6", "cafe chefs no 5", ".*"] {
            assert_ne!(english.spelling(different), answer, "{different}");
        }
    }

    #[test]
    fn an_accented_letter_is_its_base_unless_the_alphabet_has_it() {
        let english = Alphabet::default();
        let spanish = Alphabet { letters: "aeinño".into(), ..Alphabet::default() };
        assert_eq!(english.letter('ñ'), Some(Letter('N')));
        assert_eq!(spanish.letter('ñ'), Some(Letter('Ñ')));
        assert_eq!(spanish.letter('é'), Some(Letter('E')));
        assert_ne!(spanish.spelling("niño"), spanish.spelling("nino"));
        assert_eq!(english.letter('ß'), None);
        assert_eq!(english.foreign_letter("O ŁÓDŹ 2"), Some('Ł'));
    }
}
