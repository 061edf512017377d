//! What moves between one scene and the next: the wheel, the letters and the clock.

use std::time::{Duration, Instant};

use crate::game::{Ask, BoardView, Cell, View, Wheel};
use crate::table::{Countdown, Scene};

const FRAME: Duration = Duration::from_millis(33);
const TURNS_PER_SECOND: f64 = 0.4;
/// The letters of one call are highlighted together, and then appear in turn within this time.
const REVEAL: Duration = Duration::from_millis(700);
const MAX_LETTER_DELAY: Duration = Duration::from_millis(220);

#[derive(Default)]
pub struct Motion {
    /// Where the wheel last stood still.
    rest: f64,
    board: BoardView,
    /// When the board's fresh letters were highlighted, unless they were shown at once.
    highlighted: Option<Instant>,
}

impl Motion {
    pub fn follow(&mut self, view: &View, now: Instant) {
        let ask = view.ask();
        if ask != Some(&Ask::Spinning) {
            self.rest = resting(&view.wheel);
        }
        if self.board != view.board {
            self.board.clone_from(&view.board);
            // A toss-up is a race, so its letters are not held back.
            self.highlighted = (ask != Some(&Ask::Buzz)).then_some(now);
        }
    }

    /// How far round the wheel the pointer is, from 0 at the start of the first wedge up to 1.
    pub fn pointer(&self, scene: &Scene, now: Instant) -> f64 {
        let Some((clock, view)) = spin(scene).zip(scene.view.as_ref()) else { return self.rest };
        let (target, length) = (resting(&view.wheel), clock.length.as_secs_f64());
        let left = clock.ends.saturating_duration_since(now).as_secs_f64();
        let left = (left / length.max(f64::EPSILON)).min(1.0);
        // Clockwise, so the pointer counts down. Steady friction makes the way left a square.
        let way = (self.rest - target).rem_euclid(1.0) + (length * TURNS_PER_SECOND).round();
        (target + way * left * left).rem_euclid(1.0)
    }

    /// How many of the fresh letters have appeared by now.
    pub fn letters_revealed(&self, now: Instant) -> usize {
        let fresh = self.fresh_letters();
        let each = (REVEAL / fresh.max(1) as u32).min(MAX_LETTER_DELAY);
        let revealed = |highlighted| {
            now.saturating_duration_since(highlighted).div_duration_f64(each) as usize
        };
        self.highlighted.map_or(fresh, revealed).min(fresh)
    }

    /// How long the picture stays as it is, unless that is until something happens.
    pub fn next_frame_in(&self, scene: &Scene, now: Instant) -> Option<Duration> {
        if spin(scene).is_some() || self.letters_revealed(now) < self.fresh_letters() {
            return Some(FRAME);
        }
        let left = clock(scene)?.ends.checked_duration_since(now)?;
        Some(Duration::from_nanos(left.subsec_nanos().into()))
    }

    fn fresh_letters(&self) -> usize {
        self.board.cells.iter().filter(|cell| matches!(cell, Cell::Fresh(_))).count()
    }
}

/// The countdown, if it is a player's time and not only a pause for effect.
pub fn clock(scene: &Scene) -> Option<Countdown> {
    scene
        .countdown
        .filter(|_| !matches!(scene.ask(), None | Some(Ask::Spinning | Ask::Intermission)))
}

fn spin(scene: &Scene) -> Option<Countdown> {
    scene.countdown.filter(|_| scene.ask() == Some(&Ask::Spinning))
}

fn resting(wheel: &Wheel) -> f64 {
    (wheel.pointer.0 as f64 + 0.5) / wheel.layout.pegs() as f64
}
