//! Puzzles, and the deck of them that one game is dealt.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::alphabet::{Alphabet, is_letter};

/// These limits keep a board, or a question with its prompt, on one line of a chat.
const MAX_PUZZLE_CHARS: usize = 80;
const MAX_CATEGORY_CHARS: usize = 40;
const MAX_QUESTION_CHARS: usize = 160;

/// An upper-case phrase with single spaces, at least one letter and no control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    category: Box<str>,
    text: Box<str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    question: Option<Box<Question>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    credit: Option<Box<Credit>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Credit {
    /// Empty once its author is erased.
    author: String,
    /// What those who wrote or reviewed it are known by, in lower case.
    insiders: Vec<String>,
}

/// What a puzzle's solver is asked for extra money.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    pub answers: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("the puzzle has no letters")]
    NoLetters,
    #[error("the {part} is longer than {limit} characters")]
    TooLong { part: &'static str, limit: usize },
    #[error("the {part} holds a control character")]
    ControlCharacter { part: &'static str },
    #[error("a question needs both its text and an answer")]
    HalfAQuestion,
}

impl Puzzle {
    /// The category may be empty.
    pub fn new(
        category: &str,
        text: &str,
        question: Option<Question>,
    ) -> Result<Self, PuzzleError> {
        let text = tidy(&text.to_uppercase(), "puzzle", MAX_PUZZLE_CHARS)?;
        if !text.chars().any(is_letter) {
            return Err(PuzzleError::NoLetters);
        }
        Ok(Self {
            category: tidy(category, "category", MAX_CATEGORY_CHARS)?.into(),
            text: text.into(),
            question: question.map(Question::checked).transpose()?.map(Box::new),
            credit: None,
        })
    }

    /// Its author, and whoever else has read it, cannot win it.
    pub fn credited(self, author: &str, readers: &[String]) -> Result<Self, PuzzleError> {
        let author = tidy(author, "author", MAX_CATEGORY_CHARS)?;
        let names = readers.iter().chain([&author]).filter(|name| !name.is_empty());
        let insiders: Vec<_> = names.map(|name| name.to_lowercase()).collect();
        let credit = (!insiders.is_empty()).then(|| Box::new(Credit { author, insiders }));
        Ok(Self { credit, ..self })
    }

    /// Drops its author's name, if its text is one of these. Returns whether it had one.
    pub fn uncredit(&mut self, texts: &[String]) -> bool {
        let credit = self.credit.as_mut().filter(|_| texts.iter().any(|text| **text == *self.text));
        credit.is_some_and(|credit| !std::mem::take(&mut credit.author).is_empty())
    }

    pub fn author(&self) -> Option<&str> {
        Some(self.credit.as_ref()?.author.as_str()).filter(|name| !name.is_empty())
    }

    /// Whether somebody who is known by any of these wrote or reviewed it.
    pub fn is_known_to(&self, names: &[String]) -> bool {
        self.credit.as_ref().is_some_and(|it| it.insiders.iter().any(|name| names.contains(name)))
    }

    /// The same puzzle under another spelling of its category.
    pub fn in_category(self, category: &str) -> Self {
        Self { category: category.into(), ..self }
    }

    pub fn category(&self) -> &str {
        &self.category
    }

    /// Whether its category is one of these, in any case.
    pub fn is_in(&self, categories: &[String]) -> bool {
        categories.iter().any(|name| name.to_lowercase() == self.category.to_lowercase())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its text, and the answer to its question.
    pub fn solution(&self) -> String {
        match self.question().and_then(|question| question.answers.first()) {
            Some(answer) => format!("{} ({})", self.text, answer.to_uppercase()),
            None => self.text.to_string(),
        }
    }

    /// Whether it is like `? BALL ? FLAKE`, where the answer to its question fills each blank.
    pub(super) fn has_blanks(&self) -> bool {
        self.question.is_some() && self.text.split(' ').any(|word| word == "?")
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_deref()
    }
}

impl Question {
    pub(super) fn is_answered_by(&self, text: &str, alphabet: &Alphabet) -> bool {
        self.answers.iter().any(|answer| alphabet.is_same_answer(answer, text))
    }

    fn checked(self) -> Result<Self, PuzzleError> {
        let text = tidy(&self.text, "question", MAX_QUESTION_CHARS)?;
        let answers = self
            .answers
            .iter()
            .filter(|answer| answer.chars().any(char::is_alphanumeric))
            .map(|answer| tidy(answer, "answer", MAX_PUZZLE_CHARS))
            .collect::<Result<Vec<_>, _>>()?;
        if text.is_empty() || answers.is_empty() {
            return Err(PuzzleError::HalfAQuestion);
        }
        Ok(Self { text, answers })
    }
}

fn tidy(text: &str, part: &'static str, limit: usize) -> Result<String, PuzzleError> {
    let text: String = text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    if text.chars().any(char::is_control) {
        Err(PuzzleError::ControlCharacter { part })
    } else if text.chars().count() > limit {
        Err(PuzzleError::TooLong { part, limit })
    } else {
        Ok(text)
    }
}

/// The kind of round that a puzzle is dealt for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pool {
    TossUp,
    Main,
    Bonus,
}

/// Every puzzle that a game may need, dealt before it starts. Each pool is played in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Deck(pub Vec<(Pool, Puzzle)>);

impl Deck {
    /// As [`Puzzle::uncredit`].
    pub fn uncredit(&mut self, texts: &[String]) -> bool {
        self.0.iter_mut().fold(false, |any, (_, puzzle)| puzzle.uncredit(texts) | any)
    }
}
