//! Real servers, the real binary and socket clients. Each is ended when it is dropped, and shows
//! what it logged or heard if the test is failing.

pub mod bot;
pub mod bouncer;
pub mod certificates;
pub mod client;
pub mod cue;
pub mod database;
pub mod http;
pub mod message;
pub mod players;
pub mod port;
pub mod process;
pub mod proxy;
pub mod server;
pub mod services;
pub mod strategy;
pub mod wait;

pub use bot::{BOT, Bot, Setup};
pub use bouncer::Bouncer;
pub use client::Client;
pub use cue::Cue;
pub use database::Database;
pub use message::Message;
pub use players::{Ending, Players};
pub use proxy::Proxy;
pub use server::{Server, Throttle};
pub use services::Services;
