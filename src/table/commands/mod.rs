//! Reads what people type, and passes each command to the file that carries it out.

mod info;
mod lobby;
mod moderation;
mod moves;
mod request;
mod seats;
mod stats;

pub(super) use moderation::pass_on;
pub(super) use seats::{explain_seat, hand_over};
pub(super) use stats::report;

use self::moderation::Action;
use self::request::{Answer, DONE, Request};
use super::context::Context;
use super::seated::Motion;
use super::state::TableState;
use super::{Asker, Rank, Venue};
use crate::text::{Addressee, Command, normalise};

/// Longer than any line that a chat server passes on.
const MAX_LINE_BYTES: usize = 1024;

pub(super) fn read_line(
    state: &mut TableState,
    asker: Asker,
    rank: Rank,
    to: Addressee,
    text: &str,
    cx: &mut Context,
) {
    let (text, venue) = (normalise(&text[..text.floor_char_boundary(MAX_LINE_BYTES)]), asker.venue);
    if venue == Venue::Channel {
        state.lifecycle().seen(&asker.person, cx);
    }
    let parsed = cx.theme.parse(&text).or_else(|| {
        let is_for_bot = venue == Venue::Private || to == Addressee::Bot;
        let bare = cx.theme.parse_bare(&text).filter(|_| is_for_bot)?;
        is_meant_as_command(bare, &text, &asker, state).then_some(bare)
    });
    let request =
        Request { asker, rank, to, argument: parsed.map_or(&text, |(_, argument)| argument) };
    let answer = match parsed {
        Some((command, _)) => run(command, &request, state, cx),
        None if venue == Venue::Private => DONE,
        None if cx.theme.looks_like_command(&text) => moves::unknown_command(&request, state, cx),
        None => moves::plain_line(&request, state, cx),
    };
    request::respond(request.asker, rank, answer, state, cx);
}

/// Without the prefix, `stop and smell the roses` or `top hat` may be an answer.
fn is_meant_as_command(
    (command, argument): (Command, &str),
    text: &str,
    asker: &Asker,
    state: &TableState,
) -> bool {
    let awaited = state.awaited_answer(&asker.person).filter(|_| asker.venue == Venue::Channel);
    match awaited {
        Some(board) => {
            !board.has_shape_of(text) && (argument.is_empty() || command == Command::Solve)
        }
        None => argument.is_empty() || command.takes_argument() || asker.venue == Venue::Private,
    }
}

fn run(command: Command, request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    match command {
        Command::Help => info::help(request, state, cx),
        Command::About => info::about(cx),
        Command::Stats => stats::stats(request, cx),
        Command::Top => stats::top(request, cx),
        Command::Reload => moderation::reload(request, cx),
        Command::Status => moderation::status(request, cx),
        Command::Stop => moderation::moderate(Action::Stop, request, state, cx),
        Command::Pause => moderation::moderate(Action::Pause, request, state, cx),
        Command::Resume => moderation::moderate(Action::Resume, request, state, cx),
        Command::Skip => moderation::moderate(Action::Skip, request, state, cx),
        Command::Remove => moderation::moderate(Action::Remove, request, state, cx),
        Command::Seat if request.to == Addressee::Table => seats::ask(request, state, cx),
        _ if request.asker.venue == Venue::Private => Err(cx.theme.channel_only()),
        Command::Web => info::web_link(cx),
        Command::NewGame => lobby::open(request, state, cx),
        Command::Join => lobby::join(request, state, cx),
        Command::Unjoin => lobby::unjoin(request, state, cx),
        Command::Start => lobby::start(request, state, cx),
        Command::Spin if state.is_idle() && cx.settings.fun_spin => {
            info::spin_for_fun(request, state, cx)
        }
        Command::Spin | Command::Buy | Command::Solve | Command::WildCard | Command::Pass => {
            moves::make_move(command, request, state, cx)
        }
        Command::Resign => moves::resign(request, state, cx),
        Command::Audience => moves::vote(Motion::Audience, request, state, cx),
        Command::NoTimer => moves::vote(Motion::NoTimer, request, state, cx),
        Command::Puzzle => info::describe(state, cx, |narrator, view| narrator.board(&view.board)),
        Command::Letters => {
            info::describe(state, cx, |narrator, view| vec![narrator.letters_left(view)])
        }
        Command::Scores => info::describe(state, cx, |narrator, view| vec![narrator.totals(view)]),
        Command::RoundScores => {
            info::describe(state, cx, |narrator, view| vec![narrator.round_scores(view)])
        }
        Command::Wheel => info::whole_wheel(state, cx),
        Command::Seat => seats::ask(request, state, cx),
    }
}
