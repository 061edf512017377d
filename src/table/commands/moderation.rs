//! Commands for those who run a channel or the bot, and the front end's answers to them.

use super::request::{Answer, DONE, Request, game};
use crate::game::Outcome;
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::seated::Departure;
use crate::table::state::TableState;
use crate::table::{Notice, Output, Priority, Rank};
use crate::text::Line;

pub fn reload(request: &Request, cx: &mut Context) -> Answer {
    if request.rank < Rank::Admin {
        return Err(cx.theme.admins_only());
    }
    cx.tell(Output::Reload(request.asker.clone()));
    DONE
}

pub fn stop(state: &mut TableState, cx: &mut Context) -> Answer {
    match state.activity_mut() {
        Activity::Lobby(lobby) => lobby.close(cx.theme.lobby_closed(), cx),
        _ => game(state, cx.theme)?.end_early(Outcome::Stopped),
    }
    DONE
}

pub fn pause(state: &mut TableState, cx: &Context) -> Answer {
    if game(state, cx.theme)?.pause() { DONE } else { Err(cx.theme.game_paused()) }
}

pub fn resume(state: &mut TableState, cx: &Context) -> Answer {
    if game(state, cx.theme)?.resume() { DONE } else { Err(cx.theme.not_paused()) }
}

pub fn skip(state: &mut TableState, cx: &Context) -> Answer {
    game(state, cx.theme)?.skip().map_err(|_| cx.theme.wait())?;
    DONE
}

pub fn remove(name: &str, state: &mut TableState, cx: &mut Context) -> Answer {
    let unknown = || cx.theme.no_such_player();
    if let Activity::Lobby(lobby) = state.activity_mut() {
        let who = lobby.roster().named(name).ok_or_else(unknown)?.person.identity.clone();
        lobby.unseat(&who, cx);
        return DONE;
    }
    let game = game(state, cx.theme)?;
    let named = game.play().roster().named(name);
    let player = named.and_then(|member| game.play().player(&member.person.identity));
    let who = player.ok_or_else(unknown)?.person.identity.clone();
    game.withdraw(&who, Departure::Removed, cx);
    DONE
}

pub fn pass_on(notice: Notice, state: &mut TableState, cx: &mut Context) {
    let theme = cx.theme;
    let (to, lines) = match notice {
        Notice::Unmoderated => {
            return state.game_mut().into_iter().for_each(|game| game.say_unmoderated_once(cx));
        }
        Notice::Muted { to, place } => (to, vec![theme.muted(place.as_str())]),
        Notice::Reloaded(admin) => (admin, vec![theme.reloaded()]),
        Notice::ReloadFailed(admin, _) => (admin, vec![theme.reload_failed()]),
        Notice::Status(admin, report) => {
            (admin, report.iter().map(|line| Line::plain(line)).collect())
        }
        Notice::Invited { to, .. } => (to, Vec::new()),
    };
    cx.reply(to, Priority::Player, lines);
}
