//! Reads lines as people really type them: on phones, through bridges, and in a hurry.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{Command, Theme};

/// What a keyboard or a habit puts round a letter or a word. Colons and semicolons are left out,
/// because `:D` is no letter.
const DECORATION: &str = ".,!?¡¿。、\"'`*_“”‘’„«»‹›";

/// The line without invisible characters, and with compatibility forms such as `ｔ` folded.
pub fn normalise(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        return line.trim().into();
    }
    let visible: String = line.chars().filter(|&c| !is_invisible(c)).nfkc().collect();
    visible.trim().to_owned().into()
}

/// Unicode's default ignorable code points, and the blank Braille cell that is used like them.
pub fn is_invisible(c: char) -> bool {
    matches!(
        u32::from(c),
        0xAD | 0x34F | 0x61C | 0x115F..=0x1160 | 0x17B4..=0x17B5 | 0x180B..=0x180F
            | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0x2800 | 0x3164
            | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFF8 | 0x1BCA0..=0x1BCA3
            | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF
    )
}

/// A letter or a word without the punctuation, quotes or brackets round it.
pub fn undecorated(text: &str) -> &str {
    let trim =
        |text| str::trim_matches(text, |c: char| c.is_whitespace() || DECORATION.contains(c));
    let text = trim(text);
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('(', ')'), ('[', ']')].into_iter().find_map(inside).map_or(text, trim)
}

/// A nick as completion or a mention leaves it: `ann:` or `@ann`.
pub fn nick_argument(text: &str) -> &str {
    text.trim().trim_start_matches('@').trim_end_matches([':', ',', '.', '!', '?'])
}

/// Whether a text could be an answer at all.
pub fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

impl Theme {
    /// The command that a line gives, and the rest of the line.
    pub fn parse<'a>(&self, line: &'a str) -> Option<(Command, &'a str)> {
        self.parse_bare(self.after_prefix(line.trim())?.trim_start())
    }

    /// The same for a line without the prefix.
    pub fn parse_bare<'a>(&self, typed: &'a str) -> Option<(Command, &'a str)> {
        let split = |at: &dyn Fn(char) -> bool| {
            let (word, rest) = typed.split_once(at).unwrap_or((typed, ""));
            let bare = || word.trim_end_matches(|c: char| !c.is_alphanumeric());
            let rest = if undecorated(rest).is_empty() { "" } else { rest.trim() };
            Some((self.command(word).or_else(|| self.command(bare()))?, rest))
        };
        split(&char::is_whitespace).or_else(|| split(&|c| matches!(c, ':' | ',')))
    }

    /// Whether a line is meant for a bot, even if mistyped or meant for another one.
    pub fn looks_like_command(&self, line: &str) -> bool {
        self.after_prefix(line).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    }

    fn after_prefix<'a>(&self, line: &'a str) -> Option<&'a str> {
        line.strip_prefix(self.prefix()).or_else(|| {
            let folded = Some(normalise(self.prefix())).filter(|prefix| !prefix.is_empty())?;
            line.strip_prefix(&*folded)
        })
    }
}
