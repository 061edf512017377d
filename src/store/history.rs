//! Saving a game's history and its results, each exactly once.
//!
//! SQLite compiles a statement again for each use if its plan looked at a parameter, and `+?` hides
//! one from the planner.

use sqlx::{FromRow, SqliteConnection};

use super::calendar::Now;
use super::key::TableKey;
use super::moves::{self, MoveRow, day_of, mode_name};
use super::players::{Names, PlayerKind};
use super::sql::integer;
use crate::game::{Money, Seat};
use crate::table::Record;
use crate::table::records::{Ending, Entry, History, Milestone, Participant, Player, Scoring};

/// Saves those of the history's `entries` that are given. Must be called within a transaction.
pub(super) async fn save(
    db: &mut SqliteConnection,
    table: &TableKey,
    history: &History,
    entries: &[Entry],
    now: &Now,
) -> sqlx::Result<Vec<Milestone>> {
    let (id, mut has_ended): (i64, bool) = sqlx::query_as(
        "INSERT INTO game_input VALUES (?1, ?2, ?3, ?4, ?5, ?6);
         SELECT id, outcome IS NOT NULL FROM games WHERE token = ?1",
    )
    .bind(history.game.0.cast_signed())
    .bind(&table.network)
    .bind(&table.channel)
    .bind(mode_name(&history.mode))
    .bind(history.mode.format())
    .bind(day_of(&history.mode))
    .fetch_one(&mut *db)
    .await?;

    let mut game = GameWriter { db, id, network: &table.network, now };
    let mut milestones = Vec::new();
    for entry in entries {
        match entry {
            Entry::Ended(ending) => {
                if !has_ended {
                    game.end(ending).await?;
                }
                has_ended = true;
                milestones = game.milestones(ending).await?;
            }
            Entry::Began(_) | Entry::Step(_) | Entry::Puzzle(_) if has_ended => {}
            Entry::Began(seats) => game.begin(seats).await?,
            Entry::Step(_) | Entry::Puzzle(_) => {
                moves::save(game.db, MoveRow::of_entry(table, history, entry).as_slice(), now)
                    .await?;
            }
        }
    }
    Ok(milestones)
}

struct GameWriter<'a> {
    db: &'a mut SqliteConnection,
    id: i64,
    network: &'a str,
    now: &'a Now,
}

