//! Records and rankings, in a line each.

use std::time::Duration;

use crate::game::Money;
use crate::store::{
    DailyBoard, GameSummary, Games, Leader, Leaderboard, Period, Profile, Ranking, SeasonPlace,
    SeatSummary, Standing,
};
use crate::table::records::{GameOutcome, Mode};
use crate::text::{Line, Theme};

/// Of a season's leaders or champions.
pub const MAX_NAMED: usize = 5;

pub fn count(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

pub fn profile(profile: &Profile, theme: &Theme) -> Line {
    let player = Line::quiet(&profile.name);
    let games = match &profile.games {
        Some(it) => vec![
            theme.player_stats(player, it.total, Money(it.best), it.won, count(it.played)),
            theme.player_rank(it.rank, profile.solves),
        ],
        None => vec![theme.player_without_games(player)],
    };
    let open =
        profile.open.as_ref().map(|it| theme.player_open(it.won, it.total, it.best, it.rank));
    let daily = profile.daily.as_ref().map(|it| {
        theme.player_daily(it.won, it.played, profile.daily_streak.current, Money(it.best))
    });
    theme.sentences(games.into_iter().chain(open).chain(daily))
}

pub fn leaderboard(board: &Leaderboard, here: bool, leaders: &[Standing], theme: &Theme) -> Line {
    let entries = theme.list(leaders.iter().map(|leader| {
        let (rank, player) = (leader.rank, Line::quiet(&leader.name));
        match (board.by, &board.games) {
            (Ranking::Total, _) => theme.top_entry(rank, player, leader.total),
            (Ranking::Best, Games::Open) => theme.top_entry(rank, player, leader.best),
            (Ranking::Best, _) => theme.top_entry(rank, player, Money(leader.best)),
            (Ranking::Wins, _) => theme.top_entry(rank, player, leader.won),
        }
    }));
    let ranking = match (board.by, &board.games) {
        (Ranking::Total, Games::Daily) => theme.top_scores(entries),
        (Ranking::Total, _) => theme.top_total(entries),
        (Ranking::Best, Games::Open) => theme.top_runs(entries),
        (Ranking::Best, _) => theme.top_best(entries),
        (Ranking::Wins, _) => theme.top_wins(entries),
    };
    let mut scope = match &board.games {
        Games::Open => vec![theme.top_open()],
        Games::Daily => vec![theme.top_daily()],
        Games::Seated { format, people } => {
            let format =
                format.as_deref().map(|format| theme.top_format(theme.format_word(format)));
            format.into_iter().chain(people.then(|| theme.top_people())).collect()
        }
    };
    scope.extend((here && board.games != Games::Daily).then(|| theme.top_here()));
    scope.push(match board.period {
        Period::ThisWeek => theme.top_this_week(ranking),
        Period::ThisMonth => theme.top_this_month(ranking),
        Period::LastMonth => theme.top_last_month(ranking),
        Period::AllTime | Period::Today | Period::MonthOf(_) | Period::Day(_) => ranking,
    });
    theme.sentences(scope)
}

pub fn daily_leaders(board: DailyBoard, leaders: &[Leader], theme: &Theme) -> Option<Line> {
    leaders.first()?;
    let entries =
        theme.list(leaders.iter().map(|Leader { rank, name: player, value }| match board {
            DailyBoard::Streaks => theme.top_entry(*rank, Line::quiet(player), *value),
            _ => theme.top_entry(*rank, Line::quiet(player), Money(*value)),
        }));
    let ranking = match board {
        DailyBoard::Today => theme.top_today(theme.top_scores(entries)),
        DailyBoard::Yesterday => theme.top_yesterday(theme.top_scores(entries)),
        DailyBoard::Streaks => theme.top_streaks(entries),
    };
    Some(theme.sentences([theme.top_daily(), ranking]))
}

pub fn season(
    places: &[SeasonPlace],
    own: Option<&SeasonPlace>,
    asker: Line,
    theme: &Theme,
) -> Line {
    let entry = |it: &SeasonPlace| theme.top_entry(it.rank, Line::quiet(&it.player), it.points);
    let own = match own {
        _ if places.is_empty() => return theme.season_is_empty(),
        Some(own) => theme.season_place(asker, own.rank, theme.points(count(own.points))),
        None => theme.season_no_place(),
    };
    theme.sentences([theme.season(theme.list(places.iter().take(MAX_NAMED).map(entry))), own])
}

pub fn last_game(game: &GameSummary, ago: Duration, theme: &Theme) -> Line {
    let team = |seat: &SeatSummary| {
        Line::join(seat.players.iter().map(|it| Line::quiet(&it.name)), &theme.team_separator())
    };
    let winners = theme.all_of(game.seats.iter().filter(|seat| seat.won).map(team));
    let answer = game.puzzles.last().and_then(|puzzle| puzzle.answer.as_deref());
    let mut sentences = vec![theme.last_game(
        game.id.to_string().as_str(),
        theme.format_word(game.mode.format()),
        ago,
    )];
    sentences.push(game.without_winner(theme).unwrap_or_else(|| theme.last_winner(winners)));
    if game.mode != Mode::Open && matches!(game.end, Some((GameOutcome::Finished, _))) {
        sentences.push(theme.totals(
            theme.list(game.seats.iter().map(|seat| theme.score(team(seat), seat.winnings))),
        ));
    }
    sentences.extend(answer.map(|answer| theme.last_puzzle(theme.answer(answer))));
    theme.sentences(sentences)
}

impl GameSummary {
    /// How it ended, if no winner can be named.
    pub fn without_winner(&self, theme: &Theme) -> Option<Line> {
        match self.end {
            Some((GameOutcome::Abandoned, _)) => Some(theme.last_abandoned()),
            Some((GameOutcome::Stopped, _)) => Some(theme.last_stopped()),
            _ if self.seats.iter().any(|seat| seat.won) => None,
            _ if self.winner_erased => Some(theme.winner_erased()),
            _ => Some(theme.web_no_winner()),
        }
    }
}
