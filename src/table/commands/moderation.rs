//! Commands for those who run a channel, and the front end's notices.

use super::request::{Answer, Request, game};
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::roster::Departure;
use crate::table::state::TableState;
use crate::table::{Asker, Effect, Notice, Priority, Rank, Venue};
use crate::text::{Addressee, Line, Theme};

/// It displays as the log words it.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Intervention {
    Stop,
    Pause,
    Resume,
    Skip,
    Remove,
}

/// It works in private too, since the bot's own +m may keep an admin from speaking.
pub fn moderate(
    action: Intervention,
    request: &Request,
    state: &mut TableState,
    cx: &mut Context,
) -> Answer {
    let is_private = request.asker.venue == Venue::Private;
    if is_private && request.to != Addressee::Table {
        return Err(cx.theme.name_the_channel());
    }
    if request.rank < Rank::Moderator {
        return Err(cx.theme.moderators_only());
    }
    carry_out(action, request, state, cx)?;
    cx.emit(Effect::Log(format!("{} used {action}", request.person().name)));
    Ok(Vec::from_iter(is_private.then(|| cx.theme.done())))
}

fn carry_out(
    action: Intervention,
    request: &Request,
    state: &mut TableState,
    cx: &mut Context,
) -> Result<(), Line> {
    let (theme, by) = (cx.theme, request.person());
    let require = |holds: bool, why_not: fn(&Theme) -> Line| {
        holds.then_some(()).ok_or_else(|| why_not(theme))
    };
    match (action, &mut state.activity) {
        (Intervention::Stop, Activity::Lobby(lobby)) => lobby.close(theme.lobby_closed(), cx),
        (Intervention::Stop, Activity::Open(open)) => open.stop(by, cx),
        (Intervention::Stop, _) => game(state, theme)?.stop(by, cx),
        (Intervention::Skip, Activity::Open(open)) => require(open.skip(by, cx), Theme::wait)?,
        (Intervention::Skip, _) => require(game(state, theme)?.skip(by, cx).is_ok(), Theme::wait)?,
        (Intervention::Pause, _) => require(game(state, theme)?.pause(by, cx), Theme::game_paused)?,
        (Intervention::Resume, _) => {
            require(game(state, theme)?.resume(by, cx), Theme::not_paused)?
        }
        (Intervention::Remove, _) => remove(request.argument, state, cx)?,
    }
    Ok(())
}

fn remove(name: &str, state: &mut TableState, cx: &mut Context) -> Result<(), Line> {
    let unknown = || cx.theme.no_such_player();
    if let Activity::Lobby(lobby) = &mut state.activity {
        let who = lobby.roster().named(name).ok_or_else(unknown)?.person.identity.clone();
        lobby.unseat(&who, cx);
        return Ok(());
    }
    let game = game(state, cx.theme)?;
    let named = game.play().roster().named(name);
    let player = named.and_then(|member| game.play().player(&member.person.identity));
    let who = player.ok_or_else(unknown)?.person.identity.clone();
    game.withdraw(&who, Departure::Removed, cx);
    Ok(())
}

pub fn pass_on(notice: Notice, state: &mut TableState, cx: &mut Context) {
    let theme = cx.theme;
    let with_link = |line| theme.sentences([line, cx.settings.daily_in_browser()]);
    let (to, lines) = match notice {
        Notice::Unmoderated => {
            return state.game_mut().into_iter().for_each(|game| game.say_unmoderated_once(cx));
        }
        Notice::Muted { to, place } => (to, vec![theme.muted(place.as_str())]),
        Notice::Queued(people) => {
            let each = people.iter().map(|(it, place)| theme.queue_place(&*it.name, *place));
            let line = with_link(theme.daily_queued(theme.list(each)));
            let Some((person, _)) = people.into_iter().next() else { return };
            (Asker { person, venue: Venue::Channel }, vec![line])
        }
        Notice::Unreachable(person) => {
            let line = with_link(theme.daily_unreachable(&*person.name));
            (Asker { person, venue: Venue::Channel }, vec![line])
        }
        Notice::Invited { to, channel } => (to, vec![theme.invited(channel.as_str())]),
    };
    cx.reply(to, Priority::Player, lines);
}
