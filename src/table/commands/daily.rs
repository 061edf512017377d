//! The daily puzzle: what a channel's table passes on, and what the private table makes of it.

use super::request::{Answer, DONE, Request};
use super::stats;
use crate::game::{Ask, Move};
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::daily::DailyTry;
use crate::table::state::TableState;
use crate::table::{Effect, TypedLine, Venue};
use crate::text::{Addressee, Command};

/// Whether a command in private is about the daily puzzle.
pub fn is_move(command: Command) -> bool {
    use Command::{
        Buy, Daily, Letters, Pass, Puzzle, Report, Resign, RoundScores, Scores, Solve, Spin,
    };
    [Daily, Spin, Buy, Solve, Pass, Resign, Puzzle, Letters, Scores, RoundScores, Report]
        .contains(&command)
}

/// At a channel's table: hands `!daily` to the asker's private table.
pub fn ask(line: &TypedLine, cx: &mut Context) -> Answer {
    let person = &line.asker.person;
    if line.asker.venue == Venue::Channel && !cx.settings.offers_daily {
        return Err(cx.theme.not_offered());
    }
    if person.relayed {
        return Err(cx.theme.daily_needs_private());
    }
    person.record.as_ref().ok_or_else(|| cx.theme.daily_needs_nick())?;
    if line.asker.venue == Venue::Channel {
        cx.ask_for_period_results();
    }
    cx.emit(Effect::PlayDaily(line.clone()));
    DONE
}

/// At a private table. `None` for a line that is no part of a try.
pub fn play(
    command: Option<Command>,
    request: &Request,
    state: &mut TableState,
    cx: &mut Context,
) -> Option<Answer> {
    let offer = state.daily_offer()?.clone();
    let Activity::Daily(daily) = state.activity_mut() else {
        command.filter(|&command| command == Command::Daily)?;
        if offer.status.tried {
            return Some(Err(cx.theme.daily_tried()));
        }
        let Some(daily) = DailyTry::start(request.person(), &offer, cx) else {
            return Some(Err(cx.theme.daily_unavailable()));
        };
        state.begin(Activity::Daily(Box::new(daily)), cx);
        return Some(DONE);
    };
    let (view, narrator) = (daily.game().view(), daily.narrator(cx.settings));
    match command {
        Some(command) if !is_move(command) => return None,
        None if daily.is_over() => return None,
        Some(Command::Daily | Command::Puzzle) => daily.recap(offer.channel, cx),
        Some(Command::Report) => return Some(stats::report(request, cx)),
        Some(_) if daily.is_over() => daily.recap(None, cx),
        Some(Command::Letters) => return Some(Ok(vec![narrator.letters_left(&view)])),
        Some(Command::Scores | Command::RoundScores) => {
            return Some(Ok(vec![narrator.round_scores(&view)]));
        }
        Some(Command::Resign) => _ = daily.play(request.person(), None, cx),
        _ => return Some(make_move(command, request, daily, cx)),
    }
    Some(DONE)
}

fn make_move(
    command: Option<Command>,
    request: &Request,
    daily: &mut DailyTry,
    cx: &mut Context,
) -> Answer {
    let view = daily.game().view();
    let reader = daily.reader(&view, cx.settings);
    let play = match command {
        Some(command) => Some(reader.command(command, request.argument)?),
        None if cx.theme.looks_like_command(request.argument) => {
            return Err(reader.unknown_command());
        }
        None => reader.plain_line(request.argument, Addressee::Bot)?,
    };
    let Some(play) = play else { return DONE };
    let letter = reader.one_letter(request.argument).filter(|_| play == Move::Spin);
    let narrator = daily.narrator(cx.settings);
    daily
        .play(request.person(), Some(play), cx)
        .map_err(|refusal| narrator.reason(refusal, &view))?;
    if let (Some(letter), Some(Ask::Consonant(_))) =
        (letter, daily.game().prompt().map(|prompt| prompt.ask))
    {
        // If the letter is refused, they are asked for a consonant as usual.
        _ = daily.play(request.person(), Some(Move::Call(letter)), cx);
    }
    DONE
}
