//! A statistical model of a language's words: their frequencies, pairs and spelling.

mod bigrams;
pub mod frequency_list;
mod letters;
mod model;
mod spelling;
mod taboo;

pub use bigrams::{Followers, WordId, chance_of};
pub use letters::LetterSet;
pub use model::{Customs, WordModel};
pub use spelling::Neighbour;
pub use taboo::Taboo;
