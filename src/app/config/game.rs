//! The `[game]` section, which a channel may override key by key.

use std::path::PathBuf;

use serde::Deserialize;
use toml::Spanned;

use super::values::{Interval, NonZeroWait, OneLine, Scale, Speed, Url};
use crate::cpu::Level;
use crate::game::{Seconds, Ties};
use crate::puzzles::Source;
use crate::table::{Lines, Settings};
use crate::text::{BoardShape, Look};

/// A key that is left out keeps the default of [`Settings`], or of the format.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    pub language: Option<Spanned<String>>,
    pub format: Option<Spanned<String>>,
    pub formats: Vec<Spanned<PathBuf>>,
    pub offer: Option<Spanned<Vec<Spanned<String>>>>,
    pub open_every: Option<Spanned<Interval>>,
    pub ties: Option<Spanned<Ties>>,
    pub wild_card_after_miss: Option<bool>,
    pub puzzles: Option<Spanned<Vec<Source>>>,
    pub categories: Option<Spanned<Vec<Spanned<String>>>>,
    pub theme: Option<Spanned<PathBuf>>,
    look: Option<Look>,
    board: Option<BoardShape>,
    lines: Option<Lines>,
    timer_scale: Option<Scale>,
    spin_time: Option<Seconds>,
    spin_variation: Option<Seconds>,
    lobby_wait: Option<NonZeroWait>,
    cooldown: Option<Seconds>,
    pause_unmute: Option<Seconds>,
    netsplit_wait: Option<Seconds>,
    comeback_wait: Option<NonZeroWait>,
    straggler_wait: Option<Seconds>,
    fun_spin: Option<bool>,
    computers: Option<bool>,
    computer_level: Option<Level>,
    computer_speed: Option<Speed>,
    start_alone: Option<bool>,
    stats: Option<bool>,
    count_computer_games: Option<bool>,
    contact: Option<OneLine>,
    web_link: Option<Url>,
    list_if_secret: Option<bool>,
    guests: Option<bool>,
}

impl Game {
    /// Applies every key that needs no file.
    pub fn adjust(&self, settings: &mut Settings) {
        set(&mut settings.look, self.look);
        set(&mut settings.board, self.board);
        set(&mut settings.timer_scale, self.timer_scale.as_ref().map(|scale| scale.0));
        set(&mut settings.spin_time, self.spin_time.map(Seconds::duration));
        set(&mut settings.spin_variation, self.spin_variation.map(Seconds::duration));
        set(&mut settings.fun_spin, self.fun_spin);
        set(&mut settings.computers, self.computers);
        set(&mut settings.computer_level, self.computer_level);
        set(&mut settings.computer_speed, self.computer_speed.as_ref().map(|speed| speed.0));
        set(&mut settings.lines, self.lines);
        settings.open_every = self.open_every.as_ref().map(|every| every.get_ref().0.duration());
        set(&mut settings.start_alone, self.start_alone);
        set(&mut settings.stats, self.stats);
        set(&mut settings.count_computer_games, self.count_computer_games);
        set(&mut settings.list_if_secret, self.list_if_secret);
        set(&mut settings.guests, self.guests);
        settings.contact = self.contact.clone().map(|contact| contact.0);
        settings.web_link = self.web_link.clone().map(|link| link.0);

        let waits = &mut settings.waits;
        set(&mut waits.lobby, self.lobby_wait.as_ref().map(|wait| wait.0.duration()));
        set(&mut waits.cooldown, self.cooldown.map(Seconds::duration));
        set(&mut waits.pause_unmute, self.pause_unmute.map(Seconds::duration));
        set(&mut waits.netsplit, self.netsplit_wait.map(Seconds::duration));
        set(&mut waits.comeback, self.comeback_wait.as_ref().map(|wait| wait.0.duration()));
        set(&mut waits.stragglers, self.straggler_wait.map(Seconds::duration));
    }
}

fn set<T>(setting: &mut T, choice: Option<T>) {
    if let Some(choice) = choice {
        *setting = choice;
    }
}
