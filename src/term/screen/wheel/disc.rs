//! Where each part of the wheel lies on the screen.
//!
//! Lengths are in columns, and a row is taken to be two columns high.

use std::f64::consts::TAU;

use ratatui::layout::{Position, Rect};

use crate::game::{PEGS_PER_WEDGE, Peg};

/// The columns on the right that the pointer takes.
pub const POINTER_WIDTH: u16 = 2;
/// The least radius at which amounts have room for their currency.
const MIN_ROOMY_RADIUS: f64 = 25.0;
/// The band's width and the hub's radius, as shares of the radius.
const BAND: f64 = 0.11;
const HUB: f64 = 0.36;

/// What lies at a point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Outside,
    /// The ring of the wedges' colours. The Million wedge's pegs are not all alike.
    Band(Peg),
    /// Within the band, where the labels are.
    Face(Peg),
    Hub,
}

pub struct Disc {
    /// The middle of a cell.
    centre: (f64, f64),
    radius: f64,
    pointer: f64,
    pegs: usize,
}

impl Disc {
    pub fn within(area: Rect, pointer: f64, pegs: usize) -> Self {
        let middle = |length: u16| f64::from(length.saturating_sub(1) / 2) + 0.5;
        let (x, y) = (middle(area.width.saturating_sub(POINTER_WIDTH)), middle(area.height));
        let centre = (f64::from(area.x) + x, f64::from(area.y) + y);
        Self { centre, radius: x.min(2.0 * y), pointer, pegs }
    }

    pub fn is_small(&self) -> bool {
        self.radius < MIN_ROOMY_RADIUS
    }

    pub fn centre(&self) -> Position {
        Position::new(self.centre.0 as u16, self.centre.1 as u16)
    }

    /// The cell just outside the band, on the right.
    pub fn pointer_tip(&self) -> Position {
        Position { x: (self.centre.0 + self.radius).round() as u16, ..self.centre() }
    }

    /// The peg that is this share of a turn clockwise from the pointer.
    pub fn peg(&self, turn: f64) -> Peg {
        Peg(((self.pointer + turn).rem_euclid(1.0) * self.pegs as f64) as usize % self.pegs)
    }

    pub fn face_radius(&self) -> f64 {
        self.radius * (1.0 - BAND)
    }

    /// How far a point is to the right of the centre, and how far below it.
    pub fn offset(&self, x: f64, y: f64) -> (f64, f64) {
        (x - self.centre.0, 2.0 * (y - self.centre.1))
    }

    pub fn part(&self, x: f64, y: f64) -> Part {
        let (right, down) = self.offset(x, y);
        let peg = || self.peg(down.atan2(right) / TAU);
        match right.hypot(down) {
            distance if distance > self.radius => Part::Outside,
            distance if distance > self.face_radius() => Part::Band(peg()),
            distance if distance > self.radius * HUB => Part::Face(peg()),
            _ => Part::Hub,
        }
    }

    /// The direction of the middle of a wedge, as an offset of length 1.
    pub fn spoke(&self, position: usize) -> (f64, f64) {
        let middle = (position as f64 + 0.5) * PEGS_PER_WEDGE as f64 / self.pegs as f64;
        let (sin, cos) = ((middle - self.pointer) * TAU).sin_cos();
        (cos, sin)
    }
}