impl GameWriter<'_> {
    async fn begin(&mut self, seats: &[(Seat, Player)]) -> sqlx::Result<()> {
        let update = "UPDATE games SET started_at = ? WHERE id = ? AND started_at IS NULL";
        let update = sqlx::query(update).bind(self.now.datetime()).bind(self.id);
        if update.execute(&mut *self.db).await?.rows_affected() == 0 {
            return Ok(());
        }
        let participant = |(seat, player): &(Seat, Player)| Participant {
            seat: *seat,
            player: player.clone(),
            winnings: Money::ZERO,
            won: false,
        };
        self.replace_participants(&seats.iter().map(participant).collect::<Vec<_>>()).await
    }

    async fn end(&mut self, Ending { outcome, players, scoring }: &Ending) -> sqlx::Result<()> {
        self.renumber().await?;
        self.replace_participants(players).await?;
        let (run, lives_left) = match *scoring {
            Scoring::Open { run } => (Some(run), None),
            Scoring::Daily { lives_left } => (None, Some(lives_left)),
            Scoring::Uncounted | Scoring::AgainstComputers | Scoring::AgainstPeople => (None, None),
        };
        // The game is updated first, because the trigger on `results` reads it.
        sqlx::query(
            "UPDATE games SET outcome = ?2, finished_at = ?3, utc_offset = ?4, against_people = ?5,
                              run = ?6, lives_left = ?7
             WHERE id = ?1;
             INSERT INTO results
             SELECT game_id, player_id, winnings, won
             FROM participants JOIN players ON players.id = player_id
             WHERE game_id = +?1 AND ?8 AND kind NOT IN ('guest', 'computer')",
        )
        .bind(self.id)
        .bind(<&str>::from(outcome))
        .bind(self.now.datetime())
        .bind(self.now.utc_offset())
        .bind(*scoring == Scoring::AgainstPeople)
        .bind(run)
        .bind(lives_left)
        .bind(*scoring != Scoring::Uncounted)
        .execute(&mut *self.db)
        .await
        .map(drop)
    }

    /// Keeps the ids in `game_results` rising as games end, for scripts that poll it by id. A game
    /// that ends after one that began later takes the next id, and its rows follow by cascade.
    async fn renumber(&mut self) -> sqlx::Result<()> {
        let next = sqlx::query_scalar(
            "UPDATE sqlite_sequence SET seq = seq + 1
             WHERE name = 'games' AND (SELECT mode FROM games WHERE id = ?1) = 'seated'
               AND EXISTS (SELECT 1 FROM games NOT INDEXED
                           WHERE id > ?1 AND mode = 'seated' AND top_winnings IS NOT NULL)
             RETURNING seq",
        );
        if let Some(next) = next.bind(self.id).fetch_optional(&mut *self.db).await? {
            let update = sqlx::query("UPDATE games SET id = ? WHERE id = ?");
            update.bind(next).bind(self.id).execute(&mut *self.db).await?;
            self.id = next;
        }
        Ok(())
    }

    async fn replace_participants(&mut self, everyone: &[Participant]) -> sqlx::Result<()> {
        let computers = everyone.iter().filter(|it| matches!(it.player, Player::Computer(_)));
        let computers = computers.count();
        sqlx::query(
            "DELETE FROM participants WHERE game_id = ?1;
             UPDATE games SET people = ?2, computers = ?3 WHERE id = ?1",
        )
        .bind(self.id)
        .bind(integer(everyone.len() - computers))
        .bind(integer(computers))
        .execute(&mut *self.db)
        .await?;
        for Participant { seat, player, winnings, won } in everyone {
            // `players::save` would be another trip to sqlx's thread, while other saves wait.
            let Names { kind, folded, search, name } = player.into();
            sqlx::query(
                "INSERT INTO player_input VALUES (?1, ?2, ?3, ?4, ?5);
                 INSERT INTO participants VALUES (
                     ?6, (SELECT id FROM players WHERE network = ?1 AND kind = ?2 AND folded_name = ?3),
                     ?7, ?8, ?9)
                 ON CONFLICT DO UPDATE SET seat = ?7, winnings = ?8, won = ?9
                 WHERE (?9, ?8) > (won, winnings)",
            )
            .bind(self.network)
            .bind(kind)
            .bind(folded)
            .bind(search)
            .bind(name)
            .bind(self.id)
            .bind(integer(seat.0))
            .bind(integer(winnings.0))
            .bind(won)
            .execute(&mut *self.db)
            .await?;
        }
        Ok(())
    }

    /// Only earlier games are compared, so asking again gives the same answer.
    async fn milestones(&mut self, ending: &Ending) -> sqlx::Result<Vec<Milestone>> {
        if !matches!(ending.scoring, Scoring::AgainstComputers | Scoring::AgainstPeople) {
            return Ok(Vec::new());
        }
        let mut results: Vec<RecordsBeaten> = sqlx::query_as(
            "SELECT kind, folded_name,
                    (winnings > (
                        SELECT winnings FROM results CROSS JOIN games ON games.id = game_id
                        WHERE player_id = players.id AND mode = 'seated'
                          AND (finished_at, games.id) < (game.finished_at, game.id)
                        ORDER BY winnings DESC LIMIT 1)) IS TRUE AS personal,
                    (winnings = top_winnings AND winnings > (
                        SELECT max(top_winnings) FROM games
                        WHERE network = game.network AND channel = game.channel
                          AND mode = 'seated' AND +id < game.id)) IS TRUE AS of_channel
             FROM games AS game
             JOIN results ON game_id = game.id JOIN players ON players.id = player_id
             WHERE game.id = +?",
        )
        .bind(self.id)
        .fetch_all(&mut *self.db)
        .await?;
        let mut reached = Vec::new();
        for participant in &ending.players {
            let Player::Recorded(record) = &participant.player else { continue };
            // A record may have had two seats, and is named once.
            for beaten in results.extract_if(.., |result| result.is_of(record)) {
                reached.extend(beaten.personal.then(|| Milestone::PersonalBest(record.clone())));
                reached.extend(beaten.of_channel.then(|| Milestone::ChannelRecord(record.clone())));
            }
        }
        Ok(reached)
    }
}

/// Whether a result beats its player's best, and the channel's.
#[derive(FromRow)]
struct RecordsBeaten {
    kind: PlayerKind,
    folded_name: String,
    personal: bool,
    of_channel: bool,
}

impl RecordsBeaten {
    fn is_of(&self, record: &Record) -> bool {
        self.kind == record.kind.into() && self.folded_name == record.key
    }
}
