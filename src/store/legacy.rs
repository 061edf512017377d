//! The interface that `host` and `web` still use, in terms of the one that replaces it.

use std::sync::Arc;

use super::{Changes, Paging, Scope, Store, StoreError, TableKey};
use crate::game::{Money, Puzzle, Seat};
use crate::table::records::{self, *};

#[derive(Clone, Debug)]
pub struct Commit {
    pub set_aside: Option<String>,
    pub action: SaveAction,
    pub shown: Vec<u64>,
    pub result: Option<GameResult>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub stats: PlayerStats,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedGame {
    pub table: TableKey,
    pub format: String,
    pub finished_at: String,
    pub players: Vec<Share>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Share {
    pub player: String,
    pub winnings: Money,
    pub won: bool,
}

impl Store {
    pub async fn commit(
        &self,
        table: Arc<TableKey>,
        Commit { set_aside, action, shown, result }: Commit,
    ) -> Result<Vec<Milestone>, StoreError> {
        let history = result.into_iter().map(|GameResult { id, format, players }| {
            let scoring =
                if players.len() > 1 { Scoring::AgainstPeople } else { Scoring::AgainstComputers };
            let players = players.into_iter().enumerate().map(|(seat, it)| Participant {
                seat: Seat(seat),
                player: Player::Recorded(it.record),
                winnings: it.winnings,
                won: it.won,
            });
            let ending =
                Ending { outcome: GameOutcome::Finished, players: players.collect(), scoring };
            History { game: id, mode: Mode::Seated { format }, entries: vec![Entry::Ended(ending)] }
        });
        let shown = shown.into_iter().map(|fingerprint| (fingerprint, Puzzle::default())).collect();
        self.save(table, Changes { set_aside, action, shown, history: history.collect() }).await
    }

    pub async fn look_up(&self, network: &str, query: &Query) -> Result<Vec<Standing>, StoreError> {
        let request = match query.clone() {
            Query::Record(record) => StoreRequest::Profile(Who::Record(record)),
            Query::Name(name) => StoreRequest::Profile(Who::Name(name)),
            Query::Top { by, period, count } => {
                let board = Leaderboard { games: Games::default(), by, period };
                StoreRequest::Top { board, here: false, count }
            }
        };
        let table = TableKey { network: network.to_owned(), channel: String::new() };
        let rows = match self.request(&table, &request).await? {
            StoreResponse::Top(rows) => rows,
            StoreResponse::Profile(profile) => Vec::from_iter(profile.and_then(|it| it.games)),
            _ => Vec::new(),
        };
        let standing = |row: records::Standing| Standing {
            stats: PlayerStats {
                name: row.name,
                games_played: row.played,
                games_won: row.won,
                total_winnings: row.total,
                best_game: Money(row.best),
            },
        };
        Ok(rows.into_iter().map(standing).collect())
    }

    pub async fn recent(
        &self,
        tables: &[TableKey],
        count: usize,
    ) -> Result<Vec<FinishedGame>, StoreError> {
        let scope = |table: &TableKey| Scope::only(&table.network, vec![table.channel.clone()]);
        let scopes: Vec<_> = tables.iter().map(scope).collect();
        let games = self.past_games(&scopes, None, Paging::first(count)).await?.rows.into_iter();
        let share = |seat: SeatSummary| Share {
            player: seat.players.into_iter().map(|it| it.name).collect::<Vec<_>>().join("+"),
            winnings: seat.winnings,
            won: seat.won,
        };
        let game = |game: GameSummary| {
            Some(FinishedGame {
                format: game.mode.format().to_owned(),
                finished_at: super::sql::datetime(game.end?.1),
                table: TableKey { network: game.network, channel: game.channel },
                players: game.seats.into_iter().map(share).collect(),
            })
        };
        Ok(games.filter_map(game).collect())
    }
}
