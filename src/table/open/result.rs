//! How an open puzzle ended, and how that is announced.

use serde::{Deserialize, Serialize};

use crate::game::Money;
use crate::table::OpenStanding;
use crate::text::{Line, Theme};

/// More would not fit on the line.
const MAX_STANDINGS: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpenResult {
    /// Absent if the series was stopped between two puzzles.
    pub answer: Option<String>,
    pub win: Option<Win>,
    /// Present if the series ends with it.
    pub end: Option<SeriesEnd>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Win {
    pub name: String,
    pub amount: Money,
    /// How many they have now won in a row.
    pub run: u32,
    pub author: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeriesEnd {
    pub why: EndReason,
    /// Best first. Empty for a single puzzle.
    pub standings: Vec<OpenStanding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EndReason {
    Played,
    /// It was played, and a night's final follows.
    Final,
    NobodyTried,
    Stopped,
}

impl OpenResult {
    pub fn was_stopped(&self) -> bool {
        self.end.as_ref().is_some_and(|end| end.why == EndReason::Stopped)
    }

    pub fn sentences(&self, theme: &Theme) -> Vec<Line> {
        let why = self.end.as_ref().map(|end| end.why);
        let answer = self.answer.as_ref().map(|text| theme.answer(text));
        let mut sentences =
            Vec::from_iter((why == Some(EndReason::Stopped)).then(|| theme.open_stopped()));
        match (answer, &self.win) {
            (Some(answer), Some(Win { name, amount, run, author })) => {
                sentences.push(theme.solved(name.as_str(), answer, *amount));
                sentences.extend(author.as_deref().map(|author| theme.credit(author)));
                sentences.extend((*run > 1).then(|| theme.open_run(*run as usize)));
            }
            (answer, _) => sentences.extend(answer.map(|answer| theme.unsolved(answer))),
        }
        if why == Some(EndReason::NobodyTried) {
            sentences.push(theme.open_nobody_tried());
        }
        sentences.extend(self.standings(theme));
        if why.is_some_and(|why| why != EndReason::Final) {
            sentences.push(theme.open_again());
        }
        sentences
    }

    pub fn standings(&self, theme: &Theme) -> Option<Line> {
        list(&self.end.as_ref()?.standings, theme)
    }
}

pub fn list(standings: &[OpenStanding], theme: &Theme) -> Option<Line> {
    let score = |row: &OpenStanding| theme.score(Line::quiet(&row.name), row.winnings);
    let scores = standings.iter().take(MAX_STANDINGS).map(score);
    (!standings.is_empty()).then(|| theme.open_standings(theme.list(scores)))
}
