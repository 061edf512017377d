//! The saved part of a seated game.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::votes::{Motion, Votes};
use crate::game::{
    Ask, CheckedFormat, Controller, Event, Game, Limit, Move, MoveKind, Outcome, Prompt, Refusal,
    Seat, SeededRng, Setup, View,
};
use crate::table::history::StepCount;
use crate::table::lobby::Lobby;
use crate::table::roster::{Departure, Member, Presence, Roster};
use crate::table::timer_scale::TimerScale;
use crate::table::unsaid::Unsaid;
use crate::table::{CpuRequest, Deal, GameId, Identity, Person, Settings};

/// The roster has a controller for each seat of the game, and each step's events are kept until
/// they have been said.
#[derive(Debug)]
pub struct Play {
    game: Game,
    state: PlayState,
    /// Made once for each step of the game, and shared by all who look.
    view: OnceLock<Arc<View>>,
}

/// What is saved beside the game's own progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayState {
    id: GameId,
    format_name: String,
    roster: Roster,
    timer_scale: TimerScale,
    /// Counts the game's steps from a random start. It seeds the computers and the length of
    /// spins, so that neither draws from the game's own generator.
    step: u64,
    unsaid: Unsaid<Event>,
    votes: Votes,
    /// Who asked for the time to type an answer.
    solver: Option<Identity>,
    paused_by_moderator: bool,
    /// The real time since it began, with pauses but without the time that the bot was down.
    age: Duration,
    logged: StepCount,
}

impl Play {
    pub fn start(lobby: &Lobby, deal: Deal, settings: &Settings) -> Self {
        let (mut rng, roster) = (SeededRng::new(deal.seed), lobby.roster().clone());
        let setup =
            Setup { format: lobby.format().clone(), deck: deal.deck, seats: roster.controllers() };
        let (game, events) = Game::start(setup, SeededRng::new(rng.fork()));
        let mut state = PlayState {
            id: deal.id,
            format_name: lobby.state().format_name.clone(),
            roster,
            timer_scale: TimerScale(settings.timer_scale),
            step: rng.fork(),
            unsaid: Unsaid::default(),
            votes: Votes::default(),
            solver: None,
            paused_by_moderator: false,
            age: Duration::ZERO,
            logged: StepCount::default(),
        };
        state.unsaid.extend(events);
        Self { game, state, view: OnceLock::new() }
    }

    /// `None` if the two do not belong together.
    pub fn restore(game: Game, state: PlayState) -> Option<Self> {
        let fits = game.setup().seats == state.roster.controllers() && !state.roster.has_gaps();
        fits.then(|| Self { game, state, view: OnceLock::new() })
    }

    pub fn play(&mut self, seat: Seat, by: Option<&Identity>, play: Move) -> Result<(), Refusal> {
        let asks_for_time = play == Move::Solve;
        let events = self.game.play(seat, play)?;
        self.finish_step(events);
        if asks_for_time {
            self.state.solver = by.cloned();
        }
        Ok(())
    }

    pub fn time_out(&mut self) {
        let events = self.game.expire();
        self.finish_step(events);
    }

    /// Counts real time as played. Returns whether that rang the bell.
    pub fn elapse(&mut self, real: Duration) -> bool {
        let events = self.game.elapse(self.state.timer_scale.nominal(real));
        let has_rung = !events.is_empty();
        if has_rung {
            self.finish_step(events);
        }
        has_rung
    }

    pub fn uncredit(&mut self, texts: &[String]) -> bool {
        self.game.uncredit(texts)
    }

    pub fn grow_older(&mut self, real: Duration) {
        self.state.age = self.state.age.saturating_add(real);
    }

    pub fn steps_mut(&mut self) -> &mut StepCount {
        &mut self.state.logged
    }

    pub fn hand_over(&mut self, old: &Identity, new: Person) {
        self.state.solver.take_if(|solver| solver == old);
        self.state.roster.hand_over(old, new);
    }

    /// Takes one person out. Their seat goes only with the last partner.
    pub fn withdraw(&mut self, who: &Identity, how: Departure) {
        let Some(seat) = self.state.roster.withdraw(who, how) else { return };
        self.state.solver.take_if(|solver| solver == who);
        if self.state.roster.team(seat).next().is_none() {
            let events = self.game.withdraw(seat);
            self.finish_step(events);
        }
    }

    pub fn skip(&mut self) -> Result<(), Refusal> {
        self.game.skip().map(|events| self.finish_step(events))
    }

    pub fn end_early(&mut self, outcome: Outcome) {
        let events = self.game.end_early(outcome);
        self.finish_step(events);
    }

    fn finish_step(&mut self, events: Vec<Event>) {
        self.view.take();
        if self.game.is_past_first_puzzle() {
            self.state.roster.mark_stayers(|seat| self.game.is_playing(seat));
        }
        self.state.unsaid.extend(events);
        self.state.step = self.state.step.wrapping_add(1);
        if self.ask() != Some(Ask::Answer) {
            self.state.solver = None;
        }
    }

