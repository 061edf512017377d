//! Lines to one person, which a server may refuse, ration or deliver to whoever has the nick.
//!
//! A person is named here by their [`ContactId`](super::contacts::ContactId), and a nick is looked up
//! only as a line leaves. [`Queries`] keeps each line until it is known to have arrived, and
//! [`Admission`] decides who may have a private game now.

mod admission;
mod queries;

pub use admission::{Admission, Capacity};
pub use queries::{Queries, Query};

/// The bot is writing to too many different people or channels.
pub const TARGET_ERRORS: [u16; 2] = [439, 707];
/// The person takes no private messages, or none from the bot.
pub const CLOSED_ERRORS: [u16; 4] = [477, 486, 531, 716];
