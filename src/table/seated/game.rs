//! Drives a seated game: what its people can do, and what follows for its other parts.

use std::time::{Duration, Instant};

use super::draft::{self, Ending};
use super::end::{self, GameEnd};
use super::floor;
use super::pause::{Change, Pause, PauseState, PlayerWait};
use super::play::Play;
use super::refusals::RefusalLog;
use super::steps::RecordedPlay;
use super::timing::{self, Timing};
use super::votes::Motion;
use super::voting::{self, Handover};
use crate::game::{Ask, Event, Game, Letter, Limit, Move, Outcome, Prompt, Refusal, Seat};
use crate::table::context::{Context, Outage};
use crate::table::cooldowns::Cooldowns;
use crate::table::lifecycle::Lifecycle;
use crate::table::lobby::Lobby;
use crate::table::move_reader::MoveReader;
use crate::table::outbox::Draft;
use crate::table::records::{Action, Entry};
use crate::table::roster::{Departure, Presence};
use crate::table::{
    CpuMove, CpuRequest, Deal, Effect, Floor, Identity, Milestone, Person, Priority, Receipt,
    Scene, Settings,
};
use crate::text::Line;

/// Somebody who keeps leaving is mentioned only this often.
const LEAVING_COOLDOWN: Duration = Duration::from_secs(60);
/// A clock this long may start without evidence: any stall that matters to it is noticed in time.
const LONG_CLOCK: Duration = Duration::from_secs(60);

/// No clock runs in a pause, and every prompt is put before its clock starts.
#[derive(Debug)]
pub struct SeatedGame {
    play: RecordedPlay,
    timing: Timing,
    pause: PauseState,
    refusals: RefusalLog,
    handover: Handover,
    leavers: Cooldowns,
    /// Given with a spin, to be called if that asks for a consonant.
    queued_call: Option<(Identity, Letter)>,
    /// That the game goes unmoderated.
    has_warned: bool,
}

impl SeatedGame {
    pub fn start(lobby: &Lobby, deal: Deal, cx: &mut Context) -> Self {
        Self::new(
            RecordedPlay::start(Play::start(lobby, deal, cx.settings), cx),
            PauseState::default(),
        )
    }

    pub fn restore(play: Play) -> Self {
        Self::new(RecordedPlay::restore(play), PauseState::disconnected())
    }

