//! `wheelbot stats game`: one game as a transcript.

use std::io::Write;

use anyhow::{Result, anyhow};
use jiff::Timestamp;

use super::sheet::{Style, for_terminal, print, printable};
use crate::app::Stdout;
use crate::store::{AdjustmentRow, AdminDb, GameSummary, Listing, PuzzleSummary, SeatSummary};
use crate::table::records::{Action, Mode};

#[derive(Debug, clap::Args)]
pub struct Game {
    /// Its id, as `wheelbot stats games` or the view game_history lists it
    id: i64,
    #[command(flatten)]
    style: Style,
}

impl Game {
    pub async fn run(self, db: &mut AdminDb, network: Option<&str>) -> Result<()> {
        let game = find(db, network, self.id).await?;
        let log = db.log(game.id).await?;
        if !self.style.is_table() {
            return print(&log, self.style);
        }
        let sections = [
            heading(&game),
            moves(&log),
            game.puzzles.iter().map(describe_puzzle).collect(),
            game.seats.iter().map(|seat| describe_seat(seat, game.end.is_some())).collect(),
            db.adjustments(game.id).await?.iter().map(describe_adjustment).collect(),
        ];
        let mut out = Stdout::new();
        for (nth, section) in sections.iter().filter(|lines| !lines.is_empty()).enumerate() {
            if nth > 0 {
                writeln!(out)?;
            }
            section.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        }
        Ok(())
    }
}

pub async fn find(db: &mut AdminDb, network: Option<&str>, id: i64) -> Result<GameSummary> {
    let game = db.game(id).await?.filter(|game| network.is_none_or(|name| name == game.network));
    game.ok_or_else(|| {
        let place = network.map(|network| format!(" on {network}")).unwrap_or_default();
        anyhow!("there is no game {id}{place}; `wheelbot stats games` lists them")
    })
}

fn heading(game: &GameSummary) -> Vec<String> {
    let GameSummary { id, network, channel, .. } = game;
    let what = match &game.mode {
        Mode::Seated { format } => format!("{format} in {channel}"),
        Mode::Open => format!("an open puzzle in {channel}"),
        Mode::Daily { day, .. } => format!("the daily puzzle of {day}"),
    };
    let time = |at: Timestamp| at.strftime("%Y-%m-%d %H:%M:%S UTC").to_string();
    let began = game.started_at.map(|at| format!("began {}", time(at)));
    let ended = game.end.map_or("still being played".to_owned(), |(outcome, at)| {
        format!("{} {}", <&str>::from(outcome), time(at))
    });
    let times: Vec<_> = began.into_iter().chain([ended]).collect();
    vec![format!("Game {id}: {what} on {network}"), times.join(", ")]
}

fn moves(log: &Listing) -> Vec<String> {
    let steps: Vec<_> =
        log.rows.iter().map(|row| [1, 2, 3, 4].map(|at| for_terminal(&row[at]))).collect();
    let Some(width) = steps.iter().map(|[_, player, ..]| player.chars().count()).max() else {
        return vec!["No moves are on record.".to_owned()];
    };
    let mut lines = Vec::new();
    for [at, player, action, detail] in &steps {
        if action == <&str>::from(Action::Puzzle) && !lines.is_empty() {
            lines.push(String::new());
        }
        let time = at.rsplit(' ').next().unwrap_or(at);
        lines.push(
            format!("{time}  {player:<width$}  {action:<10}  {detail}").trim_end().to_owned(),
        );
    }
    lines
}

fn describe_puzzle(puzzle: &PuzzleSummary) -> String {
    let PuzzleSummary { round, category, winnings, .. } = puzzle;
    let kind = <&str>::from(puzzle.kind).replace('_', " ");
    let answer = puzzle.answer.as_deref().unwrap_or("(hidden until its day is over)");
    let result = match (&puzzle.solved_by, puzzle.solved) {
        (Some(name), _) => format!("solved by {name} for {}", winnings.0),
        (None, true) => format!("solved for {}", winnings.0),
        (None, false) => "not solved".to_owned(),
    };
    format!("Puzzle {round}, {kind}: [{category}] {answer}, {result}")
}

fn describe_seat(seat: &SeatSummary, has_ended: bool) -> String {
    let names = seat.players.iter().map(|player| {
        let needs_mark = player.is_computer && !player.name.ends_with(" (computer)");
        format!("{}{}", player.name, if needs_mark { " (computer)" } else { "" })
    });
    let names = names.collect::<Vec<_>>().join(" and ");
    if has_ended { format!("{names}: {}", result(seat.winnings.0, seat.won)) } else { names }
}

pub fn describe_adjustment(it: &AdjustmentRow) -> String {
    let (old, new) = (result(it.old_winnings, it.old_won), result(it.winnings, it.won));
    printable(&format!("Adjusted {} UTC: {} from {old} to {new}: {}", it.at, it.player, it.reason))
}

fn result(winnings: u64, won: bool) -> String {
    if won { format!("{winnings} (won)") } else { winnings.to_string() }
}
