//! Words the store's answers.

use std::time::Duration;

use super::request::respond;
use crate::game::Money;
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::records::{
    GameOutcome, GameSummary, Games, Leaderboard, Mode, Period, PeriodResult, Profile, Ranking,
    SeatSummary, Standing, StoreRequest, StoreResponse,
};
use crate::table::state::TableState;
use crate::table::{Lookup, Output, Rank};
use crate::text::{Line, Role, Style, Theme};

pub fn found(
    lookup: Lookup,
    response: Option<StoreResponse>,
    state: &mut TableState,
    cx: &mut Context,
) {
    match (lookup.asker, response) {
        (Some(asker), response) => {
            let words = response.ok_or_else(|| cx.theme.stats_unavailable());
            let answer = words
                .and_then(|it| describe(&lookup.request, it, &name(&asker.person.name), cx.theme));
            respond(asker, Rank::Anyone, answer.map(|line| vec![line]), state, cx);
        }
        (None, Some(StoreResponse::Call(names)))
            if !names.is_empty() && matches!(state.activity(), Activity::Lobby(_)) =>
        {
            cx.tell(Output::Call { names, line: cx.settings.look.paint(cx.theme.notify_call()) });
        }
        (None, Some(StoreResponse::PeriodResults(results))) => {
            let is_wanted = |it: &&PeriodResult| {
                cx.settings.offers_daily || !matches!(it, PeriodResult::Daily(_))
            };
            results.iter().filter(is_wanted).for_each(|result| state.announce(result.into()));
        }
        (None, _) => {}
    }
}

fn describe(
    request: &StoreRequest,
    response: StoreResponse,
    asker: &Line,
    theme: &Theme,
) -> Result<Line, Line> {
    Ok(match (request, response) {
        (_, StoreResponse::Profile(found)) => {
            profile(&*found.ok_or_else(|| theme.no_stats())?, theme)
        }
        (_, StoreResponse::Top(leaders)) if leaders.is_empty() => return Err(theme.top_is_empty()),
        (StoreRequest::Top { board, here, .. }, StoreResponse::Top(leaders)) => {
            leaderboard(board, *here, &leaders, theme)
        }
        (_, StoreResponse::LastGame(None)) => return Err(theme.top_is_empty()),
        (_, StoreResponse::LastGame(Some((game, ago)))) => last_game(&game, ago, theme),
        (_, StoreResponse::Notify(true)) => theme.notify_on(asker.clone()),
        (_, StoreResponse::Notify(false)) => theme.notify_off(asker.clone()),
        (_, StoreResponse::Done(false)) => return Err(theme.no_such_puzzle()),
        (StoreRequest::Retire, StoreResponse::Done(true)) => theme.retired(),
        (StoreRequest::Unretire, StoreResponse::Done(true)) => theme.unretired(),
        (_, StoreResponse::Done(true)) => theme.reported(asker.clone()),
        (_, StoreResponse::Top(_) | StoreResponse::Call(_) | StoreResponse::PeriodResults(_)) => {
            return Err(theme.stats_unavailable());
        }
    })
}

fn name(name: &str) -> Line {
    Line::name(name, Style::default())
}

fn count(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

fn profile(profile: &Profile, theme: &Theme) -> Line {
    let player = name(&profile.name);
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

fn leaderboard(board: &Leaderboard, here: bool, leaders: &[Standing], theme: &Theme) -> Line {
    let entries = theme.list(leaders.iter().map(|leader| {
        let (rank, player) = (leader.rank, name(&leader.name));
        match (board.by, &board.games) {
            (Ranking::Total, _) => theme.top_entry(rank, player, leader.total),
            (Ranking::BestGame, Games::Open) => theme.top_entry(rank, player, leader.best),
            (Ranking::BestGame, _) => theme.top_entry(rank, player, Money(leader.best)),
            (Ranking::Wins, _) => theme.top_entry(rank, player, leader.won),
        }
    }));
    let ranking = match (board.by, &board.games) {
        (Ranking::Total, Games::Daily) => theme.top_scores(entries),
        (Ranking::Total, _) => theme.top_total(entries),
        (Ranking::BestGame, Games::Open) => theme.top_runs(entries),
        (Ranking::BestGame, _) => theme.top_best(entries),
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
        Period::Today => theme.top_today(ranking),
        Period::AllTime | Period::MonthOf(_) | Period::Day(_) => ranking,
    });
    theme.sentences(scope)
}

fn last_game(game: &GameSummary, ago: Duration, theme: &Theme) -> Line {
    let team = |seat: &SeatSummary| {
        Line::join(seat.players.iter().map(|it| name(&it.name)), &theme.team_separator())
    };
    let winners = theme.all_of(game.seats.iter().filter(|seat| seat.won).map(team));
    let answer = game.puzzles.last().and_then(|puzzle| puzzle.answer.as_deref());
    let mut sentences = vec![theme.last_game(
        game.id.to_string().as_str(),
        theme.format_word(game.mode.format()),
        ago,
    )];
    sentences.push(match game.end {
        Some((GameOutcome::Abandoned, _)) => theme.last_abandoned(),
        Some((GameOutcome::Stopped, _)) => theme.last_stopped(),
        _ if winners.is_empty() => theme.web_no_winner(),
        _ => theme.last_winner(winners),
    });
    if game.mode != Mode::Open && matches!(game.end, Some((GameOutcome::Finished, _))) {
        sentences.push(theme.totals(
            theme.list(game.seats.iter().map(|seat| theme.score(team(seat), seat.winnings))),
        ));
    }
    sentences.extend(
        answer.map(|answer| theme.last_puzzle(Line::styled(answer, theme.style(Role::Answer)))),
    );
    theme.sentences(sentences)
}
