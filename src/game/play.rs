//! A whole game: it passes moves to the round under way, and moves on when that ends.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::format::Bell;
use super::rounds::{QuestionRound, Round, Step};
use super::schedule::Schedule;
use super::state::GameState;
use super::{
    Ask, CheckedFormat, Controller, Deck, Event, Heading, Limit, Move, MoveKind, Outcome, Pool,
    Prompt, PromptId, Puzzle, Refusal, Seat, SeatView, SeededRng, Unsolved, View,
};

/// The part of a game that never changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub format: CheckedFormat,
    pub deck: Deck,
    pub seats: Vec<Controller>,
}

/// The part of a game that a move changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    state: GameState,
    schedule: Schedule,
    phase: Phase,
    prompt: PromptId,
    /// The time played, for the bell.
    played: Duration,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Playing(Round),
    /// Shows the last answer for a moment, so that a late guess at it costs nothing.
    Intermission,
    Over(Outcome),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    setup: Setup,
    progress: Progress,
}

impl Game {
    pub fn start(setup: Setup, mut rng: SeededRng) -> (Self, Vec<Event>) {
        let progress = Progress {
            schedule: Schedule::new(&setup.format, &mut rng),
            state: GameState::new(setup.format.shared(), setup.seats.len(), rng),
            phase: Phase::Intermission,
            prompt: PromptId::default(),
            played: Duration::ZERO,
        };
        let mut game = Self { setup, progress };
        game.progress.state.emit(Event::Began);
        let events = game.expire();
        (game, events)
    }

