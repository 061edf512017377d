//! Saving ordinary moves: the states and steps of any number of tables, in one statement.
//!
//! Each statement is a round trip to sqlx's thread, and a lone statement needs no `BEGIN` or
//! `COMMIT`. So rows go to the view `move_input`, whose triggers write them to their tables.

use sqlx::{QueryBuilder, SqliteConnection};

use super::calendar::Now;
use super::key::TableKey;
use super::players::Names;
use crate::table::records::{History, Mode, Step};

/// With 15 parameters a row, this stays under SQLite's limit of 32,766 for a statement.
pub(super) const MAX_ROWS_PER_STATEMENT: usize = 2000;
/// Statements of up to this many rows stay prepared.
const MAX_PREPARED_ROWS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct MoveRow<'a> {
    pub table: &'a TableKey,
    pub state: Option<&'a str>,
    pub step: Option<(&'a History, &'a Step)>,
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
            let (game, step) = row.step.unzip();
            let names = step.and_then(|step| step.player.as_ref()).map(Names::from);
            values
                .push_bind(&row.table.network)
                .push_bind(&row.table.channel)
                .push_bind(row.state)
                .push_bind(game.map(|game| game.game.0.cast_signed()))
                .push_bind(game.map(|game| mode_name(&game.mode)))
                .push_bind(game.map(|game| game.mode.format()))
                .push_bind(game.and_then(|game| day_of(&game.mode)))
                .push_bind(names.as_ref().map(|names| names.kind))
                .push_bind(names.as_ref().map(|names| &names.folded))
                .push_bind(names.as_ref().map(|names| &names.search))
                .push_bind(names.as_ref().map(|names| names.name))
                .push_bind(step.map(|step| step.number))
                .push_bind(now.unix())
                .push_bind(step.map(|step| <&str>::from(step.action)))
                .push_bind(step.and_then(|step| step.detail.as_deref()));
        });
        insert.build().persistent(rows.len() <= MAX_PREPARED_ROWS).execute(&mut *db).await?;
    }
    Ok(())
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
