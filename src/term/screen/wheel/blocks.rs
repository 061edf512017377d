//! Draws curves with block characters: each cell gets the block and two paints that suit it best.

use ratatui::buffer::Cell;

use crate::term::palette::Paint;

/// A cell is sampled on a square grid, with one bit of a mask for each sample.
const SIDE: usize = 8;
const LEFT: u64 = 0x0f0f_0f0f_0f0f_0f0f;
const LOWER: u64 = u64::MAX << 32;

/// Swapping the paints gives the complement of each.
const BLOCKS: [(char, u64); 19] = [
    ('▄', LOWER),
    ('▌', LEFT),
    ('▁', lower(1)),
    ('▂', lower(2)),
    ('▃', lower(3)),
    ('▅', lower(5)),
    ('▆', lower(6)),
    ('▇', lower(7)),
    ('▏', left(1)),
    ('▎', left(2)),
    ('▍', left(3)),
    ('▋', left(5)),
    ('▊', left(6)),
    ('▉', left(7)),
    ('▖', LOWER & LEFT),
    ('▗', LOWER & !LEFT),
    ('▘', !LOWER & LEFT),
    ('▝', !LOWER & !LEFT),
    ('▞', !(LOWER ^ LEFT)),
];

const fn lower(eighths: usize) -> u64 {
    u64::MAX << (SIDE * (SIDE - eighths))
}

const fn left(eighths: usize) -> u64 {
    0x0101_0101_0101_0101 * ((1 << eighths) - 1)
}

/// `picture` gives the paint at a point of the cell, from (0, 0) at the top left to (1, 1).
pub fn fill(cell: &mut Cell, picture: impl Fn(f64, f64) -> Paint) {
    let middle = picture(0.5, 0.5);
    let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)];
    let (block, front, back) = if corners.iter().all(|&(x, y)| picture(x, y) == middle) {
        (' ', middle, middle)
    } else {
        closest(&coverage(picture)).unwrap_or((' ', middle, middle))
    };
    cell.set_char(block).set_style(front.on(back));
}

/// Each paint in the cell, with the samples that have it.
fn coverage(picture: impl Fn(f64, f64) -> Paint) -> Vec<(Paint, u64)> {
    let along = |step: usize| (step as f64 + 0.5) / SIDE as f64;
    let mut paints: Vec<(Paint, u64)> = Vec::new();
    for bit in 0..SIDE * SIDE {
        let paint = picture(along(bit % SIDE), along(bit / SIDE));
        match paints.iter_mut().find(|(known, _)| *known == paint) {
            Some((_, mask)) => *mask |= 1 << bit,
            None => paints.push((paint, 1 << bit)),
        }
    }
    paints
}

fn closest(paints: &[(Paint, u64)]) -> Option<(char, Paint, Paint)> {
    let commonest = |within: u64| {
        let counted = paints.iter().map(|&(paint, mask)| ((mask & within).count_ones(), paint));
        counted.max_by_key(|&(count, _)| count)
    };
    let scored = BLOCKS.iter().rev().filter_map(|&(block, mask)| {
        let ((inside, front), (outside, back)) = (commonest(mask)?, commonest(!mask)?);
        Some((inside + outside, (if front == back { ' ' } else { block }, front, back)))
    });
    scored.max_by_key(|&(score, _)| score).map(|(_, best)| best)
}
