//! Days solved in a row. Only a day on which the bot was connected can be missed.

use sqlx::SqliteConnection;

use super::schedule::first_unnamed;
use crate::store::calendar::Now;
use crate::store::players::{self, PlayerId};
use crate::store::{Store, StoreError};
use crate::table::Record;
use crate::table::records::{Day, Leader, Streak};

/// The first and last day of each run of days on which a network's bot was connected.
struct ConnectedDays(Vec<(Day, Day)>);

impl ConnectedDays {
    async fn load(db: &mut SqliteConnection, network: &str) -> sqlx::Result<Self> {
        let runs = sqlx::query_as("SELECT first, last FROM connected_days WHERE network = ?");
        runs.bind(network).fetch_all(db).await.map(Self)
    }

    fn any_between(&self, after: Day, before: Day) -> bool {
        self.0.iter().any(|&(first, last)| first.max(after.plus(1)) <= last.min(before.plus(-1)))
    }

    /// `days` are those played, in order, each with whether it was solved.
    fn streak(&self, days: impl Iterator<Item = (Day, bool)>, now: &Now) -> Streak {
        let (mut streak, mut last) = (Streak::default(), None);
        for (day, solved) in days {
            if !solved || last.is_some_and(|last| self.any_between(last, day)) {
                streak.current = 0;
            }
            streak.current += u64::from(solved);
            (streak.best, last) = (streak.best.max(streak.current), Some(day));
        }
        if last.is_some_and(|last| self.any_between(last, first_unnamed(now))) {
            streak.current = 0;
        }
        streak
    }
}

/// A day counts if it was solved in any language.
pub(in crate::store) async fn of_player(
    db: &mut SqliteConnection,
    network: &str,
    player: PlayerId,
    now: &Now,
) -> sqlx::Result<Streak> {
    let days = sqlx::query_as(
        "SELECT day, max(won) FROM results CROSS JOIN games ON games.id = game_id
         WHERE player_id = ? AND day IS NOT NULL GROUP BY day ORDER BY day",
    );
    let days = days.bind(player).fetch_all(&mut *db).await?;
    Ok(ConnectedDays::load(db, network).await?.streak(days.into_iter(), now))
}

pub(super) async fn of_record(
    db: &mut SqliteConnection,
    network: &str,
    record: &Record,
    now: &Now,
) -> sqlx::Result<Streak> {
    match players::of_record(db, network, record).await? {
        Some(player) => of_player(db, network, player.id, now).await,
        None => Ok(Streak::default()),
    }
}

/// Those on the longest streaks.
pub(super) async fn leaders(
    db: &mut SqliteConnection,
    network: &str,
    count: usize,
    now: &Now,
) -> sqlx::Result<Vec<Leader>> {
    // Whoever is on one has played since the last day that could be missed.
    let players: Vec<(PlayerId, String)> = sqlx::query_as(
        "SELECT DISTINCT player_id, player FROM game_scores JOIN player_names USING (player_id)
         WHERE mode = 'daily' AND game_scores.network = ?1 AND won AND local_day >= coalesce(
             (SELECT max(min(last, ?2)) FROM connected_days WHERE network = ?1 AND first <= ?2), '')
         ORDER BY player_id",
    )
    .bind(network)
    .bind(first_unnamed(now).plus(-1))
    .fetch_all(&mut *db)
    .await?;
    let mut streaks = Vec::new();
    for (player, name) in players {
        streaks.push((name, of_player(db, network, player, now).await?.current));
    }
    streaks.retain(|&(_, days)| days > 0);
    streaks.sort_by_key(|&(_, days)| std::cmp::Reverse(days));
    let rank = |days| streaks.partition_point(|&(_, more)| more > days) as u64 + 1;
    let leader = |(name, days): &(String, u64)| Leader {
        rank: rank(*days),
        name: name.clone(),
        value: *days,
    };
    Ok(streaks.iter().take(count).map(leader).collect())
}

impl Store {
    /// Notes that the bot is connected to this network today.
    pub async fn note_connected(&self, network: &str) -> Result<(), StoreError> {
        let today = self.today();

        let query = sqlx::query(
                "UPDATE connected_days SET last = ?2 WHERE network = ?1 AND last = ?3;
                 INSERT INTO connected_days SELECT ?1, ?2, ?2 WHERE NOT EXISTS (
                     SELECT 1 FROM connected_days WHERE network = ?1 AND ?2 BETWEEN first AND last)",
            )
            .bind(network)
            .bind(today)
            .bind(today.plus(-1))
            ;
        self.execute(query).await.map(drop)
    }
}
