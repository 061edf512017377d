//! `wheelbot puzzles`: checks puzzle lists and converts them.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Stdout;
use super::formats::{self, NamedFormat};
use super::packs::LanguageArg;
use super::stats::{reports, submissions};
use crate::game::Pool;
use crate::puzzles::{
    CodePage, Detail, FileLayout, LoadReport, Pack, PackLoader, ReadOptions, Source,
};

const DEFAULT_FORMAT: &str = "classic";
const MAX_LINES_NAMED: usize = 50;
const MAX_CATEGORIES_LISTED: usize = 50;

#[derive(Debug, clap::Subcommand)]
pub enum Action {
    /// Count the puzzles, and list each unusable line with its reason
    Check(Lists),
    /// Print the usable puzzles in wheelbot's own CSV
    List(Lists),
    /// List the puzzles that players have flagged or admins have retired
    Reports(reports::Args),
    /// List, approve or reject the puzzles that members have handed in
    Submissions(submissions::Args),
}

#[derive(Debug, clap::Args)]
pub struct Lists {
    /// Files or folders of puzzles
    #[arg(value_name = "FILE", default_value = "builtin")]
    paths: Vec<PathBuf>,
    /// The files' columns, such as 'puzzle,category', or 'puzzle' for one phrase a line
    #[arg(long, value_name = "COLUMNS")]
    layout: Option<FileLayout>,
    /// The files' encoding, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<CodePage>,
    #[command(flatten)]
    language: LanguageArg,
    /// The format whose alphabet the puzzles are in: a name or a file [default: classic]
    #[arg(long)]
    format: Option<String>,
    /// Name every skipped line, however many there are
    #[arg(long)]
    all: bool,
}

pub async fn run(action: Action) -> Result<()> {
    match action {
        Action::Check(lists) => {
            let (pack, reports, format) = load(&lists)?;
            check(&pack, &reports, &format, lists.format.is_some())
        }
        Action::List(lists) => {
            let (pack, reports, _) = load(&lists)?;
            list(&pack, &reports)
        }
        Action::Submissions(args) => submissions::run(args).await,
        Action::Reports(args) => reports::run(args).await,
    }
}

fn load(lists: &Lists) -> Result<(Pack, Vec<LoadReport>, NamedFormat)> {
    let language = lists.language.load()?;
    let format = formats::load(lists.format.as_deref().unwrap_or(DEFAULT_FORMAT), &language)?;
    let options = ReadOptions { layout: lists.layout.clone(), encoding: lists.encoding };
    let source = |path: &PathBuf| Source::from(path.clone()).with_options(options.clone());
    let sources = language.sources(lists.paths.iter().map(source))?;
    let detail = if lists.all { Detail::All } else { Detail::UpTo(MAX_LINES_NAMED) };
    let (pack, reports) = PackLoader::strict(&format.format.alphabet, detail).load(&sources)?;
    Ok((pack, reports, format))
}

/// A short list may be meant to join others, so only a format that was asked for can fail it.
fn check(pack: &Pack, reports: &[LoadReport], named: &NamedFormat, is_asked: bool) -> Result<()> {
    let mut out = Stdout::new();
    for report in reports {
        writeln!(out, "{report}")?;
    }
    let pool = |pool| pack.pool_size(&named.format.alphabet, pool);
    let categories = pack.categories(&named.format.alphabet);
    let counts = [
        ("Usable puzzles", pack.puzzle_count()),
        ("  for toss-ups", pool(Pool::TossUp)),
        ("  for main rounds", pool(Pool::Main)),
        ("  for the bonus round", pool(Pool::Bonus)),
        ("  with a question", pack.question_count()),
        ("Categories", categories.iter().len()),
    ];
    writeln!(out)?;
    for (label, count) in counts {
        writeln!(out, "{label:<22}{count:>7}")?;
    }
    for (name, count) in categories.iter().take(MAX_CATEGORIES_LISTED) {
        writeln!(out, "  {name:<20}{count:>7}")?;
    }
    if categories.iter().len() > MAX_CATEGORIES_LISTED {
        writeln!(out, "  and {} more", categories.iter().len() - MAX_CATEGORIES_LISTED)?;
    }
    match pack.check(&named.format) {
        Ok(_) => writeln!(out, "Enough for the {} format.", named.name)?,
        Err(error) if is_asked => bail!("{}: {error}", named.name),
        Err(error) => writeln!(out, "Not enough alone for the {} format: {error}.", named.name)?,
    }
    Ok(())
}

fn list(pack: &Pack, reports: &[LoadReport]) -> Result<()> {
    let mut log = BufWriter::new(io::stderr());
    // The listing is still worth having if standard error is closed.
    let _ = reports.iter().try_for_each(|it| writeln!(log, "{it}")).and_then(|()| log.flush());
    Ok(pack.write_csv(Stdout::new())?)
}
