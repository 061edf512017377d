//! Days solved in a row. Only a day on which the bot was connected can be missed.

use crate::store::Store;
use crate::store::db::Db;
use crate::store::error::Result;
use crate::store::leaderboard::Leader;
use crate::store::players::PlayerId;
use crate::store::sql::params;
use crate::table::Record;
use crate::table::records::Day;

/// Days in a row on which the daily puzzle was solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    /// It ends today, or yesterday if today's try is not over.
    pub current: u64,
    pub best: u64,
}

impl Db {
    /// A day counts if it was solved in any language.
    pub(in crate::store) async fn streak(
        &mut self,
        network: &str,
        player: PlayerId,
    ) -> Result<Streak> {
        let sql = "SELECT first, last FROM connected_days WHERE network = ?";
        let connected: Vec<(Day, Day)> = self.rows(sql, params![network]).await?;
        let missed_any = |after: Day, before: Day| {
            connected
                .iter()
                .any(|&(first, last)| first.max(after.plus(1)) <= last.min(before.plus(-1)))
        };
        let sql = "SELECT day, max(won) FROM results CROSS JOIN games ON games.id = game_id
         WHERE player_id = ? AND day IS NOT NULL GROUP BY day ORDER BY day";
        let (mut streak, mut last) = (Streak::default(), None);
        for (day, solved) in self.rows::<(Day, bool)>(sql, params![player]).await? {
            if !solved || last.is_some_and(|last| missed_any(last, day)) {
                streak.current = 0;
            }
            streak.current += u64::from(solved);
            (streak.best, last) = (streak.best.max(streak.current), Some(day));
        }
        if last.is_some_and(|last| missed_any(last, self.now.first_unnamed_day())) {
            streak.current = 0;
        }
        Ok(streak)
    }

    pub(super) async fn current_streak(&mut self, network: &str, record: &Record) -> Result<u64> {
        let Some(player) = self.player_of(network, record).await? else { return Ok(0) };
        Ok(self.streak(network, player.id).await?.current)
    }

    pub(super) async fn streak_leaders(
        &mut self,
        network: &str,
        count: usize,
    ) -> Result<Vec<Leader>> {
        // Whoever is on one has played since the last day that could be missed.
        let sql =
            "SELECT DISTINCT player_id, player FROM game_scores JOIN player_names USING (player_id)
         WHERE mode = 'daily' AND game_scores.network = ?1 AND won AND local_day >= coalesce(
             (SELECT max(min(last, ?2)) FROM connected_days WHERE network = ?1 AND first <= ?2), '')
         ORDER BY player_id";
        let params = params![network, self.now.first_unnamed_day().plus(-1)];
        let mut streaks: Vec<(String, u64)> = Vec::new();
        for (player, name) in self.rows(sql, params).await? {
            streaks.push((name, self.streak(network, player).await?.current));
        }
        streaks.retain(|&(_, days)| days > 0);
        streaks.sort_by_key(|&(_, days)| std::cmp::Reverse(days));
        let rank = |days| streaks.partition_point(|&(_, more)| more > days) as u64 + 1;
        let leader = |(name, value)| Leader { rank: rank(value), name, value };
        Ok(streaks.iter().take(count).cloned().map(leader).collect())
    }
}

impl Store {
    /// Notes that the bot is connected to this network today.
    pub async fn note_connected(&self, network: &str) -> Result<()> {
        let today = self.today();
        let sql = "UPDATE connected_days SET last = ?2 WHERE network = ?1 AND last = ?3;
                 INSERT INTO connected_days SELECT ?1, ?2, ?2 WHERE NOT EXISTS (
                     SELECT 1 FROM connected_days WHERE network = ?1 AND ?2 BETWEEN first AND last)";
        self.execute(sql, params![network, today, today.plus(-1)]).await
    }
}
