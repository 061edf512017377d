//! Drives a seated game: its moves, its clock and its pauses.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::clock::{Due, PromptClock};
use super::draft::{self, Ending};
use super::end::{self, GameEnd};
use super::floor;
use super::pause::{Change, Pause, PauseState, PlayerWait};
use super::play::Play;
use super::refusals::RefusalLog;
use super::votes::Motion;
use super::voting::{self, Handover};
use crate::game::{Ask, Event, Letter, Limit, Move, Outcome, Prompt, Refusal, Seat, bug};
use crate::table::context::Context;
use crate::table::cooldowns::Cooldowns;
use crate::table::history::{self, Cause};
use crate::table::lifecycle::Lifecycle;
use crate::table::lobby::Lobby;
use crate::table::move_reader::MoveReader;
use crate::table::outbox::Draft;
use crate::table::records::{Action, Entry, Mode, Player};
use crate::table::roster::{Departure, Presence};
use crate::table::tracked::Tracked;
use crate::table::{
    CpuMove, CpuRequest, Deal, Effect, Floor, Identity, Milestone, Person, Priority, Receipt,
    Scene, Settings, Tally,
};
use crate::text::Line;

/// Rounding must not leave a timer a nanosecond short of due when its deadline comes.
const ROUNDING_MARGIN: Duration = Duration::from_millis(1);
/// The most that a prompt waits for somebody who has left the channel.
const ABSENT_TIMEOUT: Duration = Duration::from_secs(30);
/// Somebody who keeps leaving is mentioned only this often.
const LEAVING_COOLDOWN: Duration = Duration::from_secs(60);
/// A warning that waits longer than this no longer gives the true time.
const WARNING_TIMEOUT: Duration = Duration::from_secs(1);
/// While lines are scarce, a toss-up fills this many cells at a time, and as much less often.
const SCARCE_REVEALS: u32 = 3;

/// There is a clock only for the present prompt, once it has been put, and never in a pause.
#[derive(Debug)]
pub struct SeatedGame {
    play: Tracked<Play>,
    clock: Option<PromptClock>,
    pause: PauseState,
    refusals: RefusalLog,
    handover: Handover,
    leavers: Cooldowns,
    /// Up to when time has been counted.
    counted: Option<Instant>,
    /// Given with a spin, to be called if that asks for a consonant.
    queued_call: Option<(Identity, Letter)>,
    has_said_unmoderated: bool,
    tally: Tally,
}

impl SeatedGame {
    pub fn start(lobby: &Lobby, deal: Deal, cx: &mut Context) -> Self {
        let play = Play::start(lobby, deal, cx.settings);
        let mut game = Self { pause: PauseState::default(), ..Self::restore(play) };
        game.save_entry(Entry::Began(game.play.roster().players(cx.theme)), cx);
        let view = Arc::clone(game.play.view());
        game.save_events(0, None, &Cause { before: &view, answer: None }, cx);
        game
    }

