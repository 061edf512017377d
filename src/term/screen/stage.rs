//! Shares the screen out, and draws its text: the title, the log, the prompt and the clock.

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::board::{self, Board, Tiles};
use super::podiums::Podiums;
use super::wheel::Wheel;
use super::{Screen, motion, prose};
use crate::game::{Ask, Prompt, Seat, View};
use crate::term::palette::{ALARM, BACKDROP, BRIGHT, GOLD, MUTED, PANEL, Paint};
use crate::term::typing;
use crate::text;

/// Beyond this, the stage keeps its size in the middle of the screen.
const LARGEST: Size = Size::new(150, 46);
/// Any narrower, a wheel could not be read.
const NARROWEST_WHEEL: u16 = 28;
/// The rows that the letters, the podiums and a little of the log need under the board.
const UNDER_BOARD: u16 = 8;
const CLOCK_BAR: usize = 20;
const HURRY: Duration = Duration::from_secs(5);

pub fn draw(frame: &mut Frame, screen: &Screen, now: Instant) {
    let (palette, whole) = (screen.palette, frame.area());
    let buffer = frame.buffer_mut();
    let backdrop = palette.paint(BACKDROP, Paint::Paper);
    buffer.set_style(whole, palette.fg(BRIGHT).patch(backdrop.behind()));

    let mut area = centred(whole, LARGEST);
    let input = take_bottom(&mut area, 1);
    let prompt = prose::wrap(&palette.line(&prompt(screen)), area.width.saturating_sub(2));
    let prompt_area = take_bottom(&mut area, prompt.len().max(1) as u16);
    buffer.set_style(prompt_area, palette.paint(PANEL, Paint::Paper).behind());
    Text::from(prompt).render(inset(prompt_area), buffer);
    if let Some(view) = &screen.scene.view {
        draw_title(screen, view, take_top(&mut area, 1), buffer);
        draw_set(screen, view, now, area, buffer);
    }
    let cursor = draw_input(screen, now, inset(input), buffer);
    frame.set_cursor_position((cursor, input.y));
}

/// The wheel on the left, and on the right the board with everything else under it.
fn draw_set(screen: &Screen, view: &View, now: Instant, mut area: Rect, buffer: &mut Buffer) {
    let (palette, scene, theme) = (screen.palette, &*screen.scene, &*screen.scene.theme);
    let rows = view.board.grid().len();
    let fits = |tiles: Tiles, wheel: u16| {
        let Size { width, height } = tiles.size(rows);
        width + wheel <= area.width && height + UNDER_BOARD <= area.height
    };
    let tiles = match (fits(Tiles::Large, 58), fits(Tiles::Medium, 0)) {
        (true, _) => Tiles::Large,
        (false, true) => Tiles::Medium,
        (false, false) => Tiles::Small,
    };
    let wall = tiles.size(rows);
    let spacing = u16::from(area.height >= wall.height + 2 * UNDER_BOARD);
    take_top(&mut area, spacing);

    let beside = area.width.saturating_sub(wall.width + 2 * spacing);
    let wheel_width = beside.min(2 * area.height);
    let wheel_width = if wheel_width < NARROWEST_WHEEL { 0 } else { wheel_width };
    let margin = (area.width - wheel_width).saturating_sub(wall.width) / 2;
    if wheel_width > 0 {
        let pointer = screen.motion.pointer(scene, now);
        let wheel = Wheel { layout: &view.wheel.layout, theme, palette, pointer };
        wheel.render(Rect { width: wheel_width + margin, ..area }, buffer);
    }

    let x = area.x + wheel_width + margin;
    let mut column = Rect { x, width: wall.width, ..area }.intersection(area);
    let turned = screen.motion.tiles_turned(now);
    Board { view, theme, palette, tiles, turned }
        .render(take_top(&mut column, wall.height), buffer);
    take_top(&mut column, spacing);
    for line in board::letters(view, palette, column.width) {
        line.centered().render(take_top(&mut column, 1), buffer);
    }
    take_top(&mut column, spacing);
    let podiums = Podiums::new(scene, view, palette, column.width);
    let place = take_top(&mut column, podiums.height());
    podiums.render(place, buffer);
    take_top(&mut column, spacing);
    take_bottom(&mut column, spacing);
    draw_log(screen, column, buffer);
}

