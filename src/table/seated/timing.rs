//! Time in a game: the prompt's clock, the computers' delays, and the time that has been played.

use std::time::{Duration, Instant};

use super::clock::{Due, PromptClock};
use super::floor::moderated_time_left;
use super::play::Play;
use super::steps::RecordedPlay;
use crate::game::{Ask, Limit, Prompt, bug};
use crate::table::context::Context;
use crate::table::{Countdown, CpuMove, CpuRequest, Lines, Load, Receipt, Settings};

/// Rounding must not leave a timer a nanosecond short of due when its deadline comes.
const ROUNDING_MARGIN: Duration = Duration::from_millis(1);
/// The most that a prompt waits for somebody who has left the channel.
const ABSENT_TIMEOUT: Duration = Duration::from_secs(30);
/// A toss-up always fills as fast. Beside other games it shows this many cells at a time.
const BUSY_CELLS: usize = 2;
/// With hardly any lines to spare, it takes at most this many steps.
const SCARCE_STEPS: usize = 4;

/// After [`Self::follow`], any clock is that of the game's present prompt.
#[derive(Debug, Default)]
pub struct Timing {
    /// Present from when the prompt is put until it is answered, or the game pauses.
    clock: Option<PromptClock>,
    /// The step of the game that it last followed.
    step: u64,
    /// Up to when time has been counted.
    counted: Option<Instant>,
}

impl Timing {
    /// Catches up with any steps that the game has taken, and with who is there to answer.
    pub fn follow(&mut self, play: &Play, now: Instant) {
        self.counted.get_or_insert(now);
        if std::mem::replace(&mut self.step, play.state.step) != play.state.step {
            let prompt = play.game().prompt().map(|prompt| prompt.id);
            self.clock.take_if(|clock| Some(clock.prompt()) != prompt);
            self.clock.iter_mut().for_each(PromptClock::ask_computers_again);
        }
        if let Some(clock) = &mut self.clock {
            let timeout = play.is_asking_absent().then(|| play.real(ABSENT_TIMEOUT));
            clock.shorten(timeout, now);
        }
    }

    /// The prompt will be put again, with a fresh clock.
    pub fn stop_clock(&mut self) {
        self.clock = None;
    }

    pub fn has_clock(&self) -> bool {
        self.clock.is_some()
    }

    /// Present once the prompt has been delivered.
    pub fn countdown(&self) -> Option<Countdown> {
        self.clock.as_ref()?.countdown()
    }

    /// Notes that the prompt is put in this speech.
    pub fn start_clock(&mut self, prompt: &Prompt, speech: Receipt, play: &Play, cx: &Context) {
        let warning = play.real(play.format().timers.warning.duration());
        let warning = matches!(prompt.limit, Limit::Strike(_)).then_some(warning);
        let board = &play.view().board;
        let cells = match cx.outbox.load {
            _ if prompt.ask != Ask::Buzz || !cx.are_lines_scarce() => 1,
            Load::Heavy if cx.settings.lines != Lines::Few => BUSY_CELLS,
            _ => board.letters().div_ceil(SCARCE_STEPS),
        };
        let repeats = cells.min(board.hidden()).max(1) as u32;
        let length = play.time_allowed(prompt.limit, cx.settings);
        self.clock = Some(PromptClock::new(prompt.id, length, repeats, warning, speech));
    }

    pub fn delivered(&mut self, speech: Receipt, play: &Play, now: Instant) {
        self.clock.iter_mut().for_each(|clock| clock.delivered(speech, now));
        self.follow(play, now);
    }

    /// Counts the time since the last input: as age, and unless paused as time played.
    pub fn count_time(&mut self, play: &mut RecordedPlay, is_paused: bool, now: Instant) {
        let passed =
            self.counted.replace(now).map(|counted| now.saturating_duration_since(counted));
        let Some(passed) = passed else { return };
        play.tracked.edit_lazily().state.age = play.state.age.saturating_add(passed);
        if !is_paused {
            play.tracked.edit_if(|play| play.elapse(passed));
        }
        self.follow(play, now);
    }

    pub fn deadline(&self, play: &Play, is_paused: bool) -> Option<Instant> {
        let bell = play.game().until_bell().filter(|_| !is_paused);
        let left = [bell.map(|left| play.real(left)), moderated_time_left(play)];
        let left = left.into_iter().flatten().min().filter(|_| !play.is_over());
        let timer = self.counted.zip(left).map(|(counted, left)| counted + left + ROUNDING_MARGIN);
        timer
            .into_iter()
            .chain(self.clock.as_ref().and_then(PromptClock::next).map(|(at, _)| at))
            .min()
    }

    /// Nothing that takes a chance from a person happens until all that they typed has been read.
    pub fn tick(&mut self, play: &mut RecordedPlay, cx: &mut Context) {
        self.follow(play, cx.now);
        let Some(clock) = &mut self.clock else { return };
        match clock.next().filter(|&(at, _)| at <= cx.now) {
            Some((_, Due::Warning)) => clock.warn(),
            Some((at, Due::Move(seat, decided)))
                if !play.can_people_buzz() || cx.confirm_timeout(at) =>
            {
                let decided = decided.clone();
                clock.asked_computers(None, cx.now);
                if let Err(refusal) = play.make_move(seat, None, decided, cx) {
                    bug!("a computer's move was refused: {refusal:?}");
                }
            }
            Some((at, Due::Timeout(repeats)))
                if !play.is_timeout_costly() || cx.confirm_timeout(at) =>
            {
                play.time_out(cx);
                // The last cell ends a toss-up, so it gets a timeout of its own.
                for _ in 1..repeats {
                    if play.view().board.hidden() > 1 {
                        play.time_out(cx);
                    }
                }
            }
            Some(_) | None => {}
        }
    }

    /// The time that is really left, once, if the player is due a warning.
    pub fn take_warning(&mut self, now: Instant) -> Option<Duration> {
        self.clock.as_mut()?.take_warning(now)
    }

    pub fn cpu_request(&mut self, play: &Play, cx: &Context) -> Option<CpuRequest> {
        let clock = self.clock.as_mut().filter(|clock| clock.should_ask_computers())?;
        let request = play.cpu_request(cx.settings);
        clock.asked_computers(request.as_ref().map(|request| request.step), cx.now);
        request
    }

    pub fn cpu_moved(&mut self, moved: CpuMove, play: &Play, settings: &Settings) {
        if let Some(clock) = &mut self.clock {
            clock.cpu_moved(moved, play.state.timer_scale, settings.computer_speed);
        }
    }
}

/// Passes over a spin or an intermission that is set to take no time.
pub fn skip_instant_waits(play: &mut RecordedPlay, cx: &mut Context) {
    let spin_time = cx.settings.spin_time;
    let is_instant = |prompt: Prompt| match prompt.limit {
        Limit::Spin => spin_time.is_zero(),
        Limit::Short(time) | Limit::Strike(time) => time.is_zero(),
    };
    while play.game().prompt().is_some_and(is_instant) {
        play.time_out(cx);
    }
}
