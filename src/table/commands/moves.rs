//! Passes a player's lines to their game.

use super::request::{Answer, DONE, Request, game};
use super::{lobby, seats};
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::roster::Departure;
use crate::table::seated::typed::Turn;
use crate::table::seated::{Motion, SeatedGame};
use crate::table::state::TableState;
use crate::text::{Command, Line};

pub fn make_move(
    command: Command,
    request: &Request,
    state: &mut TableState,
    cx: &mut Context,
) -> Answer {
    let turn = Turn::of(own_game(request, state, cx)?, &request.person().identity, cx.settings);
    turn.ok_or_else(|| cx.theme.not_playing())?.command(command, request.argument, cx)?;
    DONE
}

pub fn plain_line(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    turn(request, state, cx)
        .map_or(Ok(()), |mut turn| turn.plain_line(request.argument, request.to, cx))?;
    DONE
}

/// It may be meant for another bot, so only players are answered.
pub fn unknown_command(request: &Request, state: &mut TableState, cx: &Context) -> Answer {
    turn(request, state, cx).map_or(DONE, |turn| Err(turn.unknown_command()))
}

pub fn resign(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    if let Activity::Lobby(_) = state.activity() {
        return lobby::unjoin(request, state, cx);
    }
    own_game(request, state, cx)?.withdraw(&request.person().identity, Departure::Resigned, cx);
    DONE
}

pub fn vote(motion: Motion, request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let is_new = own_game(request, state, cx)?.vote(motion, &request.person().identity, cx);
    if is_new { DONE } else { Err(cx.theme.already_voted()) }
}

fn turn<'a>(request: &'a Request, state: &'a mut TableState, cx: &Context<'a>) -> Option<Turn<'a>> {
    Turn::of(state.game_mut()?, &request.person().identity, cx.settings)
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
