//! Saving what moves change, for any number of tables, in one statement.
//!
//! Each statement is a round trip to sqlx's thread, and a lone statement needs no `BEGIN` or
//! `COMMIT`. So rows go to the view `move_input`, whose triggers write them to their tables.

use sqlx::{QueryBuilder, SqliteConnection};

use super::calendar::Now;
use super::key::TableKey;
use super::players::Names;
use super::sql::integer;
use crate::game::{Money, Puzzle};
use crate::table::records::{Entry, History, Mode, Player, PuzzleOutcome, PuzzleResult, Step};

/// With 23 parameters a row, this stays under SQLite's limit of 32,766 for a statement.
pub(super) const MAX_ROWS_PER_STATEMENT: usize = 1400;
/// Statements of up to this many rows stay prepared.
const MAX_PREPARED_ROWS: usize = 12;

/// A row of `move_input`.
#[derive(Clone, Copy)]
pub(super) struct MoveRow<'a> {
    table: &'a TableKey,
    state: Option<&'a str>,
    game: Option<&'a History>,
    step: Option<&'a Step>,
    result: Option<&'a PuzzleResult>,
    shown: Option<&'a (u64, Puzzle)>,
}

impl<'a> MoveRow<'a> {
    /// A row that saves nothing.
    pub fn new(table: &'a TableKey) -> Self {
        Self { table, state: None, game: None, step: None, result: None, shown: None }
    }

    /// `None` for a game's beginning or end, which takes several statements.
    pub fn of_entry(table: &'a TableKey, game: &'a History, entry: &'a Entry) -> Option<Self> {
        let row = Self { game: Some(game), ..Self::new(table) };
        match entry {
            Entry::Step(step) => Some(Self { step: Some(step), ..row }),
            Entry::Puzzle(result) => Some(Self { result: Some(result), ..row }),
            Entry::Began(_) | Entry::Ended(_) => None,
        }
    }

    pub fn of_shown(table: &'a TableKey, shown: &'a (u64, Puzzle)) -> Self {
        Self { shown: Some(shown), ..Self::new(table) }
    }

    pub fn with_state(self, state: &'a str) -> Self {
        Self { state: Some(state), ..self }
    }

    /// Who took the step, or solved the puzzle.
    fn player(&self) -> Option<&'a Player> {
        match self.result.map(|result| &result.outcome) {
            Some(PuzzleOutcome::Solved { by, .. }) => Some(by),
            _ => self.step?.player.as_ref(),
        }
    }
}

/// Needs a transaction only for more than [`MAX_ROWS_PER_STATEMENT`] rows.
pub(super) async fn save(
    db: &mut SqliteConnection,
    rows: &[MoveRow<'_>],
    now: &Now,
) -> sqlx::Result<()> {
    for rows in rows.chunks(MAX_ROWS_PER_STATEMENT) {
        let mut insert = QueryBuilder::new("INSERT INTO move_input ");
        insert.push_values(rows, |mut values, row| {
            let MoveRow { table, state, game, step, result, shown } = *row;
            let names = row.player().map(Names::from);
            let (outcome, winnings) = result.map(|result| outcome_columns(&result.outcome)).unzip();
            let puzzle = result.map(|result| &result.puzzle).or(shown.map(|(_, puzzle)| puzzle));
            values
                .push_bind(&table.network)
                .push_bind(&table.channel)
                .push_bind(state)
                .push_bind(now.unix())
                .push_bind(game.map(|game| game.game.0.cast_signed()))
                .push_bind(game.map(|game| mode_name(&game.mode)))
                .push_bind(game.map(|game| game.mode.format()))
                .push_bind(game.and_then(|game| day_of(&game.mode)))
                .push_bind(names.as_ref().map(|names| names.kind))
                .push_bind(names.as_ref().map(|names| &names.folded))
                .push_bind(names.as_ref().map(|names| &names.search))
                .push_bind(names.as_ref().map(|names| names.name))
                .push_bind(step.map(|step| step.number))
                .push_bind(step.map(|step| <&str>::from(step.action)))
                .push_bind(step.and_then(|step| step.detail.as_deref()))
                .push_bind(result.map(|result| result.round))
                .push_bind(result.map(|result| <&str>::from(result.kind)))
                .push_bind(outcome)
                .push_bind(result.map(|result| result.hidden_percent))
                .push_bind(winnings.map(|Money(amount)| integer(amount)))
                .push_bind(puzzle.map(Puzzle::category))
                .push_bind(puzzle.map(Puzzle::text))
                .push_bind(shown.map(|(fingerprint, _)| fingerprint.cast_signed()));
        });
        insert.build().persistent(rows.len() <= MAX_PREPARED_ROWS).execute(&mut *db).await?;
    }
    Ok(())
}

/// The `outcome` and `winnings` columns of `played_puzzles`.
fn outcome_columns(outcome: &PuzzleOutcome) -> (&'static str, Money) {
    match *outcome {
        PuzzleOutcome::Solved { winnings, .. } => ("solved", winnings),
        PuzzleOutcome::Unsolved => ("unsolved", Money::ZERO),
        PuzzleOutcome::Dropped => ("dropped", Money::ZERO),
    }
}

/// The `mode` column of `games`.
pub(super) fn mode_name(mode: &Mode) -> &'static str {
    match mode {
        Mode::Seated { .. } => "seated",
        Mode::Open => "open",
        Mode::Daily(_) => "daily",
    }
}

/// The `day` column of `games`.
pub(super) fn day_of(mode: &Mode) -> Option<String> {
    match mode {
        Mode::Daily(day) => Some(day.to_string()),
        Mode::Seated { .. } | Mode::Open => None,
    }
}