    fn new(play: RecordedPlay, pause: PauseState) -> Self {
        let (timing, refusals, handover, leavers, queued_call) = Default::default();
        Self { play, timing, pause, refusals, handover, leavers, queued_call, has_warned: false }
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn is_paused(&self) -> bool {
        self.pause.reason().is_some()
    }

    /// A move that was held up by a stall was made in time, so that alone does not refuse it.
    pub fn takes_moves(&self, cx: &Context) -> bool {
        let is_stalled = self.pause.reason() == Some(Pause::Outage(Outage::Disconnected));
        !self.is_paused()
            || (is_stalled && !self.play.state.paused_by_moderator && !cx.is_saving_failing())
    }

    /// `None` unless the person is still in the game.
    pub fn reader<'a>(&'a self, who: &Identity, settings: &'a Settings) -> Option<MoveReader<'a>> {
        let seat = self.play.player(who)?.seat;
        Some(MoveReader {
            game: self.play.game(),
            view: self.play.view(),
            narrator: self.play.roster().narrator(settings),
            seat,
            has_partner: self.play.roster().team(seat).nth(1).is_some(),
            is_prompt_delivered: self.timing.countdown().is_some(),
        })
    }

    /// Present once the game is over.
    pub fn end(&self, milestones: Vec<Milestone>) -> Option<GameEnd> {
        self.play.is_over().then(|| GameEnd::new(&self.play, milestones))
    }

    pub fn make_move(
        &mut self,
        seat: Seat,
        by: &Identity,
        play: Move,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        self.play.make_move(seat, Some(by), play, cx)
    }

    /// Has the letter called as soon as the wheel stops, if it asks for a consonant.
    pub fn queue_call(&mut self, by: &Identity, letter: Letter) {
        self.queued_call = Some((by.clone(), letter));
    }

    fn make_queued_call(&mut self, cx: &mut Context) {
        let Some(Prompt { seat, ask, .. }) = self.play.game().prompt() else { return };
        let queued = self.queued_call.take_if(|_| ask != Ask::Spinning);
        if let (Some((by, letter)), Some(seat), Ask::Consonant(_)) = (queued, seat, ask) {
            // A vowel is refused, and the player is then asked for a consonant as usual.
            _ = self.make_move(seat, &by, Move::Call(letter), cx);
        }
    }

    pub fn withdraw(&mut self, who: &Identity, how: Departure, cx: &mut Context) {
        let Some(member) = self.play.player(who).cloned() else { return };
        let (note, action) = match how {
            Departure::Resigned => (cx.theme.resigned(member.name(cx.theme)), Action::Resign),
            Departure::Removed => (cx.theme.removed(member.name(cx.theme)), Action::Remove),
        };
        cx.note(note);
        self.play.log(&member.person, action, cx);
        let state = &mut self.play.tracked.edit().state;
        state.roster.withdraw(who, how);
        state.solver.take_if(|solver| solver == who);
        // Their seat goes only with the last partner.
        if state.roster.team(member.seat).next().is_none() {
            self.play.step(cx, |game| Ok(game.withdraw(member.seat)));
        }
        if end::is_lost_by_resigning(&self.play, cx.settings) {
            cx.note(cx.theme.counts_as_loss());
        }
    }

    /// Returns false between two puzzles.
    pub fn skip(&mut self, by: &Person, cx: &mut Context) -> bool {
        let is_skipped = self.play.step(cx, Game::skip);
        if is_skipped {
            self.play.log(by, Action::Skip, cx);
        }
        is_skipped
    }

    pub fn stop(&mut self, by: &Person, cx: &mut Context) {
        self.play.log(by, Action::Stop, cx);
        self.play.step(cx, |game| Ok(game.end_early(Outcome::Stopped)));
    }

    /// Returns false if a moderator has paused it already.
    pub fn pause(&mut self, by: &Person, cx: &mut Context) -> bool {
        let is_new = self.play.tracked.edit_if(|play| play.set_paused(true));
        if is_new {
            self.play.log(by, Action::Pause, cx);
        }
        is_new
    }

    /// Ends a moderator's pause, and any wait for players. Returns false if there was neither.
    pub fn resume(&mut self, by: &Person, cx: &mut Context) -> bool {
        let was_paused = self.play.tracked.edit_if(|play| play.set_paused(false))
            || matches!(self.pause.reason(), Some(Pause::Waiting(_)));
        if was_paused {
            self.play.log(by, Action::Resume, cx);
            self.stop_waiting();
        }
        was_paused
    }

    fn stop_waiting(&mut self) {
        self.pause.stop_waiting();
        self.play
            .tracked
            .edit_if(|play| play.state.roster.replace_presence(Presence::Awaited, Presence::Gone));
    }

    /// Returns whether the vote is new.
    pub fn vote(&mut self, motion: Motion, who: &Identity, cx: &mut Context) -> bool {
        voting::cast(motion, who, &mut self.play.tracked, cx)
    }

    /// Gives the seat of `old` to `new`: at once, or once all the others have joined `voter`.
    pub fn hand_over(
        &mut self,
        old: &Identity,
        new: Person,
        voter: Option<&Identity>,
        cx: &mut Context,
    ) {
        let Some(member) = self.play.player(old) else { return };
        let (theme, seat, old_name) = (cx.theme, member.seat, member.name(cx.theme));
        let missing = voter.map(|voter| self.handover.vote(voter, old, &new, &self.play, cx));
        if let Some(missing) = missing.filter(|missing| !missing.is_empty()) {
            return cx.note(theme.seat_vote(old_name, Line::quiet(&new.name), missing));
        }
        cx.note(theme.seat_handed_over(old_name, Line::styled(&new.name, theme.seat_style(seat))));
        self.play.log(&new, Action::TakeSeat, cx);
        let state = &mut self.play.tracked.edit().state;
        state.solver.take_if(|solver| solver == old);
        state.roster.hand_over(old, new);
        if self.play.game().prompt().is_some_and(|prompt| prompt.seat == Some(seat)) {
            self.timing.stop_clock();
        }
    }

    /// Whether a person should be given this reason for a refusal.
    pub fn should_explain(&mut self, to: &Identity, priority: Priority, reason: &Line) -> bool {
        self.refusals.admit(to, priority, reason, &self.play, self.pause.reason().is_some())
    }

    pub fn say_unmoderated_once(&mut self, cx: &mut Context) {
        if !std::mem::replace(&mut self.has_warned, true) {
            cx.note(cx.theme.unmoderated());
        }
    }

    pub fn count_time(&mut self, now: Instant) {
        self.timing.count_time(&mut self.play, self.pause.reason().is_some(), now);
    }

    pub fn cpu_request(&mut self, cx: &Context) -> Option<CpuRequest> {
        self.timing.cpu_request(&self.play, cx)
    }

    pub fn cpu_moved(&mut self, moved: CpuMove, settings: &Settings) {
        self.timing.cpu_moved(moved, &self.play, settings);
    }

    #[cfg(test)]
    pub fn rng(&mut self) -> &mut crate::game::SeededRng {
        self.play.tracked.edit_lazily().rng()
    }
}

impl Lifecycle for SeatedGame {
    fn take_changed(&mut self) -> bool {
        self.play.tracked.take_changed()
    }

