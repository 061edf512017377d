//! Passes on the host's answers.

use super::request::{Answer, respond};
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::state::TableState;
use crate::table::{HostCommand, Output, Priority, Record};
use crate::text::Command;

/// Calls subscribers, unless what they would be called to is gone.
pub fn call(names: Vec<Record>, state: &TableState, cx: &mut Context) {
    let line = match &state.activity {
        Activity::Lobby(_) => cx.theme.notify_call(),
        Activity::Open(_) if state.carryover.night.is_some() => cx.theme.night_call(),
        _ => return,
    };
    cx.tell(Output::Call { names, line: cx.settings.look.paint(line) });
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
