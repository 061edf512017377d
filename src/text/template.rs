//! A message of a theme, with its placeholders checked when it is read.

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
    pub fn parse(mut rest: &str, placeholders: &[&str]) -> Result<Self, String> {
        if rest.contains(char::is_control) {
            return Err("keep a message to one line, with no control characters".into());
        }
        let mut parts = Vec::new();
        while let Some(at) = rest.find(['{', '}']) {
            let (text, marked) = rest.split_at(at);
            parts.push(Part::Text(text.into()));
            if let Some(after) = marked.strip_prefix("{{").or_else(|| marked.strip_prefix("}}")) {
                parts.push(Part::Text(marked[..1].into()));
                rest = after;
                continue;
            }
            let (name, after) = marked
                .strip_prefix('{')
                .and_then(|inside| inside.split_once('}'))
                .ok_or("a brace has no partner; write {{ or }} for a brace itself")?;
            parts.push(Part::named(name, placeholders)?);
            rest = after;
        }
        parts.push(Part::Text(rest.into()));
        parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
        Ok(Self(parts.into()))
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
            match placeholders {
                [] => format!("unknown placeholder {{{name}}}; this message takes none"),
                _ => {
                    format!("unknown placeholder {{{name}}}; use {{{}}}", placeholders.join("}, {"))
                }
            }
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
