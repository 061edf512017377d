//! The records that a seated game has broken.

use sqlx::FromRow;

use super::db::Db;
use super::error::Result;
use super::players::PlayerKind;
use super::sql::params;
use crate::table::records::{Ending, Milestone, Player, Scoring};

/// Whether a result beats its player's best, and the channel's.
#[derive(FromRow)]
struct Beaten {
    kind: PlayerKind,
    folded_name: String,
    personal: bool,
    of_channel: bool,
}

impl Db {
    /// Only earlier games are compared, so asking again gives the same answer.
    pub(super) async fn milestones(
        &mut self,
        game: i64,
        ending: &Ending,
    ) -> Result<Vec<Milestone>> {
        if !matches!(ending.scoring, Scoring::AgainstComputers | Scoring::AgainstPeople) {
            return Ok(Vec::new());
        }
        // The `+` keeps SQLite from reading every seated game through the index on `mode`.
        let sql = "WITH earlier AS NOT MATERIALIZED (
             SELECT * FROM game_scores
             WHERE +mode = 'seated'
               AND (finished_at, game_id) < (SELECT finished_at, id FROM games WHERE id = ?1))
         SELECT kind, folded_name,
                EXISTS (SELECT 1 FROM earlier WHERE player_id = mine.player_id)
                AND NOT EXISTS (SELECT 1 FROM earlier
                                WHERE player_id = mine.player_id AND winnings >= mine.winnings)
                    AS personal,
                winnings = (SELECT max(winnings) FROM results WHERE game_id = ?1)
                AND EXISTS (SELECT 1 FROM earlier
                            WHERE network = mine.network AND channel = mine.channel)
                AND NOT EXISTS (SELECT 1 FROM earlier
                                WHERE network = mine.network AND channel = mine.channel
                                  AND winnings >= mine.winnings)
                    AS of_channel
         FROM game_scores AS mine JOIN players ON players.id = player_id WHERE game_id = ?1";
        let mut results: Vec<Beaten> = self.rows(sql, params![game]).await?;
        let mut reached = Vec::new();
        for participant in &ending.players {
            let Player::Recorded(record) = &participant.player else { continue };
            let is_theirs =
                |it: &mut Beaten| it.kind == record.kind.into() && it.folded_name == record.key;
            // A record may have had two seats, and is named once.
            for beaten in results.extract_if(.., is_theirs) {
                if beaten.personal {
                    reached.push(Milestone::PersonalBest(record.clone()));
                }
                if beaten.of_channel {
                    reached.push(Milestone::ChannelRecord(record.clone()));
                }
            }
        }
        Ok(reached)
    }
}
