//! The wheel, as a dial: a ring of the wedges' colours, their labels within it, and a pointer.

mod blocks;
mod disc;
mod labels;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::game::{Layout, PEGS_PER_WEDGE, Peg, Sector};
use crate::term::palette::{Paint, Palette, Shade};
use crate::text::Theme;
pub use disc::POINTER_WIDTH;
use disc::{Disc, Part};
use labels::FreeSpace;

const POINTER: &str = "◄═";
/// The cells in the middle that are kept for naming the wedge at the pointer.
const HUB_WIDTH: u16 = 13;

pub struct Wheel<'a> {
    pub layout: &'a Layout,
    pub theme: &'a Theme,
    pub palette: Palette,
    /// How far round the wheel the pointer is, from 0 to 1.
    pub pointer: f64,
}

impl Widget for Wheel<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let disc = Disc::within(area, self.pointer, self.layout.pegs());
        let pegs = self.layout.sectors().flat_map(|sector| {
            let pegs = (0..PEGS_PER_WEDGE).map(move |n| Peg(sector.position * PEGS_PER_WEDGE + n));
            pegs.map(move |peg| Sector { wedge: self.layout.at(peg), ..sector })
        });
        let pegs: Vec<_> = pegs.map(|sector| (sector, self.band_paint(sector))).collect();
        let paper = self.palette.paint(Shade::Paper);
        let paint = |part| match part {
            Part::Outside | Part::Hub => paper,
            Part::Face(peg) => self.face_paint(peg.position()),
            Part::Band(peg) => pegs.get(peg.0).map_or(paper, |&(_, paint)| paint),
        };
        for position in area.positions() {
            let (left, top) = (f64::from(position.x), f64::from(position.y));
            if let Some(cell) = buffer.cell_mut(position) {
                blocks::fill(cell, |x, y| paint(disc.part(left + x, top + y)));
            }
        }

        let mut draw = |at: Position, span: Span| {
            let place = Rect::new(at.x, at.y, span.width() as u16, 1);
            span.render(place.intersection(area), buffer);
        };
        for (_, at, label) in self.labels(&disc, area) {
            draw(at, label);
        }
        draw(disc.pointer_tip(), Span::styled(POINTER, self.palette.fg(Shade::Red).bold()));
        if let Some(&(landing, _)) = pegs.get(disc.peg(0.0).0) {
            let face = self.theme.sector(landing);
            let background = self.palette.background(face.style, Paint::Foreground);
            let style = self.palette.label(face.style, background);
            let hub = Span::styled(format!(" {} ", face.text), style);
            draw(centred_on(disc.centre(), hub.width() as u16), hub);
        }
    }
}

impl Wheel<'_> {
    /// Short labels are placed first, so that a long one moves inwards to make room for them.
    fn labels(&self, disc: &Disc, area: Rect) -> Vec<(Sector, Position, Span<'static>)> {
        let mut free = FreeSpace::of(disc, area);
        free.take(centred_on(disc.centre(), HUB_WIDTH), HUB_WIDTH);
        let mut labels: Vec<_> = self.layout.sectors().map(|s| (s, self.label(s, disc))).collect();
        labels.sort_by_key(|(_, label)| label.width());
        let place = |(sector, label): (Sector, Span<'static>)| {
            Some((sector, free.take_near(disc, sector.position, label.width() as u16)?, label))
        };
        labels.into_iter().filter_map(place).collect()
    }

    /// An amount is plain. Any other label has its wedge's colours, which show where it belongs.
    fn label(&self, sector: Sector, disc: &Disc) -> Span<'static> {
        let (face, palette) = (self.theme.sector(sector), self.palette);
        let style = match sector.wedge.cash() {
            Some(_) if !sector.top => {
                palette.fg(Shade::Ink).patch(self.face_paint(sector.position).behind())
            }
            _ => palette.label(face.style, palette.background(face.style, Paint::Background)),
        };
        match sector.wedge.cash() {
            Some(amount) if disc.is_small() => Span::styled(amount.0.to_string(), style),
            _ => Span::styled(face.text, style),
        }
    }

    /// Every other wedge is shaded, so that each can be followed from its label to the band.
    fn face_paint(&self, position: usize) -> Paint {
        self.palette.paint(if position.is_multiple_of(2) { Shade::Paper } else { Shade::Tint })
    }

    /// Without colours, wedges are light and dark by turns.
    fn band_paint(&self, sector: Sector) -> Paint {
        let is_even = sector.position.is_multiple_of(2);
        let if_mono = if is_even { Paint::Background } else { Paint::Foreground };
        self.palette.background(self.theme.sector(sector).style, if_mono)
    }
}

fn centred_on(centre: Position, width: u16) -> Position {
    Position { x: centre.x.saturating_sub(width / 2), ..centre }
}
