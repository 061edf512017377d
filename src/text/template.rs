//! A message of a theme, with its placeholders checked when it is read.

use lazy_regex::regex;

use super::messages::Fill;
use super::{Command, Line, Role, Theme, Word, nearest};
use crate::text::vocabulary::keys;

#[derive(Clone, Debug, Default)]
pub(super) struct Template(Box<[Part]>);

#[derive(Clone, Debug)]
enum Part {
    Text(Box<str>),
    /// `{name}`, by its place among the message's values.
    Value(usize),
    /// `{!spin}`
    Command(Command),
    /// `{=yes}`
    Word(Word),
}

impl Template {
    pub fn parse(text: &str, placeholders: &[&str]) -> Result<Self, String> {
        if text.contains(char::is_control) {
            return Err("keep a message to one line, with no control characters".into());
        }
        let pieces = regex!(r"\{\{|\}\}|\{[^}]*\}|[{}]|[^{}]+").find_iter(text);
        let parts = pieces.map(|piece| match piece.as_str() {
            doubled @ ("{{" | "}}") => Ok(Part::Text(doubled[1..].into())),
            "{" | "}" => Err("a brace has no partner; write {{ or }} for a brace itself".into()),
            named if named.starts_with('{') => {
                Part::named(&named[1..named.len() - 1], placeholders)
            }
            words => Ok(Part::Text(words.into())),
        });
        parts.collect::<Result<_, _>>().map(Self)
    }

    /// Values are inserted as they are, and never read as templates themselves.
    pub fn fill(&self, theme: &Theme, values: &[&dyn Fill]) -> Line {
        let mut line = Line::default();
        for part in &self.0 {
            match *part {
                Part::Text(ref text) => line.continue_with(text),
                Part::Value(nth) => line.append(&values[nth].to_line(theme)),
                Part::Command(command) => line.append(&theme.typed(command)),
                Part::Word(word) => line.push(theme.word(word), theme.style(Role::Command)),
            }
        }
        line
    }
}

impl Part {
    fn named(name: &str, placeholders: &[&str]) -> Result<Self, String> {
        if let Some(key) = name.strip_prefix('!') {
            return look_up(&keys::<Command>(), key, "command").map(Self::Command);
        }
        if let Some(key) = name.strip_prefix('=') {
            return look_up(&keys::<Word>(), key, "word").map(Self::Word);
        }
        placeholders.iter().position(|known| *known == name).map(Self::Value).ok_or_else(|| {
            let choices = format!("use {{{}}}", placeholders.join("}, {"));
            let remedy = if placeholders.is_empty() { "this message takes none" } else { &choices };
            format!("unknown placeholder {{{name}}}; {remedy}")
        })
    }
}

/// What a key stands for, or an error that suggests a near one.
pub(super) fn look_up<T: Copy>(known: &[(&str, T)], key: &str, what: &str) -> Result<T, String> {
    if let Some(&(_, value)) = known.iter().find(|(name, _)| *name == key) {
        return Ok(value);
    }
    match nearest(key, known.iter().map(|&(name, _)| name)) {
        Some(name) => Err(format!("unknown {what} {key:?}; did you mean {name:?}?")),
        None => Err(format!("unknown {what} {key:?}; correct it or remove it")),
    }
}
