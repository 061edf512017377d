//! What a contestant can try, and why the rules may say no.

use super::{Letter, Money, Seat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Spin,
    /// Without a vowel, asks to be prompted for one.
    Buy(Option<Letter>),
    /// Without a consonant, asks to be prompted for one.
    WildCard(Option<Letter>),
    Call(Letter),
    /// Buzzes in, or asks for the time to type an answer.
    Solve,
    Answer(String),
    /// A toss-up answer sent before anyone could have read who was called on.
    AnswerBeforeCall(String),
    Choose(bool),
    /// Some or all of the bonus round's letters.
    Pick(Vec<Letter>),
    Pass,
}

/// A [`Move`] without its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Spin,
    Buy,
    WildCard,
    Call,
    Solve,
    Answer,
    AnswerBeforeCall,
    Choose,
    Pick,
    Pass,
}

impl MoveKind {
    pub const ALL: [Self; 10] = [
        Self::Spin,
        Self::Buy,
        Self::Solve,
        Self::WildCard,
        Self::Call,
        Self::Answer,
        Self::AnswerBeforeCall,
        Self::Choose,
        Self::Pick,
        Self::Pass,
    ];
}

impl Move {
    pub fn kind(&self) -> MoveKind {
        match self {
            Self::Spin => MoveKind::Spin,
            Self::Buy(_) => MoveKind::Buy,
            Self::WildCard(_) => MoveKind::WildCard,
            Self::Call(_) => MoveKind::Call,
            Self::Solve => MoveKind::Solve,
            Self::Answer(_) => MoveKind::Answer,
            Self::AnswerBeforeCall(_) => MoveKind::AnswerBeforeCall,
            Self::Choose(_) => MoveKind::Choose,
            Self::Pick(_) => MoveKind::Pick,
            Self::Pass => MoveKind::Pass,
        }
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
    /// Given free, or picked before.
    AlreadyPicked(Letter),
    /// With how many are still wanted.
    TooManyConsonants(usize),
    TooManyVowels(usize),
}
