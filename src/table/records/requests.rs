//! What a table asks of the store outside a save, and the answers.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{GameSummary, Games, Leaderboard, Profile, Standing};
use crate::game::Money;
use crate::table::{Person, Record};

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
    /// Answered by `DailyTop`.
    DailyTop { language: String, board: DailyBoard, count: usize },
    /// This month's leaders, and this record's place. Answered by `Season`.
    Season(Option<Record>),
    /// Whether the channel is due to hear that its games are published. Answered by `Done`.
    Publicity,
    /// Answered by `Champion`, which a channel is given once a month.
    Champion,
    /// Answered by `PastDaily`, which a channel is given once a day while its people play.
    PastDaily { language: String },
    /// Makes the browser that shows this code the person's. Answered by `Linked`.
    Link { code: String, person: Person },
    /// Ends all of a record's links. Answered by `Unlinked`.
    Unlink(Record),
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
    DailyTop(Vec<Leader>),
    /// In place of an empty `Top`: a ranking that has people in it.
    Elsewhere(Games),
    Season {
        leaders: Vec<Leader>,
        own: Option<Leader>,
    },
    /// The winner of last month's season, or all who tied.
    Champion(Vec<Leader>),
    PastDaily(Option<PastDaily>),
    Linked(Result<(), LinkRefusal>),
    /// With how many there were.
    Unlinked(u64),
    /// False if there was no such puzzle, or nothing is due.
    Done(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkRefusal {
    UnknownCode,
    TooManyTries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DailyBoard {
    Today,
    Yesterday,
    Streaks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leader {
    pub rank: u64,
    pub name: String,
    /// A score, the days of a streak, or a season's points.
    pub value: u64,
}

/// Yesterday's daily puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastDaily {
    /// `None` if the day had no puzzle.
    pub answer: Option<String>,
    /// The best solver, or all who tied. Empty if nobody solved it.
    pub best: Vec<String>,
    pub score: Money,
}
