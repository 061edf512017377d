//! The puzzle and the letters left, as JSON.

use serde::Serialize;

use crate::game::{Cell, Letter, View};
use crate::table::{Scene, SceneKind};
use crate::text::{BoardShape, Line, Look};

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
        let board = match &scene.kind {
            SceneKind::Open(open) => &open.board,
            _ => &scene.view.as_ref()?.board,
        };
        let written = |cells: &[Cell]| -> String {
            let blank = |cell| if cell == Cell::Hidden { '_' } else { ' ' };
            cells.iter().map(|&cell| cell.character().unwrap_or(blank(cell))).collect()
        };
        let spoken = scene.theme.board(board, Look::Plain, BoardShape::Line);
        Some(Self {
            category: scene.theme.category_name(board),
            text: written(&board.cells),
            rows: board.grid().iter().map(|row| written(row)).collect(),
            spoken: spoken.iter().map(Line::as_str).collect(),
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
