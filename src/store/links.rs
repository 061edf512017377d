//! Browsers that play as somebody, and the codes by which they come to.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use smart_default::SmartDefault;

use super::calendar::Now;
use super::db::Db;
use super::error::Result;
use super::sql::{from_json, params, to_json};
use super::{PlayerKind, Store};
use crate::table::{Identity, Person, RateLimit, Record, RecordKind};

const CODE_LIFE: Duration = Duration::from_secs(10 * 60);
/// No two of these look alike, and they spell no word.
const CODE_CHARS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ23456789";
const CODE_LENGTH: usize = 6;
/// Past this, the oldest code makes way.
const MAX_CODES: usize = 10_000;
/// For one person, in a code's life.
const MAX_WRONG_CODES: u32 = 5;
/// Past this, a record's least used link ends.
const MAX_LINKS_EACH: u32 = 10;
/// A link's last use is saved no more often than this.
const USE_SECONDS: i64 = 60 * 60;

/// The SHA-256 of a browser's token, which is all that the bot keeps of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TokenHash(pub [u8; 32]);

#[derive(Clone, Debug)]
pub struct Link {
    pub network: String,
    /// Under their record's name.
    pub person: Person,
}

impl Link {
    /// From its last use.
    pub const LIFE: Duration = Duration::from_secs(90 * 24 * 60 * 60);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkRefusal {
    UnknownCode,
    TooManyTries,
}

/// They are only in memory, so that no visitor can fill the database.
#[derive(Debug, SmartDefault)]
pub(super) struct Codes {
    /// Oldest first.
    offered: VecDeque<(String, TokenHash, Instant)>,
    #[default(RateLimit::new(MAX_WRONG_CODES, CODE_LIFE))]
    wrong: RateLimit<String>,
}

impl Codes {
    fn expire(&mut self, now: Instant) {
        while self.offered.pop_front_if(|(.., made)| *made + CODE_LIFE <= now).is_some() {}
    }

    fn offer(&mut self, browser: TokenHash, now: Instant) -> String {
        self.expire(now);
        if let Some((code, ..)) = self.offered.iter().find(|(_, own, _)| *own == browser) {
            return code.clone();
        }
        let draw = |_| CODE_CHARS.choose(&mut rand::rng()).copied().map(char::from);
        let code: String = (0..CODE_LENGTH).filter_map(draw).collect();
        self.offered.retain(|(other, ..)| *other != code);
        if self.offered.len() >= MAX_CODES {
            self.offered.pop_front();
        }
        self.offered.push_back((code.clone(), browser, now));
        code
    }

    fn redeem(&mut self, typed: &str, by: String, now: Instant) -> Result<TokenHash, LinkRefusal> {
        self.expire(now);
        if !self.wrong.has_room(&by, now) {
            return Err(LinkRefusal::TooManyTries);
        }
        let at = self.offered.iter().position(|(code, ..)| code.eq_ignore_ascii_case(typed));
        let Some((_, browser, _)) = at.and_then(|at| self.offered.remove(at)) else {
            self.wrong.admit(by, now);
            return Err(LinkRefusal::UnknownCode);
        };
        Ok(browser)
    }
}

fn instant() -> Instant {
    tokio::time::Instant::now().into_std()
}

impl Db {
    pub(super) async fn expire_links(&mut self) -> Result<()> {
        self.execute("DELETE FROM links WHERE used_at < ?", params![oldest_use(&self.now)]).await
    }
}

fn oldest_use(now: &Now) -> i64 {
    now.unix() - Link::LIFE.as_secs().cast_signed()
}

impl Store {
    /// A browser keeps its code until that is used or runs out.
    pub fn code_for(&self, browser: TokenHash) -> String {
        self.codes(|codes| codes.offer(browser, instant()))
    }

    pub async fn link(
        &self,
        network: &str,
        code: &str,
        person: &Person,
    ) -> Result<Result<(), LinkRefusal>> {
        // The first trace outlasts a change of nick.
        let by = format!("{network} {}", person.traces.first().unwrap_or(&person.identity.0));
        let (browser, record) =
            match (self.codes(|codes| codes.redeem(code, by, instant())), &person.record) {
                (Ok(browser), Some(record)) => (browser, record),
                (refused, _) => return Ok(refused.and(Err(LinkRefusal::UnknownCode))),
            };
        let sql = "DELETE FROM links WHERE token_hash IN (
                 SELECT token_hash FROM links WHERE (network, kind, folded_name) = (?2, ?3, ?4)
                 ORDER BY used_at DESC LIMIT -1 OFFSET ?9 - 1);
             REPLACE INTO links VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
        let params = params![
            browser.0.as_slice(),
            network,
            PlayerKind::from(record.kind),
            record.key,
            record.name,
            person.identity.0,
            to_json(&person.traces)?,
            self.now().unix(),
            MAX_LINKS_EACH
        ];
        self.write(async |db| {
            // Without a row there, `stats erase` could not find them.
            db.save_player(network, record.into()).await?;
            db.execute(sql, params).await.map(Ok)
        })
        .await
    }

    pub async fn unlink(&self, network: &str, record: &Record) -> Result<u64> {
        let sql = "DELETE FROM links WHERE (network, kind, folded_name) = (?, ?, ?)";
        self.rows_changed(sql, params![network, PlayerKind::from(record.kind), record.key]).await
    }

    /// Who a browser is. Asking counts as a use.
    pub async fn link_of(&self, browser: TokenHash) -> Result<Option<Link>> {
        let (now, hash) = (self.now(), browser.0.as_slice());
        let sql = "SELECT network, kind, folded_name, name, identity, traces, used_at FROM links
             WHERE token_hash = ? AND used_at >= ?";
        let row: Option<(_, PlayerKind, _, String, _, String, i64)> =
            self.reader().await?.rows(sql, params![hash, oldest_use(&now)]).await?.pop();
        let Some((network, kind, key, name, identity, traces, used_at)) = row else {
            return Ok(None);
        };
        if used_at + USE_SECONDS <= now.unix() {
            let sql = "UPDATE links SET used_at = ? WHERE token_hash = ?";
            self.execute(sql, params![now.unix(), hash]).await?;
        }
        let kind = kind.of_record().unwrap_or(RecordKind::Claimed);
        let person = Person {
            identity: Identity(identity),
            name: name.clone(),
            record: Some(Record { kind, key, name }),
            relayed: kind == RecordKind::Relayed,
            traces: from_json(&traces)?,
        };
        Ok(Some(Link { network, person }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_works_once_and_for_ten_minutes_and_wrong_ones_are_limited() {
        let (mut codes, now) = (Codes::default(), Instant::now());
        let [one, two, three] = [1, 2, 3].map(|byte| codes.offer(TokenHash([byte; 32]), now));
        assert_eq!(codes.offer(TokenHash([1; 32]), now), one);
        assert_eq!(codes.redeem(&one.to_lowercase(), "ann".into(), now), Ok(TokenHash([1; 32])));
        for _ in 0..MAX_WRONG_CODES {
            assert_eq!(codes.redeem(&one, "eve".into(), now), Err(LinkRefusal::UnknownCode));
        }
        assert_eq!(codes.redeem(&two, "eve".into(), now), Err(LinkRefusal::TooManyTries));
        assert!(codes.redeem(&two, "bob".into(), now).is_ok());
        assert_eq!(
            codes.redeem(&three, "eve".into(), now + CODE_LIFE),
            Err(LinkRefusal::UnknownCode)
        );
    }
}
