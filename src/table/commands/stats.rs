//! Asking for lifetime stats, and wording what comes back.

use super::{Answer, DONE, Request};
use crate::table::{Effect, Lookup, Period, PlayerStats, Query, Ranking, Report, Table};
use crate::text::{Line, Theme, Word};

const LEADERS: usize = 5;

impl Table {
    pub(super) fn stats(&mut self, request: &Request) -> Answer {
        let person = request.person();
        let query = match (request.argument.split_whitespace().next(), &person.record) {
            (Some(name), _) => Query::Name(name.to_owned()),
            (None, Some(record)) => Query::Record(record.clone()),
            (None, None) => Query::Name(person.name.clone()),
        };
        self.look_up(query, request)
    }

    pub(super) fn top(&mut self, request: &Request) -> Answer {
        let (mut by, mut period) = (Ranking::default(), Period::default());
        for word in request.argument.split_whitespace() {
            match self.settings.theme.meaning(word) {
                Some(Word::Total) => by = Ranking::Total,
                Some(Word::Best) => by = Ranking::BestGame,
                Some(Word::Wins) => by = Ranking::Wins,
                Some(Word::Month) => period = Period::ThisMonth,
                _ => return Err(self.settings.theme.top_usage()),
            }
        }
        self.look_up(Query::Top { by, period, count: LEADERS }, request)
    }

    fn look_up(&mut self, query: Query, request: &Request) -> Answer {
        if !self.settings.stats {
            return Err(self.settings.theme.stats_are_off());
        }
        self.effects.push(Effect::LookUp(Lookup { asker: request.asker.clone(), query }));
        DONE
    }

    pub(in crate::table) fn report(&mut self, lookup: Lookup, report: Report) {
        let involved = self.is_involved(&lookup.asker.person);
        match describe(&self.settings.theme, &lookup.query, report) {
            Ok(line) => self.reply(lookup.asker, involved, vec![line]),
            Err(reason) => self.refuse(lookup.asker, involved, reason),
        }
    }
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
