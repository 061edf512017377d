//! Loads the language, the format and the puzzles that a command line names.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::formats::{self, NamedFormat};
use super::language::{ENGLISH, Language};
use crate::cpu::Level;
use crate::puzzles::{Pack, PackLoader, Source};
use crate::table::Settings;

#[derive(Debug, clap::Args)]
pub struct LanguageArg {
    /// The words, alphabet and built-in puzzles: en, es, or a language's folder
    #[arg(long, value_name = "NAME", default_value = ENGLISH)]
    language: String,
}

impl LanguageArg {
    pub fn load(&self) -> Result<Language> {
        let language = Language::load(&self.language, Path::new(""))?;
        for warning in &language.warnings {
            writeln!(io::stderr(), "warning: {warning}")?;
        }
        Ok(language)
    }
}

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    #[command(flatten)]
    language: LanguageArg,
    /// A built-in format's name, or a format file
    #[arg(long, default_value = "classic")]
    format: String,
    /// A puzzle file or folder; repeat it for several
    #[arg(long, value_name = "FILE", default_value = "builtin")]
    puzzles: Vec<PathBuf>,
    /// Play just as another run with this seed did [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl GameArgs {
    /// Fails if the format has too few seats or puzzles, and warns of any puzzles that are left out.
    pub fn load(&self, players: usize) -> Result<(Settings, Pack, Language)> {
        let language = self.language.load()?;
        let NamedFormat { name, format } = formats::load(&self.format, &language)?;
        let seats = format.rules.seats;
        if players > seats {
            bail!(
                "{players} players are named, but {name} has {seats} seats; name at most {seats}"
            );
        }
        let sources = language.sources(self.puzzles.iter().cloned().map(Source::from))?;
        let (pack, reports) = PackLoader::new(&format.alphabet).load(&sources)?;
        for report in reports.iter().filter(|report| report.needs_attention()) {
            writeln!(io::stderr(), "warning: {report}")?;
        }
        let coverage = pack.check(&format)?;
        if coverage.unplayable > 0 {
            writeln!(io::stderr(), "warning: {coverage}")?;
        }
        let settings = Settings {
            theme: Arc::clone(&language.theme),
            lexicon: language.lexicon.clone(),
            alphabet: format.alphabet.clone(),
            categories: Arc::new(pack.categories(&format.alphabet)),
            ..Settings::new(&name, format)
        };
        Ok((settings, pack, language))
    }
}

pub fn level(text: &str) -> Result<Level, &'static str> {
    text.trim().parse().or(Err("the levels are easy, normal and hard"))
}
