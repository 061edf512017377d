//! The puzzle and the letters left, as JSON.

use serde::Serialize;

use crate::game::{Cell, Letter, View};
use crate::table::Scene;
use crate::text::Look;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board {
    pub category: String,
    pub text: String,
    rows: Vec<String>,
    pub spoken: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Letters {
    alphabet: String,
    vowels: String,
    left: String,
}

impl Board {
    pub fn of(scene: &Scene) -> Option<Self> {
        let board = scene.board()?;
        let written = |cells: &[Cell]| -> String {
            let blank = |cell| if cell == Cell::Hidden { '_' } else { ' ' };
            cells.iter().map(|&cell| cell.character().unwrap_or(blank(cell))).collect()
        };

        Some(Self {
            category: scene.theme.category_name(board),
            text: written(&board.cells),
            rows: board.grid().iter().map(|row| written(row)).collect(),
            spoken: scene.theme.board_line(board, Look::Plain).into(),
        })
    }
}

impl Letters {
    pub fn new(view: &View) -> Self {
        let alphabet = &view.format.alphabet;
        Self {
            alphabet: alphabet.letters.clone().into(),
            vowels: alphabet.vowels.clone().into(),
            left: view.uncalled().map(Letter::as_char).collect(),
        }
    }
}
