//! The wheel, round: its wedges and their labels, the rim, the hub and the pointer.

mod blocks;
mod disc;
mod labels;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::prose;
use crate::game::{Layout, PEGS_PER_WEDGE, Peg, Sector};
use crate::term::palette::{BACKDROP, BRIGHT, GOLD, Paint, Palette};
use crate::text::{Face, Theme};
use disc::{Disc, Part};
use labels::Run;

pub struct Wheel<'a> {
    pub layout: &'a Layout,
    pub theme: &'a Theme,
    pub palette: Palette,
    /// How far round the wheel the pointer is, from 0 to 1.
    pub pointer: f64,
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
            Part::Face(peg) => pegs.get(peg.0).map_or(hub, |&(_, paint)| paint),
        };
        for position in area.positions() {
            let (left, top) = (f64::from(position.x), f64::from(position.y));
            if let Some(cell) = buffer.cell_mut(position) {
                blocks::fill(cell, |x, y| paint(disc.part(left + x, top + y)));
            }
        }

        for ((sector, (label, paint)), runs) in sectors.iter().zip(&wedges).zip(disc.runs(area)) {
            for (at, row) in self.label(*sector, &runs, &disc) {
                buffer.set_string(at.x, at.y, row, palette.lettering(label.style, *paint));
            }
        }

        let landing = Line::styled(&landing.text, palette.lettering(landing.style, hub));
        draw_in_hub(&landing, &disc, area, buffer);
    }
}

impl Wheel<'_> {
    fn label(&self, sector: Sector, runs: &[Run], disc: &Disc) -> Vec<(Position, String)> {
        let text = match sector.wedge.cash() {
            Some(amount) if disc.is_small() => amount.0.to_string(),
            _ => self.theme.sector(sector).text,
        };
        labels::place(&text, runs, disc.anchor(sector.position))
    }

    /// Without colours, wedges are light and dark by turns.
    fn face(&self, sector: Sector) -> (Face, Paint) {
        let label = self.theme.sector(sector);
        let mono = if sector.position.is_multiple_of(2) { Paint::Paper } else { Paint::Ink };
        let paint = self.palette.ground(label.style, mono);
        (label, paint)
    }
}

/// The hub names whatever is under the pointer.
fn draw_in_hub(label: &Line, disc: &Disc, area: Rect, buffer: &mut Buffer) {
    let width = (2.0 * disc.hub() + disc.collar()).round() as u16;
    let rows = prose::wrap(&Line::raw(label.to_string()), width);
    let top = (disc.centre.1 as u16).saturating_sub(rows.len() as u16 / 2);
    for (y, row) in (top..).zip(rows) {
        let row = ratatui::text::Span::styled(row.to_string().trim().to_owned(), label.style);
        let x = (disc.centre.0 as u16).saturating_sub(row.width() as u16 / 2);
        row.render(Rect::new(x, y, width, 1).intersection(area), buffer);
    }
}
