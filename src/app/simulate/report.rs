//! Sums up simulated games, for a person or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::game::Played;
use crate::cpu::Level;
use crate::game::Money;
use crate::table::records::PuzzleOutcome::Solved;
use crate::table::records::{Action, Entry};
use crate::text::Theme;

/// The counts of the games so far.
#[derive(Default)]
pub struct Totals {
    seconds: Vec<f64>,
    top_winnings: Vec<f64>,
    lines: Vec<f64>,
    moves: usize,
    /// Every line but those that only fill a cell of a toss-up.
    lines_for_moves: usize,
    players: Vec<PlayerTotals>,
}

#[derive(Clone, Default)]
struct PlayerTotals {
    level: Level,
    wins: usize,
    wrong_solves: usize,
    hidden_at_solves: Vec<f64>,
    winnings: Money,
}

#[derive(Debug, Serialize)]
pub struct Report {
    games: usize,
    format: String,
    seed: u64,
    players: Vec<SeatReport>,
    seconds: Spread,
    /// The highest total of each game.
    top_winnings: Spread,
    lines: Spread,
    mean_moves: f64,
    /// Leaves out the lines that only fill a cell of a toss-up.
    lines_per_move: f64,
}

#[derive(Debug, Serialize)]
struct SeatReport {
    level: Level,
    /// A shared win counts for all who share it.
    wins: usize,
    solves: usize,
    wrong_solves: usize,
    /// The share of the letters that were still hidden; `None` with no solves.
    median_hidden_at_solve: Option<f64>,
    mean_winnings: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
struct Spread {
    min: f64,
    median: f64,
    mean: f64,
    max: f64,
}

impl Spread {
    fn of(mut samples: Vec<f64>) -> Option<Self> {
        samples.sort_by(f64::total_cmp);
        let (&min, &max, count) = (samples.first()?, samples.last()?, samples.len());
        let median = f64::midpoint(samples[(count - 1) / 2], samples[count / 2]);
        Some(Self { min, median, mean: samples.iter().sum::<f64>() / count as f64, max })
    }

    fn describe(self, show: impl Fn(f64) -> String) -> String {
        format!("{} typically, from {} to {}", show(self.median), show(self.min), show(self.max))
    }
}

impl Totals {
    pub fn new(levels: &[Level]) -> Self {
        let player = |&level| PlayerTotals { level, ..PlayerTotals::default() };
        Self { players: levels.iter().map(player).collect(), ..Self::default() }
    }

    /// `seating` has the player who took each seat.
    pub fn add(&mut self, game: &Played, seating: &[usize]) {
        let top = game.totals.iter().map(|score| score.amount).max().unwrap_or_default();
        self.seconds.push(game.length.as_secs_f64());
        self.top_winnings.push(top.0 as f64);
        self.lines.push(game.lines.len() as f64);
        self.lines_for_moves += game.lines.len() - game.reveal_lines;
        let Some((Entry::Began(seats), entries)) = game.history.split_first() else { return };
        for ((seat, computer), &player) in seats.iter().zip(seating) {
            let player = &mut self.players[player];
            let scores = game.totals.iter().filter(|score| score.seat == *seat);
            player.wins += usize::from(game.winners.contains(seat));
            player.winnings += scores.map(|score| score.amount).sum();
            for entry in entries {
                match entry {
                    Entry::Step(step) if step.player.as_ref() == Some(computer) => {
                        self.moves += usize::from(step.action != Action::Timeout);
                        player.wrong_solves += usize::from(step.action == Action::Guess);
                    }
                    Entry::Puzzle(puzzle) if matches!(&puzzle.outcome, Solved { by, .. } if by == computer) =>
                    {
                        player.hidden_at_solves.push(f64::from(puzzle.hidden_percent) / 100.0);
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn report(self, format: String, seed: u64) -> Report {
        let games = self.seconds.len();
        let player = |totals: PlayerTotals| SeatReport {
            level: totals.level,
            wins: totals.wins,
            solves: totals.hidden_at_solves.len(),
            wrong_solves: totals.wrong_solves,
            median_hidden_at_solve: Spread::of(totals.hidden_at_solves).map(|hidden| hidden.median),
            mean_winnings: totals.winnings.0 as f64 / games.max(1) as f64,
        };
        Report {
            games,
            format,
            seed,
            players: self.players.into_iter().map(player).collect(),
            seconds: Spread::of(self.seconds).unwrap_or_default(),
            top_winnings: Spread::of(self.top_winnings).unwrap_or_default(),
            lines: Spread::of(self.lines).unwrap_or_default(),
            mean_moves: ratio(self.moves, games),
            lines_per_move: ratio(self.lines_for_moves, self.moves),
        }
    }
}

impl Report {
    pub fn write(&self, theme: &Theme, out: &mut impl Write) -> io::Result<()> {
        let Self { games, format, seed, mean_moves, lines_per_move, .. } = self;
        let money = |amount: f64| theme.money(Money(amount.round() as u64));
        let plural = if *games == 1 { "" } else { "s" };
        writeln!(out, "{games} game{plural} of {format}, seed {seed}\n")?;
        writeln!(out, "Length        {}, at computers' pace", self.seconds.describe(clock))?;
        writeln!(out, "Top winnings  {}", self.top_winnings.describe(money))?;
        writeln!(out, "Lines sent    {}", self.lines.describe(|lines| format!("{lines:.0}")))?;
        writeln!(
            out,
            "Moves         {mean_moves:.0} a game, with {lines_per_move:.2} lines each\n"
        )?;

        let mut row = |[level, wins, solves, wrong, hidden, winnings]: [&str; 6]| {
            writeln!(
                out,
                "{level:<6} {wins:>13} {solves:>8} {wrong:>14} {hidden:>16} {winnings:>14}"
            )
        };
        row(["Player", "Wins", "Solves", "Wrong solves", "Hidden at solve", "Mean winnings"])?;
        self.players.iter().try_for_each(|player| {
            row([
                &player.level.to_string(),
                &count_and_share(player.wins, *games),
                &player.solves.to_string(),
                &count_and_share(player.wrong_solves, player.solves + player.wrong_solves),
                &player.median_hidden_at_solve.map_or_else(|| "-".to_owned(), percent),
                &money(player.mean_winnings),
            ])
        })
    }
}

fn ratio(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

fn count_and_share(part: usize, whole: usize) -> String {
    format!("{part} ({})", percent(ratio(part, whole)))
}

fn clock(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}m {:02}s", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_median_lies_between_the_two_middle_samples() {
        let spread = Spread { min: 1.0, median: 2.5, mean: 4.0, max: 10.0 };
        assert_eq!(Spread::of(vec![10.0, 2.0, 1.0, 3.0]), Some(spread));
        assert_eq!(Spread::of(Vec::new()), None);
    }
}
