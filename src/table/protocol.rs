//! What a table is told, and what it asks to be done.

use std::sync::Arc;
use std::time::Duration;

use derive_more::From;
use serde::{Deserialize, Serialize};

use super::{
    ActRefusal, Acting, Announcement, CpuMove, CpuRequest, GameId, Identity, Milestone, Person,
    Rank, Record, Save, Scene, Settings,
};
use crate::game::{Alphabet, Deck, Money, Need};
use crate::text::{Addressee, Brief, Command, Line};

/// All that a front end can tell a table.
#[derive(Clone, Debug)]
pub enum Input {
    /// A line that somebody typed, without its formatting. See [`crate::text::address`].
    Line(TypedLine),
    /// A seated person is back, or has a new name or record.
    Seen(Person),
    /// A seated person has left.
    Left(Identity),
    /// A seated person was cut off through no fault of their own. The game waits for them.
    CutOff(Identity),
    /// The table can be heard, with the seated people who are there. A table starts disconnected.
    Connected(Vec<Person>),
    /// The table cannot be heard. Both sides forget any undelivered speech and unanswered probe.
    /// Lines that were held up may still come, and count.
    Disconnected,
    /// The last line of this speech, and of all before it, has arrived. Where nothing echoes, it is
    /// enough to have written those that need no evidence. It starts the prompt's clock.
    Delivered(Receipt),
    /// Answers [`Output::Confirm`], after every line that was read before the evidence.
    Confirmed(Probe),
    /// Somebody has come under the name of a seated person who is away, but is not them.
    Namesake(Person),
    /// Answers [`Output::Identify`]; `None` if nobody of that name is in the channel.
    Identified(Box<SeatRequest>, Option<Person>),
    Notice(Notice),
    /// A table starts with [`Visibility::Unknown`].
    Visibility(Visibility),
    /// A table starts with [`Load::Light`].
    Load(Load),
}

/// What only the host can tell a table.
#[derive(Clone, Debug)]
pub enum HostInput {
    /// The table's deadline has come.
    Tick,
    /// A running game keeps its format and its timer scale.
    Reconfigured(Arc<Settings>),
    /// An admin has changed a result or a record, so what is remembered of past games may be wrong.
    Corrected { is_erasure: bool },
    /// The authors of the puzzles with these texts have been erased.
    Uncredited(Vec<String>),
    /// Answers [`Effect::Save`]: all of it is committed.
    Saved(Vec<Milestone>),
    /// Answers [`Effect::Save`]. The table pauses, and asks again by itself.
    SaveFailed,
    /// Answers [`Effect::Deal`]; `None` if there are too few puzzles.
    Dealt(Option<Deal>),
    /// Answers [`Effect::Call`].
    Subscribers(Vec<Record>),
    /// For the channel. It is dropped unless the table has room for news.
    Announce(Announcement),
    /// It is time for a game night, in these categories or any. What is under way finishes first.
    Night(Vec<String>),
    /// It is too late for any night that still waits for the table.
    NightMissed,
    /// A line for the channel, which a restart may lose.
    Note(Line),
    /// Answers [`Effect::Ask`], with the lines of the reply or the reason for a refusal.
    Answered(Box<HostCommand>, Result<Vec<Line>, Line>),
    /// From a browser. Unless it brings an [`Effect::Refuse`], it was done.
    Act(Box<Acting>),
    /// Answers [`Effect::RunCpu`].
    CpuMoved(CpuMove),
}

#[derive(Clone, Debug, From)]
pub enum AnyInput {
    FrontEnd(Input),
    Host(HostInput),
}

/// Effects are carried out in order. An input causes at most one `Save` or `Deal`, which must be
/// answered before any other input. The others may be answered at any time.
#[derive(Clone, Debug)]
pub enum Effect {
    Save(Save),
    Deal(DealRequest),
    /// Asks whom to call, apart from these people. Nobody is called twice within the cooldown.
    Call {
        except: Vec<Record>,
        cooldown: Duration,
    },
    /// The channel is about to play, which is the time for what it is told once a month.
    Playing {
        is_listed: bool,
    },
    Ask(HostCommand),
    /// A night begins to wait for the table. A save holds no time, so the host must note it.
    NightDue,
    /// Answers [`HostInput::Act`].
    Refuse(ActRefusal),
    /// Work for another thread: call [`CpuRequest::run`].
    RunCpu(CpuRequest),
    /// What watchers may see from now on. It is never ahead of what was saved.
    Show(Arc<Scene>),
    Tell(Output),
    /// For the operator. It holds no answer.
    Log(String),
}

/// What a table needs of its front end.
#[derive(Clone, Debug)]
pub enum Output {
    Say(Speech),
    Reply(Reply),
    /// Play has moved on, so any perishable reply that still waits is no longer true.
    Overtaken,
    Floor(Floor),
    /// Asks for evidence that every speech so far has reached the channel, and that all that was
    /// sent to the bot before now has been read. Answer with [`Input::Confirmed`], or within a few
    /// seconds with [`Input::Disconnected`]. A later probe stands for an earlier one too.
    Confirm(Probe),
    /// For the channel: the present names of those of these people who are there, and
    /// then `line`. Nothing is said if none is.
    Call {
        names: Vec<Record>,
        line: Line,
    },
    /// Asks who has the name `new_name`. Answer with [`Input::Identified`].
    Identify(SeatRequest),
    /// The host has replaced the table, which is disconnected. Tell it again how things stand.
    Restarted,
}

