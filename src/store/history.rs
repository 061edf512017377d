//! Saving a game's history and its results, each exactly once.

use super::db::Db;
use super::error::Result;
use super::key::TableKey;
use super::players::PlayerId;
use super::sql::{integer, params};
use crate::game::{Money, Seat};
use crate::table::records::{
    Ending, Entry, History, Milestone, Mode, Participant, Player, PuzzleOutcome, PuzzleResult,
    Scoring, Step,
};

impl Db {
    /// `public` is whether the channel is public now, if that is known.
    pub(super) async fn save_history(
        &mut self,
        table: &TableKey,
        history: &History,
        public: Option<bool>,
    ) -> Result<Vec<Milestone>> {
        let (mode, day, language) = match &history.mode {
            Mode::Seated { .. } => ("seated", None, None),
            Mode::Open => ("open", None, None),
            Mode::Daily { day, language } => ("daily", Some(day), Some(language)),
        };
        // An upsert would use up an id at each move. In SQL, NULL AND 1 is NULL, but NULL AND 0 is 0.
        let sql = "INSERT INTO games (token, network, channel, mode, format, day, public, language, finished_at, outcome)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL, NULL
         WHERE NOT EXISTS (SELECT 1 FROM games WHERE token = ?1);
         UPDATE games SET public = public AND ?7
         WHERE token = ?1 AND outcome IS NULL AND public IS NOT ?7;
         SELECT id, outcome IS NOT NULL FROM games WHERE token = ?1";
        let (token, format) = (history.game.0.cast_signed(), history.mode.format());
        let TableKey { network, channel } = table;
        let params = params![token, network, channel, mode, format, day, public, language];
        let (id, mut has_ended): (i64, bool) = self.row(sql, params).await?;
        let mut game = GameWriter { db: self, id, network };
        let mut reached = Vec::new();
        for entry in &history.entries {
            match entry {
                Entry::Ended(ending) => {
                    if !has_ended {
                        game.end(ending).await?;
                    }
                    has_ended = true;
                    reached = game.db.milestones(id, ending).await?;
                }
                _ if has_ended => {}
                Entry::Night(night) => {
                    let sql = "UPDATE games SET night = ? WHERE id = ?";
                    game.db.execute(sql, params![night.0.cast_signed(), id]).await?;
                }
                Entry::Began(seats) => game.begin(seats).await?,
                Entry::Step(step) => game.step(step).await?,
                Entry::Puzzle(result) => game.puzzle(result).await?,
            }
        }
        Ok(reached)
    }
}

struct GameWriter<'a> {
    db: &'a mut Db,
    id: i64,
    network: &'a str,
}

impl GameWriter<'_> {
    async fn begin(&mut self, seats: &[(Seat, Player)]) -> Result<()> {
        let sql = "UPDATE games SET started_at = ? WHERE id = ? AND started_at IS NULL";
        if self.db.rows_changed(sql, params![self.db.now.datetime(), self.id]).await? == 0 {
            return Ok(());
        }
        let participant =
            |(seat, player)| Participant { seat, player, winnings: Money::ZERO, won: false };
        self.replace_participants(&seats.iter().cloned().map(participant).collect::<Vec<_>>()).await
    }

    async fn step(&mut self, step: &Step) -> Result<()> {
        let player = self.player(step.player.as_ref()).await?;
        let sql = "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
        let (at, action) = (self.db.now.unix(), <&str>::from(step.action));
        self.db.execute(sql, params![self.id, step.number, at, player, action, step.detail]).await
    }

    async fn puzzle(&mut self, result: &PuzzleResult) -> Result<()> {
        let (outcome, solver, winnings) = match &result.outcome {
            PuzzleOutcome::Solved { by, winnings } => ("solved", Some(by), *winnings),
            PuzzleOutcome::Unsolved => ("unsolved", None, Money::ZERO),
            PuzzleOutcome::Dropped => ("dropped", None, Money::ZERO),
        };
        let solver = self.player(solver).await?;
        let sql = "INSERT INTO played_puzzles VALUES (
                 ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8,
                 (SELECT max(?9 - at, 0) FROM steps WHERE game_id = ?1 AND action = 'puzzle'
                  ORDER BY step DESC LIMIT 1),
                 ?10)
             ON CONFLICT DO NOTHING";
        let params = params![
            self.id,
            result.round,
            <&str>::from(result.kind),
            result.puzzle.category(),
            result.puzzle.text(),
            outcome,
            solver,
            result.hidden_percent,
            self.db.now.unix(),
            integer(winnings.0)
        ];
        self.db.execute(sql, params).await
    }

    async fn end(&mut self, Ending { outcome, players, scoring }: &Ending) -> Result<()> {
        self.replace_participants(players).await?;
        let (run, lives_left) = match *scoring {
            Scoring::Open { run } => (Some(run), None),
            Scoring::Daily { lives_left } => (None, Some(lives_left)),
            Scoring::Uncounted | Scoring::AgainstComputers | Scoring::AgainstPeople => (None, None),
        };
        let sql =
            "UPDATE games SET outcome = ?2, finished_at = ?3, utc_offset = ?4, against_people = ?5,
                              run = ?6, lives_left = ?7
             WHERE id = ?1;
             INSERT INTO results
             SELECT game_id, player_id, winnings, won
             FROM participants JOIN players ON players.id = player_id
             WHERE game_id = ?1 AND ?8 AND kind NOT IN ('guest', 'computer')";
        let params = params![
            self.id,
            <&str>::from(outcome),
            self.db.now.datetime(),
            self.db.now.0.offset().seconds(),
            *scoring == Scoring::AgainstPeople,
            run,
            lives_left,
            *scoring != Scoring::Uncounted
        ];
        self.db.execute(sql, params).await
    }

    async fn replace_participants(&mut self, everyone: &[Participant]) -> Result<()> {
        let computers = everyone.iter().filter(|it| matches!(it.player, Player::Computer(_)));
        let (all, computers) = (integer(everyone.len()), integer(computers.count()));
        let sql = "DELETE FROM participants WHERE game_id = ?1;
             UPDATE games SET people = ?2, computers = ?3 WHERE id = ?1";
        self.db.execute(sql, params![self.id, all - computers, computers]).await?;
        for Participant { seat, player, winnings, won } in everyone {
            let player = self.db.save_player(self.network, player.into()).await?;
            let sql = "INSERT INTO participants VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT DO UPDATE SET seat = ?3, winnings = ?4, won = ?5
                 WHERE (?5, ?4) > (won, winnings)";
            let params = params![self.id, player, integer(seat.0), integer(winnings.0), won];
            self.db.execute(sql, params).await?;
        }
        Ok(())
    }

    async fn player(&mut self, player: Option<&Player>) -> Result<Option<PlayerId>> {
        let Some(player) = player else { return Ok(None) };
        self.db.save_player(self.network, player.into()).await.map(Some)
    }
}
