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
mod private;
mod relays;
mod rig;
mod server;
mod simulation;
mod speaking;
mod stalls;
mod visibility;
mod whole_games;
