//! An IRC bot that hosts a spin-the-wheel word game.
//!
//! This is a library only so that fuzz targets can reach the readers. It offers no API.

mod app;
mod cpu;
mod daily;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod game;
mod host;
mod irc;
mod puzzles;
mod store;
mod table;
mod term;
mod text;
mod web;

#[doc(hidden)]
pub use app::main;
