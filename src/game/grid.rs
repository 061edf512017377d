//! Lays a board out in rows.

use super::{BoardView, Cell};

const WIDTH: usize = 14;
const ROWS: [usize; 4] = [12, WIDTH, WIDTH, 12];

impl BoardView {
    /// Rows of 12, 14, 14 and 12 cells with the puzzle centred, and a [`Cell::Gap`] wherever there
    /// is no tile. A puzzle too big for that gets as many rows of 14 as it needs.
    pub fn grid(&self) -> Vec<Vec<Cell>> {
        self.four_rows().unwrap_or_else(|| {
            let widths = vec![WIDTH; self.cells.len()];
            let lines = wrap(self.pieces(WIDTH), &widths).unwrap_or_default();
            lines.iter().map(|line| centre(line, WIDTH)).collect()
        })
    }

    /// The four rows, if the puzzle fits them.
    pub fn four_rows(&self) -> Option<Vec<Vec<Cell>>> {
        // Short puzzles sit in the middle rows.
        [1..3, 0..4].into_iter().find_map(|used| {
            let lines = wrap(self.pieces(usize::MAX), &ROWS[used.clone()])?;
            let line = |row: usize| lines.get(row.checked_sub(used.start)?).map(Vec::as_slice);
            let rows = ROWS.iter().enumerate();
            Some(rows.map(|(row, &width)| centre(line(row).unwrap_or(&[]), width)).collect())
        })
    }

    /// The runs of cells that stay together, each with whether it begins a word. Only a word
    /// wider than the grid is broken: after its hyphens, and then at `longest` cells.
    fn pieces(&self, longest: usize) -> impl Iterator<Item = (bool, &[Cell])> {
        self.words().flat_map(move |word| {
            word.split_inclusive(|&cell| word.len() > WIDTH && cell == Cell::Shown('-'))
                .flat_map(move |part| part.chunks(longest))
                .enumerate()
                .map(|(nth, piece)| (nth == 0, piece))
        })
    }
}

fn wrap<'a>(
    pieces: impl Iterator<Item = (bool, &'a [Cell])>,
    widths: &[usize],
) -> Option<Vec<Vec<Cell>>> {
    let mut lines = Vec::new();
    let mut line = Vec::new();
    for (begins_word, piece) in pieces {
        let mut gap = begins_word && !line.is_empty();
        while line.len() + usize::from(gap) + piece.len() > *widths.get(lines.len())? {
            lines.push(std::mem::take(&mut line));
            gap = false;
        }
        line.extend(gap.then_some(Cell::Gap));
        line.extend(piece);
    }
    lines.push(line);
    Some(lines)
}

fn centre(line: &[Cell], width: usize) -> Vec<Cell> {
    let mut row = vec![Cell::Gap; width.saturating_sub(line.len()) / 2];
    row.extend(line);
    row.resize(width, Cell::Gap);
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<String> {
        let cells = text.chars().map(|c| if c == ' ' { Cell::Gap } else { Cell::Shown(c) });
        let board = BoardView { category: String::new(), cells: cells.collect() };
        let draw = |row: &Vec<Cell>| row.iter().map(|c| c.character().unwrap_or('.')).collect();
        board.grid().iter().map(draw).collect()
    }

    #[test]
    fn a_short_puzzle_takes_the_middle_rows() {
        assert_eq!(
            rows("PEANUT BUTTER COOKIES"),
            ["............", "PEANUT.BUTTER.", "...COOKIES....", "............"]
        );
    }

    #[test]
    fn a_long_word_breaks_after_a_hyphen() {
        assert_eq!(
            rows("A ONCE-IN-A-LIFETIME TRIP ABROAD"),
            ["A.ONCE-IN-A-", "LIFETIME.TRIP.", "....ABROAD....", "............"]
        );
    }

    #[test]
    fn a_puzzle_too_big_for_the_grid_loses_nothing() {
        assert_eq!(rows("INCOMPREHENSIBILITY IS"), ["INCOMPREHENSIB", "...ILITY.IS..."]);
    }
}
