//! Loads the puzzles that a command line names.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use crate::game::Format;
use crate::puzzles::{Pack, Source};

/// Fails if the format cannot be played with them, and warns of any that are left out.
pub fn load(paths: Vec<PathBuf>, format: &Format) -> Result<Pack, Failure> {
    let sources: Vec<_> = paths.into_iter().map(Source::from).collect();
    let (pack, readings) = Pack::load(&sources)?;
    for reading in readings.iter().filter(|reading| reading.needs_attention()) {
        writeln!(io::stderr(), "warning: {reading}")?;
    }
    let fit = pack.check(format)?;
    if fit.unplayable > 0 {
        writeln!(io::stderr(), "warning:  {fit}")?;
    }
    Ok(pack)
}
