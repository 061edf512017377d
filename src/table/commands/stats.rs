//! Asking for lifetime stats, and wording what comes back.

use super::request::{Answer, DONE, Request, respond};
use crate::table::context::Context;
use crate::table::state::TableState;
use crate::table::{Effect, Lookup, Period, PlayerStats, Query, Rank, Ranking, Report};
use crate::text::{Line, Theme, Word};

const LEADERS: usize = 5;

pub fn stats(request: &Request, cx: &mut Context) -> Answer {
    let person = request.person();
    let query = match (request.argument.split_whitespace().next(), &person.record) {
        (Some(name), _) => Query::Name(name.to_owned()),
        (None, Some(record)) => Query::Record(record.clone()),
        (None, None) => Query::Name(person.name.clone()),
    };
    look_up(query, request, cx)
}

pub fn top(request: &Request, cx: &mut Context) -> Answer {
    let (mut by, mut period) = (Ranking::default(), Period::default());
    for word in request.argument.split_whitespace() {
        match cx.theme.meaning(word) {
            Some(Word::Total) => by = Ranking::Total,
            Some(Word::Best) => by = Ranking::BestGame,
            Some(Word::Wins) => by = Ranking::Wins,
            Some(Word::Month) => period = Period::ThisMonth,
            _ => return Err(cx.theme.top_usage()),
        }
    }
    look_up(Query::Top { by, period, count: LEADERS }, request, cx)
}

fn look_up(query: Query, request: &Request, cx: &mut Context) -> Answer {
    if !cx.settings.stats {
        return Err(cx.theme.stats_are_off());
    }
    cx.emit(Effect::LookUp(Lookup { asker: request.asker.clone(), query }));
    DONE
}

pub fn report(lookup: Lookup, report: Report, state: &mut TableState, cx: &mut Context) {
    let answer = describe(cx.theme, &lookup.query, report).map(|line| vec![line]);
    respond(lookup.asker, Rank::Anyone, answer, state, cx);
}

fn describe(theme: &Theme, query: &Query, report: Report) -> Result<Line, Line> {
    let Report::Players(players) = report else { return Err(theme.stats_unavailable()) };
    match (query, players.as_slice()) {
        (Query::Top { .. }, []) => Err(theme.top_is_empty()),
        (&Query::Top { by, period, .. }, leaders) => Ok(match period {
            Period::ThisMonth => theme.top_this_month(leaderboard(theme, by, leaders)),
            _ => leaderboard(theme, by, leaders),
        }),
        (_, []) => Err(theme.no_stats()),
        (_, [player, ..]) => Ok(theme.player_stats(
            player.name.as_str(),
            player.total_winnings,
            player.best_game,
            player.games_won,
            player.games_played.try_into().unwrap_or(usize::MAX),
        )),
    }
}

fn leaderboard(theme: &Theme, by: Ranking, leaders: &[PlayerStats]) -> Line {
    let entries = theme.list((1_usize..).zip(leaders).map(|(rank, leader)| {
        let name = leader.name.as_str();
        match by {
            Ranking::Total => theme.top_entry(rank, name, leader.total_winnings),
            Ranking::BestGame => theme.top_entry(rank, name, leader.best_game),
            Ranking::Wins => theme.top_entry(rank, name, leader.games_won),
        }
    }));
    match by {
        Ranking::Total => theme.top_total(entries),
        Ranking::BestGame => theme.top_best(entries),
        Ranking::Wins => theme.top_wins(entries),
    }
}
