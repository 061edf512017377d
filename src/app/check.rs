//! `wheelbot check`: reads all that `run` would, and says what it found.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::Stdout;
use super::config::{self, Config, Remark};
use crate::table::Settings;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The config file
    #[arg(short, long, value_name = "FILE", default_value = config::DEFAULT_PATH)]
    config: PathBuf,
}

pub fn run(Args { config: path }: Args) -> Result<()> {
    let config = Config::load(&config::read(&path)?)?;
    let mut out = Stdout::new();
    for plan in &config.plans {
        writeln!(out, "Network {}", plan.network.name)?;
        for (channel, table) in &plan.tables {
            writeln!(out, "  {channel} {}", games(&table.settings))?;
        }
    }
    writeln!(out, "Database {}", config.database.display())?;
    if let Some(web) = &config.web {
        writeln!(out, "Web board on {}", web.listen)?;
    }
    let mut verdict = "is OK";
    for remark in &config.remarks {
        match remark {
            Remark::Note(note) => writeln!(out, "{note}")?,
            Remark::Warning(warning) => {
                verdict = "is OK, with warnings";
                let _ = writeln!(io::stderr(), "warning: {warning}");
            }
        }
    }
    Ok(writeln!(out, "{} {verdict}", path.display())?)
}

fn games(settings: &Settings) -> String {
    let Settings { formats, default_format, offers_open, offers_daily, .. } = settings;
    let others = formats.keys().map(String::as_str).filter(|name| name != default_format);
    let modes = [offers_open.then_some("open"), offers_daily.then_some("daily")];
    let others = others.chain(modes.into_iter().flatten()).collect::<Vec<_>>().join(", ");
    match (default_format.is_empty(), others.is_empty()) {
        (true, _) => format!("offers {others}"),
        (_, true) => format!("plays {default_format}"),
        _ => format!("plays {default_format}, and offers {others}"),
    }
}
