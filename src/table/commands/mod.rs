//! Reads what people type, and passes each command to the file that carries it out.

mod acts;
mod info;
mod lobby;
mod moderation;
mod moves;
mod open;
mod request;
mod responses;
mod seats;

pub(super) use acts::carry_out;
pub(super) use moderation::pass_on;
pub(super) use responses::{answered, call};
pub(super) use seats::{explain_seat, hand_over};

use self::request::{Answer, DONE, Request, has_seat};
use super::activity::Activity;
use super::context::Context;
use super::seated::Motion;
use super::state::TableState;
use super::{Effect, HostCommand, Rank, Reply, TypedLine, Venue};
use crate::text::{Addressee, Command, normalise};

/// Longer than any line that a chat server passes on.
const MAX_LINE_BYTES: usize = 1024;

pub(super) fn read_line(mut line: TypedLine, state: &mut TableState, cx: &mut Context) {
    line.text = normalise(&line.text[..line.text.floor_char_boundary(MAX_LINE_BYTES)]).into();
    if line.asker.venue == Venue::Channel {
        state.seen(&line.asker.person, cx);
    }
    let TypedLine { asker, rank, to, text } = &line;
    let parsed = cx.theme.parse(text).or_else(|| bare_command(&line, state, cx));
    let (command, argument) =
        parsed.map_or((None, &**text), |(command, argument)| (Some(command), argument));
    let request = Request { asker: asker.clone(), rank: *rank, to: *to, argument };
    let answer = match command {
        _ if line.is_garbled() => garbled(command, &request, state, cx),
        Some(command) => run(command, &request, state, cx),
        None if asker.venue == Venue::Private => DONE,
        None if cx.theme.looks_like_command(text) => moves::unknown_command(&request, state, cx),
        None => chat(&request, state, cx),
    };
    let is_perishable = answer.is_err()
        || matches!(
            command,
            Some(Command::Puzzle | Command::Letters | Command::Scores | Command::RoundScores)
        );
    let reply = request::reply(request.asker, *rank, answer, state, cx);
    cx.send_reply(Reply { is_perishable, ..reply });
}

/// The prefix may be left off in private and after the bot's name, unless an answer is expected:
/// then `stop and smell the roses` is no command.
fn bare_command<'a>(
    line: &'a TypedLine,
    state: &TableState,
    cx: &Context,
) -> Option<(Command, &'a str)> {
    let is_private = line.asker.venue == Venue::Private;
    let (command, argument) =
        cx.theme.parse_bare(&line.text).filter(|_| is_private || line.to == Addressee::Bot)?;
    let is_command = match state.awaited_answer(&line.asker.person).filter(|_| !is_private) {
        Some(board) => {
            !board.has_shape_of(&line.text) && (argument.is_empty() || command == Command::Solve)
        }
        None => argument.is_empty() || command.takes_argument() || is_private,
    };
    is_command.then_some((command, argument))
}

/// It is never judged, since it may have been the right answer.
fn garbled(
    command: Option<Command>,
    request: &Request,
    state: &TableState,
    cx: &Context,
) -> Answer {
    let is_asked =
        state.awaited_answer(request.person()).is_some() || has_seat(state, request.person());
    let is_for_bot = command.is_some() || request.asker.venue == Venue::Private;
    if is_asked || is_for_bot { Err(cx.theme.not_utf8()) } else { DONE }
}

fn chat(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    state.heard_chat(cx);
    let Activity::Open(open) = &mut state.activity else {
        return moves::plain_line(request, state, cx);
    };
    open.hear(request.person(), request.argument, false, cx);
    DONE
}

fn run(command: Command, request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    use Command::*;
    let is_private = request.asker.venue == Venue::Private;
    match command {
        Help => info::help(request, state, cx),
        Rules => info::rules(request, cx),
        About => info::about(cx),
        Link | Unlink => ask_host(command, request, cx),
        // The host answers these, wherever there is a daily puzzle.
        Daily | Share => Err(cx.theme.not_offered()),
        _ if request.rank == Rank::Outsider => Err(cx.theme.channel_only()),
        Categories => info::categories(request, cx),
        Night if let Some(answer) = open::night_now(request, state, cx) => answer,
        Stats | Top | Season | Notify | Night | Submit | Review | Approve | Reject | Ignore
        | Unignore | Reload | Status => ask_host(command, request, cx),
        Next => lobby::next(request, state, cx),
        Stop | Pause | Resume | Skip | Remove | Seat | Retire
            if is_private && request.to != Addressee::Table =>
        {
            Err(cx.theme.name_the_channel())
        }
        Stop | Pause | Resume | Skip | Remove => moderation::moderate(command, request, state, cx),
        Seat => seats::ask(request, state, cx),
        Retire => ask_host(command, request, cx),
        _ if is_private => Err(cx.theme.channel_only()),
        _ => run_in_channel(command, request, state, cx),
    }
}

fn run_in_channel(
    command: Command,
    request: &Request,
    state: &mut TableState,
    cx: &mut Context,
) -> Answer {
    if let Activity::Open(open) = &mut state.activity
        && let Some(answer) = open::during(command, request, open, cx)
    {
        return answer;
    }
    match command {
        Command::Web => info::web_link(cx),
        Command::Last | Command::Report => ask_host(command, request, cx),
        Command::Open => open::start(request, state, cx),
        Command::NewGame => lobby::open(request, state, cx),
        Command::Join => lobby::join(request, state, cx),
        Command::Rematch => lobby::rematch(request, state, cx),
        Command::Unjoin => lobby::unjoin(request, state, cx),
        Command::Start => lobby::start(request, state, cx),
        Command::Spin if state.is_idle() && cx.settings.fun_spin => {
            info::spin_for_fun(request, state, cx)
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
        Command::Spin | Command::Buy | Command::Solve | Command::WildCard | Command::Pass => {
            moves::make_move(command, request, state, cx)
        }
        _ => Err(cx.theme.help_unknown()),
    }
}

fn ask_host(command: Command, request: &Request, cx: &mut Context) -> Answer {
    let (asker, argument) = (request.asker.clone(), request.argument.to_owned());
    cx.emit(Effect::Ask(HostCommand { asker, rank: request.rank, command, argument }));
    DONE
}
