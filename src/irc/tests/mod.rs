//! A client against a scripted server and table, on a virtual clock.

mod config;
mod connecting;
mod identity;
mod input;
mod joining;
mod modes;
mod pacing;
mod rig;
mod speaking;
mod whole_games;
