//! The web board's access to the database, limited so that visitors cannot slow the games.

use std::sync::Arc;

use strum::VariantArray;
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::directory::Directory;
use super::query::GameKind;
use crate::host::{GameSummary, Host, Paging, ReaderGuard, Scope, Standing, StoreError};

const FRONT_PAGE_LEADERS: usize = 10;
const FRONT_PAGE_GAMES: Paging = Paging { offset: 0, limit: 5 };
/// Every open front page polls. Its records are reused for this many times as long as they took to
/// read, so that polling takes little of a large database's time.
const REUSE_FACTOR: u32 = 10;

pub struct Records {
    host: Host,
    /// Held while waiting for the reader, so that a player's `!top` waits behind few web requests.
    turn: Mutex<()>,
    overview: Mutex<Option<Cached>>,
}

/// The records on the front page.
#[derive(Default)]
pub struct Overview {
    pub leaders: Vec<Leaders>,
    pub games: Vec<GameSummary>,
}

/// A network's best players, in the first mode that anybody has played there.
pub struct Leaders {
    pub network: String,
    pub kind: GameKind,
    pub rows: Vec<Standing>,
}

/// What the front page's records depend on. They are read again at once when it changes.
#[derive(PartialEq)]
pub struct OverviewKey {
    pub scopes: Vec<Scope>,
    pub directory: Arc<Directory>,
    /// For each listed channel, whether its game is over.
    pub finished: Vec<bool>,
}

struct Cached {
    key: OverviewKey,
    expires: Instant,
    overview: Arc<Overview>,
}

impl Records {
    pub fn new(host: Host) -> Self {
        Self { host, turn: Mutex::default(), overview: Mutex::default() }
    }

    /// `None` if there is no database.
    pub async fn reader(&self) -> Result<Option<ReaderGuard<'_>>, StoreError> {
        let _turn = self.turn.lock().await;
        self.host.stats().await
    }

    pub async fn overview(&self, key: OverviewKey) -> Result<Arc<Overview>, StoreError> {
        let mut cache = self.overview.lock().await;
        if let Some(cached) = &*cache
            && cached.key == key
            && Instant::now() < cached.expires
        {
            return Ok(Arc::clone(&cached.overview));
        }
        let Some(mut db) = self.reader().await? else { return Ok(Arc::default()) };
        let began = Instant::now();
        let mut leaders = Vec::new();
        for scope in &key.scopes {
            let name = key.directory.public_name(&scope.network).unwrap_or_default();
            if let Some((games, rows)) = db.first_ranking(scope, FRONT_PAGE_LEADERS).await? {
                let kind = GameKind::VARIANTS
                    .iter()
                    .copied()
                    .find(|kind| kind.games() == games)
                    .unwrap_or_default();
                leaders.push(Leaders { network: name.into(), kind, rows });
            }
        }
        let games = db.past_games(&key.scopes, None, FRONT_PAGE_GAMES).await?;
        let games = games.map(|game| key.directory.publish(game)).rows;
        let overview = Arc::new(Overview { leaders, games });
        let expires = Instant::now() + began.elapsed() * REUSE_FACTOR;
        *cache = Some(Cached { key, expires, overview: Arc::clone(&overview) });
        Ok(overview)
    }
}
