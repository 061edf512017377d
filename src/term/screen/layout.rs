//! Divides the screen among its parts.

use std::time::Instant;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Max;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::board::{self, Board};
use super::wheel::{POINTER_WIDTH, Wheel};
use super::wrap::wrap;
use super::{Screen, console, scores};
use crate::game::View;
use crate::term::palette::Shade;
use crate::text;

/// Beyond this, the game keeps its size in the middle of the screen.
const MAX_SIZE: Size = Size::new(150, 46);
/// A narrower wheel could not be read, and is left out.
const MIN_WHEEL_WIDTH: u16 = 34;
/// The column beside the wheel, with its margins.
const MIN_COLUMN_WIDTH: u16 = 37;
const MIN_LOG_HEIGHT: u16 = 3;
/// From this height, the parts have empty rows between them.
const MIN_SPACED_HEIGHT: u16 = 26;

pub fn draw(frame: &mut Frame, screen: &Screen, now: Instant) {
    let (palette, whole) = (screen.palette, frame.area());
    let buffer = frame.buffer_mut();
    buffer.set_style(whole, palette.fg(Shade::Ink).patch(palette.paint(Shade::Paper).behind()));

    let mut area = whole.centered(Max(MAX_SIZE.width), Max(MAX_SIZE.height));
    let input = take_bottom(&mut area, 1);
    let prompt = wrap(&palette.line(&console::prompt(screen)), area.width.saturating_sub(2));
    let prompt_area = take_bottom(&mut area, prompt.len().max(1) as u16);
    buffer.set_style(prompt_area, palette.paint(Shade::Tint).behind());
    Text::from(prompt).render(inset(prompt_area), buffer);
    if let Some(view) = &screen.scene.view {
        draw_title(screen, view, inset(take_top(&mut area, 1)), buffer);
        let wheel = take_wheel(&mut area);
        if !wheel.is_empty() {
            let (layout, theme) = (&view.wheel.layout, &*screen.scene.theme);
            let pointer = screen.motion.pointer(&screen.scene, now);
            Wheel { layout, theme, palette, pointer }.render(wheel, buffer);
        }
        draw_column(screen, view, now, inset(area), buffer);
    }
    let cursor = console::draw_input(screen, now, inset(input), buffer);
    frame.set_cursor_position((cursor, input.y));
}

/// The name and the round on a double rule, with a hint at its right end.
fn draw_title(screen: &Screen, view: &View, area: Rect, buffer: &mut Buffer) {
    let (palette, theme) = (screen.palette, &screen.scene.theme);
    Span::styled("═".repeat(area.width.into()), palette.fg(Shade::Rule)).render(area, buffer);
    let hint = format!(" {}", theme.terminal_hint(console::quit_word(screen).as_str()));
    Line::from(Span::styled(hint, palette.fg(Shade::Faint))).right_aligned().render(area, buffer);
    let pot = view.jackpot.map(|pot| theme.jackpot_pot(pot));
    let title = screen.scene.title().into_iter().chain(pot);
    let title = text::Line::join(title, &text::Line::plain(" · "));
    let name = Span::styled(theme.web_name().to_string(), palette.fg(Shade::Red).bold());
    let title = Span::styled(format!("  {title} "), palette.fg(Shade::Ink).bold());
    Line::from(vec![name, title]).render(area, buffer);
}

/// The puzzle, the letters, the scores, and the log in what is left.
fn draw_column(screen: &Screen, view: &View, now: Instant, mut area: Rect, buffer: &mut Buffer) {
    let (palette, scene) = (screen.palette, &*screen.scene);
    let gap = u16::from(area.height >= MIN_SPACED_HEIGHT);
    let letters = board::letters(view, palette, area.width);
    let scores = scores::lines(scene, view, palette, area.width);
    let others = (letters.len() + scores.len()) as u16 + 1 + 3 * gap + MIN_LOG_HEIGHT;
    let revealed = screen.motion.letters_revealed(now);
    let board = Board { board: &view.board, theme: &scene.theme, palette, revealed };
    let board = board.lines(area.width, area.height.saturating_sub(others));
    for part in [board, letters, scores] {
        take_top(&mut area, gap);
        let place = take_top(&mut area, part.len() as u16);
        Text::from(part).render(place, buffer);
    }
    let rule = Span::styled("─".repeat(area.width.into()), palette.fg(Shade::Rule));
    rule.render(take_top(&mut area, 1), buffer);
    console::draw_log(screen, area, buffer);
}

/// The left part of `area`, which is empty if a wheel would be too small there.
fn take_wheel(area: &mut Rect) -> Rect {
    let round = 2 * area.height + POINTER_WIDTH + 1;
    let width = area.width.saturating_sub(MIN_COLUMN_WIDTH).min(area.width * 58 / 100).min(round);
    let width = if width < MIN_WHEEL_WIDTH { 0 } else { width };
    let wheel = Rect { width, ..*area };
    *area = Rect { x: wheel.right(), width: area.width - width, ..*area };
    let margin = u16::from(area.height >= MIN_SPACED_HEIGHT);
    wheel.inner(Margin::new(margin, margin))
}

fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let top = Rect { height: rows.min(area.height), ..*area };
    *area = Rect { y: top.bottom(), height: area.height - top.height, ..*area };
    top
}

fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

fn inset(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}
