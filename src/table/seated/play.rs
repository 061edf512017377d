//! The saved part of a seated game.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::votes::Votes;
use crate::game::{
    Ask, CheckedFormat, Controller, Event, Game, Limit, MoveKind, Prompt, Refusal, Seat, SeededRng,
    Setup, View,
};
use crate::table::history::StepCount;
use crate::table::lobby::Lobby;
use crate::table::roster::{Member, Presence, Roster};
use crate::table::timer_scale::TimerScale;
use crate::table::unsaid::Unsaid;
use crate::table::{CpuRequest, Deal, GameId, Identity, Settings};

pub type Played = Result<Vec<Event>, Refusal>;

/// The roster has a controller for each seat of the game, and each step's events are kept until
/// they have been said.
#[derive(Debug)]
pub struct Play {
    game: Game,
    pub state: PlayState,
    /// Made once for each step of the game, and shared by all who look.
    view: OnceLock<Arc<View>>,
}

/// What is saved beside the game's own progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayState {
    pub id: GameId,
    pub format_name: String,
    pub roster: Roster,
    pub timer_scale: TimerScale,
    /// Counts the game's steps from a random start. It seeds the computers and the length of
    /// spins, so that neither draws from the game's own generator.
    pub step: u64,
    pub unsaid: Unsaid<Event>,
    pub votes: Votes,
    /// Who asked for the time to type an answer.
    pub solver: Option<Identity>,
    pub paused_by_moderator: bool,
    /// The real time since it began, with pauses but without the time that the bot was down.
    pub age: Duration,
    pub logged: StepCount,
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

    pub fn uncredit(&mut self, texts: &[String]) -> bool {
        self.game.uncredit(texts)
    }

    /// Takes one step of the game, and keeps its events to be said.
    pub fn step(&mut self, step: impl FnOnce(&mut Game) -> Played) -> Played {
        let events = step(&mut self.game)?;
        self.view.take();
        if self.game.is_past_first_puzzle() {
            self.state.roster.mark_stayers(|seat| self.game.is_playing(seat));
        }
        self.state.unsaid.extend(events.clone());
        self.state.step = self.state.step.wrapping_add(1);
        if self.ask() != Some(Ask::Answer) {
            self.state.solver = None;
        }
        Ok(events)
    }

    /// Counts real time as played. Returns whether that rang the bell.
    pub fn elapse(&mut self, real: Duration) -> bool {
        let events = self.game.elapse(self.state.timer_scale.nominal(real));
        !events.is_empty() && self.step(|_| Ok(events)).is_ok()
    }

    /// Returns whether that is a change.
    pub fn set_paused(&mut self, paused: bool) -> bool {
        std::mem::replace(&mut self.state.paused_by_moderator, paused) != paused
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

    pub fn format(&self) -> &CheckedFormat {
        &self.game.setup().format
    }

    pub fn roster(&self) -> &Roster {
        &self.state.roster
    }

    /// How long a wait of its format or of the config really is.
    pub fn real(&self, nominal: Duration) -> Duration {
        self.state.timer_scale.real(nominal)
    }

    pub fn solver(&self) -> Option<&Member> {
        self.roster().member(self.state.solver.as_ref()?)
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
        self.real(match limit {
            Limit::Strike(time) if self.state.votes.no_timer.carried => {
                time.max(self.format().timers.relaxed.duration())
            }
            Limit::Strike(time) | Limit::Short(time) => time,
            Limit::Spin => {
                let variation = settings.spin_variation.min(settings.spin_time);
                let thousandths = SeededRng::new(self.state.step).below(2001) as u32;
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
            step: self.state.step,
            view: Arc::clone(self.view()),
            computers,
            lexicon: settings.lexicon.clone(),
        })
    }
}