    /// Returns whether that is a change.
    pub fn set_paused_by_moderator(&mut self, paused: bool) -> bool {
        std::mem::replace(&mut self.state.paused_by_moderator, paused) != paused
    }

    /// For names and presence. Nobody changes seats in a game.
    pub fn roster_mut(&mut self) -> &mut Roster {
        &mut self.state.roster
    }

    pub fn unsaid_mut(&mut self) -> &mut Unsaid<Event> {
        &mut self.state.unsaid
    }

    pub fn votes_mut(&mut self) -> &mut Votes {
        &mut self.state.votes
    }

    #[cfg(test)]
    pub fn rng(&mut self) -> &mut SeededRng {
        self.game.rng()
    }
}

/// Questions, which change nothing.
impl Play {
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn state(&self) -> &PlayState {
        &self.state
    }

    pub fn id(&self) -> GameId {
        self.state.id
    }

    pub fn format(&self) -> &CheckedFormat {
        &self.game.setup().format
    }

    pub fn format_name(&self) -> &str {
        &self.state.format_name
    }

    pub fn roster(&self) -> &Roster {
        &self.state.roster
    }

    pub fn timer_scale(&self) -> TimerScale {
        self.state.timer_scale
    }

    pub fn age(&self) -> Duration {
        self.state.age
    }

    pub fn step(&self) -> u64 {
        self.state.step
    }

    pub fn unsaid(&self) -> &Unsaid<Event> {
        &self.state.unsaid
    }

    pub fn votes(&self) -> &Votes {
        &self.state.votes
    }

    pub fn solver(&self) -> Option<&Member> {
        self.roster().member(self.state.solver.as_ref()?)
    }

    pub fn is_paused_by_moderator(&self) -> bool {
        self.state.paused_by_moderator
    }

    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    pub fn ask(&self) -> Option<Ask> {
        self.game.prompt().map(|prompt| prompt.ask)
    }

    pub fn view(&self) -> &Arc<View> {
        self.view.get_or_init(|| Arc::new(self.game.view()))
    }

    /// The people who are still in the game.
    pub fn players(&self) -> impl Iterator<Item = &Member> {
        let members = self.roster().members().iter();
        members.filter(|member| member.departure.is_none() && self.game.is_playing(member.seat))
    }

    pub fn player(&self, who: &Identity) -> Option<&Member> {
        self.players().find(|member| member.person.identity == *who)
    }

    /// The players who have not left the channel. Only they are needed for a vote.
    pub fn voters(&self) -> impl Iterator<Item = &Member> {
        self.players().filter(|member| member.presence != Presence::Gone)
    }

    pub fn is_human(&self, seat: Seat) -> bool {
        self.game.setup().seats.get(seat.0) == Some(&Controller::Human)
    }

    /// Whether the seat that is asked belongs to people who have all left the channel.
    pub fn is_asking_absent(&self) -> bool {
        let seat = self.game.prompt().and_then(|prompt| prompt.seat);
        seat.is_some_and(|seat| {
            self.is_human(seat) && self.voters().all(|voter| voter.seat != seat)
        })
    }

    /// Whether a person could buzz in just now.
    pub fn can_people_buzz(&self) -> bool {
        self.ask() == Some(Ask::Buzz)
            && self.players().any(|member| self.game.allows(member.seat, MoveKind::Solve).is_ok())
    }

    /// Whether the prompt's timeout would take a chance away from a person.
    pub fn is_timeout_costly(&self) -> bool {
        match self.game.prompt() {
            None | Some(Prompt { ask: Ask::Spinning | Ask::Intermission, .. }) => false,
            Some(Prompt { seat: Some(seat), .. }) => self.is_human(seat),
            Some(_) => self.can_people_buzz() && self.view().board.hidden() <= 1,
        }
    }

    /// How long a prompt really waits.
    pub fn time_allowed(&self, limit: Limit, settings: &Settings) -> Duration {
        self.timer_scale().real(match limit {
            Limit::Strike(time) if self.votes().has_carried(Motion::NoTimer) => {
                time.max(self.format().timers.relaxed.duration())
            }
            Limit::Strike(time) | Limit::Short(time) => time,
            Limit::Spin => {
                let variation = settings.spin_variation.min(settings.spin_time);
                let thousandths = SeededRng::new(self.step()).below(2001) as u32;
                (settings.spin_time - variation).saturating_add(variation / 1000 * thousandths)
            }
        })
    }

    /// Present if a computer could move now.
    pub fn cpu_request(&self, settings: &Settings) -> Option<CpuRequest> {
        let may_move = |seat| {
            let mut kinds = MoveKind::VARIANTS.iter().filter(|&&k| k != MoveKind::AnswerBeforeCall);
            kinds.any(|&kind| self.game.allows(seat, kind).is_ok())
        };
        let computers: Vec<_> =
            self.roster().computer_seats().filter(|&(seat, _)| may_move(seat)).collect();
        (!computers.is_empty()).then(|| CpuRequest {
            step: self.step(),
            view: Arc::clone(self.view()),
            computers,
            lexicon: settings.lexicon.clone(),
        })
    }
}
