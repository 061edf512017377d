//! An IRC bot that hosts Wheel of Fortune.

mod app;
mod cpu;
mod game;
mod host;
mod irc;
mod puzzles;
mod store;
mod table;
mod term;
mod text;
mod web;

fn main() -> std::process::ExitCode {
    app::main()
}
