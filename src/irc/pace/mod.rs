//! When the next line may be sent, and whose it is.

mod bucket;
mod flood;
mod replies;
mod rota;

pub use bucket::Bucket;
pub use flood::{Flood, Pace};
pub use replies::{Addressee, Audience, Replies};
pub use rota::Rota;
