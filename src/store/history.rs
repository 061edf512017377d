//! Saving a game's history and its results, each exactly once.

use sqlx::SqliteConnection;

use super::calendar::Now;
use super::key::TableKey;
use super::milestones;
use super::players::{self, PlayerId};
use super::sql::integer;
use crate::game::{Money, Seat};
use crate::table::records::{
    Ending, Entry, History, Milestone, Mode, Participant, Player, PuzzleOutcome, PuzzleResult,
    Scoring, Step,
};

/// `public` is whether the channel is public now, if that is known.
pub(super) async fn save(
    db: &mut SqliteConnection,
    table: &TableKey,
    history: &History,
    public: Option<bool>,
    now: &Now,
) -> sqlx::Result<Vec<Milestone>> {
    let (id, mut has_ended) = find_or_add(db, table, history, public).await?;
    let mut game = GameWriter { db, id, network: &table.network, now };
    let mut reached = Vec::new();
    for entry in &history.entries {
        match entry {
            Entry::Ended(ending) => {
                if !has_ended {
                    game.end(ending).await?;
                }
                has_ended = true;
                reached = milestones::reached(game.db, id, ending).await?;
            }
            _ if has_ended => {}
            Entry::Night(night) => {
                let query = sqlx::query("UPDATE games SET night = ? WHERE id = ?");
                query.bind(night.0.cast_signed()).bind(id).execute(&mut *game.db).await?;
            }
            Entry::Began(seats) => game.begin(seats).await?,
            Entry::Step(step) => game.step(step).await?,
            Entry::Puzzle(result) => game.puzzle(result).await?,
        }
    }
    Ok(reached)
}

/// Gives the game's id, and whether it has ended.
async fn find_or_add(
    db: &mut SqliteConnection,
    table: &TableKey,
    History { game, mode, .. }: &History,
    public: Option<bool>,
) -> sqlx::Result<(i64, bool)> {
    let (mode_name, day, language) = match mode {
        Mode::Seated { .. } => ("seated", None, None),
        Mode::Open => ("open", None, None),
        Mode::Daily { day, language } => ("daily", Some(day), Some(language)),
    };
    // An upsert would use up an id at each move. In SQL, NULL AND 1 is NULL, but NULL AND 0 is 0.
    sqlx::query_as(
        "INSERT INTO games (token, network, channel, mode, format, day, public, language, finished_at, outcome)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL, NULL
         WHERE NOT EXISTS (SELECT 1 FROM games WHERE token = ?1);
         UPDATE games SET public = public AND ?7
         WHERE token = ?1 AND outcome IS NULL AND public IS NOT ?7;
         SELECT id, outcome IS NOT NULL FROM games WHERE token = ?1",
    )
    .bind(game.0.cast_signed())
    .bind(&table.network)
    .bind(&table.channel)
    .bind(mode_name)
    .bind(mode.format())
    .bind(day)
    .bind(public)
    .bind(language)
    .fetch_one(db)
    .await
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

    async fn step(&mut self, step: &Step) -> sqlx::Result<()> {
        let player = self.player(step.player.as_ref()).await?;
        sqlx::query("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING")
            .bind(self.id)
            .bind(step.number)
            .bind(self.now.unix())
            .bind(player)
            .bind(<&str>::from(step.action))
            .bind(&step.detail)
            .execute(&mut *self.db)
            .await
            .map(drop)
    }

    async fn puzzle(&mut self, result: &PuzzleResult) -> sqlx::Result<()> {
        let (outcome, solver, winnings) = match &result.outcome {
            PuzzleOutcome::Solved { by, winnings } => ("solved", Some(by), *winnings),
            PuzzleOutcome::Unsolved => ("unsolved", None, Money::ZERO),
            PuzzleOutcome::Dropped => ("dropped", None, Money::ZERO),
        };
        let solver = self.player(solver).await?;
        sqlx::query(
            "INSERT INTO played_puzzles VALUES (
                 ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8,
                 (SELECT max(?9 - at, 0) FROM steps WHERE game_id = ?1 AND action = 'puzzle'
                  ORDER BY step DESC LIMIT 1),
                 ?10)
             ON CONFLICT DO NOTHING",
        )
        .bind(self.id)
        .bind(result.round)
        .bind(<&str>::from(result.kind))
        .bind(result.puzzle.category())
        .bind(result.puzzle.text())
        .bind(outcome)
        .bind(solver)
        .bind(result.hidden_percent)
        .bind(self.now.unix())
        .bind(integer(winnings.0))
        .execute(&mut *self.db)
        .await
        .map(drop)
    }

    async fn end(&mut self, Ending { outcome, players, scoring }: &Ending) -> sqlx::Result<()> {
        self.replace_participants(players).await?;
        let (run, lives_left) = match *scoring {
            Scoring::Open { run } => (Some(run), None),
            Scoring::Daily { lives_left } => (None, Some(lives_left)),
            Scoring::Uncounted | Scoring::AgainstComputers | Scoring::AgainstPeople => (None, None),
        };
        sqlx::query(
            "UPDATE games SET outcome = ?2, finished_at = ?3, utc_offset = ?4, against_people = ?5,
                              run = ?6, lives_left = ?7
             WHERE id = ?1;
             INSERT INTO results
             SELECT game_id, player_id, winnings, won
             FROM participants JOIN players ON players.id = player_id
             WHERE game_id = ?1 AND ?8 AND kind NOT IN ('guest', 'computer')",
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
            let player = self.player(Some(player)).await?;
            sqlx::query(
                "INSERT INTO participants VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT DO UPDATE SET seat = ?3, winnings = ?4, won = ?5
                 WHERE (?5, ?4) > (won, winnings)",
            )
            .bind(self.id)
            .bind(player)
            .bind(integer(seat.0))
            .bind(integer(winnings.0))
            .bind(won)
            .execute(&mut *self.db)
            .await?;
        }
        Ok(())
    }

    async fn player(&mut self, player: Option<&Player>) -> sqlx::Result<Option<PlayerId>> {
        let Some(player) = player else { return Ok(None) };
        players::save(self.db, self.network, player.into()).await.map(Some)
    }
}
