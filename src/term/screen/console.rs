//! The screen's text: the log, the prompt, and the line being typed with its clock.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::wrap::wrap;
use super::{Screen, motion};
use crate::game::{Ask, Prompt, Seat};
use crate::term::palette::Shade;
use crate::term::typing;
use crate::text;

const MAX_BAR_WIDTH: usize = 20;
/// The clock turns red with this much left.
const URGENT: Duration = Duration::from_secs(5);

/// The newest entry is last, and the only bright one.
pub fn draw_log(screen: &Screen, area: Rect, buffer: &mut Buffer) {
    let (palette, height) = (screen.palette, usize::from(area.height));
    let mut rows = Vec::new();
    for (age, entry) in screen.log.iter().rev().skip(screen.scrolled).take(height).enumerate() {
        let line = match age {
            0 => palette.line(entry),
            _ => Line::styled(entry.to_string(), palette.fg(Shade::Faint)),
        };
        rows.splice(..0, wrap(&line, area.width));
    }
    rows.drain(..rows.len().saturating_sub(height));
    Text::from(rows).render(area, buffer);
}

/// The table's own prompt, unless the keyboard offers something better.
pub fn prompt(screen: &Screen) -> text::Line {
    let (scene, theme) = (&*screen.scene, &screen.scene.theme);
    if let Some(reason) = &scene.pause {
        return reason.clone();
    }
    let name = |seat: Seat| {
        text::Line::styled(
            scene.seats.get(seat.0).map_or("", String::as_str),
            theme.seat_style(seat),
        )
    };
    let buzzer = |&seat: &Seat| theme.buzzer(name(seat), &*typing::buzzer_key(seat).to_string());
    match (typing::prompt(scene), typing::buzzers(&screen.names, scene).as_slice()) {
        (None, _) if !scene.offer.seated => theme.terminal_hint(quit_word(screen).as_str()),
        (None, _) => theme.terminal_again(quit_word(screen).as_str()),
        (Some(Prompt { seat: None, .. }), []) => text::Line::default(),
        (Some(&Prompt { seat: Some(seat), ask: Ask::Spinning, .. }), _) => {
            theme.spinning(name(seat))
        }
        (_, []) => scene.prompt.clone(),
        _ if screen.names.len() == 1 => theme.buzz_in_alone(),
        (_, seats) => theme.buzz_in_together(theme.list(seats.iter().map(buzzer))),
    }
}

pub fn quit_word(screen: &Screen) -> String {
    typing::quit_words(&screen.scene.theme).into_iter().next().unwrap_or_default()
}

/// Returns the cursor's column.
pub fn draw_input(screen: &Screen, now: Instant, mut area: Rect, buffer: &mut Buffer) -> u16 {
    let clock = clock(screen, now, usize::from(area.width / 4).min(MAX_BAR_WIDTH));
    let taken = clock.width() as u16 + 1;
    clock.right_aligned().render(area, buffer);
    area.width = area.width.saturating_sub(taken);

    let editor = &screen.editor;
    let mut typed = editor.before_cursor.chars();
    while Span::raw(typed.as_str()).width() + 3 > area.width.into() && typed.next().is_some() {}
    let mut line = Line::from(Span::styled("> ", screen.palette.fg(Shade::Red).bold()));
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
    let style =
        palette.fg(if left <= URGENT.min(clock.length / 2) { Shade::Red } else { Shade::Ink });
    Line::from(vec![
        Span::styled(format!("{} ", screen.scene.theme.seconds(seconds as usize)), style.bold()),
        Span::styled("━".repeat(full), style),
        Span::styled("─".repeat(bar - full), palette.fg(Shade::Rule)),
    ])
}
