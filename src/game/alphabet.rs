//! The letters that can be called, and what makes two spellings the same.

use std::collections::BTreeMap;

use derive_more::{Deref, Display};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// An upper-case letter of a format's alphabet.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display,
)]
#[serde(transparent)]
pub struct Letter(char);

impl Letter {
    pub fn as_char(self) -> char {
        self.0
    }
}

/// Distinct letters in order, written in a format file as one string.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Deref)]
#[serde(from = "String", into = "String")]
#[deref(forward)]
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

/// Written as two letters, unless an alphabet has them as its own.
const LIGATURES: [(char, &str); 3] = [('Œ', "OE"), ('Æ', "AE"), ('ẞ', "SS")];
const ENGLISH_NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
                               thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Alphabet {
    pub letters: Letters,
    pub vowels: Letters,
    /// Another way to type a character, such as `ue` for `ü`.
    pub equivalents: BTreeMap<char, String>,
    /// Words that may be left off the front of a bonus question's answer.
    pub articles: Vec<String>,
    /// The words for 0, 1, 2 and so on, which such an answer may give as digits.
    pub numbers: Vec<String>,
}

impl Default for Alphabet {
    fn default() -> Self {
        let words = |text: &str| text.split(' ').map(String::from).collect();
        Self {
            letters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ".into(),
            vowels: "AEIOU".into(),
            equivalents: BTreeMap::new(),
            articles: words("the a an"),
            numbers: words(ENGLISH_NUMBERS),
        }
    }
}

impl Alphabet {
    pub fn is_vowel(&self, letter: Letter) -> bool {
        self.vowels.contains(&letter)
    }

    fn own(&self, upper: char) -> Option<Letter> {
        Some(Letter(upper)).filter(|letter| self.letters.contains(letter))
    }

    /// Where the alphabet has a dotted capital İ, as Turkish does, that is the capital of i.
    fn dotted(&self, c: char) -> char {
        if c == 'i' && self.own('İ').is_some() { 'İ' } else { c }
    }

    /// The text as a board shows it.
    pub fn to_uppercase(&self, text: &str) -> String {
        let upper: String = text.nfc().flat_map(|c| self.dotted(c).to_uppercase()).nfc().collect();
        LIGATURES.into_iter().fold(upper, |text, (c, letters)| {
            if text.contains(c) && self.own(c).is_none() { text.replace(c, letters) } else { text }
        })
    }

    /// The letter that shows this character: É is E, unless the alphabet has an É of its own.
    pub fn letter(&self, written: char) -> Option<Letter> {
        let mut upper = self.dotted(written).to_uppercase();
        let upper = upper.next().filter(|_| upper.next().is_none())?;
        self.own(upper).or_else(|| self.own(unaccented(upper)))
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
        self.to_uppercase(&text.nfkc().collect::<String>())
            .replace('&', "AND")
            .chars()
            .filter(|&c| is_letter(c) || c.is_numeric())
            .map(|c| self.letter(c).map_or_else(|| unaccented(c), Letter::as_char))
            .collect()
    }

    /// Whether two texts are spelt alike: as they are, or with every equivalent written out.
    pub fn is_same_spelling(&self, one: &str, other: &str) -> bool {
        let written_out = |text| {
            let replace = |text: String, (c, typed): (&char, &String)| {
                text.replace(&self.to_uppercase(&c.to_string()), &self.to_uppercase(typed))
            };
            self.spelling(&self.equivalents.iter().fold(self.to_uppercase(text), replace))
        };
        self.spelling(one) == self.spelling(other)
            || !self.equivalents.is_empty() && written_out(one) == written_out(other)
    }

    /// The same for a bonus question, where `the 6` is `six`.
    pub fn is_same_answer(&self, one: &str, other: &str) -> bool {
        let place = |word: &str, list: &[String]| {
            list.iter().position(|it| self.is_same_spelling(it, word))
        };
        let reduced = |text: &str| {
            let text = match text.trim().split_once([' ', '\'', '’']) {
                Some((first, rest)) if place(first, &self.articles).is_some() => rest,
                _ => text,
            };
            let digits =
                |word: &str| place(word, &self.numbers).map_or(word.into(), |n| n.to_string());
            text.split([' ', '-']).map(digits).collect::<Vec<_>>().join(" ")
        };
        self.is_same_spelling(one, other) || self.is_same_spelling(&reduced(one), &reduced(other))
    }
}

/// Unicode counts some apostrophes as letters; players do not.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !('\u{2b9}'..='\u{2bf}').contains(&c)
}

/// A capital without its accent. Unicode does not count a stroke as one.
fn unaccented(upper: char) -> char {
    match upper.nfd().next().unwrap_or(upper) {
        'Ł' => 'L',
        'Ø' => 'O',
        'Đ' => 'D',
        base => base,
    }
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
        assert_eq!(english.foreign_letter("O ŁÓDŹ 2"), None);
        assert_eq!(english.foreign_letter("ÞÓR"), Some('Þ'));
        assert_eq!(
            "łØđ".chars().filter_map(|c| english.letter(c)).collect::<Vec<_>>(),
            ['L', 'O', 'D'].map(Letter)
        );
        let polish = Alphabet { letters: "lł".into(), ..Alphabet::default() };
        assert_eq!(polish.letter('ł'), Some(Letter('Ł')));
    }
}
