//! Words the store's answers, and passes on the host's.

use std::time::Duration;

use super::request::{Answer, respond};
use crate::game::Money;
use crate::table::activity::Activity;
use crate::table::announcement::{Announcement, Title};
use crate::table::context::Context;
use crate::table::records::{
    DailyBoard, GameOutcome, GameSummary, Games, Leader, Leaderboard, LinkRefusal, Mode, Period,
    Profile, Ranking, SeatSummary, Standing, StoreRequest, StoreResponse,
};
use crate::table::state::TableState;
use crate::table::{HostCommand, Lookup, Output, Priority, Rank};
use crate::text::{Command, Line, Role, Style, Theme, Word};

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
        (None, Some(StoreResponse::Call(names))) if !names.is_empty() => {
            let line = match state.activity() {
                Activity::Lobby(_) => cx.theme.notify_call(),
                Activity::Open(_) if state.carryover().night.is_some() => cx.theme.night_call(),
                _ => return,
            };
            cx.tell(Output::Call { names, line: cx.settings.look.paint(line) });
        }
        (None, Some(StoreResponse::Champion(winners))) => {
            if let Some(&Leader { value, .. }) = winners.first() {
                let names = winners.into_iter().map(|winner| winner.name).collect();
                state.announce(Announcement::Champion { names, won: Title::Points(value) });
            }
        }
        (None, Some(StoreResponse::PastDaily(Some(past)))) => {
            state.announce(Announcement::PastDaily(past));
        }
        (None, Some(StoreResponse::Done(true))) => state.announce(Announcement::Publicity),
        (None, _) => {}
    }
}

pub fn answered(asked: HostCommand, answer: Answer, state: &mut TableState, cx: &mut Context) {
    match answer {
        // Somebody who hands in several puzzles must not be taken for a chatty onlooker.
        Ok(lines) if asked.command == Command::Submit => {
            cx.reply(asked.asker, Priority::Player, lines)
        }
        answer => respond(asked.asker, asked.rank, answer, state, cx),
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
        (StoreRequest::DailyTop { board, .. }, StoreResponse::DailyTop(leaders)) => {
            daily_leaders(*board, &leaders, theme).ok_or_else(|| theme.top_is_empty())?
        }
        (_, StoreResponse::Elsewhere(games)) => {
            let words = match games {
                Games::Seated { .. } => theme.word(Word::AllTime).to_owned(),
                Games::Open => theme.word(Word::Open).to_owned(),
                Games::Daily => [Word::Daily, Word::AllTime].map(|it| theme.word(it)).join(" "),
            };
            return Err(theme.sentences([theme.top_is_empty(), theme.top_elsewhere(&*words)]));
        }
        (_, StoreResponse::Season { leaders, own }) => season(&leaders, own, asker, theme),
        (_, StoreResponse::LastGame(None)) => return Err(theme.top_is_empty()),
        (_, StoreResponse::LastGame(Some((game, ago)))) => last_game(&game, ago, theme),
        (StoreRequest::Link { person, .. }, StoreResponse::Linked(Ok(()))) => {
            let record = person.record.as_ref().map_or(&person.name, |record| &record.name);
            theme.linked(asker.clone(), name(record))
        }
        (_, StoreResponse::Linked(Err(LinkRefusal::UnknownCode))) => {
            return Err(theme.unknown_code());
        }
        (_, StoreResponse::Linked(Err(LinkRefusal::TooManyTries))) => {
            return Err(theme.too_many_codes());
        }
        (_, StoreResponse::Unlinked(links)) => theme.unlinked(asker.clone(), count(links)),
        (_, StoreResponse::Notify(true)) => theme.notify_on(asker.clone()),
        (_, StoreResponse::Notify(false)) => theme.notify_off(asker.clone()),
        (_, StoreResponse::Done(false)) => return Err(theme.no_such_puzzle()),
        (StoreRequest::Retire, StoreResponse::Done(true)) => theme.retired(),
        (StoreRequest::Unretire, StoreResponse::Done(true)) => theme.unretired(),
        (_, StoreResponse::Done(true)) => theme.reported(asker.clone()),
        _ => return Err(theme.stats_unavailable()),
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
        Period::AllTime | Period::Today | Period::MonthOf(_) | Period::Day(_) => ranking,
    });
    theme.sentences(scope)
}

fn daily_leaders(board: DailyBoard, leaders: &[Leader], theme: &Theme) -> Option<Line> {
    leaders.first()?;
    let entries =
        theme.list(leaders.iter().map(|Leader { rank, name: player, value }| match board {
            DailyBoard::Streaks => theme.top_entry(*rank, name(player), *value),
            _ => theme.top_entry(*rank, name(player), Money(*value)),
        }));
    let ranking = match board {
        DailyBoard::Today => theme.top_today(theme.top_scores(entries)),
        DailyBoard::Yesterday => theme.top_yesterday(theme.top_scores(entries)),
        DailyBoard::Streaks => theme.top_streaks(entries),
    };
    Some(theme.sentences([theme.top_daily(), ranking]))
}

fn season(leaders: &[Leader], own: Option<Leader>, asker: &Line, theme: &Theme) -> Line {
    let entries = leaders.iter().map(|it| theme.top_entry(it.rank, name(&it.name), it.value));
    match own {
        _ if leaders.is_empty() => theme.season_is_empty(),
        Some(Leader { rank, value, .. }) => theme.sentences([
            theme.season(theme.list(entries)),
            theme.season_place(asker.clone(), rank, theme.points(count(value))),
        ]),
        None => theme.sentences([theme.season(theme.list(entries)), theme.season_no_place()]),
    }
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
    sentences.push(game.without_winner(theme).unwrap_or_else(|| theme.last_winner(winners)));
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
