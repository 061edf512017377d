//! The command line, the config, and the wiring of everything else.

mod backup;
mod check;
mod completions;
mod config;
mod database;
mod defaults;
mod document;
mod formats;
mod init;
mod language;
mod logging;
mod packs;
mod play;
mod puzzles;
mod run;
mod signals;
mod simulate;
mod stats;
mod status;
mod stdout;
mod themes;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use self::run::NeedsOperator;

use stdout::Stdout;

/// From sysexits.h. The systemd unit does not restart on it.
const EX_CONFIG: u8 = 78;

/// An IRC bot that hosts a spin-the-wheel word game
#[derive(Debug, Parser)]
#[command(name = "wheelbot", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Host games on IRC
    Run(run::Args),
    /// Write a commented config file, unless it exists
    Init(init::Args),
    /// Check the config and every file that it names, without connecting
    Check(check::Args),
    /// Ask the running bot how each network and channel is doing
    Status(status::Args),
    /// Play in this terminal, against computers or each other
    Play(play::Args),
    /// Play games among computers, to try out a format or a puzzle pack
    Simulate(simulate::Args),
    /// Check or convert puzzle lists, or show the puzzles that players reported
    #[command(subcommand)]
    Puzzles(puzzles::Action),
    /// Print a built-in theme, format or language, to copy and change
    Defaults(defaults::Args),
    /// Show leaderboards, records and results, or merge and erase records
    Stats(stats::Args),
    /// Copy the database, even while the bot runs
    Backup(backup::Args),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
}

impl Command {
    async fn run(self) -> Result<()> {
        match self {
            Self::Run(args) => run::run(args).await,
            Self::Init(args) => init::run(args),
            Self::Check(args) => check::run(args),
            Self::Play(args) => play::run(args).await,
            Self::Simulate(args) => simulate::run(args),
            Self::Puzzles(action) => puzzles::run(action).await,
            Self::Status(args) => status::run(args).await,
            Self::Defaults(args) => defaults::run(args),
            Self::Stats(args) => stats::run(args).await,
            Self::Backup(args) => backup::run(args).await,
            Self::Completions(args) => completions::run(args),
        }
    }
}

/// An error is the one message that its user reads, so it must name the cause and the remedy.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    let is_service = matches!(command, Command::Run(_));
    let Err(failure) = execute(command) else { return ExitCode::SUCCESS };
    let message = format!("error: {failure}\n");
    // With standard error closed, the exit code is all that is left to say.
    let _ = if is_service {
        logging::write_with_timeout(&message)
    } else {
        io::stderr().write_all(message.as_bytes())
    };
    if failure.is::<NeedsOperator>() { EX_CONFIG.into() } else { ExitCode::FAILURE }
}

fn execute(command: Command) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(command.run());
    // A name lookup or a read of standard input cannot be cancelled, and must not delay the exit.
    runtime.shutdown_background();
    outcome
}