    pub fn restore(play: Play) -> Self {
        Self {
            clock: None,
            pause: PauseState::disconnected(),
            refusals: RefusalLog::default(),
            handover: Handover::default(),
            leavers: Cooldowns::default(),
            counted: None,
            queued_call: None,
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

    /// `None` unless the person is still in the game.
    pub fn reader<'a>(&'a self, who: &Identity, settings: &'a Settings) -> Option<MoveReader<'a>> {
        let seat = self.play.player(who)?.seat;
        Some(MoveReader {
            game: self.play.game(),
            view: self.play.view(),
            narrator: self.play.roster().narrator(settings),
            seat,
            has_partner: self.play.roster().team(seat).nth(1).is_some(),
            is_prompt_delivered: self
                .clock
                .as_ref()
                .is_some_and(|clock| clock.countdown().is_some()),
        })
    }

    /// Present once the game is over.
    pub fn end(&self, milestones: Vec<Milestone>) -> Option<GameEnd> {
        self.play.is_over().then(|| GameEnd::new(&self.play, milestones))
    }

    /// Every step of the game goes through here, which adds it to the history and keeps the clock
    /// in line with the prompt.
    fn step<T>(
        &mut self,
        (by, answer): (Option<&Identity>, Option<&str>),
        cx: &mut Context,
        edit: impl FnOnce(&mut Tracked<Play>) -> T,
    ) -> T {
        let (step, before) = (self.play.step(), Arc::clone(self.play.view()));
        let earlier = self.play.unsaid().new_items().len();
        let outcome = edit(&mut self.play);
        if self.play.step() != step {
            self.save_events(earlier, by, &Cause { before: &before, answer }, cx);
            let prompt = self.play.game().prompt().map(|prompt| prompt.id);
            match &mut self.clock {
                Some(clock) if Some(clock.prompt()) == prompt => clock.ask_computers_again(),
                _ => self.stop_clock(),
            }
        }
        outcome
    }

    /// Hands the store what the new events after the first `earlier` mean for it.
    fn save_events(
        &mut self,
        earlier: usize,
        by: Option<&Identity>,
        cause: &Cause,
        cx: &mut Context,
    ) {
        let events = self.play.unsaid().new_items()[earlier..].to_vec();
        if events.iter().any(|event| matches!(event, Event::PuzzleBegan { .. }))
            && let Some((_, puzzle)) = self.play.game().puzzles_shown().last()
        {
            cx.saves.add_shown(puzzle.clone());
        }
        self.tally.count(&events, cause.before);
        let player = |seat| self.play.roster().player(seat, by, cx.theme);
        for entry in history::entries(&events, cause, self.play.game(), player) {
            self.save_entry(entry, cx);
        }
    }

    fn save_entry(&mut self, entry: Entry, cx: &mut Context) {
        let entry = self.play.edit_lazily().steps_mut().number(entry);
        let mode = Mode::Seated { format: self.play.format_name().to_owned() };
        cx.saves.add_history(self.play.id(), mode, entry);
    }

    /// Adds something that a person did to the history.
    pub fn log(&mut self, person: &Person, action: Action, cx: &mut Context) {
        self.save_entry(history::step(Some(Player::from(person)), action, None), cx);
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
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let answer = match &play {
            Move::Answer(text) | Move::AnswerBeforeCall(text) => Some(text.as_str()),
            _ => None,
        };
        self.step((by, answer), cx, |tracked| {
            tracked.try_edit(|game| game.play(seat, by, play.clone()))
        })?;
        self.tally.moves += 1;
        if play == Move::Solve {
            let player = self.play.roster().player(seat, by, cx.theme);
            self.save_entry(history::step(Some(player), Action::Buzz, None), cx);
        }
        Ok(())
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
            _ = self.make_move(seat, Some(&by), Move::Call(letter), cx);
        }
    }

    pub fn withdraw(&mut self, who: &Identity, how: Departure, cx: &mut Context) {
        let Some(member) = self.play.player(who).cloned() else { return };
        let (note, action) = match how {
            Departure::Resigned => (cx.theme.resigned(member.name(cx.theme)), Action::Resign),
            Departure::Removed => (cx.theme.removed(member.name(cx.theme)), Action::Remove),
        };
        cx.note(note);
        self.log(&member.person, action, cx);
        self.step(NOBODY, cx, |play| play.edit().withdraw(who, how));
        if end::is_lost_by_resigning(&self.play, cx.settings) {
            cx.note(cx.theme.counts_as_loss());
        }
    }

    pub fn skip(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        self.step(NOBODY, cx, |play| play.try_edit(Play::skip))
    }

    pub fn end_early(&mut self, outcome: Outcome, cx: &mut Context) {
        self.step(NOBODY, cx, |play| play.edit().end_early(outcome));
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
        voting::cast(motion, who, &mut self.play, cx)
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
        let (theme, old_name) = (cx.theme, member.name(cx.theme));
        let new_name = Line::styled(&new.name, theme.seat_style(member.seat));
        let missing = voter.map(|voter| self.handover.vote(voter, old, &new, &self.play, cx));
        if let Some(missing) = missing.filter(|missing| !missing.is_empty()) {
            return cx.note(theme.seat_vote(
                old_name,
                Line::name(&new.name, Default::default()),
                missing,
            ));
        }
        cx.note(theme.seat_handed_over(old_name, new_name));
        self.log(&new, Action::TakeSeat, cx);
        let is_asked = self.play.game().prompt().and_then(|prompt| prompt.seat)
            == self.play.player(old).map(|m| m.seat);
        self.play.edit().hand_over(old, new);
        if is_asked {
            self.stop_clock();
        }
    }

    /// Whether a person should be given this reason for a refusal. Somebody who is asked or locked
    /// out must not take silence for a move, so they are told at each try.
    pub fn should_explain(&mut self, to: &Identity, priority: Priority, reason: &Line) -> bool {
        let view = self.play.view();
        let asked =
            view.prompt.as_ref().and_then(|prompt| prompt.seat).filter(|_| !self.is_paused());
        let seat = self.play.player(to).map(|member| member.seat);
        let each_time =
            seat.is_some_and(|seat| asked == Some(seat) || view.locked_out.contains(&seat));
        self.refusals.admit(to, priority, reason, each_time)
    }

    pub fn say_unmoderated_once(&mut self, cx: &mut Context) {
        if !std::mem::replace(&mut self.has_said_unmoderated, true) {
            cx.note(cx.theme.unmoderated());
        }
    }

    /// Counts the time since the last input: as age, and unless paused as time played.
    pub fn count_time(&mut self, cx: &mut Context) {
        let Some(counted) = self.counted.replace(cx.now) else { return };
        let passed = cx.now.saturating_duration_since(counted);
        self.play.edit_lazily().grow_older(passed);
        if !self.is_paused() {
            self.step(NOBODY, cx, |play| play.edit_if(|play| play.elapse(passed)));
        }
    }

    pub fn cpu_request(&mut self, cx: &Context) -> Option<CpuRequest> {
        let clock = self.clock.as_mut().filter(|clock| clock.should_ask_computers())?;
        let request = self.play.cpu_request(cx.settings);
        clock.asked_computers(request.as_ref().map(|request| request.step), cx.now);
        request
    }

    pub fn cpu_moved(&mut self, moved: CpuMove, settings: &Settings) {
        if let Some(clock) = &mut self.clock {
            clock.cpu_moved(moved, self.play.timer_scale(), settings.computer_speed);
        }
    }

    /// Passes over a spin or an intermission that is set to take no time.
    fn skip_instant_waits(&mut self, cx: &mut Context) {
        let spin_time = cx.settings.spin_time;
        let is_instant = |prompt: Prompt| match prompt.limit {
            Limit::Spin => spin_time.is_zero(),
            Limit::Short(time) | Limit::Strike(time) => time.is_zero(),
        };
        while self.play.game().prompt().is_some_and(is_instant) {
            self.step(NOBODY, cx, |play| play.edit().time_out());
        }
    }

    fn start_clock(&mut self, prompt: &Prompt, speech: Receipt, cx: &Context) {
        let warning = self.play.timer_scale().real(self.play.format().timers.warning.duration());
        let warning = matches!(prompt.limit, Limit::Strike(_)).then_some(warning);
        let repeats =
            if prompt.ask == Ask::Buzz && cx.are_lines_scarce() { SCARCE_REVEALS } else { 1 };
        let length = self.play.time_allowed(prompt.limit, cx.settings);
        self.clock = Some(PromptClock::new(prompt.id, length, repeats, warning, speech));
    }

    fn shorten_clock_for_absent(&mut self, now: Instant) {
        let timeout =
            self.play.is_asking_absent().then(|| self.play.timer_scale().real(ABSENT_TIMEOUT));
        if let Some(clock) = &mut self.clock {
            clock.shorten(timeout, now);
        }
    }

    /// Nothing that takes a chance from a person happens until all that they typed has been read.
    fn tick_clock(&mut self, cx: &mut Context) {
        let Some(clock) = &mut self.clock else { return };
        match clock.next().filter(|&(at, _)| at <= cx.now) {
            Some((_, Due::Warning)) => clock.warn(),
            Some((at, Due::Move(seat, play)))
                if !self.play.can_people_buzz() || cx.confirm_timeout(at) =>
            {
                let play = play.clone();
                clock.asked_computers(None, cx.now);
                if let Err(refusal) = self.make_move(seat, None, play, cx) {
                    bug!("a computer's move was refused: {refusal:?}");
                }
            }
            Some((at, Due::Timeout(repeats)))
                if !self.play.is_timeout_costly() || cx.confirm_timeout(at) =>
            {
                for nth in 0..repeats {
                    if nth == 0 || self.play.view().board.hidden() > 1 {
                        self.step(NOBODY, cx, |play| play.edit().time_out());
                    }
                }
            }
            Some(_) | None => {}
        }
    }

    /// It gives the time that is really left, and is dropped rather than sent late.
    fn warning(&mut self, cx: &Context) -> Option<Draft> {
        let left = self.clock.as_mut()?.take_warning(cx.now)?;
        let seat = self.play.game().prompt()?.seat?;
        let name = self.play.roster().narrator(cx.settings).highlight(seat);
        let text = draft::text(
            &self.play,
            vec![cx.theme.warning(name, left)],
            &[],
            Ending::Nothing,
            cx.settings,
        );
        Some(Draft { expires: Some(WARNING_TIMEOUT), ..Draft::new(text, self.scene(cx.settings)) })
    }

    #[cfg(test)]
    pub fn rng(&mut self) -> &mut crate::game::SeededRng {
        self.play.edit_lazily().rng()
    }
}

/// The cause of a step that is no person's move.
const NOBODY: (Option<&Identity>, Option<&str>) = (None, None);

impl Lifecycle for SeatedGame {
    fn take_changed(&mut self) -> bool {
        self.play.take_changed()
    }

