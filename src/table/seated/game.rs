//! Drives a seated game: its moves, its clock, its pauses and its votes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::clock::{Due, PromptClock};
use super::draft::{self, Ending};
use super::end::{self, GameEnd};
use super::pause::{Pause, PauseState, PlayerWait};
use super::play::Play;
use super::refusals::RefusalLog;
use super::votes::Motion;
use crate::game::{Ask, Event, Limit, Move, Outcome, Prompt, Refusal, Seat};
use crate::table::context::Context;
use crate::table::lifecycle::Lifecycle;
use crate::table::lobby::Lobby;
use crate::table::outbox::Draft;
use crate::table::roster::Presence;
use crate::table::tracked::Tracked;
use crate::table::{
    CpuMove, CpuRequest, Deal, Floor, Identity, Milestone, Person, Priority, Receipt, Scene,
    Settings, Tally,
};
use crate::text::Line;

/// Rounding must not leave the bell a nanosecond short of due when its deadline comes.
const BELL_MARGIN: Duration = Duration::from_millis(1);

/// There is a clock only for the present prompt, once it has been put, and never in a pause.
#[derive(Debug)]
pub struct SeatedGame {
    play: Tracked<Play>,
    clock: Option<PromptClock>,
    pause: PauseState,
    refusals: RefusalLog,
    /// Up to when the time played has been counted, unless the game is paused.
    counted: Option<Instant>,
    /// How many of the puzzles shown have been handed to the store.
    puzzles_saved: usize,
    has_said_unmoderated: bool,
    tally: Tally,
}

#[derive(Clone, Copy)]
pub enum Departure {
    Resigned,
    Removed,
}

impl SeatedGame {
    pub fn start(lobby: &Lobby, deal: Deal, settings: &Settings) -> Self {
        let game = Self::restore(Play::start(lobby, deal, settings));
        Self { pause: PauseState::default(), puzzles_saved: 0, ..game }
    }

