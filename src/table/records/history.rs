//! What happened in a game, as it is saved with each move. The store adds the times.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::{Day, GameId};
use crate::game::{Heading, Money, Puzzle, Seat};
use crate::table::{Person, Record};

/// What has happened in one game since its last save. Saving an entry again changes nothing.
///
/// A game needs no [`Entry::Began`]: without one, its start is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    pub game: GameId,
    pub mode: Mode,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    Seated {
        format: String,
    },
    /// One open puzzle. Each puzzle of a series is a game of its own.
    Open,
    /// One person's try at that day's puzzle.
    Daily {
        day: Day,
        language: String,
    },
}

impl Mode {
    /// What the `format` column of a view holds.
    pub fn format(&self) -> &str {
        match self {
            Self::Seated { format } => format,
            Self::Open => "open",
            Self::Daily { .. } => "daily",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Began(Vec<(Seat, Player)>),
    /// It is part of the game night that began with this game.
    Night(GameId),
    Step(Step),
    /// Only once the puzzle is over, since it holds the answer.
    Puzzle(PuzzleResult),
    /// Whatever is saved for the game after this is ignored.
    Ended(Ending),
}

/// Somebody who appears in a game's history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Recorded(Record),
    /// A person with no record, by name. They are logged, but never ranked.
    Guest(String),
    Computer(String),
}

impl Player {
    pub fn name(&self) -> &str {
        match self {
            Self::Recorded(record) => &record.name,
            Self::Guest(name) | Self::Computer(name) => name,
        }
    }
}

impl From<&Person> for Player {
    fn from(person: &Person) -> Self {
        person.record.clone().map_or_else(|| Self::Guest(person.name.clone()), Self::Recorded)
    }
}

/// One row of `game_log`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Rises through the game, and across restarts. A number that is already stored is ignored.
    pub number: u32,
    pub player: Option<Player>,
    pub action: Action,
    /// In no theme's wording. It must hold no name, which erasing would miss, and nothing that is
    /// still hidden.
    pub detail: Option<String>,
}

/// The `action` column of `game_log`. The names are stable, so add variants but rename none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    /// A puzzle was shown, and its `seconds` count from here. The detail is its category.
    Puzzle,
    /// The detail is the wedge, as a format file writes it.
    Spin,
    /// The detail is the letter and how many there were: `T 2`.
    Call,
    /// The detail is as for a call.
    Buy,
    /// The player buzzed in, or asked for time to type an answer.
    Buzz,
    /// A wrong answer. The detail is its text.
    Guess,
    /// The right answer. The detail is its text.
    Solve,
    /// An answer to a bonus question. The detail is its text.
    Answer,
    /// The detail is the letters picked for the bonus round.
    Pick,
    Pass,
    FreeSpin,
    WildCard,
    /// The detail is what a flipped mystery wedge held, or `declined`.
    Mystery,
    Timeout,
    Resign,
    /// An operator took the player out of the game.
    Remove,
    Disqualify,
    /// The player took over a seat.
    TakeSeat,
    Pause,
    Resume,
    Skip,
    Stop,
}

/// One row of `puzzle_results`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleResult {
    /// Its place among the game's puzzles, from 1. A number that is already stored is ignored.
    pub round: u32,
    pub kind: RoundKind,
    pub puzzle: Puzzle,
    /// The share of its letters that were still hidden at the end, from 0 to 100.
    pub hidden_percent: u8,
    pub outcome: PuzzleOutcome,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleOutcome {
    Solved {
        by: Player,
        winnings: Money,
    },
    Unsolved,
    /// Skipped, or cut short by the end of its game, which says nothing of how hard it is.
    Dropped,
}

/// Open and daily puzzles are `Main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum RoundKind {
    TossUp,
    Main,
    FinalSpin,
    Tiebreak,
    Bonus,
}

impl From<Heading> for RoundKind {
    fn from(heading: Heading) -> Self {
        match heading {
            Heading::TossUp { .. } => Self::TossUp,
            Heading::Round { .. } => Self::Main,
            Heading::FinalSpin { .. } => Self::FinalSpin,
            Heading::TiebreakTossUp => Self::Tiebreak,
            Heading::Bonus => Self::Bonus,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: GameOutcome,
    /// Everyone who had a seat, computers too; for an open puzzle, its solver if it had one.
    /// Someone who is listed twice keeps the better result.
    pub players: Vec<Participant>,
    pub scoring: Scoring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum GameOutcome {
    /// Played to its end, with or without a winner.
    Finished,
    Abandoned,
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Participant {
    /// A team shares one.
    pub seat: Seat,
    pub player: Player,
    /// Their own share; for a daily puzzle, the score.
    pub winnings: Money,
    /// For an open or daily puzzle, whether they solved it.
    pub won: bool,
}

/// How a game counts for the stats of its [`Player::Recorded`] players, whatever its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// It is in the history only.
    Uncounted,
    AgainstComputers,
    /// It also counts for the `people` rankings.
    AgainstPeople,
    Open {
        /// How many open puzzles the solver has now won in a row.
        run: u32,
    },
    Daily {
        lives_left: u8,
    },
}
