//! The puzzle board: a wall of tiles, its category, and the letters that are left.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::prose;
use crate::game::{Cell, View};
use crate::term::palette::{ALARM, BRIGHT, Paint, Palette};
use crate::text::{Role, Theme};

const COLUMNS: u16 = 14;
const WALL: Color = Color::Indexed(17);
const LIT: Color = Color::Indexed(33);
const CALLED: Color = Color::Indexed(239);

/// How much room each tile has. Block characters leave a seam between neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiles {
    Large,
    Medium,
    Small,
}

impl Tiles {
    /// The rows of a tile, where `x` is its face.
    fn shape(self) -> &'static [&'static str] {
        match self {
            Self::Large => &["▄▄▄ ", "█x█ ", "▀▀▀ "],
            Self::Medium => &["▗▄▖", "▐x▌"],
            Self::Small => &["▐x▌"],
        }
    }

    fn pitch(self) -> Size {
        let width = self.shape().first().map_or(0, |row| row.chars().count());
        Size::new(width as u16, self.shape().len() as u16)
    }

    /// Of a wall with this many rows, and the category under it.
    pub fn size(self, rows: usize) -> Size {
        let Size { width, height } = self.pitch();
        let margin = Size::new(2 + u16::from(self == Self::Large), u16::from(self == Self::Medium));
        Size::new(COLUMNS * width + margin.width, rows as u16 * height + margin.height + 1)
    }
}

pub struct Board<'a> {
    pub view: &'a View,
    pub theme: &'a Theme,
    pub palette: Palette,
    pub tiles: Tiles,
    /// The fresh tiles after this many are lit, and still blank.
    pub turned: usize,
}

impl Widget for Board<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { view, theme, palette, tiles, mut turned } = self;
        let wall = palette.paint(WALL, Paint::Paper);
        buffer.set_style(area, wall.behind());
        let (grid, pitch) = (view.board.grid(), tiles.pitch());
        let margin = area.width.saturating_sub(COLUMNS * pitch.width).div_ceil(2);
        for (row, cells) in (0..).zip(&grid) {
            let indent = COLUMNS.saturating_sub(cells.len() as u16) / 2;
            for (column, cell) in (indent..).zip(cells) {
                let (x, y) = (area.x + margin + column * pitch.width, area.y + row * pitch.height);
                let place = Rect::new(x, y, pitch.width, pitch.height).intersection(area);
                let face = self.face(*cell, turned > 0);
                turned = turned.saturating_sub(usize::from(matches!(cell, Cell::Fresh(_))));
                draw_tile(tiles, face, wall, place, buffer);
            }
        }

        let style = theme.style(Role::Category);
        let category =
            Line::styled(theme.category_name(&view.board), palette.lettering(style, wall));
        category.centered().render(area.rows().next_back().unwrap_or_default(), buffer);
    }
}

impl Board<'_> {
    fn face(&self, cell: Cell, is_turned: bool) -> (Span<'static>, Paint) {
        let Self { theme, palette, .. } = *self;
        let (role, text) = match (cell, palette) {
            (Cell::Fresh(_), _) if !is_turned => {
                let lit = palette.paint(LIT, Paint::Ink);
                return (Span::styled(" ", lit.behind()), lit);
            }
            (Cell::Gap, Palette::Mono) => {
                return (Span::raw(theme.no_tile().to_string()), Paint::Paper);
            }
            (Cell::Gap, Palette::Colour) => (Role::Board, " ".to_owned()),
            (Cell::Hidden, Palette::Colour) => (Role::ScreenTile, " ".to_owned()),
            (Cell::Hidden, Palette::Mono) => (Role::ScreenTile, theme.hidden_tile().to_string()),
            (Cell::Shown(c), _) => (Role::ScreenTile, c.to_string()),
            (Cell::Fresh(c), _) => (Role::FreshTile, c.to_string()),
        };
        let paint = palette.ground(theme.style(role), Paint::Ink);
        (Span::styled(text, palette.lettering(theme.style(role), paint)), paint)
    }
}

fn draw_tile(
    tiles: Tiles,
    (face, paint): (Span, Paint),
    wall: Paint,
    place: Rect,
    buffer: &mut Buffer,
) {
    for (shape, row) in tiles.shape().iter().zip(place.rows()) {
        if paint != wall {
            Span::styled(shape.replace('x', " "), paint.on(wall)).render(row, buffer);
        }
        if shape.contains('x') && row.width > 1 {
            (&face).render(Rect { x: row.x + 1, width: row.width - 1, ..row }, buffer);
        }
    }
}

/// The consonants and then the vowels, with a dot for each that has been called.
pub fn letters(view: &View, palette: Palette, width: u16) -> Vec<Line<'static>> {
    let alphabet = &view.format.alphabet;
    let group = |vowels: bool, colour: Color| {
        let letters = alphabet.letters.iter().filter(move |&&l| alphabet.is_vowel(l) == vowels);
        letters.flat_map(move |letter| {
            let mark = if view.called.contains(letter) {
                Span::styled("·", palette.fg(CALLED))
            } else {
                Span::styled(letter.to_string(), palette.fg(colour).bold())
            };
            [mark, Span::raw(" ")]
        })
    };
    let [consonants, vowels] = [(false, BRIGHT), (true, ALARM)].map(|(v, colour)| group(v, colour));
    if 2 * alphabet.letters.len() + 2 <= usize::from(width) {
        return vec![consonants.chain([Span::raw("  ")]).chain(vowels).collect()];
    }
    [consonants, vowels]
        .into_iter()
        .flat_map(|group| prose::wrap(&group.collect(), width))
        .collect()
}
