//! Starting open puzzles, and what the other commands mean while one is on.

use super::lobby::{categories, check_cooldown};
use super::request::{Answer, DONE, Request};
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::open::OpenGame;
use crate::table::state::TableState;
use crate::table::{Load, Rank, night};
use crate::text::{Command, Word, undecorated};

const MAX_SERIES: usize = 10;

/// Reads a category and a count, in either order.
pub fn start(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let theme = cx.theme;
    match &state.activity {
        _ if !cx.settings.offers_open => return Err(theme.not_offered()),
        Activity::Lobby(lobby) if !lobby.has_stalled(cx) => return Err(theme.lobby_is_open()),
        Activity::Idle(_) | Activity::Lobby(_) if cx.outbox.load == Load::Full => {
            return Err(theme.no_room());
        }
        Activity::Idle(_) | Activity::Lobby(_) => check_cooldown(request, state, cx)?,
        Activity::Open(_) => return Err(theme.open_is_on()),
        Activity::Game(_) => return Err(theme.game_is_running()),
    }
    let is_number = |word: &&str| undecorated(word).chars().all(|c| c.is_ascii_digit());
    let (numbers, words): (Vec<_>, Vec<_>) =
        request.argument.split_whitespace().partition(is_number);
    let count = numbers.last().map_or(Some(1), |number| undecorated(number).parse().ok());
    let count = count.filter(|count| (1..=MAX_SERIES).contains(count));
    let count = count.ok_or_else(|| theme.open_usage(MAX_SERIES))?;
    let chosen = match words.join(" ").as_str() {
        "" => Vec::new(),
        typed => categories(typed, cx.settings).ok_or_else(|| theme.unknown_category())?,
    };
    state.start_cooldown([request.person().clone()], cx);
    state.put_off_lobby(cx);
    state.request_open(count, chosen, cx);
    DONE
}

/// `None` unless an operator has asked for that. The host answers every other `!night`.
pub fn night_now(request: &Request, state: &mut TableState, cx: &mut Context) -> Option<Answer> {
    let (word, category) = request.argument.split_once(' ').unwrap_or((request.argument, ""));
    let may = request.rank >= Rank::Moderator && cx.settings.offers_open;
    if !may || cx.theme.meaning(undecorated(word)) != Some(Word::Now) {
        return None;
    }
    if state.carryover.night.is_some() {
        return Some(Err(cx.theme.game_is_running()));
    }
    night::plan(cx.settings.night_categories(category.trim()), state, cx);
    Some(DONE)
}

/// `None` for a command that means what it always does.
pub fn during(
    command: Command,
    request: &Request,
    open: &mut OpenGame,
    cx: &mut Context,
) -> Option<Answer> {
    Some(match command {
        Command::Solve => {
            open.hear(request.person(), request.argument, true, cx);
            DONE
        }
        Command::Puzzle | Command::Letters if cx.is_saving_failing() => Err(cx.theme.game_paused()),
        Command::Puzzle | Command::Letters if !open.series().is_in_play() => Err(cx.theme.wait()),
        Command::Puzzle | Command::Letters => Ok(vec![open.board_line(cx.settings)]),
        Command::Scores | Command::RoundScores => {
            open.standings(cx.settings).map(|line| vec![line]).ok_or_else(|| cx.theme.open_is_on())
        }
        _ => return None,
    })
}
