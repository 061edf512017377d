//! The store against real SQLite files.

mod daily;
mod history;
mod manual;
mod opening;
mod rankings;
mod records;
mod replaced;
mod requests;
mod saving;
mod statements;
mod upgrading;
mod visibility;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Row, SqliteConnection};
use tempfile::TempDir;

use super::{
    AdminDb, Changes, ChannelScope, DailyKey, DailyRequest, Games, Leaderboard, Paging, Period,
    Profile, Ranking, Scope, Standing, Store, StoreConfig, TableKey, Which, Who,
};
use crate::daily::{DailyMove, DailyPuzzle, DailyRefusal, DailyView};
use crate::game::{Alphabet, DailyRules, Money, Move, Puzzle, Seat};
use crate::table::records::*;
use crate::table::{Identity, Person, Record, RecordKind};

/// A running bot's database, and an admin's connection to it.
struct Site {
    folder: TempDir,
    path: PathBuf,
    store: Store,
    admin: SqliteConnection,
}

impl Site {
    async fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("wheelbot.db");
        let store = Store::open(&path).await.unwrap();
        Self { admin: connect(&path).await, folder, path, store }
    }

    /// Stops the bot, and leaves its file.
    async fn stop(self) -> (TempDir, PathBuf) {
        self.admin.close().await.unwrap();
        self.store.close().await;
        (self.folder, self.path)
    }

    async fn sql(&mut self, sql: &str) -> Vec<String> {
        rows(&mut self.admin, sql).await
    }

    async fn pay(&self, channel: &str, players: &[(Record, u64)]) -> Vec<Milestone> {
        self.store.save(&key(channel), finished(rand::random(), players)).await.unwrap()
    }

    async fn record(&self, table: Arc<TableKey>, history: History) {
        let changes =
            Changes { history: vec![history], ..saving(SaveAction::State("state".into())) };
        self.store.save(&table, changes).await.unwrap();
    }

    /// Sets the store's clock, to a time in UTC such as `2026-01-31 18:05`.
    fn at(&self, time: &str) {
        self.store.set_time(format!("{time}Z").parse().unwrap());
    }

    async fn move_to(&self, zone: &str) {
        let timezone = jiff::tz::TimeZone::get(zone).unwrap();
        self.store.configure(StoreConfig { timezone, history_days: 365 }).await;
    }

    async fn profile(&self, who: Who) -> Option<Profile> {
        self.store.stats().await.unwrap().profile(&Scope::all("home"), &who).await.unwrap()
    }

    async fn admin_db(&self) -> AdminDb {
        AdminDb::open(&self.path).await.unwrap()
    }

    async fn player(&self, name: &str) -> super::players::PlayerId {
        self.admin_db().await.named(None, name).await.unwrap()[0].id
    }

    /// Schedules today's puzzle if it has none, and plays these moves of a try at it.
    async fn try_daily(
        &self,
        record: &Record,
        moves: &[DailyMove],
    ) -> Result<DailyView, DailyRefusal> {
        self.store
            .schedule_daily(&english(), self.store.today(), &daily("COPPER KETTLE"), 77)
            .await
            .unwrap();
        let (identity, name) = (Identity(record.key.clone()), record.name.clone());
        let record = Some(record.clone());
        let person = Person { identity, name, record, relayed: false, traces: Vec::new() };
        let which = Which::Today { language: "en".into() };
        let mut request = DailyRequest { person, which, play: None, prompt: None, origin: None };
        for play in moves {
            request.play = Some(play.clone());
            self.store.play_daily("home", &request, |_| true).await.unwrap()?;
        }
        request.play = None;
        self.store.play_daily("home", &request, |_| true).await.unwrap()
    }

    /// A whole try, with one wrong answer.
    async fn play_daily(&self, record: &Record, solved: bool) {
        let answer = |text: &str| DailyMove::Play(Move::Answer(text.into()));
        let last = if solved { answer("COPPER KETTLE") } else { DailyMove::Resign };
        self.try_daily(record, &[answer("COPPER METAL"), last]).await.unwrap();
    }

    async fn solve_open(&self, channel: &str, record: Record, winnings: u64, run: u32) {
        let entries =
            vec![ending(&[(Player::Recorded(record), winnings)], true, Scoring::Open { run })];
        let history = History { game: GameId(rand::random()), mode: Mode::Open, entries };
        self.record(key(channel), history).await;
    }
}