fn draw_title(screen: &Screen, view: &View, area: Rect, buffer: &mut Buffer) {
    let (palette, theme) = (screen.palette, &screen.scene.theme);
    buffer.set_style(area, palette.paint(PANEL, Paint::Ink).behind());
    let hint = palette.line(&theme.terminal_hint(quit_word(screen).as_str()));
    hint.style(palette.fg(MUTED)).right_aligned().render(inset(area), buffer);
    let pot = view.jackpot.map(|pot| theme.jackpot_pot(pot));
    let title = [theme.title(view)].into_iter().chain(pot);
    let title = text::Line::join(title, &text::Line::plain("   "));
    palette.line(&title).style(palette.fg(GOLD).bold()).render(inset(area), buffer);
}

/// The newest entry is last, and the only bright one.
fn draw_log(screen: &Screen, area: Rect, buffer: &mut Buffer) {
    let (palette, height) = (screen.palette, usize::from(area.height));
    let mut rows = Vec::new();
    for (age, entry) in screen.log.iter().rev().skip(screen.scrolled).take(height).enumerate() {
        let line = match age {
            0 => palette.line(entry),
            _ => Line::styled(entry.to_string(), palette.fg(MUTED)),
        };
        rows.splice(..0, prose::wrap(&line, area.width));
    }
    rows.drain(..rows.len().saturating_sub(height));
    Text::from(rows).render(area, buffer);
}

/// The table's own prompt, unless the keyboard offers something better.
fn prompt(screen: &Screen) -> text::Line {
    let (scene, theme) = (&*screen.scene, &screen.scene.theme);
    let name = |seat: Seat| {
        text::Line::styled(
            scene.seats.get(seat.0).map_or("", String::as_str),
            theme.seat_style(seat),
        )
    };
    let buzzer = |&seat: &Seat| theme.buzzer(name(seat), &*typing::buzzer_key(seat).to_string());
    match (typing::prompt(scene), typing::buzzers(&screen.names, scene).as_slice()) {
        (None, _) => theme.terminal_again(quit_word(screen).as_str()),
        _ if scene.pause.is_some() => scene.pause.clone().unwrap_or_default(),
        (Some(Prompt { seat: None, .. }), []) => text::Line::default(),
        (Some(&Prompt { seat: Some(seat), ask: Ask::Spinning, .. }), _) => {
            theme.spinning(name(seat))
        }
        (_, []) => scene.prompt.clone(),
        _ if screen.names.len() == 1 => theme.buzz_in_alone(),
        (_, seats) => theme.buzz_in_together(theme.list(seats.iter().map(buzzer))),
    }
}

fn quit_word(screen: &Screen) -> String {
    typing::quit_words(&screen.scene.theme).into_iter().next().unwrap_or_default()
}

/// Returns the cursor's column.
fn draw_input(screen: &Screen, now: Instant, mut area: Rect, buffer: &mut Buffer) -> u16 {
    let clock = clock(screen, now, usize::from(area.width / 4).min(CLOCK_BAR));
    let taken = clock.width() as u16 + 1;
    clock.right_aligned().render(area, buffer);
    area.width = area.width.saturating_sub(taken);

    let editor = &screen.editor;
    let mut typed = editor.before_cursor.chars();
    while Span::raw(typed.as_str()).width() + 3 > area.width.into() && typed.next().is_some() {}
    let mut line = Line::from(Span::styled("> ", screen.palette.fg(GOLD).bold()));
    line.push_span(typed.as_str());
    let cursor = area.x + (line.width() as u16).min(area.width);
    line.push_span(editor.after_cursor.as_str());
    line.render(area, buffer);
    cursor
}

fn clock(screen: &Screen, now: Instant, bar: usize) -> Line<'static> {
    let Some(clock) = motion::clock(&screen.scene) else { return Line::default() };
    let (palette, left) = (screen.palette, clock.ends.saturating_duration_since(now));
    let seconds = left.as_secs_f64().ceil();
    let full = ((seconds / clock.length.as_secs_f64() * bar as f64).ceil() as usize).min(bar);
    let style = palette.fg(if left <= HURRY.min(clock.length / 2) { ALARM } else { GOLD });
    Line::from(vec![
        Span::styled(format!("{} ", screen.scene.theme.seconds(seconds as usize)), style.bold()),
        Span::styled("━".repeat(full), style),
        Span::styled("·".repeat(bar - full), palette.fg(MUTED)),
    ])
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

fn centred(area: Rect, most: Size) -> Rect {
    let (width, height) = (area.width.min(most.width), area.height.min(most.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
