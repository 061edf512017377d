//! Real servers, the real binary and socket clients. Each is ended when it is dropped, and shows
//! what it logged or heard if the test is failing.

pub mod bot;
pub mod certificates;
pub mod client;
pub mod message;
pub mod port;
pub mod process;
pub mod server;
pub mod services;
pub mod wait;

pub use bot::{BOT, Bot, Setup};
pub use client::Client;
pub use message::Message;
pub use server::{Server, Throttle};
pub use services::Services;
pub use wait::wait_until;
