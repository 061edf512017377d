//! Where each part of the wheel lies on the screen.
//!
//! Lengths are in columns, and a row is taken to be two columns high.

use std::f64::consts::TAU;

use ratatui::layout::Rect;

use super::labels::Run;
use crate::game::{PEGS_PER_WEDGE, Peg};

const RIM: f64 = 1.0;
/// The room above the rim for the pointer.
const HEADROOM: f64 = 2.0;
/// The pointer's width, and its height.
const POINTER: f64 = 5.0;
/// The least radius at which every label fits in full.
const ROOMY: f64 = 22.0;

/// What lies at a point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Outside,
    Pointer,
    Rim,
    Hub,
    /// A third of a wedge. The Million wedge's are not all alike.
    Face(Peg),
}

pub struct Disc {
    pub centre: (f64, f64),
    radius: f64,
    pointer_top: f64,
    pointer: f64,
    pegs: usize,
}

impl Disc {
    pub fn within(area: Rect, pointer: f64, pegs: usize) -> Self {
        let (width, height) = (f64::from(area.width), f64::from(area.height));
        // In the middle of a cell, so that the pointer and the hub's label are centred on it.
        let x = ((width - 1.0) / 2.0).floor() + 0.5;
        let y = (height / 2.0 + HEADROOM / 4.0 - 0.5).round() + 0.5;
        let radius = x.min(2.0 * (height - y)).min(2.0 * y - HEADROOM);
        let pointer_top = (y - radius / 2.0 - 1.75).round().max(0.0) + f64::from(area.y);
        let centre = (f64::from(area.x) + x, f64::from(area.y) + y);
        Self { centre, radius, pointer_top, pointer, pegs }
    }

    pub fn is_small(&self) -> bool {
        self.radius < ROOMY
    }

    /// Its radius.
    pub fn hub(&self) -> f64 {
        (self.radius * 0.2).max(4.2)
    }

    /// The ring round the hub, for which a small wheel has no room.
    pub fn collar(&self) -> f64 {
        if self.is_small() { RIM / 2.0 } else { RIM }
    }

    /// The peg that is this share of a turn clockwise from the top.
    pub fn peg(&self, turn: f64) -> Peg {
        Peg(((self.pointer + turn).rem_euclid(1.0) * self.pegs as f64) as usize % self.pegs)
    }

    pub fn part(&self, x: f64, y: f64) -> Part {
        let (right, up) = (x - self.centre.0, 2.0 * (self.centre.1 - y));
        let distance = right.hypot(up);
        // The pointer narrows in steps that block characters can draw exactly.
        let step = (2.0 * (y - self.pointer_top)).floor();
        let beside_pointer = right.abs() - (POINTER - step) / 2.0;
        match distance {
            _ if step >= 0.0 && beside_pointer < 0.0 => Part::Pointer,
            _ if step < POINTER - 1.0 && beside_pointer < 1.0 => Part::Outside,
            _ if distance > self.radius => Part::Outside,
            _ if distance > self.radius - RIM => Part::Rim,
            _ if distance > self.hub() + self.collar() => {
                Part::Face(self.peg(right.atan2(up) / TAU))
            }
            _ if distance > self.hub() => Part::Rim,
            _ => Part::Hub,
        }
    }

    /// For each wedge, the cells whose middles are in it.
    pub fn runs(&self, area: Rect) -> Vec<Vec<Run>> {
        let mut wedges: Vec<Vec<Run>> = Vec::new();
        wedges.resize_with(self.pegs / PEGS_PER_WEDGE, Vec::new);
        for cell in area.positions() {
            let (x, y) = (f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
            let Part::Face(peg) = self.part(x, y) else { continue };
            // A label must not bite into the rim.
            if [y - 0.35, y + 0.35].iter().any(|&y| !matches!(self.part(x, y), Part::Face(_))) {
                continue;
            }
            let Some(runs) = wedges.get_mut(peg.position()) else { continue };
            match runs.last_mut().filter(|run| run.y == cell.y) {
                Some(run) if run.columns.end == cell.x => run.columns.end += 1,
                Some(_) => {}
                None => runs.push(Run { y: cell.y, columns: cell.x..cell.x + 1 }),
            }
        }
        wedges
    }

    /// Where a wedge's label would best be.
    pub fn anchor(&self, position: usize) -> (f64, f64) {
        let middle = (position as f64 + 0.5) * PEGS_PER_WEDGE as f64 / self.pegs as f64;
        let (sin, cos) = ((middle - self.pointer) * TAU).sin_cos();
        // On a small wheel, neighbours are staggered so that their labels do not run together.
        let inward = self.is_small() && position.is_multiple_of(2);
        let reach = self.radius * if inward { 0.7 } else { 0.84 };
        (self.centre.0 + reach * sin, self.centre.1 - reach * cos / 2.0)
    }
}
