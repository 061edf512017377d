//! Passes a player's lines to their game.

use super::request::{Answer, DONE, Request, game};
use super::{lobby, seats};
use crate::game::{Move, Seat};
use crate::table::Identity;
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::move_reader::MoveReader;
use crate::table::roster::Departure;
use crate::table::seated::{Motion, SeatedGame};
use crate::table::state::TableState;
use crate::text::{Command, Line};

pub fn make_move(
    command: Command,
    request: &Request,
    state: &mut TableState,
    cx: &mut Context,
) -> Answer {
    let mut letter = None;
    make(request, state, cx, |reader| {
        letter = reader.one_letter(request.argument).filter(|_| command == Command::Spin);
        reader.command(command, request.argument)
    })?;
    if let Some((game, letter)) = state.game_mut().zip(letter) {
        game.queue_call(&request.person().identity, letter);
    }
    DONE
}

/// Makes the move that `read` gives, for whoever asks.
pub fn make(
    request: &Request,
    state: &mut TableState,
    cx: &mut Context,
    read: impl FnOnce(&MoveReader) -> Result<Move, Line>,
) -> Answer {
    let (game, who) = (own_game(request, state, cx)?, &request.person().identity);
    let reader = game.reader(who, cx.settings).filter(|_| game.takes_moves(cx));
    let reader = reader.ok_or_else(|| cx.theme.game_paused())?;
    attempt(reader.seat, read(&reader)?, who, game, cx)
}

pub fn plain_line(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let who = &request.person().identity;
    let Some(game) = state.game_mut().filter(|game| game.takes_moves(cx)) else { return DONE };
    let is_partners_turn =
        game.play().solver().is_some_and(|solver| solver.person.identity != *who);
    let Some(reader) = game.reader(who, cx.settings).filter(|_| !is_partners_turn) else {
        return DONE;
    };
    let Some(play) = reader.plain_line(request.argument, request.to)? else { return DONE };
    attempt(reader.seat, play, who, game, cx)
}

fn attempt(
    seat: Seat,
    play: Move,
    by: &Identity,
    game: &mut SeatedGame,
    cx: &mut Context,
) -> Answer {
    game.make_move(seat, by, play, cx).map_err(|refusal| {
        game.play().roster().narrator(cx.settings).reason(refusal, game.play().view())
    })?;
    DONE
}

/// It may be meant for another bot, so only players are answered.
pub fn unknown_command(request: &Request, state: &TableState, cx: &Context) -> Answer {
    let reader = state.game().and_then(|game| game.reader(&request.person().identity, cx.settings));
    reader.map_or(DONE, |reader| Err(reader.unknown_command()))
}

pub fn resign(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    if let Activity::Lobby(_) = &state.activity {
        return lobby::unjoin(request, state, cx);
    }
    own_game(request, state, cx)?.withdraw(&request.person().identity, Departure::Resigned, cx);
    DONE
}

pub fn vote(motion: Motion, request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let is_new = own_game(request, state, cx)?.vote(motion, &request.person().identity, cx);
    if is_new { DONE } else { Err(cx.theme.already_voted()) }
}

/// The running game, if the asker is still in it.
fn own_game<'a>(
    request: &Request,
    state: &'a mut TableState,
    cx: &Context,
) -> Result<&'a mut SeatedGame, Line> {
    let game = game(state, cx.theme)?;
    game.play().player(&request.person().identity).ok_or_else(|| {
        let explanation = seats::why_not_theirs(request.person(), game.play(), cx.theme);
        explanation.unwrap_or_else(|| cx.theme.not_playing())
    })?;
    Ok(game)
}
