//! What happens in a game. An event holds all that is needed to announce it, even after a restart.

use serde::{Deserialize, Serialize};

use super::{BoardView, Letter, Money, Prize, Seat, Strip, Token};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Began,
    PuzzleBegan {
        heading: Heading,
        board: BoardView,
    },
    PrizePuzzle,
    JackpotOpened(Money),
    BoardChanged(BoardView),
    Landed {
        seat: Seat,
        strip: Strip,
    },
    Bought {
        seat: Seat,
        letter: Letter,
    },
    Called {
        seat: Seat,
        letter: Letter,
        call: Call,
    },
    TokenWon {
        seat: Seat,
        token: Token,
        prize: Option<Prize>,
    },
    JackpotInReach(Money),
    MysteryDeclined {
        seat: Seat,
        cash: Money,
    },
    MysteryFlipped {
        seat: Seat,
        prize: Option<Money>,
    },
    FreeSpinUsed(Seat),
    WildCardUsed(Seat),
    Bankrupt(Seat),
    LoseATurn(Seat),
    Passed(Seat),
    WrongAnswer {
        seat: Seat,
        guess: String,
    },
    OutOfTime(Seat),
    LockedOut(Seat),
    Strike {
        seat: Seat,
        count: u8,
        limit: u8,
    },
    Disqualified(Seat),
    /// With this round's scores.
    TurnEnded(Vec<Score>),
    NoVowelsLeft,
    NoConsonantsLeft,
    BoardFull,
    FreeVowel(Letter),
    Bell,
    FinalSpinValue {
        strip: Strip,
        value: Money,
    },
    /// `banked` includes any jackpot and prize, which are announced next, but no envelope.
    Solved {
        seat: Seat,
        answer: String,
        banked: Money,
    },
    /// The author of the puzzle that was just solved.
    Credit(String),
    JackpotWon(Money),
    PrizeWon(Prize),
    Unsolved {
        answer: String,
        why: Unsolved,
    },
    QuestionRight {
        seat: Seat,
        prize: Money,
    },
    QuestionMissed {
        answer: String,
    },
    Totals(Vec<Score>),
    Tied(Vec<Seat>),
    /// The letters that a finalist chose, with any defaults.
    Picked(Vec<Letter>),
    PartlyPicked,
    EnvelopeWon(Prize),
    EnvelopeMissed(Prize),
    Over(Outcome),
}

/// Which part of the game a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Heading {
    TossUp {
        prize: Money,
    },
    /// A format's only main round has no number.
    Round {
        number: Option<usize>,
        top: Money,
    },
    /// The value is known once the bot's spin has stopped.
    FinalSpin {
        value: Option<Money>,
    },
    TiebreakTossUp,
    Bonus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Call {
    Hit { count: usize, paid: Money },
    Miss,
    Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unsolved {
    /// The time, the cells or the contestants ran out.
    NobodySolved,
    Stalemate,
    Skipped,
    /// The game ended around it.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub seat: Seat,
    pub amount: Money,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The totals are those of the contestants still playing. There may be no winner.
    Finished {
        winners: Vec<Seat>,
        totals: Vec<Score>,
    },
    Abandoned,
    Stopped,
}
