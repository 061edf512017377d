//! `wheelbot init`: writes the example config.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::{Stdout, config};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file to write
    #[arg(short, long, value_name = "FILE", default_value = config::DEFAULT_PATH)]
    config: PathBuf,
}

pub fn run(Args { config: path }: Args) -> Result<()> {
    let name = path.display();
    write_new(&path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => anyhow!(
            "{name} already exists, and is left as it is; move it, or name a new file with --config"
        ),
        _ => {
            anyhow!("cannot write {name}: {error}; name a file in a folder of yours with --config")
        }
    })?;
    let is_default = path == Path::new(config::DEFAULT_PATH);
    let flag = if is_default { String::new() } else { format!(" --config {name}") };
    let next = format_args!("Set `server` and `channels` in it, then start `wheelbot run{flag}`.");
    Ok(writeln!(Stdout::new(), "Wrote {name}. {next}")?)
}

fn write_new(path: &Path) -> io::Result<()> {
    // The file may come to hold passwords.
    let mut file = File::options().mode(0o600).write(true).create_new(true).open(path)?;
    file.write_all(config::EXAMPLE.as_bytes()).inspect_err(|_| {
        // A partly written file would make the next `init` fail.
        let _ = fs::remove_file(path);
    })
}
