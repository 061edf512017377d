//! Decides when an open puzzle starts by itself: now and then, and only while people are talking.

use std::time::{Duration, Instant};

use crate::game::SeededRng;
use crate::table::context::Context;

/// Talk counts if it was this recent, or within the interval if that is shorter.
const RECENT: Duration = Duration::from_secs(10 * 60);
/// After a silence, a conversation is left alone for this long.
const DELAY_AFTER_SILENCE: Duration = Duration::from_secs(60);
/// The interval varies by up to this much either way, so that nobody can lie in wait.
const VARIATION_PERCENT: u32 = 10;

#[derive(Debug, Default)]
pub struct AutoStart {
    timer: Timer,
    last_chat: Option<Instant>,
}

#[derive(Clone, Copy, Debug, Default)]
enum Timer {
    #[default]
    Off,
    Due(Instant),
    /// Its time came while nobody was talking.
    WaitingForChat,
}

impl AutoStart {
    pub fn deadline(&self) -> Option<Instant> {
        if let Timer::Due(at) = self.timer { Some(at) } else { None }
    }

    pub fn heard_chat(&mut self, cx: &Context) {
        self.last_chat = Some(cx.now);
        if let Timer::WaitingForChat = self.timer {
            self.timer = Timer::Due(cx.now + cx.real(DELAY_AFTER_SILENCE));
        }
    }

    /// Returns whether a puzzle should start now. The interval runs only while the table is free.
    pub fn review(&mut self, is_free: bool, rng: &mut SeededRng, cx: &Context) -> bool {
        let interval = cx.settings.open_every.filter(|_| is_free && cx.settings.offers_open);
        match (interval, self.timer) {
            (None, _) => self.timer = Timer::Off,
            (Some(interval), Timer::Off) => {
                let percent =
                    100 - VARIATION_PERCENT + rng.below(2 * VARIATION_PERCENT as usize + 1) as u32;
                self.timer = Timer::Due(cx.now + cx.real(interval) / 100 * percent);
            }
            (Some(interval), Timer::Due(at)) if at <= cx.now => {
                let recent = cx.real(RECENT.min(interval).max(DELAY_AFTER_SILENCE));
                let is_lively = self.last_chat.is_some_and(|chat| at <= chat + recent);
                self.timer = if is_lively { Timer::Off } else { Timer::WaitingForChat };
                return is_lively;
            }
            (Some(_), Timer::Due(_) | Timer::WaitingForChat) => {}
        }
        false
    }
}