    pub fn restore(play: Play) -> Self {
        Self {
            clock: None,
            pause: PauseState::disconnected(),
            refusals: RefusalLog::default(),
            counted: None,
            puzzles_saved: play.game().puzzles_shown().count(),
            has_said_unmoderated: false,
            tally: Tally::new(play.game().setup().seats.len()),
            // A game makes way only once its end is saved, and that save tells its milestones.
            play: if play.is_over() { Tracked::unsaved(play) } else { Tracked::saved(play) },
        }
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn is_paused(&self) -> bool {
        self.pause.reason().is_some()
    }

    pub fn is_prompt_delivered(&self) -> bool {
        self.clock.as_ref().is_some_and(|clock| clock.countdown().is_some())
    }

    /// Present once the game is over.
    pub fn end(&self, milestones: Vec<Milestone>) -> Option<GameEnd> {
        self.play.is_over().then(|| GameEnd::new(&self.play, milestones))
    }

    /// Every step of the game goes through here, which keeps the clock in line with the prompt.
    fn step<T>(&mut self, edit: impl FnOnce(&mut Tracked<Play>) -> T) -> T {
        let before = self.play.step();
        let outcome = edit(&mut self.play);
        if self.play.step() != before {
            let prompt = self.play.game().prompt().map(|prompt| prompt.id);
            match &mut self.clock {
                Some(clock) if Some(clock.prompt()) == prompt => clock.ask_computers_again(),
                _ => self.stop_clock(),
            }
        }
        outcome
    }

    fn stop_clock(&mut self) {
        self.clock = None;
        self.refusals.clear();
    }

    /// `by` is the person who moves, unless a computer does.
    pub fn make_move(
        &mut self,
        seat: Seat,
        by: Option<&Identity>,
        play: Move,
    ) -> Result<(), Refusal> {
        let is_guess = matches!(play, Move::Answer(_) | Move::AnswerBeforeCall(_))
            && !matches!(self.play.ask(), Some(Ask::Question { .. }));
        let before =
            is_guess.then(|| (Arc::clone(self.play.view()), self.play.unsaid().new_items().len()));
        self.step(|tracked| tracked.try_edit(|game| game.play(seat, by, play)))?;
        self.tally.moves += 1;
        if let Some((view, earlier)) = before {
            self.tally.count_answer(seat, &view, &self.play.unsaid().new_items()[earlier..]);
        }
        Ok(())
    }

    pub fn withdraw(&mut self, who: &Identity, how: Departure, cx: &mut Context) {
        let Some(name) = self.play.player(who).map(|member| member.name(cx.theme)) else { return };
        cx.note(match how {
            Departure::Resigned => cx.theme.resigned(name),
            Departure::Removed => cx.theme.removed(name),
        });
        self.step(|play| play.edit().withdraw(who));
    }

    pub fn skip(&mut self) -> Result<(), Refusal> {
        self.step(|play| play.try_edit(Play::skip))
    }

    pub fn end_early(&mut self, outcome: Outcome) {
        self.step(|play| play.edit().end_early(outcome));
    }

    /// Returns false if a moderator has paused it already.
    pub fn pause(&mut self) -> bool {
        self.play.edit_if(|play| play.set_paused_by_moderator(true))
    }

    /// Ends a moderator's pause, and any wait for players. Returns false if there was neither.
    pub fn resume(&mut self) -> bool {
        let was_paused = self.play.edit_if(|play| play.set_paused_by_moderator(false))
            || matches!(self.pause.reason(), Some(Pause::Waiting(_)));
        if was_paused {
            self.stop_waiting();
        }
        was_paused
    }

    fn stop_waiting(&mut self) {
        self.pause.stop_waiting();
        self.play
            .edit_if(|play| play.roster_mut().replace_presence(Presence::Awaited, Presence::Gone));
    }

    /// Returns whether the vote is new.
    pub fn vote(&mut self, motion: Motion, who: &Identity, cx: &mut Context) -> bool {
        let is_new = self.play.edit_if(|play| play.votes_mut().cast(motion, who));
        let theme = cx.theme;
        let missing = theme.all_of(self.play.yet_to_vote(motion).map(|member| member.name(theme)));
        if let Some(voter) = self.play.player(who).filter(|_| is_new && !missing.is_empty()) {
            cx.note(match motion {
                Motion::Audience => theme.audience_vote(voter.name(theme), missing),
                Motion::NoTimer => theme.notimer_vote(voter.name(theme), missing),
            });
        }
        is_new
    }

    /// Carries what everyone wants, which a player's leaving can bring about too.
    fn count_votes(&mut self, cx: &mut Context) {
        for motion in Motion::ALL {
            if !self.play.votes().is_open(motion) || self.play.yet_to_vote(motion).next().is_some()
            {
                continue;
            }
            self.play.edit().votes_mut().carry(motion);
            cx.note(match motion {
                Motion::Audience => cx.theme.audience_carried(),
                Motion::NoTimer => {
                    let prompt = self.play.game().prompt();
                    self.clock
                        .take_if(|_| prompt.is_some_and(|p| matches!(p.limit, Limit::Strike(_))));
                    let relaxed = self.play.format().timers.relaxed.duration();
                    cx.theme.notimer_carried(self.play.timer_scale().real(relaxed))
                }
            });
        }
    }

    /// Returns whether a person should be given this reason for a refusal.
    pub fn should_explain(&mut self, to: &Identity, priority: Priority, reason: &Line) -> bool {
        self.refusals.admit(to, priority, reason)
    }

    pub fn say_unmoderated_once(&mut self, cx: &mut Context) {
        if !std::mem::replace(&mut self.has_said_unmoderated, true) {
            cx.note(cx.theme.unmoderated());
        }
    }

    /// Counts the time since the last input as played.
    pub fn count_time(&mut self, now: Instant) {
        let Some(counted) = self.counted.as_mut() else { return };
        let played = now.saturating_duration_since(std::mem::replace(counted, now));
        self.step(|play| play.edit_if(|play| play.elapse(played)));
    }

    pub fn cpu_request(&mut self, cx: &Context) -> Option<CpuRequest> {
        let clock = self.clock.as_mut().filter(|clock| clock.should_ask_computers())?;
        let request = self.play.cpu_request(cx.settings);
        clock.asked_computers(request.as_ref().map(|request| request.step), cx.now);
        request
    }

    pub fn cpu_moved(&mut self, moved: CpuMove) {
        if let Some(clock) = &mut self.clock {
            clock.cpu_moved(moved, self.play.timer_scale());
        }
    }

    /// Passes over a spin or an intermission that is set to take no time.
    fn skip_instant_waits(&mut self, settings: &Settings) {
        let is_instant = |prompt: Prompt| match prompt.limit {
            Limit::Spin => settings.spin_time.is_zero(),
            Limit::Short(time) | Limit::Strike(time) => time.is_zero(),
        };
        while !self.is_paused() && self.play.game().prompt().is_some_and(is_instant) {
            self.step(|play| play.edit().time_out());
        }
    }

    fn start_clock(&mut self, prompt: &Prompt, speech: Receipt, settings: &Settings) {
        let warning = self.play.timer_scale().real(self.play.format().timers.warning.duration());
        let warning = matches!(prompt.limit, Limit::Strike(_)).then_some(warning);
        let length = self.play.time_allowed(prompt.limit, settings);
        self.clock = Some(PromptClock::new(prompt.id, length, warning, speech));
    }

    #[cfg(test)]
    pub fn rng(&mut self) -> &mut crate::game::SeededRng {
        self.play.edit_lazily().rng()
    }
}

impl Lifecycle for SeatedGame {
    fn take_changed(&mut self) -> bool {
        self.play.take_changed()
    }