/// Lines for the channel, to be sent in order and never dropped while connected. A table has at
/// most [`Speech::MAX_UNDELIVERED`] of them waiting, and holds the rest back.
#[derive(Clone, Debug)]
pub struct Speech {
    pub receipt: Receipt,
    pub lines: Vec<Line>,
    /// The same in one line, for when lines are scarce.
    pub brief: Brief,
    /// If it cannot be begun this soon it is out of date, and is reported delivered unsent.
    pub expires: Option<Duration>,
    /// It shows letters, starts a short clock or gives a result, so writing it is not enough.
    pub needs_evidence: bool,
}

impl Speech {
    pub const MAX_UNDELIVERED: usize = 6;

    /// One speech in place of this one and the next, if neither has begun to be sent. One that
    /// expires is left out, since it has had to wait.
    pub fn merge(&mut self, next: Self) {
        if self.expires.is_some() {
            *self = next;
            return;
        }
        self.receipt = next.receipt;
        if next.expires.is_some() {
            return;
        }
        self.lines.extend(next.lines);
        self.brief.merge(next.brief);
    }
}

/// Rises with each speech, though not always by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Receipt(pub u64);

/// Rises with each [`Output::Confirm`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Probe(pub u64);

/// An answer to one person.
#[derive(Clone, Debug)]
pub struct Reply {
    pub to: Asker,
    pub priority: Priority,
    pub lines: Vec<Line>,
    /// It is true only of the present lobby or puzzle.
    pub is_perishable: bool,
}

impl Reply {
    pub fn new(to: Asker, priority: Priority, lines: Vec<Line>) -> Self {
        Self { to, priority, lines, is_perishable: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// It may be rate-limited or dropped.
    Onlooker,
    /// For a player or a moderator. It goes before those to onlookers.
    Player,
    /// The answer to a move of a private game, which is never dropped for lack of room to send it.
    PrivateGame,
    /// The last of those, after which the player's place goes to whoever waits for one.
    PrivateGameOver,
}

/// A request to give the seat of `old` to somebody else.
#[derive(Clone, Debug)]
pub struct SeatRequest {
    pub asker: Asker,
    pub rank: Rank,
    pub old: Identity,
    pub new_name: String,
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
    Private,
}

/// Who should be able to speak. Each one replaces the last; the default is an idle channel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Floor {
    /// Whether a seated game is under way.
    pub game_running: bool,
    /// Whether only the voiced should be heard.
    pub moderated: bool,
    /// Whether anybody's line may be an answer.
    pub open_puzzle: bool,
    pub voiced: Vec<Identity>,
    /// The people to report on: all who have a seat or wait for one, even if disqualified.
    pub seated: Vec<Identity>,
}

impl Floor {
    pub fn is_in_play(&self) -> bool {
        self.game_running || self.open_puzzle
    }
}

/// News from outside the game.
#[derive(Clone, Debug)]
pub enum Notice {
    /// The floor cannot be given as asked. A game says so once.
    Unmoderated,
    /// The table cannot be heard in `place`, and this person may be able to help.
    Muted { to: Asker, place: String },
    /// These people must wait for a private game, each with their place from 1.
    Queued(Vec<(Person, usize)>),
    /// The server will not pass on private messages to this person.
    Unreachable(Person),
    /// An admin has invited the bot to a channel that the config does not list.
    Invited { to: Asker, channel: String },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Secret,
    /// Nothing is shown yet. Whichever of the others comes next counts for what is played meanwhile.
    #[default]
    Unknown,
}

impl Visibility {
    /// `None` while it is unknown.
    pub fn is_public(self) -> Option<bool> {
        (self != Self::Unknown).then_some(self == Self::Public)
    }
}

/// How much of the connection's flood limit is in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Load {
    #[default]
    Light,
    /// Lines are scarce, so the table speaks less often.
    Heavy,
    /// As `Heavy`, and another game would make the running ones unplayable.
    Full,
}

/// Asks for a puzzle for each need, in order.
#[derive(Clone, Debug)]
pub struct DealRequest {
    pub alphabet: Alphabet,
    pub needs: Vec<Need>,
    /// These come first, as far as they go.
    pub categories: Vec<String>,
    /// The [`Person::marks`] of those who are seated.
    pub players: Vec<String>,
    pub is_night: bool,
}

impl DealRequest {
    /// A seated game may never come to its optional puzzles.
    pub fn is_topped_up_in(&self, deck: &Deck) -> bool {
        let is_seated = !self.players.is_empty();
        let mut played =
            self.needs.iter().zip(&deck.0).filter(|(need, _)| !(is_seated && need.optional));
        !self.categories.is_empty()
            && played.any(|(_, (_, puzzle))| !puzzle.is_in(&self.categories))
    }
}

/// A command that has nothing to do with what is being played, and so is the host's to carry out.
#[derive(Clone, Debug)]
pub struct HostCommand {
    pub asker: Asker,
    pub rank: Rank,
    pub command: Command,
    pub argument: String,
}

#[derive(Clone, Debug)]
pub struct Deal {
    pub id: GameId,
    pub deck: Deck,
    /// The categories that were asked for had too few puzzles.
    pub is_topped_up: bool,
    pub seed: u64,
}

/// What an [`Input::Line`] holds.
#[derive(Clone, Debug)]
pub struct TypedLine {
    pub asker: Asker,
    pub rank: Rank,
    pub to: Addressee,
    pub text: String,
}

impl TypedLine {
    /// Whether it had bytes that did not decode.
    pub fn is_garbled(&self) -> bool {
        self.text.contains(char::REPLACEMENT_CHARACTER)
    }
}

/// How somebody's daily puzzle ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DailyFinish {
    pub name: String,
    /// Present if they solved it.
    pub score: Option<Money>,
    pub lives_left: u8,
    pub streak: u64,
}
