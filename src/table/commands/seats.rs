//! Hands a seat over to somebody whom the bot cannot recognise as its player.

use super::request::{Answer, DONE, Request, game, respond};
use crate::table::context::Context;
use crate::table::roster::Presence;
use crate::table::seated::Play;
use crate::table::state::TableState;
use crate::table::{Asker, Effect, Output, Person, Priority, Rank, SeatRequest, Venue};
use crate::text::{Line, Theme, nick_argument};

/// `OLD NEW`, or one name if the two are the same.
pub fn ask(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let play = game(state, cx.theme)?.play();
    let (old, new) = match request.argument.split_whitespace().collect::<Vec<_>>()[..] {
        [name] => (name, name),
        [old, new] => (old, new),
        _ => return Err(cx.theme.seat_usage()),
    };
    let old = play.roster().named(old).ok_or_else(|| cx.theme.no_such_player())?;
    cx.tell(Output::Identify(SeatRequest {
        asker: request.asker.clone(),
        rank: request.rank,
        old: old.person.identity.clone(),
        new_name: nick_argument(new).to_owned(),
    }));
    DONE
}

pub fn hand_over(
    request: SeatRequest,
    new: Option<Person>,
    state: &mut TableState,
    cx: &mut Context,
) {
    let answer = try_to_hand_over(&request, new, state, cx);
    respond(request.asker, request.rank, answer, state, cx);
}

fn try_to_hand_over(
    SeatRequest { asker, rank, old, .. }: &SeatRequest,
    new: Option<Person>,
    state: &mut TableState,
    cx: &mut Context,
) -> Answer {
    let (theme, game) = (cx.theme, game(state, cx.theme)?);
    let holder = game.play().player(old).ok_or_else(|| theme.no_such_player())?;
    let voter = (*rank < Rank::Moderator).then_some(&asker.person.identity);
    if let Some(voter) = voter {
        game.play().player(voter).ok_or_else(|| theme.not_playing())?;
        if holder.presence == Presence::Here {
            return Err(theme.seat_is_in_use());
        }
    }
    let new = new.ok_or_else(|| theme.not_in_channel())?;
    if game.play().roster().members().iter().any(|member| member.person.is(&new)) {
        return Err(theme.has_a_seat());
    }
    if game.play().game().setup().deck.0.iter().any(|(_, puzzle)| puzzle.is_known_to(&new.marks()))
    {
        return Err(theme.knows_a_puzzle());
    }
    if voter.is_none() {
        cx.emit(Effect::Log(format!("{} gives a seat to {}", asker.person.name, new.name)));
    }
    game.hand_over(old, new, voter, cx);
    Ok(Vec::from_iter((asker.venue == Venue::Private).then(|| theme.done())))
}

/// Present if a player of this name is away, and the person is not them.
pub fn why_not_theirs(person: &Person, play: &Play, theme: &Theme) -> Option<Line> {
    let member = play.roster().named(&person.name)?;
    let is_away =
        member.presence != Presence::Here && play.player(&member.person.identity).is_some();
    is_away.then(|| theme.seat_is_not_yours(member.person.name.as_str()))
}

pub fn explain_seat(person: Person, state: &TableState, cx: &mut Context) {
    let why = state.game().and_then(|game| why_not_theirs(&person, game.play(), cx.theme));
    cx.reply(Asker { person, venue: Venue::Private }, Priority::Player, Vec::from_iter(why));
}
