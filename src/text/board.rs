//! Draws a board as one line, as a grid, or in words.

use super::{BoardShape, Line, Look, Role, Style, Theme};
use crate::game::{BoardView, Cell};

impl Theme {
    pub fn board(&self, board: &BoardView, look: Look, shape: BoardShape) -> Vec<Line> {
        let category =
            self.category(self.category_name(board).as_str()).restyled(self.style(Role::Category));
        let beside = |first: Line, second: Line| Line::join([first, second], &Line::plain(" "));
        let mut lines = match (look, shape) {
            (Look::Plain, _) => return vec![beside(category, self.spoken(board))],
            (_, BoardShape::Line) => {
                let words = board.words().map(|word| self.cells(word));
                let gap = self.word_gap().restyled(self.style(Role::Board));
                vec![beside(category, Line::join(words, &gap))]
            }
            (_, BoardShape::Grid) => {
                let mut rows = self.rows(board).into_iter();
                let first = beside(rows.next().unwrap_or_default(), category);
                [first].into_iter().chain(rows).collect()
            }
        };
        lines.iter_mut().for_each(|line| line.is_board = true);
        lines
    }

    pub fn board_line(&self, board: &BoardView, look: Look) -> Line {
        self.board(board, look, BoardShape::Line).pop().unwrap_or_default()
    }

    /// In capitals, and never empty.
    pub fn category_name(&self, board: &BoardView) -> String {
        match board.category.as_str() {
            "" => self.no_category().into(),
            category => category.to_uppercase(),
        }
    }

    fn rows(&self, board: &BoardView) -> Vec<Line> {
        let grid = board.grid();
        let widest = grid.iter().map(Vec::len).max().unwrap_or_default();
        let indented = grid.iter().map(|row| {
            let mut line = Line::plain(&" ".repeat(widest - row.len()));
            line.append(&self.cells(row));
            line
        });
        indented.collect()
    }

    /// Cells with a space round each. A space takes a neighbour's style, so that colours run.
    fn cells(&self, cells: &[Cell]) -> Line {
        let (hidden, blank) = (self.hidden_tile(), self.no_tile());
        let role = |cell: &Cell| match cell {
            Cell::Gap => Role::Board,
            Cell::Hidden | Cell::Shown(_) => Role::Tile,
            Cell::Fresh(_) => Role::FreshTile,
        };
        let space = |before: Option<&Cell>, after: Option<&Cell>| -> Style {
            match (before.map(role), after.map(role)) {
                (Some(Role::FreshTile), Some(Role::FreshTile)) => self.style(Role::FreshTile),
                (Some(Role::Board) | None, Some(Role::Board) | None) => self.style(Role::Board),
                _ => self.style(Role::Tile),
            }
        };
        let mut line = Line::styled(" ", space(None, cells.first()));
        for (nth, cell) in cells.iter().enumerate() {
            let style = self.style(role(cell));
            match cell {
                Cell::Gap => line.push(blank.as_str(), style),
                Cell::Hidden => line.push(hidden.as_str(), style),
                Cell::Shown(c) | Cell::Fresh(c) => line.push_char(*c, style),
            }
            // A narrow screen may wrap between words, but not inside one.
            match (cell, cells.get(nth + 1)) {
                (_, next @ (None | Some(Cell::Gap))) | (Cell::Gap, next) => {
                    line.push(" ", space(Some(cell), next))
                }
                (_, next) => line.push_no_break_space(space(Some(cell), next)),
            }
        }
        line
    }

    fn spoken(&self, board: &BoardView) -> Line {
        let words = board.words().map(|word| {
            let runs = word.chunk_by(|a, b| (a, b) == (&Cell::Hidden, &Cell::Hidden));
            let runs = runs.map(|run| match run.first().and_then(|cell| cell.character()) {
                Some(shown) => Line::plain(&shown.to_string()),
                None => self.spoken_blanks(run.len()),
            });
            let letters = word.iter().filter(|c| c.character().is_none_or(char::is_alphabetic));
            self.spoken_word(self.list(runs), letters.count())
        });
        Line::join(words, &self.spoken_word_gap())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(look: Look, shape: BoardShape) -> Vec<Line> {
        let cell = |c| match c {
            ' ' => Cell::Gap,
            '_' => Cell::Hidden,
            'T' => Cell::Fresh('T'),
            c => Cell::Shown(c),
        };
        let cells = "P__'_ __TT__".chars().map(cell).collect();
        Theme::default().board(&BoardView { category: "Thing".into(), cells }, look, shape)
    }

    fn text(lines: &[Line]) -> Vec<String> {
        lines.iter().map(|line| line.to_string().trim_end().to_owned()).collect()
    }

    #[test]
    fn a_line_starts_with_its_category_and_colours_runs_of_cells() {
        let lines = draw(Look::Colour, BoardShape::Line);
        assert_eq!(text(&lines), ["[THING]  P _ _ ' _ / _ _ T T _ _"]);
        let runs: Vec<_> = lines[0].spans().map(|span| span.text).collect();
        assert_eq!(runs, ["[THING]", " ", " P _ _ ' _ ", "/", " _ _ ", "T T", " _ _ "]);
    }

    #[test]
    fn a_grid_has_rows_of_12_14_14_and_12() {
        assert_eq!(
            text(&draw(Look::Colour, BoardShape::Grid)),
            [
                "   · · · · · · · · · · · ·  [THING]",
                " · P _ _ ' _ · _ _ T T _ _ ·",
                " · · · · · · · · · · · · · ·",
                "   · · · · · · · · · · · ·",
            ]
        );
    }

    #[test]
    fn the_plain_look_counts_blanks_aloud() {
        assert_eq!(
            text(&draw(Look::Plain, BoardShape::Line)),
            ["[THING] 4 letters: P, 2 blanks, ', blank. 6 letters: 2 blanks, T, T, 2 blanks"]
        );
    }
}