    fn scene(&self, settings: &Settings) -> Scene {
        let pause = self.pause.notice(&self.play, settings).filter(|_| !self.play.is_over());
        draft::scene(&self.play, pause, settings)
    }

    fn floor(&self) -> Floor {
        floor::floor(&self.play, &self.pause)
    }

    fn deadline(&self) -> Option<Instant> {
        let bell = self.play.game().until_bell().filter(|_| !self.is_paused());
        let timers = [
            bell.map(|left| self.play.timer_scale().real(left)),
            floor::moderated_time_left(&self.play),
        ];
        let timer =
            self.counted.zip(timers.into_iter().flatten().min()).filter(|_| !self.play.is_over());
        let timer = timer.map(|(counted, left)| counted + left + ROUNDING_MARGIN);
        let clock = self.clock.as_ref().and_then(PromptClock::next).map(|(at, _)| at);
        [timer, clock, self.pause.deadline()].into_iter().flatten().min()
    }

    fn tick(&mut self, cx: &mut Context) {
        match self.pause.tick(cx.now) {
            Some(PlayerWait::Comeback) => {
                cx.note(cx.theme.nobody_came_back());
                self.end_early(Outcome::Abandoned, cx);
            }
            Some(PlayerWait::Netsplit | PlayerWait::Stragglers) => self.stop_waiting(),
            None => {}
        }
        self.tick_clock(cx);
    }

