//! What a player makes of the bot's lines, in the default theme's words.

use std::collections::BTreeMap;

/// A request for a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Anyone may solve a toss-up.
    Buzz,
    /// `question` is such as `!spin or !solve`, and a seat of partners has two `nicks`.
    Asked { nicks: Vec<String>, question: String },
}

impl Cue {
    /// The request that ends `line`, if it is for a seat of people that `is_ours`.
    pub fn asked_in(line: &str, is_ours: impl Fn(&str) -> bool) -> Option<Self> {
        line.rmatch_indices(": ").find_map(|(colon, _)| {
            let seat = line[..colon].rsplit(' ').next()?;
            let nicks: Vec<_> = seat.split('+').map(str::to_owned).collect();
            let question = &line[colon + 2..];
            let question = match question.strip_prefix("you have ") {
                Some(rest) => rest.split_once(". ")?.1,
                None => question,
            };
            let ours = nicks.iter().all(|nick| is_ours(nick));
            ours.then(|| Self::Asked { nicks, question: question.to_owned() })
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub category: String,
    /// Words and spaces, with `_` for a hidden letter.
    pub cells: String,
}

impl Board {
    /// The board that is the line, or that stands between its news and its prompt.
    pub fn read(line: &str) -> Option<Self> {
        let (category, rest) = line.rsplit_once('[')?.1.split_once(']')?;
        let cells: String =
            rest.split_whitespace().take_while(|it| it.chars().count() == 1).collect();
        (!cells.is_empty())
            .then(|| Self { category: category.into(), cells: cells.replace('/', " ") })
    }

    pub fn could_be(&self, category: &str, answer: &str) -> bool {
        let fits = |(cell, letter): (char, char)| {
            cell == letter || (cell == '_' && letter.is_alphabetic())
        };
        category.eq_ignore_ascii_case(&self.category)
            && answer.len() == self.cells.len()
            && self.cells.chars().zip(answer.chars()).all(fits)
    }
}

/// Each seat's money, from `Totals: ann $1,000, bob $0.`
pub fn totals_in(line: &str) -> Option<BTreeMap<String, i64>> {
    let (_, rest) = line.rsplit_once("Totals: ")?;
    let scores = rest.split('.').next()?.split(", ").filter_map(|score| {
        let (name, amount) = score.split_once(" $")?;
        let digits = amount.split(' ').next()?.replace(',', "");
        Some((name.to_owned(), digits.parse().ok()?))
    });
    Some(scores.collect())
}
