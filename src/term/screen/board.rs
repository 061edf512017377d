//! The puzzle, with each word on a slip of paper, and the letters that are left.

use ratatui::text::{Line, Span};

use super::wrap::wrap;
use crate::game::{BoardView, Cell, View};
use crate::term::palette::{Paint, Palette, Shade};
use crate::text::{Role, Theme};

const WORD_GAP: &str = "  ";

/// How much room the words have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spacing {
    /// Three rows for each line of words.
    Tall,
    /// An empty row between lines.
    Open,
    Close,
    /// No space between letters either.
    Solid,
}

pub struct Board<'a> {
    pub board: &'a BoardView,
    pub theme: &'a Theme,
    pub palette: Palette,
    /// The fresh letters after this many are highlighted, and still blank.
    pub revealed: usize,
}

impl Board<'_> {
    /// The category and the words, as widely spaced as fits in `height` rows.
    pub fn lines(&self, width: u16, height: u16) -> Vec<Line<'static>> {
        let style = self.theme.style(Role::Category);
        let style = self.palette.label(style, self.palette.background(style, Paint::Background));
        let category = Span::styled(format!(" {} ", self.theme.category_name(self.board)), style);
        let words = [Spacing::Tall, Spacing::Open, Spacing::Close]
            .into_iter()
            .map(|spacing| self.words(spacing, width))
            .find(|lines| lines.len() < height.into())
            .unwrap_or_else(|| self.words(Spacing::Solid, width));
        [category.into()].into_iter().chain(words).map(Line::centered).collect()
    }

    fn words(&self, spacing: Spacing, width: u16) -> Vec<Line<'static>> {
        let paper = self.palette.paint(Shade::Paper);
        let edge = |row: &[Piece], block: &str| -> Line<'static> {
            let span = |Piece { span, paint }: &Piece| match *paint {
                paint if paint == paper => Span::raw(" ".repeat(span.width())),
                paint => Span::styled(block.repeat(span.width()), paint.on(paper)),
            };
            row.iter().map(span).collect()
        };
        let rows = self.rows(spacing, width.into());
        let lines = rows.iter().flat_map(|row| {
            let letters = row.iter().map(|piece| piece.span.clone()).collect();
            match spacing {
                Spacing::Tall => vec![edge(row, "▄"), letters, edge(row, "▀")],
                Spacing::Open => vec![Line::default(), letters],
                Spacing::Close | Spacing::Solid => vec![letters],
            }
        });
        lines.collect()
    }

    /// Fills each row with as many words as fit. Only a word wider than a row is broken.
    fn rows(&self, spacing: Spacing, width: usize) -> Vec<Vec<Piece>> {
        let width_of = |pieces: &[Piece]| pieces.iter().map(|p| p.span.width()).sum::<usize>();
        let pitch = if spacing == Spacing::Solid { 1 } else { 2 };
        let longest = (width.saturating_sub(1) / pitch).max(1);
        let mut revealed = self.revealed;
        let mut rows: Vec<Vec<Piece>> = Vec::new();
        for word in self.board.words().flat_map(|word| word.chunks(longest)) {
            let word = self.word(word, spacing, &mut revealed);
            match rows.last_mut() {
                Some(row) if width_of(row) + WORD_GAP.len() + width_of(&word) <= width => {
                    row.push(self.gap());
                    row.extend(word);
                }
                _ => rows.push(word),
            }
        }
        rows
    }

    fn word(&self, cells: &[Cell], spacing: Spacing, revealed: &mut usize) -> Vec<Piece> {
        let space = || (spacing != Spacing::Solid).then(|| self.piece(" ", Role::ScreenTile));
        let hidden = self.theme.hidden_tile();
        let mut pieces = Vec::from_iter(space());
        for &cell in cells {
            pieces.push(match cell {
                Cell::Fresh(_) if *revealed == 0 => self.piece(hidden.as_str(), Role::FreshTile),
                Cell::Fresh(letter) => {
                    *revealed -= 1;
                    self.piece(&letter.to_string(), Role::FreshTile)
                }
                Cell::Shown(letter) => self.piece(&letter.to_string(), Role::ScreenTile),
                Cell::Hidden | Cell::Gap => self.piece(hidden.as_str(), Role::ScreenTile),
            });
            pieces.extend(space());
        }
        pieces
    }

    fn piece(&self, text: &str, role: Role) -> Piece {
        let style = self.theme.style(role);
        let paint = self.palette.background(style, Paint::Foreground);
        Piece { span: Span::styled(text.to_owned(), self.palette.label(style, paint)), paint }
    }

    fn gap(&self) -> Piece {
        let style = self.theme.style(Role::Board);
        let paint = match style.bg {
            Some(_) => self.palette.background(style, Paint::Background),
            None => self.palette.paint(Shade::Paper),
        };
        Piece { span: Span::styled(WORD_GAP, paint.behind()), paint }
    }
}

/// A letter or a space, with the paint behind it.
struct Piece {
    span: Span<'static>,
    paint: Paint,
}

/// The consonants and then the vowels, with a dot for each that has been called.
pub fn letters(view: &View, palette: Palette, width: u16) -> Vec<Line<'static>> {
    let alphabet = &view.format.alphabet;
    let group = |vowels: bool, shade: Shade| {
        let letters = alphabet.letters.iter().filter(move |&&l| alphabet.is_vowel(l) == vowels);
        letters.flat_map(move |letter| {
            let mark = if view.called.contains(letter) {
                Span::styled("·", palette.fg(Shade::Faint))
            } else {
                Span::styled(letter.to_string(), palette.fg(shade).bold())
            };
            [mark, Span::raw(" ")]
        })
    };
    let all = group(false, Shade::Ink).chain([Span::raw("  ")]).chain(group(true, Shade::Red));
    let all: Line = all.collect();
    // Rows of even length.
    let rows = all.width().div_ceil(width.max(1).into());
    wrap(&all, width.min(all.width().div_ceil(rows.max(1)) as u16 + 1))
        .into_iter()
        .map(Line::centered)
        .collect()
}