    fn seen(&mut self, person: &Person, _: &mut Context) {
        self.play.edit_if(|play| play.roster_mut().see(person));
    }

    fn left(&mut self, who: &Identity, cx: &mut Context) {
        self.play.edit_if(|play| play.roster_mut().set_presence(who, Presence::Gone));
        let Some(member) = self.play.player(who) else { return };
        if self.leavers.time_left(&member.person, cx.now).is_none() {
            self.leavers.start([member.person.clone()], cx.real(LEAVING_COOLDOWN), cx.now);
            cx.note(cx.theme.player_left(member.name(cx.theme)));
        }
    }

    fn cut_off(&mut self, who: &Identity, cx: &mut Context) {
        self.play.edit_if(|play| play.roster_mut().set_presence(who, Presence::Awaited));
        if !self.pause.is_waiting() {
            self.pause.wait_for(PlayerWait::Netsplit, &self.play, cx);
        }
    }

    fn connected(&mut self, present: &[Person], cx: &mut Context) {
        // Every reconnection says again who is present, so who is awaited need not be saved.
        self.play.edit_lazily().roster_mut().replace_presence(Presence::Here, Presence::Awaited);
        present.iter().for_each(|person| self.seen(person, cx));
        self.pause.wait_for(PlayerWait::Comeback, &self.play, cx);
    }

