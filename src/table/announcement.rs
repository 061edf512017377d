//! Results. They outlast what produced them, and stay in the save until they have reached the channel.

use serde::{Deserialize, Serialize};

use super::open::OpenResult;
use super::records::{PastDaily, PeriodResult, Standing};
use super::seated::GameEnd;
use super::{DailyFinish, Settings};
use crate::game::Money;
use crate::text::{Line, Role, Style, Text, Theme};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Announcement {
    GameEnd(GameEnd),
    Open(OpenResult),
    DailyFinish(DailyFinish),
    PastDaily { answer: String, best: Vec<String>, score: Money },
    Champion { names: Vec<String>, winnings: Money },
}

impl Announcement {
    /// Its words, beginning with the notes.
    pub fn text(&self, notes: Vec<Line>, settings: &Settings) -> Text {
        match self {
            Self::GameEnd(end) => end.text(notes, settings),
            _ => Text::of_news(
                [notes, self.sentences(&settings.theme)].concat(),
                &settings.theme,
                settings.look,
            ),
        }
    }

    /// A game's end has none: it takes several lines.
    pub fn sentences(&self, theme: &Theme) -> Vec<Line> {
        match self {
            Self::GameEnd(_) => Vec::new(),
            Self::Open(result) => result.sentences(theme),
            Self::DailyFinish(finish) => {
                [finish.sentences(theme), vec![theme.daily_invitation()]].concat()
            }
            Self::PastDaily { answer, best, score } => {
                let answer = theme.daily_yesterday(Line::styled(answer, theme.style(Role::Answer)));
                let names =
                    theme.all_of(best.iter().map(|name| Line::name(name, Style::default())));
                [answer]
                    .into_iter()
                    .chain((!best.is_empty()).then(|| theme.daily_best(names, *score)))
                    .collect()
            }
            Self::Champion { names, winnings } => {
                vec![
                    theme.champion(
                        theme.all_of(names.iter().map(|name| Line::plain(name))),
                        *winnings,
                    ),
                ]
            }
        }
    }
}

/// The names of those who tie for first place, and their total.
fn leaders(standings: &[Standing]) -> (Vec<String>, Money) {
    let total = standings.first().map_or(Money::ZERO, |first| first.total);
    (standings.iter().map(|standing| standing.name.clone()).collect(), total)
}

impl From<&PastDaily> for Announcement {
    fn from(past: &PastDaily) -> Self {
        let (best, score) = leaders(&past.best);
        Self::PastDaily { answer: past.puzzle.text().to_owned(), best, score }
    }
}

impl From<&PeriodResult> for Announcement {
    fn from(result: &PeriodResult) -> Self {
        match result {
            PeriodResult::Daily(past) => past.into(),
            PeriodResult::Champion { winners, .. } => {
                let (names, winnings) = leaders(winners);
                Self::Champion { names, winnings }
            }
        }
    }
}

impl DailyFinish {
    /// They give nothing away.
    pub(super) fn sentences(&self, theme: &Theme) -> Vec<Line> {
        let Some(score) = self.score else {
            return vec![theme.daily_failed(Line::name(&self.name, Style::default()))];
        };
        let streak = theme.daily_streak(usize::try_from(self.streak).unwrap_or(usize::MAX));
        vec![theme.daily_solved(self.name.as_str(), score, self.lives_left.into()), streak]
    }
}
