//! The wheel, round: its wedges and their labels, the rim, the hub and the pointer.
//!
//! Lengths are in columns, and a row is taken to be two columns high.

mod blocks;
mod labels;

use std::f64::consts::TAU;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::prose;
use crate::game::{Layout, PEGS_PER_WEDGE, Peg, Sector};
use crate::term::palette::{BACKDROP, BRIGHT, GOLD, Paint, Palette};
use crate::text::{Span, Theme};
use labels::Run;

const RIM: f64 = 1.0;
/// The room above the rim for the pointer.
const HEADROOM: f64 = 2.0;
/// With a smaller radius, amounts go without their currency.
const ROOMY: f64 = 22.0;

pub struct Wheel<'a> {
    pub layout: &'a Layout,
    pub theme: &'a Theme,
    pub palette: Palette,
    /// How far round the wheel the pointer is, from 0 to 1.
    pub pointer: f64,
}

/// What lies at a point.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Outside,
    Pointer,
    Rim,
    Hub,
    Wedge(usize),
    /// The outer end of a wedge, where each peg shows what it is worth.
    Edge(Peg),
}

struct Disc {
    centre: (f64, f64),
    radius: f64,
    pointer: f64,
    pegs: usize,
}

impl Disc {
    fn within(area: Rect, pointer: f64, pegs: usize) -> Self {
        let (width, height) = (f64::from(area.width), f64::from(area.height));
        let radius = (width / 2.0 - 0.5).min(height - HEADROOM / 2.0);
        // On the middle of a row, so that the hub's label is.
        let y = (height / 2.0 + HEADROOM / 4.0 - 0.5).round() + 0.5;
        let radius = radius.min(2.0 * (height - y)).min(2.0 * y - HEADROOM);
        let x = f64::from(area.x + area.width / 2);
        Self { centre: (x, f64::from(area.y) + y), radius, pointer, pegs }
    }

    fn hub(&self) -> f64 {
        (self.radius * 0.24).max(4.5)
    }

    /// The peg that is this share of a turn clockwise from the top.
    fn peg(&self, turn: f64) -> Peg {
        Peg(((self.pointer + turn).rem_euclid(1.0) * self.pegs as f64) as usize % self.pegs)
    }

    fn part(&self, x: f64, y: f64) -> Part {
        let (right, up) = (x - self.centre.0, 2.0 * (self.centre.1 - y));
        let (distance, above_tip) = (right.hypot(up), up - (self.radius - RIM - 1.5));
        let peg = || self.peg(right.atan2(up) / TAU);
        match distance {
            _ if up < self.radius + HEADROOM && right.abs() < above_tip * 0.55 => Part::Pointer,
            _ if distance > self.radius => Part::Outside,
            _ if distance > self.radius - RIM => Part::Rim,
            _ if distance > self.radius - RIM - 2.0 => Part::Edge(peg()),
            _ if distance > self.hub() + RIM => Part::Wedge(peg().position()),
            _ if distance > self.hub() => Part::Rim,
            _ => Part::Hub,
        }
    }

    /// For each wedge, the cells whose middles are in it.
    fn runs(&self, area: Rect) -> Vec<Vec<Run>> {
        let mut wedges: Vec<Vec<Run>> = Vec::new();
        wedges.resize_with(self.pegs / PEGS_PER_WEDGE, Vec::new);
        for cell in area.positions() {
            let (x, y) = (f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
            let Part::Wedge(position) = self.part(x, y) else { continue };
            let Some(runs) = wedges.get_mut(position) else { continue };
            match runs.last_mut().filter(|run| run.y == cell.y) {
                Some(run) if run.columns.end == cell.x => run.columns.end += 1,
                Some(_) => {}
                None => runs.push(Run { y: cell.y, columns: cell.x..cell.x + 1 }),
            }
        }
        wedges
    }

    /// Where a wedge's label would best be.
    fn anchor(&self, position: usize) -> (f64, f64) {
        let middle = (position as f64 + 0.5) * PEGS_PER_WEDGE as f64 / self.pegs as f64;
        let (sin, cos) = ((middle - self.pointer) * TAU).sin_cos();
        let reach = self.radius - RIM - 4.0;
        (self.centre.0 + reach * sin, self.centre.1 - reach * cos / 2.0)
    }
}

impl Widget for Wheel<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (palette, disc) = (self.palette, Disc::within(area, self.pointer, self.layout.pegs()));
        let sectors: Vec<Sector> = self.layout.sectors().collect();
        let wedges: Vec<_> = sectors.iter().map(|&sector| self.face(sector)).collect();
        let pegs = sectors.iter().flat_map(|&sector| {
            let pegs = (0..PEGS_PER_WEDGE).map(move |n| Peg(sector.position * PEGS_PER_WEDGE + n));
            pegs.map(move |peg| Sector { wedge: self.layout.at(peg), ..sector })
        });
        let pegs: Vec<_> = pegs.map(|sector| self.face(sector)).collect();
        let Some((landing, hub)) = pegs.get(disc.peg(0.0).0) else { return };
        let hub = if palette == Palette::Mono { Paint::Paper } else { *hub };

        let paint = |part| match part {
            Part::Outside => palette.paint(BACKDROP, Paint::Paper),
            Part::Pointer => palette.paint(BRIGHT, Paint::Ink),
            Part::Rim => palette.paint(GOLD, Paint::Ink),
            Part::Hub => hub,
            Part::Wedge(position) => wedges.get(position).map_or(hub, |&(_, paint)| paint),
            Part::Edge(peg) => pegs.get(peg.0).map_or(hub, |&(_, paint)| paint),
        };
        for position in area.positions() {
            let (left, top) = (f64::from(position.x), f64::from(position.y));
            if let Some(cell) = buffer.cell_mut(position) {
                blocks::fill(cell, |x, y| paint(disc.part(left + x, top + y)));
            }
        }

        for ((sector, (label, paint)), runs) in sectors.iter().zip(&wedges).zip(disc.runs(area)) {
            let text = match sector.wedge.cash() {
                Some(amount) if disc.radius < ROOMY => amount.0.to_string(),
                _ => label.text.clone(),
            };
            for (at, row) in labels::place(&text, &runs, disc.anchor(sector.position)) {
                buffer.set_string(at.x, at.y, row, palette.lettering(label.style, *paint));
            }
        }

        let landing = Line::styled(&landing.text, palette.lettering(landing.style, hub));
        draw_in_hub(&landing, &disc, area, buffer);
    }
}

impl Wheel<'_> {
    /// Without colours, wedges are light and dark by turns.
    fn face(&self, sector: Sector) -> (Span, Paint) {
        let label = self.theme.sector(sector);
        let mono = if sector.position.is_multiple_of(2) { Paint::Paper } else { Paint::Ink };
        let paint = self.palette.ground(label.style, mono);
        (label, paint)
    }
}

/// The hub names whatever is under the pointer.
fn draw_in_hub(label: &Line, disc: &Disc, area: Rect, buffer: &mut Buffer) {
    let width = 2 * disc.hub() as u16;
    let text = label.to_string();
    let rows = prose::wrap(&Line::raw(text), width);
    let top = (disc.centre.1 as u16).saturating_sub(rows.len() as u16 / 2);
    for (y, row) in (top..).zip(rows) {
        let row = ratatui::text::Span::styled(row.to_string().trim().to_owned(), label.style);
        let x = (disc.centre.0 as u16).saturating_sub(row.width() as u16 / 2);
        row.render(Rect::new(x, y, width, 1).intersection(area), buffer);
    }
}