    fn disconnected(&mut self) {
        self.play.edit_lazily().unsaid_mut().lost();
        self.pause.stop_waiting();
    }

    fn settle(&mut self, cx: &mut Context) {
        self.counted.get_or_insert(cx.now);
        let before = self.pause.reason();
        self.pause.review(&self.play, cx);
        match self.pause.reason() {
            reason if reason == before || self.play.is_over() => {}
            None => cx.emit(Effect::Log("the game resumes".into())),
            Some(reason) => {
                cx.emit(Effect::Log(format!("the game is paused: {reason}")));
                self.stop_clock();
            }
        }
        if !self.is_paused() {
            self.skip_instant_waits(cx);
            self.make_queued_call(cx);
        }
        if let Some(ending) = end::ending(&self.play, cx.settings) {
            return self.save_entry(Entry::Ended(ending), cx);
        }
        voting::count(Motion::Audience, &mut self.play, cx);
        if voting::count(Motion::NoTimer, &mut self.play, cx) {
            let prompt = self.play.game().prompt();
            self.clock.take_if(|_| prompt.is_some_and(|p| matches!(p.limit, Limit::Strike(_))));
        }
        self.shorten_clock_for_absent(cx.now);
    }

    fn draft(&mut self, notes: Vec<Line>, speech: Receipt, cx: &mut Context) -> Option<Draft> {
        let unasked =
            self.play.game().prompt().filter(|_| self.clock.is_none() && !self.is_paused());
        let ending = match (self.pause.take_change(), &unasked) {
            (Some(Change::Paused), _) => Ending::Pause(self.pause.notice(&self.play, cx.settings)?),
            (Some(Change::Resumed), Some(_)) => Ending::RecapAndPrompt,
            (_, Some(_)) => Ending::Prompt,
            (_, None) => Ending::Nothing,
        };
        let new = self.play.unsaid().new_items();
        let is_held = self.pause.withholds_events()
            || cx.are_lines_scarce()
                && notes.is_empty()
                && draft::is_in_computers_run(&self.play, new)
                && ending != Ending::RecapAndPrompt;
        let events = if is_held { &[] } else { new };
        if notes.is_empty() && events.is_empty() && ending == Ending::Nothing {
            return self.warning(cx);
        }
        let only_a_reveal = notes.is_empty() && matches!(events, [Event::BoardChanged(_)]);
        let (count, text) =
            (events.len(), draft::text(&self.play, notes, events, ending, cx.settings));
        let (mut scene, before) = (self.scene(cx.settings), cx.latest_scene());
        if only_a_reveal || self.is_paused() {
            scene.news.clone_from(&before.news);
        }
        if cx.is_saving_failing() {
            scene = Scene {
                pause: scene.pause.or(Some(cx.theme.paused_for_storage())),
                prompt: Line::default(),
                countdown: None,
                ..before.clone()
            };
        }
        self.tally.reveal_lines += if only_a_reveal { text.lines.len() } else { 0 };
        self.play.edit_lazily().unsaid_mut().sent(count, speech);
        if let Some(prompt) = unasked {
            self.start_clock(&prompt, speech, cx);
        }
        Some(Draft::new(text, scene))
    }

    fn delivered(&mut self, speech: Receipt, scene: &mut Scene, cx: &mut Context) {
        self.play.edit_lazily().unsaid_mut().arrived(speech);
        self.clock.iter_mut().for_each(|clock| clock.delivered(speech, cx.now));
        self.shorten_clock_for_absent(cx.now);
        let shown =
            scene.view.as_ref().and_then(|view| view.prompt.as_ref()).map(|prompt| prompt.id);
        let clock = self.clock.as_ref().filter(|clock| Some(clock.prompt()) == shown);
        scene.countdown = clock.and_then(PromptClock::countdown);
    }
}
