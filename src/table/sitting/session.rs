//! A game at a table: the rules' [`Game`], joined to the people who play it.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::Lobby;
use super::clock::{Clock, Computers};
use super::pause::Hold;
use super::votes::Ballots;
use crate::game::{Ask, Event, Game, Move, Outcome, Refusal, Seat, SeededRng, Setup, View};
use crate::table::pace::Pace;
use crate::table::roster::{Member, Roster};
use crate::table::{Deal, Floor, GameId, Identity, Milestone, Settings, Tally};
use crate::text::{Line, Narrator};

#[derive(Debug)]
pub struct Session {
    pub game: Game,
    pub(in crate::table) state: State,
    /// Whether the game or its state differs from what was last saved.
    pub changed: bool,
    /// How many of the puzzles shown are on record.
    pub shown_saved: usize,
    /// How many of the unsaid events are with the front end.
    pub handed_over: usize,
    /// News of the table's own, to go before the next events.
    pub notes: Vec<Line>,
    /// The refusals given during this prompt.
    pub told: Vec<(Identity, Line)>,
    pub told_unmoderated: bool,
    pub wants_recap: bool,
    pub milestones: Vec<Milestone>,
    pub tally: Tally,
    pub(super) clock: Option<Clock>,
    pub(super) hold: Hold,
    /// Up to when the time played has been counted, unless the game is paused.
    pub(super) counted: Option<Instant>,
    /// Made once for each step of the game, and shared by all who look.
    view: OnceLock<Arc<View>>,
}

/// What is saved beside the game's own progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::table) struct State {
    pub id: GameId,
    pub format_name: String,
    pub roster: Roster,
    pub pace: Pace,
    /// For computers and the length of spins, so that neither touches the game's own rng.
    pub whim: u64,
    /// Events not known to have been delivered. They are said again after a break.
    pub unsaid: Vec<Event>,
    pub ballots: Ballots,
    /// Who asked for the time to type an answer.
    pub solver: Option<Identity>,
    pub paused_by_moderator: bool,
}

#[derive(Clone, Copy)]
pub enum Departure {
    Resigned,
    Removed,
}

impl Session {
    pub fn start(lobby: Lobby, deal: Deal, settings: &Settings) -> Self {
        let mut rng = SeededRng::new(deal.seed);
        let setup =
            Setup { format: lobby.format, deck: deal.deck, seats: lobby.roster.controllers() };
        let (game, unsaid) = Game::start(setup, SeededRng::new(rng.fork()));
        let state = State {
            id: deal.id,
            format_name: lobby.format_name,
            roster: lobby.roster,
            pace: Pace(settings.timer_scale),
            whim: rng.fork(),
            unsaid,
            ballots: Ballots::default(),
            solver: None,
            paused_by_moderator: false,
        };
        Self { changed: true, shown_saved: 0, hold: Hold::default(), ..Self::resume(game, state) }
    }

    pub(super) fn resume(game: Game, state: State) -> Self {
        Self {
            // Saving a finished game again is how its milestones are learnt.
            changed: game.outcome().is_some(),
            shown_saved: game.puzzles_shown().count(),
            handed_over: 0,
            notes: Vec::new(),
            told: Vec::new(),
            told_unmoderated: false,
            wants_recap: false,
            milestones: Vec::new(),
            tally: Tally::new(game.setup().seats.len()),
            clock: None,
            hold: Hold::unheard(),
            counted: None,
            view: OnceLock::new(),
            game,
            state,
        }
    }

    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    pub fn view(&self) -> &Arc<View> {
        self.view.get_or_init(|| Arc::new(self.game.view()))
    }

    pub fn narrator<'a>(&self, settings: &'a Settings) -> Narrator<'a> {
        self.state.roster.narrator(settings)
    }

    /// The people who are still in the game.
    pub(in crate::table) fn players(&self) -> impl Iterator<Item = &Member> {
        let members = self.state.roster.members.iter();
        members.filter(|member| !member.withdrawn && self.game.is_playing(member.seat))
    }

    pub fn seat_of(&self, identity: &Identity) -> Option<Seat> {
        self.players().find(|member| member.person.identity == *identity).map(|member| member.seat)
    }

    pub fn floor(&self) -> Floor {
        let finalist = self.game.finalist();
        let voiced = self.players().filter(|member| finalist.is_none_or(|s| s == member.seat));
        Floor {
            game_running: true,
            moderated: !self.state.ballots.audience.carried && !self.hold.is_long,
            voiced: voiced.map(|member| member.person.identity.clone()).collect(),
            seated: self.state.roster.identities(),
        }
    }

    pub fn play(&mut self, seat: Seat, play: Move) -> Result<(), Refusal> {
        let is_answer = matches!(play, Move::Answer(_) | Move::AnswerBeforeCall(_));
        let at_puzzle = !matches!(self.ask(), Some(Ask::Question { .. }));
        let before = (is_answer && at_puzzle).then(|| Arc::clone(self.view()));
        let events = self.game.play(seat, play)?;
        self.tally.moves += 1;
        if let Some(before) = before {
            self.tally.count_answer(seat, &before, &events);
        }
        self.record(events);
        Ok(())
    }

    pub fn ask(&self) -> Option<Ask> {
        self.game.prompt().map(|prompt| prompt.ask)
    }

    /// Takes one person out. Their seat goes only with the last partner.
    pub fn withdraw(&mut self, identity: &Identity, how: Departure, settings: &Settings) {
        let narrator = self.narrator(settings);
        let Some(member) = self.state.roster.member_mut(identity) else { return };
        member.withdrawn = true;
        let seat = member.seat;
        let name = narrator.name_in(seat, &member.person.name);
        self.notes.push(match how {
            Departure::Resigned => settings.theme.resigned(name),
            Departure::Removed => settings.theme.removed(name),
        });
        self.state.solver.take_if(|solver| solver == identity);
        self.changed = true;
        if self.state.roster.team(seat).next().is_none() {
            let events = self.game.withdraw(seat);
            self.record(events);
        }
    }

    pub fn skip(&mut self) -> Result<(), Refusal> {
        self.game.skip().map(|events| self.record(events))
    }

    pub fn cut_short(&mut self, outcome: Outcome) {
        let events = self.game.cut_short(outcome);
        self.record(events);
    }

    /// Takes note of a step of the game.
    pub(super) fn record(&mut self, events: Vec<Event>) {
        self.changed = true;
        self.view.take();
        self.state.unsaid.extend(events);
        self.state.whim = self.state.whim.wrapping_add(1);
        if self.ask() != Some(Ask::Answer) {
            self.state.solver = None;
        }
        let prompt = self.game.prompt().map(|prompt| prompt.id);
        match &mut self.clock {
            Some(clock) if Some(clock.prompt) == prompt => clock.computers = Computers::NotAsked,
            _ => {
                self.clock = None;
                self.told.clear();
            }
        }
    }
}
