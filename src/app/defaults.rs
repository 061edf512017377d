//! `wheelbot defaults`: prints a built-in file, to be copied and changed.

use std::borrow::Cow;
use std::io::Write;

use anyhow::{Result, anyhow};

use super::language::{self, ENGLISH};
use super::{Stdout, config};
use crate::game::Format;
use crate::text::{Theme, suggest};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A theme, format or language, such as default, classic or es [default: list them]
    name: Option<String>,
}

pub fn run(Args { name }: Args) -> Result<()> {
    let (files, mut out) = (files(), Stdout::new());
    let Some(wanted) = name else {
        files.iter().try_for_each(|(name, kind, _)| writeln!(out, "{name:<16}{kind}"))?;
        return Ok(writeln!(out, "\n`wheelbot defaults NAME` prints one of them.")?);
    };
    let name = wanted.to_lowercase();
    let name = name.trim_end_matches(".toml").trim_end_matches("/language");
    let name = if name == "theme" { "default" } else { name };
    let (.., text) = files.iter().find(|(known, ..)| known == name).ok_or_else(|| {
        let remedy = suggest(name, &files.iter().map(|(known, ..)| &**known).collect::<Vec<_>>());
        anyhow!("nothing built in is called {wanted:?}; {remedy}")
    })?;
    Ok(out.write_all(text.as_bytes())?)
}

/// Each with its name, what it is, and its text.
fn files() -> Vec<(String, &'static str, Cow<'static, str>)> {
    let file = |name: &str, kind, text| (name.to_owned(), kind, text);
    let mut files = vec![
        file("config", "the example config", config::EXAMPLE.into()),
        file("default", "a theme", Theme::DEFAULT_FILE.into()),
    ];
    files.extend(Format::BUILT_IN.map(|(name, text)| file(name, "a format", text.into())));
    files.push(file(ENGLISH, "a language", language::english_file().into()));
    for language::BuiltIn { name, file: text, puzzles, words, .. } in &language::BUILT_IN {
        files.extend([
            file(name, "a language", (*text).into()),
            file(&format!("{name}/puzzles.csv"), "its puzzles", (*puzzles).into()),
            file(&format!("{name}/words.txt"), "its computer players' words", (*words).into()),
        ]);
    }
    files
}
