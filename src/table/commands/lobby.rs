//! Opening a lobby, taking and leaving seats, and starting the game.

use super::request::{Answer, DONE, Request, has_seat};
use crate::cpu::Level;
use crate::table::Settings;
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::lobby::{Lobby, Seating};
use crate::table::state::TableState;
use crate::text::{Line, Theme, Word, undecorated};

pub fn open(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    match state.activity() {
        Activity::Idle(_) => {}
        Activity::Lobby(_) if has_seat(state, request.person()) => {
            return Err(cx.theme.already_seated());
        }
        Activity::Lobby(_) => return Err(cx.theme.lobby_is_open()),
        Activity::Game(_) => return Err(cx.theme.game_is_running()),
    }
    check_cooldown(request, state, cx)?;
    let mut lobby = lobby_for(request.argument, cx.settings)?;
    lobby.open(request.person(), cx);
    state.begin(Activity::Lobby(lobby), cx);
    DONE
}

/// Reads a format's name and the word for teams, in either order.
fn lobby_for(argument: &str, settings: &Settings) -> Result<Lobby, Line> {
    let (mut name, mut seating) = (settings.default_format.clone(), Seating::Singles);
    for word in argument.split_whitespace() {
        match settings.theme.meaning(word) {
            Some(Word::Teams) => seating = Seating::Pairs,
            _ => name = word.to_lowercase(),
        }
    }
    let format = settings.formats.get(&name).ok_or_else(|| {
        let names = settings.formats.keys().map(|name| Line::plain(name));
        settings.theme.unknown_format(settings.theme.one_of(names))
    })?;
    Ok(Lobby::new(&name, format, seating))
}

pub fn join(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let cooldown = check_cooldown(request, state, cx);
    let lobby = lobby(state, cx.theme)?;
    cooldown?;
    lobby.join(request.person(), request.argument, cx)?;
    DONE
}

pub fn unjoin(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    if state.game().is_some() && has_seat(state, request.person()) {
        return Err(cx.theme.too_late_to_unjoin());
    }
    let had_seat = lobby(state, cx.theme)?.unseat(&request.person().identity, cx);
    if had_seat { DONE } else { Err(cx.theme.not_seated()) }
}

pub fn start(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let (theme, settings) = (cx.theme, cx.settings);
    let lobby = lobby(state, theme)?;
    lobby.roster().member(&request.person().identity).ok_or_else(|| theme.not_seated())?;
    let level = match theme.meaning(undecorated(request.argument)) {
        None if undecorated(request.argument).is_empty() => Some(settings.computer_level),
        Some(Word::Easy) => Some(Level::Easy),
        Some(Word::Normal) => Some(Level::Normal),
        Some(Word::Hard) => Some(Level::Hard),
        Some(Word::Alone) => None,
        _ => return Err(theme.start_usage()),
    };
    lobby.start(match level {
        _ if lobby.empty_seats() == 0 => Vec::new(),
        Some(_) if !settings.computers => return Err(theme.computers_are_off()),
        Some(level) => vec![level; lobby.empty_seats()],
        None if !settings.start_alone => return Err(theme.alone_is_off()),
        None => Vec::new(),
    });
    DONE
}

/// The open lobby, or why there is none.
fn lobby<'a>(state: &'a mut TableState, theme: &Theme) -> Result<&'a mut Lobby, Line> {
    match state.activity_mut() {
        Activity::Lobby(lobby) => Ok(lobby),
        Activity::Idle(_) => Err(theme.no_game()),
        Activity::Game(_) => Err(theme.game_is_running()),
    }
}

fn check_cooldown(request: &Request, state: &TableState, cx: &Context) -> Result<(), Line> {
    let left = state.cooldowns().time_left(request.person(), cx.now);
    left.map_or(Ok(()), |left| Err(cx.theme.cooling_down(left)))
}
