//! Loads the language and the puzzles that a command line names.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::language::{ENGLISH, Language};
use crate::cpu::Level;
use crate::game::Format;
use crate::puzzles::{Pack, PackLoader, Source};

#[derive(Debug, clap::Args)]
pub struct LanguageArg {
    /// The words, alphabet and built-in puzzles: en, es, or a language's folder
    #[arg(long, value_name = "NAME", default_value = ENGLISH)]
    language: String,
}

impl LanguageArg {
    pub fn load(&self) -> Result<Language, Failure> {
        let language = Language::load(&self.language, Path::new(""))?;
        for warning in &language.warnings {
            writeln!(io::stderr(), "warning: {warning}")?;
        }
        Ok(language)
    }
}

/// Fails if the format cannot be played with them, and warns of any that are left out.
pub fn load(paths: Vec<PathBuf>, language: &Language, format: &Format) -> Result<Pack, Failure> {
    let sources = language.sources(paths.into_iter().map(Source::from))?;
    let (pack, reports) = PackLoader::new(&format.alphabet).load(&sources)?;
    for report in reports.iter().filter(|report| report.needs_attention()) {
        writeln!(io::stderr(), "warning: {report}")?;
    }
    let coverage = pack.check(format)?;
    if coverage.unplayable > 0 {
        writeln!(io::stderr(), "warning: {coverage}")?;
    }
    Ok(pack)
}

pub fn level(text: &str) -> Result<Level, &'static str> {
    text.trim().parse().or(Err("the levels are easy, normal and hard"))
}
