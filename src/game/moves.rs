//! What a contestant can try, and why the rules may say no.

use strum::{EnumDiscriminants, VariantArray};

use super::{Letter, Money, Seat};

#[derive(Clone, Debug, PartialEq, Eq, EnumDiscriminants)]
#[strum_discriminants(
    name(MoveKind),
    derive(VariantArray),
    doc = "A [`Move`] without its details."
)]
pub enum Move {
    Spin,
    /// Without a vowel, asks to be prompted for one.
    Buy(Option<Letter>),
    /// Buzzes in, or asks for the time to type an answer.
    Solve,
    /// Without a consonant, asks to be prompted for one.
    WildCard(Option<Letter>),
    Call(Letter),
    Answer(String),
    /// A toss-up answer sent before anyone could have read who was called on.
    AnswerBeforeCall(String),
    Choose(bool),
    /// Some or all of the bonus round's letters.
    Pick(Vec<Letter>),
    Pass,
}

impl Move {
    /// The text, if it is an answer.
    pub fn answer(&self) -> Option<&str> {
        match self {
            Self::Answer(text) | Self::AnswerBeforeCall(text) => Some(text),
            _ => None,
        }
    }

    pub fn kind(&self) -> MoveKind {
        self.into()
    }
}

/// Why a move was not made. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotPlaying,
    /// With whose turn it is.
    NotYourTurn(Seat),
    /// Something else was asked for.
    NotNow,
    /// The wheel is turning, or the next puzzle is not up yet.
    Wait,
    OnlySolving,
    /// Another contestant buzzed first.
    AlreadyBuzzed,
    /// The puzzle's answer was given for its bonus question.
    AlreadySolved,
    LockedOutWrong,
    LockedOutLate,
    NotInTiebreak,
    SpinFirst,
    SolveOfferLapsed,
    NoVowelsLeft,
    NoConsonantsLeft,
    /// With the price of a vowel.
    CannotAfford(Money),
    NoWildCard,
    WildCardNeedsHit,
    NotAConsonant(Letter),
    NotAVowel(Letter),
    /// Only where that costs nothing; elsewhere it is a miss.
    AlreadyCalled(Letter),
    /// As that is, for an answer.
    AlreadyGuessed,
    /// Given free, or picked before.
    AlreadyPicked(Letter),
    /// With how many are still wanted.
    TooManyConsonants(usize),
    TooManyVowels(usize),
}
