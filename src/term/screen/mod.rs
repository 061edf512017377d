//! The full-screen game. It draws only when something has changed or is moving.

mod board;
mod console;
mod editor;
mod layout;
mod motion;
mod scores;
#[cfg(test)]
mod tests;
mod tty;
mod wheel;
mod wrap;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tokio::time::sleep_until;

use super::client::Told;
use super::palette::Palette;
use super::typing::{self, Intent};
use super::{Error, LocalClient, transcript};
use crate::table::Scene;
use crate::text::{Command, Line};
use editor::Editor;
use motion::Motion;
use tty::Tty;
pub use tty::restore_modes;

const MAX_LOG_ENTRIES: usize = 200;
/// Buzzers pressed this soon after the first are late, and not the start of an answer.
const LATE_BUZZ: Duration = Duration::from_millis(600);

/// Everything that is on the screen.
struct Screen {
    palette: Palette,
    scene: Arc<Scene>,
    /// The people, who hold the first seats.
    names: Vec<String>,
    motion: Motion,
    log: VecDeque<Line>,
    /// How many of the log's newest entries are scrolled out of sight.
    scrolled: usize,
    editor: Editor,
    buzzed: Option<Instant>,
}

pub async fn play(mut client: LocalClient) -> Result<(), Error> {
    let theme = Arc::clone(&client.theme);
    client.mention(theme.terminal_welcome(theme.prefix()));
    client.arrive().await?;
    run(&mut client).await?;

    // The screen is gone, so the result is left where it can still be read.
    let scene = client.scene()?;
    let is_over = typing::prompt(&scene).is_none();
    Ok(transcript::print(&if is_over { scene.news.clone() } else { theme.game_left() })?)
}

async fn run(client: &mut LocalClient) -> Result<(), Error> {
    let mut screen = Screen::new(Palette::detect(), client.scene()?, client.names.clone());
    let mut tty = Tty::take()?;
    loop {
        client.catch_up().await?;
        let now = Instant::now();
        screen.follow(client.scene()?, client.take_told(), now);
        // Keys come before frames, so that a slow terminal never makes anyone late.
        if !tty.has_event() {
            tty.draw(|frame| layout::draw(frame, &screen, now))?;
        }
        let next_frame = screen.motion.next_frame_in(&screen.scene, now).map(|time| now + time);
        tokio::select! {
            biased;
            changed = client.changed() => changed?,
            event = tty.event() => {
                if react(event?, &mut screen, client, &mut tty).await?.is_break() {
                    return Ok(());
                }
            }
            () = sleep_until(next_frame.unwrap_or(now).into()), if next_frame.is_some() => {}
        }
    }
}

async fn react(
    event: Event,
    screen: &mut Screen,
    client: &mut LocalClient,
    tty: &mut Tty,
) -> Result<ControlFlow<()>, Error> {
    match event.as_key_press_event() {
        Some(key) if is_control(key, 'l') => tty.clear()?,
        Some(key) => match screen.press(key, Instant::now()) {
            Intent::Quit => return Ok(ControlFlow::Break(())),
            intent => client.carry_out(intent).await?,
        },
        None => {}
    }
    Ok(ControlFlow::Continue(()))
}

fn is_control(key: KeyEvent, letter: char) -> bool {
    key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char(letter)
}

impl Screen {
    fn new(palette: Palette, scene: Arc<Scene>, names: Vec<String>) -> Self {
        let (motion, log, editor) = Default::default();
        Self { palette, scene, names, motion, log, scrolled: 0, editor, buzzed: None }
    }

    fn follow(&mut self, scene: Arc<Scene>, told: Vec<Told>, now: Instant) {
        // What one person had not finished typing is not the next one's move.
        let asked = |scene: &Scene| typing::prompt(scene).and_then(|prompt| prompt.seat);
        if asked(&self.scene).is_some_and(|s| s.0 < self.names.len() && asked(&scene) != Some(s)) {
            self.editor.take();
        }
        if let Some(view) = &scene.view {
            self.motion.follow(view, now);
        }
        self.scene = scene;
        for Told::Speech { news: line, .. } | Told::Aside(line) in told {
            if !line.is_empty() {
                self.log.push_back(line);
                self.scrolled = 0;
            }
        }
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG_ENTRIES));
    }

    fn press(&mut self, key: KeyEvent, now: Instant) -> Intent {
        let between_lines = self.editor.is_empty();
        match key.code {
            _ if is_control(key, 'c') || is_control(key, 'd') && between_lines => {
                return Intent::Quit;
            }
            // A line feed arrives as Ctrl-J.
            code if code == KeyCode::Enter || is_control(key, 'j') => {
                return typing::interpret(&self.editor.take(), &self.names, &self.scene);
            }
            KeyCode::PageUp => self.scrolled = (self.scrolled + 1).min(self.log.len().max(1) - 1),
            KeyCode::PageDown => self.scrolled = self.scrolled.saturating_sub(1),
            KeyCode::Char(c) if between_lines && (c == ' ' || c.is_ascii_digit()) => {
                if let Some(seat) = typing::buzzer(c, &self.names, &self.scene) {
                    self.buzzed = Some(now);
                    return Intent::Command(seat, Command::Solve, String::new());
                }
                if c != ' ' && self.buzzed.is_none_or(|buzzed| now > buzzed + LATE_BUZZ) {
                    self.editor.press(key);
                }
            }
            _ => self.editor.press(key),
        }
        Intent::Nothing
    }
}