    fn scene(&self, settings: &Settings) -> Scene {
        let pause = self.pause.notice(&self.play, settings).filter(|_| !self.play.is_over());
        draft::scene(&self.play, pause, settings)
    }

    fn floor(&self) -> Floor {
        floor::floor(&self.play, &self.pause)
    }

    fn deadline(&self) -> Option<Instant> {
        self.timing
            .deadline(&self.play, self.is_paused())
            .into_iter()
            .chain(self.pause.deadline())
            .min()
    }

    fn tick(&mut self, cx: &mut Context) {
        match self.pause.tick(cx.now) {
            Some(PlayerWait::Comeback) => {
                cx.note(cx.theme.nobody_came_back());
                self.play.step(cx, |game| Ok(game.end_early(Outcome::Abandoned)));
            }
            Some(PlayerWait::Netsplit | PlayerWait::Stragglers) => self.stop_waiting(),
            None => {}
        }
        self.timing.tick(&mut self.play, cx);
    }

    fn seen(&mut self, person: &Person, _: &mut Context) {
        self.play.tracked.edit_if(|play| play.state.roster.see(person));
    }

    fn left(&mut self, who: &Identity, cx: &mut Context) {
        self.play.tracked.edit_if(|play| play.state.roster.set_presence(who, Presence::Gone));
        let Some(member) = self.play.player(who) else { return };
        if self.leavers.time_left(&member.person, cx.now).is_none() {
            self.leavers.start([member.person.clone()], cx.real(LEAVING_COOLDOWN), cx.now);
            cx.note(cx.theme.player_left(member.name(cx.theme)));
        }
    }

    fn cut_off(&mut self, who: &Identity, cx: &mut Context) {
        self.play.tracked.edit_if(|play| play.state.roster.set_presence(who, Presence::Awaited));
        if !self.pause.is_waiting() {
            self.pause.wait_for(PlayerWait::Netsplit, &self.play, cx);
        }
    }

    fn connected(&mut self, present: &[Person], cx: &mut Context) {
        // Every reconnection says again who is present, so who is awaited need not be saved.
        let roster = &mut self.play.tracked.edit_lazily().state.roster;
        roster.replace_presence(Presence::Here, Presence::Awaited);
        present.iter().for_each(|person| self.seen(person, cx));
        self.pause.wait_for(PlayerWait::Comeback, &self.play, cx);
    }

    fn disconnected(&mut self) {
        self.play.tracked.edit_lazily().state.unsaid.lost();
        self.pause.stop_waiting();
    }

    fn uncredit(&mut self, texts: &[String]) -> bool {
        self.play.tracked.edit_if(|play| play.uncredit(texts))
    }

