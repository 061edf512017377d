//! One person's try at a daily or a practice puzzle, as JSON: a game of one seat, and a little more.

use serde::Serialize;

use super::Game;
use super::scores::Amount;
use crate::daily::{DailyView, Occasion};
use crate::game::{Money, MoveKind, Seat};
use crate::host::TableKey;
use crate::table::{Scene, Settings};
use crate::text::Line;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Daily<'a> {
    #[serde(flatten)]
    game: Game<'a>,
    /// A practice puzzle has none.
    day: Option<String>,
    /// What solving it now would score.
    worth: Amount,
    score: Option<Amount>,
    share: Option<String>,
}

impl<'a> Daily<'a> {
    /// Its prompt names buttons, and not commands.
    pub fn scene(view: &DailyView, settings: &Settings) -> Scene {
        let theme = &settings.theme;
        let vowels = match view.game.format.rules.vowel_price {
            _ if !view.game.may(Seat::FIRST, MoveKind::Buy) => Line::default(),
            Money::ZERO => theme.web_vowel_is_free(),
            price => theme.web_vowel_costs(price),
        };
        let prompt = match view.occasion {
            _ if !view.is_over() => theme.sentences([theme.web_tap_a_letter(), vowels]),
            Occasion::Scored(_) if !view.is_late => theme.web_daily_over(),
            _ => Line::default(),
        };
        Scene { prompt, ..view.scene(settings) }
    }

    pub fn new(key: &'a TableKey, scene: &'a Scene, view: &DailyView) -> Self {
        let amount = |value| Amount::new(&scene.theme, value);
        Self {
            game: Game::new(key, scene),
            day: if let Occasion::Scored(day) = view.occasion {
                Some(day.to_string())
            } else {
                None
            },
            worth: amount(view.worth.total()),
            score: view.score.map(amount),
            share: view.share(&scene.theme).map(|line| line.as_str().replace('\u{200b}', "")),
        }
    }
}
