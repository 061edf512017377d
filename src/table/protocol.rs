//! What a table is told, and what it asks to be done.

use std::sync::Arc;

use super::{
    GameId, Identity, Lookup, Milestone, Person, Rank, Report, Save, Scene, Settings, Thought,
    Verdict,
};
use crate::game::{Deck, Format};
use crate::text::Line;

#[derive(Clone, Debug)]
pub enum Input {
    /// A line that somebody typed, without its formatting.
    Line {
        from: Person,
        rank: Rank,
        venue: Venue,
        text: String,
    },
    /// A seated person is back, or has a new name or record.
    Seen(Person),
    /// A seated person has left. Their clock runs as usual.
    Left(Identity),
    /// A seated person was cut off through no fault of their own. The game waits for them.
    CutOff(Identity),
    /// The table can be heard, with the seated people who are there. A table starts unheard.
    Connected(Vec<Person>),
    /// The table cannot be heard. Speeches not yet delivered are forgotten, by both sides.
    Disconnected,
    /// The last line of this speech, and of all before it, has reached its readers.
    Delivered(Receipt),
    Notice(Notice),
    /// A table starts secret.
    Visibility(Visibility),
    /// A running game keeps its format and its pace.
    Reconfigured(Arc<Settings>),
    /// The table's deadline has come.
    Tick,

    /// Answers [`Effect::Save`]: all of it is committed.
    Saved(Vec<Milestone>),
    /// Answers [`Effect::Save`]. The table pauses, and asks again by itself.
    SaveFailed,
    /// Answers [`Effect::Deal`]; `None` if there are too few puzzles.
    Dealt(Option<Deal>),
    /// Answers [`Effect::LookUp`].
    Found(Lookup, Report),
    /// Answers [`Effect::Think`].
    Decided(Verdict),
}

/// Effects are carried out in order. `Save` and `Deal` must be answered before any other input;
/// `LookUp` and `Think` may be answered at any time.
#[derive(Clone, Debug)]
pub enum Effect {
    Save(Save),
    /// A puzzle for each of the format's needs, in order.
    Deal(Arc<Format>),
    LookUp(Lookup),
    /// Work for another thread: call [`Thought::conclude`].
    Think(Thought),
    /// What watchers may see from now on. It is never ahead of what was delivered.
    Show(Arc<Scene>),
    Tell(Output),
}

/// What a table needs of its front end.
#[derive(Clone, Debug)]
pub enum Output {
    Say(Speech),
    Reply(Reply),
    Floor(Floor),
    /// An admin asked for it. Answer with a [`Notice`].
    Reload(Asker),
}

/// Lines for the channel, to be sent in order and never dropped while connected. A table has at
/// most [`Speech::MAX_UNDELIVERED`] of them waiting, and holds the rest back.
#[derive(Clone, Debug)]
pub struct Speech {
    pub receipt: Receipt,
    pub lines: Vec<Line>,
}

impl Speech {
    pub const MAX_UNDELIVERED: usize = 6;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Receipt(pub u64);

/// An answer to one person. No game depends on it, so it may be rate-limited or dropped.
#[derive(Clone, Debug)]
pub struct Reply {
    pub to: Asker,
    /// Players and moderators, whose replies go before those to onlookers.
    pub involved: bool,
    pub lines: Vec<Line>,
}

/// Who asked, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asker {
    pub person: Person,
    pub venue: Venue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    Channel,
    /// Only help, stats and reloading work here.
    Private,
}

/// Who should be able to speak. Each one replaces the last; the default is a channel at rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Floor {
    pub game_running: bool,
    /// Whether only the voiced should be heard.
    pub moderated: bool,
    pub voiced: Vec<Identity>,
    /// Everyone in the lobby or the game, even if disqualified: the people to report on.
    pub seated: Vec<Identity>,
}

/// News from outside the game.
#[derive(Clone, Debug)]
pub enum Notice {
    /// The floor cannot be given as asked. A game says so once.
    Unmoderated,
    /// A saved game could not be resumed.
    GameSetAside,
    /// The table cannot be heard in `place`, and this person may be able to help.
    Muted {
        to: Asker,
        place: String,
    },
    Reloaded(Asker),
    ReloadFailed(Asker),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    Public,
    #[default]
    Secret,
}

#[derive(Clone, Debug)]
pub struct Deal {
    pub id: GameId,
    pub deck: Deck,
    pub seed: u64,
}