async fn connect(path: &Path) -> SqliteConnection {
    SqliteConnectOptions::new().filename(path).create_if_missing(true).connect().await.unwrap()
}

/// As `sqlite3` prints them.
async fn rows(db: &mut SqliteConnection, sql: &str) -> Vec<String> {
    let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(db).await.unwrap();
    let line = |row: &sqlx::sqlite::SqliteRow| {
        let cell = |at| row.try_get_unchecked::<Option<String>, _>(at).unwrap().unwrap_or_default();
        (0..row.len()).map(cell).collect::<Vec<_>>().join("|")
    };
    rows.iter().map(line).collect()
}

fn key(channel: &str) -> Arc<TableKey> {
    Arc::new(TableKey { network: "home".into(), channel: channel.into() })
}

/// The games that these channels played in public.
fn public(channels: &[&str]) -> Scope {
    let channel = |name: &&str| ChannelScope { name: (*name).into(), with_secret: false };
    Scope { network: "home".into(), channels: Some(channels.iter().map(channel).collect()) }
}

fn nick(name: &str) -> Record {
    Record { kind: RecordKind::Claimed, key: name.to_lowercase(), name: name.into() }
}

fn account(name: &str) -> Record {
    Record { kind: RecordKind::Verified, ..nick(name) }
}

fn person(name: &str) -> Player {
    Player::Recorded(nick(name))
}

fn puzzle(text: &str) -> Puzzle {
    Puzzle::new("Thing", text, None).unwrap()
}

fn english() -> DailyKey {
    DailyKey { network: "home".into(), language: "en".into() }
}

fn daily(text: &str) -> DailyPuzzle {
    DailyPuzzle {
        puzzle: puzzle(text),
        seed: u64::MAX,
        rules: DailyRules::new(Alphabet::default()),
    }
}

fn saving(action: SaveAction) -> Changes {
    Changes { set_aside: None, action, shown: Vec::new(), history: Vec::new(), public: Some(true) }
}

fn game(state: &str) -> SavedGame {
    SavedGame { version: 1, setup: "setup".into(), state: state.into() }
}

fn whole(state: &str) -> Changes {
    saving(SaveAction::Whole(game(state)))
}

fn state(state: &str) -> Changes {
    saving(SaveAction::State(state.into()))
}

fn quick(id: u64, entries: Vec<Entry>) -> History {
    History { game: GameId(id), mode: Mode::Seated { format: "quick".into() }, entries }
}

fn step(number: u32, player: &Player, action: Action, detail: &str) -> Entry {
    Entry::Step(Step { number, player: Some(player.clone()), action, detail: Some(detail.into()) })
}

fn solve(round: u32, text: &str, by: &Player) -> Entry {
    Entry::Puzzle(PuzzleResult {
        round,
        kind: RoundKind::Main,
        puzzle: puzzle(text),
        hidden_percent: 40,
        outcome: PuzzleOutcome::Solved { by: by.clone(), winnings: Money(900) },
    })
}

/// Each has a seat of their own, and only the first can win.
fn ending(players: &[(Player, u64)], first_won: bool, scoring: Scoring) -> Entry {
    let players = players.iter().enumerate().map(|(seat, (player, winnings))| Participant {
        seat: Seat(seat),
        player: player.clone(),
        winnings: Money(*winnings),
        won: seat == 0 && first_won,
    });
    Entry::Ended(Ending { outcome: GameOutcome::Finished, players: players.collect(), scoring })
}

/// A quick game that the first player wins.
fn finished(id: u64, players: &[(Record, u64)]) -> Changes {
    let scoring =
        if players.len() > 1 { Scoring::AgainstPeople } else { Scoring::AgainstComputers };
    let players: Vec<_> =
        players.iter().map(|(record, won)| (Player::Recorded(record.clone()), *won)).collect();
    let history = vec![quick(id, vec![ending(&players, true, scoring)])];
    Changes { history, ..saving(SaveAction::Nothing) }
}

/// The name and the permissions of each file.
fn modes(folder: &TempDir) -> Vec<String> {
    use std::os::unix::fs::PermissionsExt;
    let describe = |entry: std::fs::DirEntry| {
        let mode = entry.metadata().unwrap().permissions().mode() & 0o777;
        format!("{} {mode:o}", entry.file_name().display())
    };
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().flatten().map(describe).collect();
    files.sort();
    files
}