    fn scene(&self, settings: &Settings) -> Scene {
        let pause = self.pause.notice(&self.play, settings).filter(|_| !self.play.is_over());
        draft::scene(&self.play, pause, settings)
    }

    fn floor(&self) -> Floor {
        if self.play.is_over() {
            return Floor::default();
        }
        let finalist = self.play.game().finalist();
        let voiced = self.play.players().filter(|m| finalist.is_none_or(|seat| seat == m.seat));
        Floor {
            game_running: true,
            moderated: !self.play.votes().has_carried(Motion::Audience)
                && !self.pause.has_lifted_mute(),
            nick_lock: true,
            open_puzzle: false,
            voiced: voiced.map(|member| member.person.identity.clone()).collect(),
            seated: self.play.roster().identities(),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        let bell = self.counted.zip(self.play.game().until_bell());
        let bell =
            bell.map(|(counted, left)| counted + self.play.timer_scale().real(left) + BELL_MARGIN);
        let clock = self.clock.as_ref().and_then(PromptClock::deadline);
        [bell, clock, self.pause.deadline()].into_iter().flatten().min()
    }

    fn tick(&mut self, cx: &mut Context) {
        match self.pause.tick(cx.now) {
            Some(PlayerWait::Comeback) => self.end_early(Outcome::Abandoned),
            Some(PlayerWait::Netsplit | PlayerWait::Stragglers) => self.stop_waiting(),
            None => {}
        }
        match self.clock.as_mut().and_then(|clock| clock.take_due(cx.now)) {
            Some(Due::Warning(left)) => {
                if let Some(seat) = self.play.game().prompt().and_then(|prompt| prompt.seat) {
                    let name = self.play.roster().narrator(cx.settings).name(seat);
                    cx.note(cx.theme.warning(name, left));
                }
            }
            Some(Due::Move(seat, play)) => {
                // The computer then runs out of time, as a person would.
                if let Err(refusal) = self.make_move(seat, None, play) {
                    crate::game::bug!("a computer's move was refused: {refusal:?}");
                }
            }
            Some(Due::Timeout) => self.step(|play| play.edit().time_out()),
            None => {}
        }
    }

    fn seen(&mut self, person: &Person, _: &mut Context) {
        self.play.edit_if(|play| play.roster_mut().see(person));
    }

    fn left(&mut self, who: &Identity, _: &mut Context) {
        self.play.edit_if(|play| play.roster_mut().set_presence(who, Presence::Gone));
    }

    fn cut_off(&mut self, who: &Identity, cx: &mut Context) {
        self.play.edit_if(|play| play.roster_mut().set_presence(who, Presence::Awaited));
        if !self.pause.is_waiting() {
            self.pause.wait_for(PlayerWait::Netsplit, &self.play, cx);
        }
    }

    fn connected(&mut self, present: &[Person], cx: &mut Context) {
        // Every reconnection calls the roll again, so who is awaited need not be saved.
        self.play.edit_lazily().roster_mut().replace_presence(Presence::Here, Presence::Awaited);
        present.iter().for_each(|person| self.seen(person, cx));
        self.pause.wait_for(PlayerWait::Comeback, &self.play, cx);
    }

    fn disconnected(&mut self) {
        self.play.edit_lazily().unsaid_mut().lost();
        self.pause.stop_waiting();
    }

    fn settle(&mut self, cx: &mut Context) {
        if self.pause.review(&self.play, cx) {
            self.stop_clock();
            self.pause.notice(&self.play, cx.settings).into_iter().for_each(|why| cx.note(why));
        }
        self.counted = (!self.is_paused()).then_some(cx.now);
        self.skip_instant_waits(cx.settings);
        if !self.play.is_over() {
            self.count_votes(cx);
        }
        for puzzle in self.play.game().puzzles_shown().skip(self.puzzles_saved) {
            cx.saves.add_shown(puzzle.clone());
            self.puzzles_saved += 1;
        }
        if let Some(result) = end::result(&self.play, cx.settings) {
            cx.saves.add_result(result);
        }
    }

    fn draft(&mut self, notes: Vec<Line>, speech: Receipt, cx: &mut Context) -> Option<Draft> {
        let is_withholding = self.pause.withholds_events();
        let events = if is_withholding { &[] } else { self.play.unsaid().new_items() };
        let unasked =
            self.play.game().prompt().filter(|_| self.clock.is_none() && !self.is_paused());
        let ending = match unasked {
            None if notes.is_empty() && events.is_empty() => return None,
            None => Ending::Nothing,
            Some(_) if self.pause.take_recap() => Ending::RecapAndPrompt,
            Some(_) => Ending::Prompt,
        };
        let only_a_reveal = notes.is_empty() && matches!(events, [Event::BoardChanged(_)]);
        let text = draft::text(&self.play, notes, events, ending, cx.settings);
        let (mut scene, before) = (self.scene(cx.settings), cx.outbox.latest_scene());
        let keeps_news = text.news.is_empty() && only_a_reveal;
        scene.news = if keeps_news { before.news.clone() } else { text.news.clone() };
        if is_withholding {
            scene.view.clone_from(&before.view);
        }
        self.tally.reveal_lines += if only_a_reveal { text.lines.len() } else { 0 };
        let count = events.len();
        self.play.edit_lazily().unsaid_mut().sent(count, speech);
        if let Some(prompt) = unasked {
            self.start_clock(&prompt, speech, cx.settings);
        }
        Some(Draft { text, scene })
    }

    fn delivered(&mut self, speech: Receipt, scene: &mut Scene, cx: &mut Context) {
        self.play.edit_lazily().unsaid_mut().arrived(speech);
        if let Some(clock) = &mut self.clock {
            clock.delivered(speech, cx.now);
            let shown = scene.view.as_ref().and_then(|view| view.prompt.as_ref());
            scene.countdown =
                clock.countdown().filter(|_| shown.is_some_and(|p| p.id == clock.prompt()));
        }
    }
}
