//! Commands for those who run a channel, and the front end's notices.

use super::request::{Answer, Request, game};
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::roster::Departure;
use crate::table::state::TableState;
use crate::table::{Asker, Effect, Notice, Priority, Rank, Venue};
use crate::text::{Command, Line};

/// It works in private too, since the bot's own +m may keep an admin from speaking.
pub fn moderate(
    command: Command,
    request: &Request,
    state: &mut TableState,
    cx: &mut Context,
) -> Answer {
    let (theme, by) = (cx.theme, request.person());
    if request.rank < Rank::Moderator {
        return Err(theme.moderators_only());
    }
    let require = |holds: bool, why_not: Line| if holds { Ok(()) } else { Err(why_not) };
    match (command, &mut state.activity) {
        (Command::Stop, Activity::Lobby(lobby)) => lobby.close(theme.lobby_closed(), cx),
        (Command::Stop, Activity::Open(open)) => open.stop(by, cx),
        (Command::Stop, _) => game(state, theme)?.stop(by, cx),
        (Command::Skip, Activity::Open(open)) => require(open.skip(by, cx), theme.wait())?,
        (Command::Skip, _) => require(game(state, theme)?.skip(by, cx), theme.wait())?,
        (Command::Pause, _) => require(game(state, theme)?.pause(by, cx), theme.game_paused())?,
        (Command::Resume, _) => require(game(state, theme)?.resume(by, cx), theme.not_paused())?,
        _ => remove(request.argument, state, cx)?,
    }
    cx.emit(Effect::Log(format!("{} used {}", by.name, <&str>::from(command))));
    request.done(theme)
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
