//! What a table asks of the store outside a save, and the answers.

use std::time::Duration;

use super::{DailyResult, Day, GameSummary, Leaderboard, Profile, Standing, Streak};
use crate::game::Puzzle;
use crate::table::Record;

/// About the asking table's channel and network. What one changes is saved before it is answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreRequest {
    /// Answered by `Profile`.
    Profile(Who),
    /// Answered by `Top`. `here` narrows it to this channel.
    Top { board: Leaderboard, here: bool, count: usize },
    /// The channel's last seated game or open puzzle to end. Answered by `LastGame`.
    LastGame,
    /// Answered by `Notify`.
    ToggleNotify(Record),
    /// Whom to call to a lobby, apart from those in it. Answered by `Call`, which is empty if the
    /// channel was given somebody to call within `cooldown`.
    Call { except: Vec<Record>, cooldown: Duration },
    /// Answered by `PeriodResults`, each of which a channel is given once.
    PeriodResults,
    /// Flags the puzzle that the table showed last. Answered by `Done`.
    Report { by: Option<Record>, reason: String },
    /// Takes the puzzle that the table showed last out of play, everywhere. Answered by `Done`.
    Retire,
    /// Undoes the latest retirement on this network. Answered by `Done`.
    Unretire,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    Record(Record),
    /// As somebody typed it. An account is preferred to a nick, and a nick to a relayed name.
    Name(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreResponse {
    Profile(Option<Box<Profile>>),
    /// Best first.
    Top(Vec<Standing>),
    /// With the time since it ended.
    LastGame(Option<(Box<GameSummary>, Duration)>),
    /// Whether they will be called from now on.
    Notify(bool),
    Call(Vec<Record>),
    PeriodResults(Vec<PeriodResult>),
    /// False if there was no such puzzle.
    Done(bool),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PeriodResult {
    /// The network's best by total winnings last month: one, or all who tied.
    Champion { month: Day, winners: Vec<Standing> },
    /// Only if somebody finished it.
    Daily(PastDaily),
}

/// Yesterday's daily puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastDaily {
    pub puzzle: Puzzle,
    /// The best solver, or all who tied. Empty if nobody solved it.
    pub best: Vec<Standing>,
    /// How many finished a try.
    pub players: u64,
}

/// A network's puzzle for one day. The first to be saved for a day stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyPuzzle {
    pub day: Day,
    /// Its question is not saved.
    pub puzzle: Puzzle,
    pub seed: u64,
    /// Whatever else must be the same for everyone, such as the wheel. The store never reads it.
    pub setup: String,
}

/// Where one record stands with today's daily puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyStatus {
    pub today: Day,
    /// `None` if none has been scheduled.
    pub puzzle: Option<DailyPuzzle>,
    /// Whether they have begun today's try, even where no stats are kept.
    pub tried: bool,
    /// Today's, once it is over and if stats are kept.
    pub result: Option<DailyResult>,
    pub streak: Streak,
    pub yesterday: Option<PastDaily>,
}
