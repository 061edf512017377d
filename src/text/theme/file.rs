//! Reads a theme file on top of a theme, and finds its mistakes.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::de::{DeTable, Deserializer};
use toml::{Spanned, Value};

use super::plural::Plurals;
use super::{Message, Role, Theme};
use crate::text::messages::MESSAGES;
use crate::text::template::{Template, look_up};
use crate::text::vocabulary::{Vocabulary, keys};
use crate::text::{Colour, Command, Style, Word};

const MAX_TEXT_CHARS: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct ThemeError {
    pub line: Option<usize>,
    pub problem: String,
}

type Section = BTreeMap<Spanned<String>, Value>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ThemeFile {
    prefix: Option<Spanned<String>>,
    thousands: Option<Spanned<String>>,
    plurals: Option<Spanned<String>>,
    commands: Section,
    words: Section,
    #[serde(alias = "colors")]
    colours: Section,
    help: Section,
    messages: Section,
}

/// A problem, and the offset in the file of the key that has it.
type KeyError = (usize, String);

impl Theme {
    /// This theme with whatever a file overrides, and the keys of the messages that the file lacks.
    /// `ignored` names the file's sections that are no part of a theme.
    pub fn overridden_by(
        mut self,
        source: &str,
        ignored: &[&str],
    ) -> Result<(Self, Vec<String>), ThemeError> {
        let line_at = |offset| source.bytes().take(offset).filter(|&b| b == b'\n').count() + 1;
        let parsed = DeTable::parse(source).and_then(|mut table| {
            ignored.iter().for_each(|section| _ = table.get_mut().remove(*section));
            ThemeFile::deserialize(Deserializer::from(table))
        });
        let file = parsed.map_err(|error| ThemeError {
            line: error.span().map(|span| line_at(span.start)),
            problem: error.message().to_owned(),
        })?;
        let messages =
            MESSAGES.iter().map(|it| it.0).filter(|key| !file.messages.contains_key(*key));
        let help = keys::<Command>()
            .into_iter()
            .map(|it| it.0)
            .filter(|key| !file.help.contains_key(*key));
        let lacking =
            messages.map(String::from).chain(help.map(|key| format!("help.{key}"))).collect();
        match self.apply(file) {
            Ok(()) => Ok((self, lacking)),
            Err((offset, problem)) => Err(ThemeError { line: Some(line_at(offset)), problem }),
        }
    }

    fn apply(&mut self, file: ThemeFile) -> Result<(), KeyError> {
        if let Some(code) = file.plurals {
            self.plurals = code.get_ref().parse().map_err(|why| (code.span().start, why))?;
        }
        if let Some(prefix) = file.prefix {
            self.prefix = one_word(prefix.get_ref()).map_err(|why| (prefix.span().start, why))?;
        }
        if let Some(thousands) = file.thousands {
            if thousands.get_ref().chars().nth(1).is_some() {
                return Err((thousands.span().start, "use one character, or none".into()));
            }
            self.thousands = thousands.into_inner();
        }
        rename(&mut self.commands, &file.commands, &keys::<Command>(), "command")?;
        rename(&mut self.words, &file.words, &keys::<Word>(), "word")?;
        each(&file.colours, &keys::<Role>(), "colour key", |role, value| {
            self.styles[role as usize] =
                texts(value)?.into_iter().map(style).collect::<Result<_, _>>()?;
            Ok(())
        })?;
        each(&file.help, &keys::<Command>(), "command", |command, value| {
            self.help[command as usize] = Template::parse(text(value)?, &[])?;
            Ok(())
        })?;
        let known: Vec<_> = MESSAGES.iter().map(|&(key, _)| key).zip(0..).collect();
        each(&file.messages, &known, "message", |place: usize, value| {
            let (_, placeholders) = MESSAGES[place];
            self.messages[place] = message(value, placeholders, &self.plurals)?;
            Ok(())
        })
    }
}

fn each<K: Copy>(
    section: &Section,
    known: &[(&str, K)],
    what: &str,
    mut take: impl FnMut(K, &Value) -> Result<(), String>,
) -> Result<(), KeyError> {
    section.iter().try_for_each(|(key, value)| {
        let (name, at) = (key.get_ref(), key.span().start);
        let key = look_up(known, name, what).map_err(|why| (at, why))?;
        take(key, value).map_err(|why| (at, format!("`{name}`: {why}")))
    })
}

/// Gives keys new words. No word may then have two meanings.
fn rename<K: Copy + PartialEq>(
    vocabulary: &mut Vocabulary<K>,
    section: &Section,
    known: &[(&str, K)],
    what: &str,
) -> Result<(), KeyError> {
    each(section, known, what, |key, value| {
        let words = texts(value)?.into_iter().map(|word| one_word(&word.to_lowercase()));
        vocabulary.rename(key, words.collect::<Result<_, _>>()?);
        Ok(())
    })?;
    each(section, known, what, |key, _| {
        let Some((word, other)) = vocabulary.clash(key) else { return Ok(()) };
        let other = known.iter().find(|it| it.1 == *other).map_or("", |it| it.0);
        Err(format!("{word:?} is also a word of the {what} `{other}`; give one of them another"))
    })
}

fn message(value: &Value, placeholders: &[&str], plurals: &Plurals) -> Result<Message, String> {
    let template = |value| Template::parse(text(value)?, placeholders);
    let Value::Table(forms) = value else {
        return Ok(Message { by_count: Vec::new(), otherwise: template(value)? });
    };
    if !placeholders.contains(&"count") {
        return Err("this message has no count; write one string".into());
    }
    let other = forms.get("other").ok_or("add an `other` wording for the remaining counts")?;
    let counted = forms.iter().filter(|(key, _)| *key != "other");
    let counted = counted.map(|(key, form)| Ok((plurals.parse_counts(key)?, template(form)?)));
    Ok(Message { by_count: counted.collect::<Result<_, String>>()?, otherwise: template(other)? })
}

/// Reads `[bold] [COLOUR [on COLOUR]]`.
fn style(text: &str) -> Result<Style, String> {
    let text = text.to_lowercase();
    let (bold, words): (Vec<_>, Vec<_>) = text.split_whitespace().partition(|w| *w == "bold");
    let mut sides = words.splitn(2, |word| *word == "on");
    let mut colour = || {
        let side = sides.next().filter(|_| !words.is_empty());
        side.map(|name| Colour::try_from(name.join(" "))).transpose()
    };
    Ok(Style { fg: colour()?, bg: colour()?, bold: !bold.is_empty() })
}

fn text(value: &Value) -> Result<&str, String> {
    let text = value.as_str().ok_or("write a string in quotes")?;
    match text.chars().nth(MAX_TEXT_CHARS) {
        None => Ok(text),
        Some(_) => Err(format!("keep it to {MAX_TEXT_CHARS} characters")),
    }
}

fn texts(value: &Value) -> Result<Vec<&str>, String> {
    match value {
        Value::Array(values) if values.is_empty() => Err("list at least one".into()),
        Value::Array(values) => values.iter().map(text).collect(),
        _ => Ok(vec![text(value)?]),
    }
}

fn one_word(text: &str) -> Result<String, String> {
    if text.is_empty() || text.contains(|c: char| c.is_whitespace() || c.is_control()) {
        Err(format!("write one word with no spaces, not {text:?}"))
    } else {
        Ok(text.to_owned())
    }
}
