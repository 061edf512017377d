//! When the next line may be sent, and whose it is.

mod budget;
mod congestion;
mod limit;
mod reply_queue;
mod scheduler;
mod token_bucket;

pub use congestion::Congestion;
pub use limit::{FloodLimit, FloodSetting};
pub use reply_queue::{PaintedReply, ReplyQueue, Target};
pub use scheduler::{Conditions, Need, Scheduler, Turn};
pub use token_bucket::TokenBucket;
