//! Opening a lobby, taking and leaving seats, and starting the game.

use super::request::{Answer, DONE, Request, has_seat};
use crate::cpu::Level;
use crate::table::Settings;
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::lobby::{GameChoice, Lobby, Seating};
use crate::table::state::TableState;
use crate::text::{Line, Theme, Word, undecorated};

pub fn open(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    check_can_open(request, state, cx)?;
    let choice = choice(request.argument, cx.settings)?;
    state.open_lobby(choice, std::slice::from_ref(request.person()), cx);
    DONE
}

fn check_can_open(request: &Request, state: &TableState, cx: &Context) -> Result<(), Line> {
    match &state.activity {
        _ if cx.settings.formats.is_empty() => Err(cx.theme.not_offered()),
        Activity::Idle(_) => check_cooldown(request, state, cx),
        Activity::Lobby(_) if has_seat(state, request.person()) => Err(cx.theme.already_seated()),
        Activity::Lobby(_) => Err(cx.theme.lobby_is_open()),
        Activity::Game(_) | Activity::Open(_) => Err(cx.theme.game_is_running()),
    }
}

/// Reads a format's name, the word for teams, a number of seats and a category, in any order.
fn choice(argument: &str, settings: &Settings) -> Result<GameChoice, Line> {
    let theme = &settings.theme;
    let mut choice = GameChoice::usual(settings).ok_or_else(|| theme.not_offered())?;
    let (mut seats, mut category) = (None, Vec::new());
    for typed in argument.split_whitespace() {
        let word = undecorated(typed).to_lowercase();
        let format = [typed.to_lowercase(), word.clone(), theme.format_named(&word).to_owned()]
            .into_iter()
            .find_map(|name| settings.formats.get_key_value(&name));
        match (theme.meaning(&word), format, word.parse()) {
            (Some(Word::Teams), ..) => choice.seating = Seating::Pairs,
            (_, Some((name, format)), _) => {
                (choice.format_name, choice.format) = (name.clone(), format.clone())
            }
            (_, None, Ok(count)) => seats = Some(count),
            (_, None, Err(_)) => category.push(typed),
        }
    }
    if let Some(seats) = seats {
        choice.format = choice.format.with_seats(seats).ok_or_else(|| theme.seats_usage())?;
    }
    if !category.is_empty() {
        choice.categories = categories(&category.join(" "), settings).ok_or_else(|| {
            let names = settings.formats.keys().map(|name| theme.format_word(name));
            let formats = theme.one_of(names.map(Line::plain));
            let hint = settings.categories.iter().next().map(|_| theme.or_a_category());
            theme.sentences([theme.unknown_format(formats)].into_iter().chain(hint))
        })?;
    }
    Ok(choice)
}

/// The categories that a text names, if any.
pub fn categories(typed: &str, settings: &Settings) -> Option<Vec<String>> {
    let found: Vec<_> = settings.categories.find(typed).into_iter().map(String::from).collect();
    (!found.is_empty()).then_some(found)
}

/// With no lobby, it opens one.
pub fn join(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    if state.is_idle() {
        let argument = choice(request.argument, cx.settings).map_or("", |_| request.argument);
        return open(&Request { argument, asker: request.asker.clone(), ..*request }, state, cx);
    }
    let cooldown = check_cooldown(request, state, cx);
    let lobby = lobby(state, cx.theme)?;
    if lobby.is_reserved() {
        return lobby.claim_seat(request.person(), cx).and(DONE);
    }
    cooldown?;
    lobby.join(request.person(), request.argument, cx)?;
    DONE
}

/// Holds a seat in the next lobby, which is this one if nothing is being played.
pub fn next(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let (person, theme) = (request.person(), cx.theme);
    let has_room = matches!(&state.activity, Activity::Lobby(lobby) if lobby.has_free_place() && !lobby.is_reserved());
    if state.is_idle() || has_room {
        join(&Request { argument: "", asker: request.asker.clone(), ..*request }, state, cx)?;
        return request.done(theme);
    }
    if cx.settings.formats.is_empty() {
        return Err(theme.not_offered());
    }
    check_cooldown(request, state, cx)?;
    // Their cooldown begins as this game ends, which is when the next lobby opens.
    if has_seat(state, person) && !cx.settings.waits.cooldown.is_zero() {
        return Err(theme.cooling_down(cx.real(cx.settings.waits.cooldown)));
    }
    state.carryover.edit_if(|carryover| carryover.hold_seat(person));
    let place = state.carryover.waiting().iter().position(|other| other.is(person));
    let place = place.ok_or_else(|| theme.next_is_full())?;
    Ok(vec![theme.seat_held(Line::quiet(&person.name), place + 1)])
}

/// Opens a lobby like the last one and calls its players, who may answer in kind.
pub fn rematch(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    if let Activity::Lobby(_) = &state.activity {
        return join(request, state, cx);
    }
    check_can_open(request, state, cx)?;
    let last = state.carryover.last_game.as_ref().ok_or_else(|| cx.theme.no_rematch())?;
    let choice = last.choice(cx.settings).ok_or_else(|| cx.theme.no_rematch())?;
    let others = last.names.iter().filter(|name| **name != request.person().name);
    let others = cx.theme.all_of(others.map(|name| Line::plain(name)));
    state.open_lobby(choice, std::slice::from_ref(request.person()), cx);
    if !others.is_empty() {
        cx.note(cx.theme.rematch_call(others));
    }
    DONE
}

pub fn unjoin(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let who = &request.person().identity;
    if state.stop_waiting(who) {
        return Ok(vec![cx.theme.seat_given_up(Line::quiet(&request.person().name))]);
    }
    if state.game().is_some() && has_seat(state, request.person()) {
        return Err(cx.theme.too_late_to_unjoin());
    }
    if lobby(state, cx.theme)?.unseat(who, cx) { DONE } else { Err(cx.theme.not_seated()) }
}

pub fn start(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let (theme, settings) = (cx.theme, cx.settings);
    let lobby = lobby(state, theme)?;
    lobby.roster().member(&request.person().identity).ok_or_else(|| theme.not_seated())?;
    if lobby.is_reserved() {
        return Err(theme.final_starts_itself());
    }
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
    match &mut state.activity {
        Activity::Lobby(lobby) => Ok(lobby),
        Activity::Idle(_) => Err(theme.no_game()),
        Activity::Game(_) | Activity::Open(_) => Err(theme.game_is_running()),
    }
}

pub fn check_cooldown(request: &Request, state: &TableState, cx: &Context) -> Result<(), Line> {
    let left = state.cooldowns.time_left(request.person(), cx.now);
    left.map_or(Ok(()), |left| Err(cx.theme.cooling_down(left)))
}
