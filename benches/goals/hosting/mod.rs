//! The bot at work: on InspIRCd with its throttle off, over loopback, saving every move.

pub mod churn;
mod commit;
mod game;
mod harness;
pub mod history;
pub mod idle;
pub mod load;
mod pack;
pub mod replies;
mod rivals;
mod wire;
