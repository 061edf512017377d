//! `!stats`, `!top`, `!season` and `!last`.

use super::wording::{self};
use super::{Answer, Community};
use crate::store::{
    DailyBoard, DailyKey, Find, Games, Leaderboard, Paging, Period, Ranking, Scope, Who,
};
use crate::table::{Person, Settings};
use crate::text::{Line, Word, nick_argument, undecorated};

const USUAL_LEADERS: usize = 5;
/// More would not fit on one line.
const MAX_LEADERS: usize = 15;

/// What follows `!top`.
#[derive(Default)]
struct Top {
    board: Leaderboard,
    /// It takes the place of `board`.
    daily: Option<DailyBoard>,
    here: bool,
    count: usize,
}

impl Community {
    pub(super) async fn stats(&self, asker: &Person, argument: &str) -> Answer {
        let who = match (argument.split_whitespace().next(), &asker.record) {
            (Some(name), _) => Who::Name(nick_argument(name).to_owned()),
            (None, Some(record)) => Who::Record(record.clone()),
            (None, None) => Who::Name(asker.name.clone()),
        };
        let profile = self.store.stats().await?.profile(&self.network(), &who).await?;
        Ok(wording::profile(&profile.ok_or_else(|| self.theme().no_stats())?, self.theme()))
    }

    pub(super) async fn top(&self, argument: &str) -> Answer {
        let Top { board, daily, here, count } = Top::parse(argument, &self.config.settings)?;
        let (theme, mut db) = (self.theme(), self.store.stats().await?);
        if let Some(board) = daily {
            let leaders = db.daily_leaders(&self.daily_key(), board, count).await?;
            return Ok(wording::daily_leaders(board, &leaders, theme)
                .ok_or_else(|| theme.top_is_empty())?);
        }
        let scope = if here {
            Scope::channel(&self.key.network, &self.key.channel)
        } else {
            self.network()
        };
        let leaders = db.ranking(&[scope], &board, Find::All, Paging::first(count)).await?.rows;
        if !leaders.is_empty() {
            return Ok(wording::leaderboard(&board, here, &leaders, theme));
        }
        let words = match db.first_ranking(&self.network(), 1).await? {
            None => return Err(theme.top_is_empty().into()),
            Some((Games::Seated { .. }, _)) => theme.word(Word::AllTime).to_owned(),
            Some((Games::Open, _)) => theme.word(Word::Open).to_owned(),
            Some((Games::Daily, _)) => {
                [Word::Daily, Word::AllTime].map(|it| theme.word(it)).join(" ")
            }
        };
        Err(theme.sentences([theme.top_is_empty(), theme.top_elsewhere(&*words)]).into())
    }

    pub(super) async fn season(&self, asker: &Person) -> Answer {
        let mut db = self.store.stats().await?;
        let places = db.season(&self.network()).await?;
        let id = match &asker.record {
            Some(record) => db.player_of(&self.key.network, record).await?.map(|it| it.id),
            None => None,
        };
        let own = places.iter().find(|place| Some(place.player_id) == id);
        Ok(wording::season(&places, own, Line::quiet(&asker.name), self.theme()))
    }

    pub(super) async fn last(&self) -> Answer {
        let game = self.store.stats().await?.last_game(&self.key).await?;
        let ended = game.and_then(|game| Some((self.store.time_since(game.end?.1), game)));
        let (ago, game) = ended.ok_or_else(|| self.theme().top_is_empty())?;
        Ok(wording::last_game(&game, ago, self.theme()))
    }

    pub(super) fn network(&self) -> Scope {
        Scope::all(&self.key.network)
    }

    pub(super) fn daily_key(&self) -> DailyKey {
        DailyKey {
            network: self.key.network.clone(),
            language: self.config.settings.language.clone(),
        }
    }
}

impl Top {
    fn parse(argument: &str, Settings { theme, formats, .. }: &Settings) -> Result<Self, Line> {
        let mut top = Self { count: USUAL_LEADERS, ..Self::default() };
        let (mut period, mut other, mut format, mut people) = (None, None, None, false);
        for word in argument.split_whitespace().map(|word| undecorated(word).to_lowercase()) {
            match (theme.meaning(&word), word.parse::<usize>()) {
                (Some(Word::Total), _) => top.board.by = Ranking::Total,
                (Some(Word::Best), _) => top.board.by = Ranking::Best,
                (Some(Word::Wins), _) => top.board.by = Ranking::Wins,
                (Some(Word::Week), _) => period = Some(Period::ThisWeek),
                (Some(Word::Month), _) if period == Some(Period::LastMonth) => {}
                (Some(Word::Month), _) => period = Some(Period::ThisMonth),
                (Some(Word::LastMonth), _) => period = Some(Period::LastMonth),
                (Some(Word::AllTime), _) => period = Some(Period::AllTime),
                (Some(Word::Here), _) => top.here = true,
                (Some(Word::People), _) => people = true,
                _ if formats.contains_key(&word) => format = Some(word),
                (Some(Word::Classic | Word::Quick), _) => {
                    format = Some(theme.format_named(&word).into())
                }
                (Some(Word::Open), _) => other = Some(Games::Open),
                (Some(Word::Daily), _) => other = Some(Games::Daily),
                (Some(Word::Yesterday), _) => top.daily = Some(DailyBoard::Yesterday),
                (Some(Word::Streak), _) => top.daily = Some(DailyBoard::Streaks),
                (_, Ok(wanted @ 1..)) => top.count = wanted.min(MAX_LEADERS),
                _ => return Err(theme.top_usage()),
            }
        }
        if other == Some(Games::Daily) && period.is_none() {
            top.daily.get_or_insert(DailyBoard::Today);
        }
        top.board.games = other.unwrap_or(Games::Seated { format, people });
        top.board.period = period.unwrap_or_default();
        Ok(top)
    }
}
