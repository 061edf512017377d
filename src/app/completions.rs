//! `wheelbot completions`: tab completion for a shell.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::{Generator, Shell};

use super::{Cli, Stdout};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(Args { shell }: Args) -> Result<()> {
    let mut command = Cli::command().bin_name("wheelbot");
    command.build();
    let mut stdout = Stdout::new();
    shell.try_generate(&command, &mut stdout)?;
    Ok(stdout.flush()?)
}
