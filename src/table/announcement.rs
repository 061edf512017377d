//! Results. They outlast what produced them, and stay in the save until they have reached the channel.

use serde::{Deserialize, Serialize};

use super::open::OpenResult;
use super::seated::GameEnd;
use super::{DailyFinish, Settings};
use crate::game::Money;
use crate::text::{Fill, Line, Text, Theme};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Announcement {
    GameEnd(GameEnd),
    Open(OpenResult),
    DailyFinishes(Vec<DailyFinish>),
    PastDaily(PastDaily),
    /// Of a month.
    Champion {
        names: Vec<String>,
        won: Title,
    },
    /// With its champions, if anybody scored.
    NightOver(Vec<String>),
    /// That the web board shows the channel's games.
    Publicity,
}

/// What a month was won with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Title {
    Points(u64),
    /// Only in a save of version 2.
    Winnings(Money),
}

impl Announcement {
    /// Its words, beginning with the notes.
    pub(super) fn text(&self, notes: Vec<Line>, settings: &Settings) -> Text {
        let theme = &settings.theme;
        let (sentences, standings) = match self {
            Self::GameEnd(end) => return end.text(notes, settings),
            Self::Open(result) => (result.sentences(theme), result.standings(theme)),
            Self::DailyFinishes(finishes) => (finishers(finishes, theme), None),
            Self::PastDaily(past) => (invitation(past, theme), None),
            Self::Champion { names, won } => {
                let amount = match *won {
                    Title::Points(points) => theme.points(points.try_into().unwrap_or(usize::MAX)),
                    Title::Winnings(money) => money.to_line(theme),
                };
                (vec![theme.champion(highlights(names, theme), amount)], None)
            }
            Self::Publicity => (vec![theme.publicity()], None),
            Self::NightOver(names) => {
                (vec![theme.night_over(highlights(names, theme), names.len())], None)
            }
        };
        let sentences = [notes, sentences].concat();
        // A screen has the standings in a place of their own.
        let news =
            theme.sentences(sentences.iter().filter(|&it| Some(it) != standings.as_ref()).cloned());
        Text { news, ..Text::of_news(sentences, theme, settings.look) }
    }
}

fn highlights(names: &[String], theme: &Theme) -> Line {
    theme.all_of(names.iter().map(|name| Line::plain(name)))
}

fn invitation(PastDaily { answer, best, score }: &PastDaily, theme: &Theme) -> Vec<Line> {
    let mut sentences = Vec::new();
    if let Some(answer) = answer {
        sentences.push(theme.daily_yesterday(theme.answer(answer)));
    }
    if !best.is_empty() {
        sentences
            .push(theme.daily_best(theme.all_of(best.iter().map(|it| Line::quiet(it))), *score));
    }
    sentences.push(theme.daily_ready());
    sentences
}

/// They give nothing away.
fn finishers(finishes: &[DailyFinish], theme: &Theme) -> Vec<Line> {
    let days = |finish: &DailyFinish| usize::try_from(finish.streak).unwrap_or(usize::MAX);
    let solvers: Vec<_> = finishes.iter().filter_map(|it| Some((it, it.score?))).collect();
    let mut sentences = Vec::new();
    match solvers[..] {
        [] => {}
        [(solver, score)] => {
            sentences.push(theme.daily_solved(&*solver.name, score, solver.lives_left.into()));
            if solver.streak > 0 {
                sentences.push(theme.daily_streak(days(solver)));
            }
        }
        _ => {
            let each =
                solvers.iter().map(|&(it, score)| theme.daily_finisher(&*it.name, score, days(it)));
            sentences.push(theme.daily_finishers(theme.list(each)));
        }
    }
    let beaten = finishes.iter().filter(|it| it.score.is_none()).map(|it| Line::quiet(&it.name));
    let beaten = theme.all_of(beaten);
    if !beaten.is_empty() {
        sentences.push(theme.daily_beaten(beaten));
    }
    sentences.push(theme.daily_invitation());
    sentences
}

/// Yesterday's daily puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastDaily {
    /// `None` if the day had no puzzle.
    pub answer: Option<String>,
    /// The best solver, or all who tied. Empty if nobody solved it.
    pub best: Vec<String>,
    pub score: Money,
}
