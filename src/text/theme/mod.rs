//! A theme: the words, colours, currency and commands that players meet.

mod file;
mod plural;
#[cfg(test)]
mod tests;

use strum::{IntoStaticStr, VariantArray};

use plural::{Counts, Plurals};

use super::messages::{Fill, MESSAGES};
use super::template::Template;
use super::vocabulary::Vocabulary;
use super::{Command, Line, Style, Word};
use crate::game::{Money, Seat};

const DEFAULT: &str = include_str!("../../../config/themes/default.toml");
const FORMAT_WORDS: [(&str, Word); 2] = [("classic", Word::Classic), ("quick", Word::Quick)];

/// What a style is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    #[strum(serialize = "seats")]
    Seat,
    Command,
    Money,
    Letter,
    Answer,
    Vowel,
    Category,
    Tile,
    ScreenTile,
    FreshTile,
    Board,
    Cash,
    TopValue,
    Bankrupt,
    LoseATurn,
    FreePlay,
    Jackpot,
    Mystery,
    FreeSpin,
    WildCard,
    Prize,
    GiftTag,
    Million,
}

#[derive(Clone, Debug)]
pub struct Theme {
    prefix: String,
    thousands: String,
    plurals: Plurals,
    commands: Vocabulary<Command>,
    words: Vocabulary<Word>,
    /// By [`Role`].
    styles: Vec<Vec<Style>>,
    /// By [`Command`].
    help: Vec<Template>,
    /// In the order of [`MESSAGES`].
    messages: Vec<Message>,
}

/// The wordings of one message.
#[derive(Clone, Debug, Default)]
struct Message {
    by_count: Vec<(Counts, Template)>,
    otherwise: Template,
}

impl Default for Theme {
    #[expect(clippy::expect_used, reason = "the file is part of the binary, and a test reads it")]
    fn default() -> Self {
        let blank = Self {
            prefix: String::new(),
            thousands: String::new(),
            plurals: "en".parse().expect("English has plural rules"),
            commands: Vocabulary::EMPTY,
            words: Vocabulary::EMPTY,
            styles: vec![Vec::new(); Role::VARIANTS.len()],
            help: vec![Template::default(); Command::VARIANTS.len()],
            messages: vec![Message::default(); MESSAGES.len()],
        };
        blank.overridden_by(DEFAULT, &[]).expect("the built-in theme is valid").0
    }
}

impl Theme {
    pub const DEFAULT_FILE: &str = DEFAULT;
    /// Each command's help counts as a message.
    pub const MESSAGE_COUNT: usize = MESSAGES.len() + Command::VARIANTS.len();

    /// The default theme, with whatever the file overrides.
    #[cfg(test)]
    pub fn from_toml(file: &str) -> Result<Self, file::ThemeError> {
        Ok(Self::default().overridden_by(file, &[])?.0)
    }

    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    /// The command that a word names, without the prefix.
    pub fn command(&self, word: &str) -> Option<Command> {
        self.commands.meaning(word)
    }

    pub fn meaning(&self, word: &str) -> Option<Word> {
        self.words.meaning(word)
    }

    pub fn word(&self, word: Word) -> &str {
        self.words.shown(word).unwrap_or_default()
    }

    /// What players call a format: the theme has words for the built-in ones.
    pub fn format_word<'a>(&'a self, name: &'a str) -> &'a str {
        let built_in = FORMAT_WORDS.iter().find(|(known, _)| *known == name);
        built_in.and_then(|&(_, word)| self.words.shown(word)).unwrap_or(name)
    }

    /// The name of the built-in format that a word stands for, or else the word.
    pub fn format_named<'a>(&self, word: &'a str) -> &'a str {
        let meaning = self.meaning(word);
        FORMAT_WORDS.iter().find(|(_, it)| Some(*it) == meaning).map_or(word, |(name, _)| name)
    }

    /// A command as a player should type it.
    pub fn typed(&self, command: Command) -> Line {
        let style = self.style(Role::Command);
        let mut typed = Line::styled(&self.prefix, style);
        typed.push(self.commands.shown(command).unwrap_or_default(), style);
        typed
    }

    pub fn help_on(&self, command: Command) -> Line {
        self.help[command as usize].fill(self, &[])
    }

    pub fn style(&self, role: Role) -> Style {
        self.nth_style(role, 0)
    }

    pub fn seat_style(&self, seat: Seat) -> Style {
        self.nth_style(Role::Seat, seat.0)
    }

    /// A role with several styles goes round them.
    pub(super) fn nth_style(&self, role: Role, nth: usize) -> Style {
        let styles = &self.styles[role as usize];
        nth.checked_rem(styles.len()).map_or_else(Style::default, |nth| styles[nth])
    }

    /// An amount with its currency and separators.
    pub fn money(&self, amount: Money) -> String {
        self.currency(amount.0).into()
    }

    pub(super) fn grouped(&self, number: u64) -> String {
        let mut digits = number.to_string();
        for at in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
            digits.insert_str(at, &self.thousands);
        }
        digits
    }

    pub(super) fn message(&self, place: usize, count: Option<usize>, values: &[&dyn Fill]) -> Line {
        let message = &self.messages[place];
        let mut wanted = count.into_iter().flat_map(|count| self.plurals.counts_for(count));
        let counted = wanted.find_map(|counts| message.by_count.iter().find(|it| it.0 == counts));
        counted.map_or(&message.otherwise, |(_, template)| template).fill(self, values)
    }

    /// A puzzle's answer, in the style of those.
    pub fn answer(&self, text: &str) -> Line {
        Line::styled(text, self.style(Role::Answer))
    }

    /// `a, b, c`
    pub fn list(&self, items: impl IntoIterator<Item = Line>) -> Line {
        Line::join(items, &self.list_separator())
    }

    /// `a, b and c`
    pub fn all_of(&self, items: impl IntoIterator<Item = Line>) -> Line {
        self.list_ending(items, &self.list_and())
    }

    /// `a, b or c`
    pub fn one_of(&self, items: impl IntoIterator<Item = Line>) -> Line {
        self.list_ending(items, &self.list_or())
    }

    fn list_ending(&self, items: impl IntoIterator<Item = Line>, conjunction: &Line) -> Line {
        let mut items: Vec<Line> = items.into_iter().collect();
        let last = items.pop().unwrap_or_default();
        Line::join([self.list(items), last], conjunction)
    }
}
