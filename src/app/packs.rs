//! Loads the puzzles that a command line names.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use crate::game::Format;
use crate::puzzles::{Pack, PackLoader, Source};

/// Fails if the format cannot be played with them, and warns of any that are left out.
pub fn load(paths: Vec<PathBuf>, format: &Format) -> Result<Pack, Failure> {
    let sources: Vec<_> = paths.into_iter().map(Source::from).collect();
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