    /// Joins the two halves of a saved game, unless they do not belong together.
    pub fn restore(setup: Setup, mut progress: Progress) -> Option<Self> {
        progress.state.format = setup.format.shared();
        let game = Self { setup, progress };
        let seats = game.setup.seats.len();
        let whole = game.progress.state.contestants.iter().count() == seats
            && game.progress.state.wheel.pointer.0 < game.progress.state.wheel.layout.pegs()
            && game.round().and_then(|round| round.rules().turn()).is_none_or(|s| s.0 < seats);
        whole.then_some(game)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn play(&mut self, seat: Seat, play: Move) -> Result<Vec<Event>, Refusal> {
        self.allows(seat, play.kind())?;
        let Phase::Playing(round) = &mut self.progress.phase else { return Err(Refusal::Wait) };
        let step = round.rules_mut().play(&mut self.progress.state, seat, play)?;
        Ok(self.apply(step))
    }

    /// The prompt's time has run out.
    pub fn expire(&mut self) -> Vec<Event> {
        let Progress { state, schedule, phase, .. } = &mut self.progress;
        let step = match phase {
            Phase::Playing(round) => round.rules_mut().expire(state),
            Phase::Intermission => match schedule.begin_next(state, &self.setup.deck) {
                Some(round) => {
                    *phase = Phase::Playing(round);
                    Step::Asked
                }
                None => Step::Ended(None),
            },
            Phase::Over(_) => return Vec::new(),
        };
        self.apply(step)
    }

    /// Counts time played, which may ring the bell.
    pub fn elapse(&mut self, time: Duration) -> Vec<Event> {
        self.progress.played = self.progress.played.saturating_add(time);
        self.apply(Step::Unchanged)
    }

    /// Takes a seat out of the game, with nothing.
    pub fn withdraw(&mut self, seat: Seat) -> Vec<Event> {
        if !self.is_playing(seat) || self.outcome().is_some() {
            return Vec::new();
        }
        self.progress.state.contestants[seat].leave();
        let deserted = self.is_deserted();
        let step = match &mut self.progress.phase {
            Phase::Playing(round) if !deserted => {
                round.rules_mut().go_on_without(&mut self.progress.state, seat)
            }
            _ => Step::Unchanged,
        };
        self.apply(step)
    }

    /// As [`Puzzle::uncredit`], for all that it was dealt.
    pub fn uncredit(&mut self, texts: &[String]) -> bool {
        self.progress.state.board.puzzle.uncredit(texts) | self.setup.deck.uncredit(texts)
    }

    /// Ends the puzzle with no winner.
    pub fn skip(&mut self) -> Result<Vec<Event>, Refusal> {
        self.round().ok_or(Refusal::Wait)?;
        self.drop_round(Unsolved::Skipped);
        Ok(self.apply(Step::Ended(None)))
    }

    /// Ends the game early, with an outcome that pays nobody.
    pub fn end_early(&mut self, outcome: Outcome) -> Vec<Event> {
        if self.outcome().is_none() {
            self.drop_round(Unsolved::Dropped);
            self.end(outcome);
        }
        std::mem::take(&mut self.progress.state.events)
    }

    fn drop_round(&mut self, why: Unsolved) {
        match &self.progress.phase {
            Phase::Playing(Round::Question(question)) => {
                _ = question.miss(&mut self.progress.state)
            }
            Phase::Playing(Round::Bonus(bonus)) => _ = bonus.lose(&mut self.progress.state, why),
            Phase::Playing(_) => self.progress.state.give_up(why),
            Phase::Intermission | Phase::Over(_) => {}
        }
    }

    /// Does what a step of a round means for the game, and hands over the events of both.
    fn apply(&mut self, mut step: Step) -> Vec<Event> {
        if self.is_deserted() && self.outcome().is_none() {
            if matches!(step, Step::Ended(_)) {
                self.progress.phase = Phase::Intermission;
            }
            return self.end_early(Outcome::Abandoned);
        }
        if !matches!(step, Step::Ended(_)) && self.is_tiebreak_without_a_tie() {
            self.drop_round(Unsolved::Dropped);
            step = Step::Ended(None);
        }
        if let Step::Ended(winner) = step {
            self.close_round(winner);
        }
        if self.ring_bell_if_due() || step != Step::Unchanged {
            self.progress.prompt.advance();
        }
        std::mem::take(&mut self.progress.state.events)
    }

    fn close_round(&mut self, winner: Option<Seat>) {
        let Progress { state, schedule, phase, .. } = &mut self.progress;
        if let Some(solver) = winner {
            schedule.note_solver(solver);
        }
        match (&*phase, winner) {
            (Phase::Playing(Round::TossUp(_)), _) => schedule.note_toss_up(state, winner),
            (Phase::Playing(Round::Main(_) | Round::FinalSpin(_)), Some(solver)) => {
                if let Some(question) = QuestionRound::for_solver(state, solver) {
                    *phase = Phase::Playing(Round::Question(question));
                    return;
                }
            }
            _ => {}
        }
        let totals = state.contestants.scores(|contestant| contestant.bank);
        if matches!(phase, Phase::Playing(_)) && schedule.has_next(state, &self.setup.deck) {
            state.emit(Event::Totals(totals));
            *phase = Phase::Intermission;
        } else {
            let winners = schedule.winners(state);
            self.end(Outcome::Finished { winners, totals });
        }
    }

    fn end(&mut self, outcome: Outcome) {
        self.progress.state.emit(Event::Over(outcome.clone()));
        self.progress.phase = Phase::Over(outcome);
    }

    fn ring_bell_if_due(&mut self) -> bool {
        let due = self.until_bell().is_some_and(|left| left.is_zero());
        if let (true, Phase::Playing(Round::Main(round))) = (due, &self.progress.phase) {
            let final_spin = round.ring_bell(&mut self.progress.state);
            self.progress.phase = Phase::Playing(Round::FinalSpin(final_spin));
            self.progress.schedule.note_bell();
        }
        due
    }

    fn is_tiebreak_without_a_tie(&self) -> bool {
        matches!(self.round(), Some(Round::TossUp(_) | Round::FinalSpin(_)))
            && self.progress.schedule.is_breaking_tie()
            && self.progress.state.contestants.leaders().len() < 2
    }

    /// Whether nobody is left to play for. Computers play on only if they began alone.
    fn is_deserted(&self) -> bool {
        let seats = &self.setup.seats;
        let matters = |seat: Seat| {
            seats.get(seat.0) == Some(&Controller::Human) || !seats.contains(&Controller::Human)
        };
        !self.progress.state.contestants.playing().any(matters)
    }

    #[cfg(test)]
    pub fn rng(&mut self) -> &mut SeededRng {
        &mut self.progress.state.rng
    }
}

/// Questions about a game, which change nothing.
impl Game {
    fn round(&self) -> Option<&Round> {
        match &self.progress.phase {
            Phase::Playing(round) => Some(round),
            Phase::Intermission | Phase::Over(_) => None,
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.progress.phase {
            Phase::Over(outcome) => Some(outcome),
            Phase::Playing(_) | Phase::Intermission => None,
        }
    }

    pub fn heading(&self) -> Heading {
        self.progress.state.heading
    }

    pub fn is_playing(&self, seat: Seat) -> bool {
        self.progress.state.contestants.is_playing(seat)
    }

    /// The seat that is playing the bonus round.
    pub fn finalist(&self) -> Option<Seat> {
        self.round().filter(|round| matches!(round, Round::Bonus(_)))?.rules().turn()
    }

    pub fn allows(&self, seat: Seat, kind: MoveKind) -> Result<(), Refusal> {
        if !self.is_playing(seat) {
            return Err(Refusal::NotPlaying);
        }
        self.round().ok_or(Refusal::Wait)?.rules().allows(&self.progress.state, seat, kind)
    }

    pub fn prompt(&self) -> Option<Prompt> {
        let (seat, (ask, limit)) = match &self.progress.phase {
            Phase::Playing(round) => {
                (round.rules().turn(), round.rules().ask(&self.progress.state))
            }
            Phase::Intermission => {
                let pause = self.setup.format.timers.intermission.duration();
                (None, (Ask::Intermission, Limit::Short(pause)))
            }
            Phase::Over(_) => return None,
        };
        Some(Prompt { id: self.progress.prompt, seat, ask, limit })
    }

    /// How much more play would ring the bell, if it can ring as things stand.
    pub fn until_bell(&self) -> Option<Duration> {
        let Round::Main(round) = self.round()? else { return None };
        let due = self.setup.format.final_spin.bell_after.duration();
        match round.bell() {
            Bell::Never => None,
            Bell::WhenDue => Some(due.saturating_sub(self.progress.played)),
            Bell::AtStart => Some(Duration::ZERO),
        }
    }

    /// Whether a text is right for the puzzle, or for its bonus question while that is asked.
    pub fn is_answer(&self, text: &str) -> bool {
        let (board, alphabet) = (&self.progress.state.board, &self.setup.format.alphabet);
        match (self.round(), board.puzzle.question()) {
            (Some(Round::Question(_)), Some(question)) => question.is_answered_by(text, alphabet),
            _ => board.is_solved_by(text, alphabet),
        }
    }

    pub fn is_past_first_puzzle(&self) -> bool {
        self.puzzles_shown().nth(1).is_some()
            || matches!(self.round(), None | Some(Round::Question(_)))
    }

    /// The puzzles put up so far, in order.
    pub fn puzzles_shown(&self) -> impl Iterator<Item = &(Pool, Puzzle)> {
        self.progress.schedule.shown(&self.setup.deck)
    }

    pub fn view(&self) -> View {
        let state = &self.progress.state;
        let seats = state.contestants.iter().map(|(seat, contestant)| SeatView {
            seat,
            contestant: contestant.clone(),
            legal: MoveKind::VARIANTS
                .iter()
                .copied()
                .filter(|&k| self.allows(seat, k).is_ok())
                .collect(),
        });
        View {
            format: Arc::clone(&state.format),
            heading: state.heading,
            board: state.board.view(),
            called: state.board.called().to_vec(),
            wrong_guesses: state.board.wrong_guesses().to_vec(),
            wheel: state.wheel.clone(),
            jackpot: if let Some(Round::Main(round)) = self.round() { round.pot() } else { None },
            locked_out: if let Some(Round::TossUp(round)) = self.round() {
                round.locked_out()
            } else {
                Vec::new()
            },
            picks: if let Some(Round::Bonus(round)) = self.round() {
                round.picks()
            } else {
                Vec::new()
            },
            seats: seats.collect(),
            prompt: self.prompt(),
            outcome: self.outcome().cloned(),
        }
    }
}
