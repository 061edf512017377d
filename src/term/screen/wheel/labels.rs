//! Finds each label a place on the wheel's face, near its wedge and clear of the others.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::disc::{Disc, Part};

/// How much worse it is for a label to be beside its spoke than further in along it.
const SIDEWAYS_COST: f64 = 2.0;

/// The runs of cells on the face that are still free, each with its row.
pub struct FreeSpace(Vec<(u16, Range<u16>)>);

impl FreeSpace {
    pub fn of(disc: &Disc, area: Rect) -> Self {
        let run = |y: u16| {
            let is_clear = |&x: &u16| {
                let corners = [(0.0, 0.2), (1.0, 0.2), (0.0, 0.8), (1.0, 0.8)];
                let part = |(dx, dy)| disc.part(f64::from(x) + dx, f64::from(y) + dy);
                corners.into_iter().all(|corner| matches!(part(corner), Part::Face(_) | Part::Hub))
            };
            let mut columns = (area.left()..area.right()).filter(is_clear);
            let first = columns.next()?;
            Some((y, first..columns.next_back().unwrap_or(first) + 1))
        };
        Self((area.top()..area.bottom()).filter_map(run).collect())
    }

    /// Takes `width` cells from `start`, and one more on each side to keep labels apart.
    pub fn take(&mut self, start: Position, width: u16) {
        let taken = start.x.saturating_sub(1)..start.x.saturating_add(width + 1);
        let remains = |(y, run): (u16, Range<u16>)| match y == start.y {
            true => {
                [(y, run.start..run.end.min(taken.start)), (y, run.start.max(taken.end)..run.end)]
            }
            false => [(y, run), (y, 0..0)],
        };
        self.0 = self.0.drain(..).flat_map(remains).filter(|(_, run)| !run.is_empty()).collect();
    }

    /// Takes the best place for the label of the wedge at `position`, if there is any.
    pub fn take_near(&mut self, disc: &Disc, position: usize, width: u16) -> Option<Position> {
        let spoke = disc.spoke(position);
        let starts = self.0.iter().flat_map(|(y, run)| {
            (run.start..(run.end + 1).saturating_sub(width)).map(|x| Position::new(x, *y))
        });
        let costs = starts.filter_map(|start| Some((cost(disc, spoke, start, width)?, start)));
        let (_, best) = costs.min_by(|(one, _), (other, _)| one.total_cmp(other))?;
        self.take(best, width);
        Some(best)
    }
}

/// How far a label is from the band and from its spoke. `None` in the wheel's other half.
fn cost(disc: &Disc, (dx, dy): (f64, f64), start: Position, width: u16) -> Option<f64> {
    let half = f64::from(width) / 2.0;
    let (right, down) = disc.offset(f64::from(start.x) + half, f64::from(start.y) + 0.5);
    // At the sides of the wheel it is the label's outer end that should be on the spoke.
    let right = right + half * dx;
    let (along, sideways) = (right * dx + down * dy, (right * dy - down * dx).abs());
    (along > 0.0).then(|| disc.face_radius() - along + SIDEWAYS_COST * sideways)
}
