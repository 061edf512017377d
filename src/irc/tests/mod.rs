//! A client against a scripted server and table, on a virtual clock.

mod config;
mod connecting;
mod delivery;
mod identity;
mod input;
mod joining;
mod logging;
mod modes;
mod networks;
mod pacing;
mod relays;
mod rig;
mod server;
mod simulation;
mod speaking;
mod stalls;
mod whole_games;
