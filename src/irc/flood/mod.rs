//! When the next line may be sent, and whose it is.

mod limit;
mod reply_queue;
mod round_robin;
mod token_bucket;

pub use limit::{FloodLimit, FloodSetting};
pub use reply_queue::{Audience, ReplyQueue, Target};
pub use round_robin::RoundRobin;
pub use token_bucket::TokenBucket;