    fn settle(&mut self, cx: &mut Context) {
        let before = self.pause.reason();
        self.pause.review(&self.play, cx);
        match self.pause.reason() {
            reason if reason == before || self.play.is_over() => {}
            None => cx.emit(Effect::Log("the game resumes".into())),
            Some(reason) => cx.emit(Effect::Log(format!("the game is paused: {reason}"))),
        }
        if self.is_paused() {
            self.timing.stop_clock();
            // Who is waited for can change without a word to the channel.
            let pause = self.pause.notice(&self.play, cx.settings);
            let is_shown = self.pause.is_told()
                && cx.outbox.last_scene().is_none()
                && cx.screen.scene().pause.is_some();
            if is_shown && cx.screen.scene().pause != pause {
                cx.screen.show(Scene { pause, ..cx.screen.scene().clone() });
            }
        } else {
            timing::skip_instant_waits(&mut self.play, cx);
            self.make_queued_call(cx);
        }
        self.timing.follow(&self.play, cx.now);
        if let Some(ending) = end::ending(&self.play, cx.settings) {
            return self.play.record(Entry::Ended(ending), cx);
        }
        voting::count(Motion::Audience, &mut self.play.tracked, cx);
        if voting::count(Motion::NoTimer, &mut self.play.tracked, cx)
            && self.play.game().prompt().is_some_and(|p| matches!(p.limit, Limit::Strike(_)))
        {
            self.timing.stop_clock();
        }
    }

    fn draft(&mut self, notes: Vec<Line>, speech: Receipt, cx: &mut Context) -> Option<Draft> {
        let unasked =
            self.play.game().prompt().filter(|_| !self.timing.has_clock() && !self.is_paused());
        let ending = match (self.pause.take_change(), &unasked) {
            (Some(Change::Paused), _) => Ending::Pause(self.pause.notice(&self.play, cx.settings)?),
            (Some(Change::Resumed), Some(_)) => Ending::RecapAndPrompt,
            (_, Some(_)) => Ending::Prompt,
            (_, None) => Ending::Nothing,
        };
        let is_held = self.pause.withholds_events()
            || cx.are_lines_scarce()
                && notes.is_empty()
                && ending != Ending::RecapAndPrompt
                && draft::is_in_computers_run(&self.play);
        let events = if is_held { &[] } else { self.play.state.unsaid.new_items() };
        if notes.is_empty() && events.is_empty() && ending == Ending::Nothing {
            let left = self.timing.take_warning(cx.now)?;
            return draft::warning(&self.play, left, cx.settings);
        }
        let only_a_reveal = notes.is_empty() && matches!(events, [Event::BoardChanged(_)]);
        let (count, text) =
            (events.len(), draft::text(&self.play, notes, events, ending, cx.settings));
        let mut scene = self.scene(cx.settings);
        if is_held {
            // Watchers learn nothing before the channel does.
            let latest = cx.latest_scene().clone();
            scene = Scene { pause: scene.pause, prompt: scene.prompt, countdown: None, ..latest };
        }
        if only_a_reveal || self.is_paused() {
            scene.news.clone_from(&cx.latest_scene().news);
        }

        self.play.tracked.edit_lazily().state.unsaid.sent(count, speech);
        let mut needs_evidence = false;
        if let Some(prompt) = unasked {
            let is_short = self.play.time_allowed(prompt.limit, cx.settings) < LONG_CLOCK;
            needs_evidence = is_short && self.play.is_timeout_costly();
            self.timing.start_clock(&prompt, speech, &self.play, cx);
        }
        Some(Draft { needs_evidence, ..Draft::new(text, scene) })
    }

    fn delivered(&mut self, speech: Receipt, scene: &mut Scene, cx: &mut Context) {
        self.play.tracked.edit_lazily().state.unsaid.arrived(speech);
        self.timing.delivered(speech, &self.play, cx.now);
        let is_current =
            scene.view.as_ref().is_some_and(|view| view.prompt == self.play.view().prompt);
        scene.countdown = self.timing.countdown().filter(|_| is_current);
    }
}
