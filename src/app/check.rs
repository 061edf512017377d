//! `wheelbot check`: reads all that `run` would, and says what it found.

use std::io::{self, Write};
use std::path::PathBuf;

use super::config::{self, Config, Remark};
use super::{Failure, Stdout};
use crate::table::Settings;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The config file
    #[arg(short, long, value_name = "FILE", default_value = config::DEFAULT_PATH)]
    config: PathBuf,
}

pub fn run(Args { config: path }: Args) -> Result<(), Failure> {
    let config = Config::load(&config::read(&path)?)?;
    let mut out = Stdout::new();
    for plan in &config.plans {
        writeln!(out, "Network {}", plan.network.name)?;
        for (channel, table) in &plan.tables {
            writeln!(out, "  {channel} plays {}", formats(&table.settings))?;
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

fn formats(Settings { formats, default_format, .. }: &Settings) -> String {
    let others: Vec<_> = formats.keys().filter(|name| *name != default_format).cloned().collect();
    if others.is_empty() {
        default_format.clone()
    } else {
        format!("{default_format}, and offers {}", others.join(", "))
    }
}
