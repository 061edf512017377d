//! The `players` table: how people are named in it, and found from what somebody types.

use sqlx::FromRow;
use strum::{Display, EnumString};

use super::db::Db;
use super::error::Result;
use super::sql::params;
use crate::table::records::Player;
use crate::table::{Record, RecordKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(transparent)]
pub struct PlayerId(pub(super) i64);

/// In the order of preference where several have one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, sqlx::Type)]
#[sqlx(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum PlayerKind {
    Account,
    Nick,
    Relay,
    Guest,
    Computer,
}

impl From<RecordKind> for PlayerKind {
    fn from(kind: RecordKind) -> Self {
        match kind {
            RecordKind::Verified => Self::Account,
            RecordKind::Claimed => Self::Nick,
            RecordKind::Relayed => Self::Relay,
        }
    }
}

impl PlayerKind {
    pub fn of_record(self) -> Option<RecordKind> {
        match self {
            Self::Account => Some(RecordKind::Verified),
            Self::Nick => Some(RecordKind::Claimed),
            Self::Relay => Some(RecordKind::Relayed),
            Self::Guest | Self::Computer => None,
        }
    }
}

/// A person who is in the database.
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct StoredPlayer {
    #[sqlx(rename = "player_id")]
    pub id: PlayerId,
    pub network: String,
    pub kind: PlayerKind,
    /// As the views show it.
    #[sqlx(rename = "player")]
    pub name: String,
}

/// The columns of `players` that name somebody on a network.
pub(super) struct Names<'a> {
    pub kind: PlayerKind,
    pub folded: String,
    pub name: &'a str,
}

impl<'a> From<&'a Record> for Names<'a> {
    fn from(Record { kind, key, name }: &'a Record) -> Self {
        Self { kind: (*kind).into(), folded: key.clone(), name }
    }
}

impl<'a> From<&'a Player> for Names<'a> {
    fn from(player: &'a Player) -> Self {
        let (kind, name) = match player {
            Player::Recorded(record) => return record.into(),
            Player::Guest(name) => (PlayerKind::Guest, name),
            Player::Computer(name) => (PlayerKind::Computer, name),
        };
        Self { kind, folded: search_name(name), name }
    }
}

/// Folds at least as much as any network's case mapping, so that a search works on all of them.
/// It is stored, so it may not change without a migration.
pub(super) fn search_name(name: &str) -> String {
    let fold = |c| match c {
        '[' => '{',
        ']' => '}',
        '\\' => '|',
        '~' => '^',
        c => c,
    };
    name.to_lowercase().chars().map(fold).collect()
}

/// Splits `ann (nick)` or `ann (relay 2)` into a name and a kind. A bare name may be of any kind.
pub(super) fn split_kind(typed: &str) -> (&str, Option<PlayerKind>) {
    let marked = || {
        let (name, kind) = typed.strip_suffix(')')?.rsplit_once(" (")?;
        Some((name, Some(kind.split(' ').next()?.parse().ok()?)))
    };
    marked().unwrap_or((typed, None))
}

impl Db {
    /// Adds the player, or updates the spelling of their name.
    pub(super) async fn save_player(&mut self, network: &str, who: Names<'_>) -> Result<PlayerId> {
        // An upsert alone would use up an id, and write a page, at each move.
        let sql = "INSERT INTO players SELECT NULL, ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (
             SELECT 1 FROM players WHERE network = ?1 AND kind = ?2 AND folded_name = ?3 AND name = ?5)
         ON CONFLICT DO UPDATE SET search_name = ?4, name = ?5;
         SELECT id FROM players WHERE network = ?1 AND kind = ?2 AND folded_name = ?3";
        let params = params![network, who.kind, who.folded, search_name(who.name), who.name];
        self.row(sql, params).await.map(|(id,)| id)
    }

    pub async fn player_of(
        &mut self,
        network: &str,
        record: &Record,
    ) -> Result<Option<StoredPlayer>> {
        let sql = "SELECT * FROM player_names WHERE player_id = (
             SELECT id FROM players WHERE network = ? AND kind = ? AND folded_name = ?)";
        Ok(self.rows(sql, params![network, PlayerKind::from(record.kind), record.key]).await?.pop())
    }

    /// The people whom a typed name may mean, by network, then by kind, then closest spelling first.
    pub async fn named(&mut self, network: Option<&str>, typed: &str) -> Result<Vec<StoredPlayer>> {
        let (name, kind) = split_kind(typed);
        let sql = "SELECT * FROM player_names
             WHERE search_name = ?1 AND kind != 'computer'
               AND (?2 IS NULL OR network = ?2) AND (?3 IS NULL OR kind = ?3)
               AND (?5 NOT GLOB '* (* [0-9]*)' OR player = ?5 COLLATE NOCASE)
             ORDER BY player = ?4 COLLATE NOCASE DESC";
        let params = params![search_name(name), network, kind, name, typed];
        let mut found: Vec<StoredPlayer> = self.rows(sql, params).await?;
        found.sort_by(|a, b| (&a.network, a.kind).cmp(&(&b.network, b.kind)));
        Ok(found)
    }

    /// Those that have players.
    pub async fn networks(&mut self) -> Result<Vec<String>> {
        self.column("SELECT DISTINCT network FROM players ORDER BY network", params![]).await
    }
}
