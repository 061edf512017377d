//! Commands that the store answers. [`super::responses`] words what comes back.

use super::moderation::require_admin;
use super::request::{Answer, DONE, Request};
use crate::table::Effect;
use crate::table::context::Context;
use crate::table::records::{DailyBoard, Games, Leaderboard, Period, Ranking, StoreRequest, Who};
use crate::text::{Command, Word, nick_argument, undecorated};

const USUAL_LEADERS: usize = 5;
/// More would not fit on one line.
const MAX_LEADERS: usize = 15;
const MAX_REASON_CHARS: usize = 200;

pub fn stats(request: &Request, cx: &mut Context) -> Answer {
    let person = request.person();
    let who = match (request.argument.split_whitespace().next(), &person.record) {
        (Some(name), _) => Who::Name(nick_argument(name).to_owned()),
        (None, Some(record)) => Who::Record(record.clone()),
        (None, None) => Who::Name(person.name.clone()),
    };
    ask_for_stats(StoreRequest::Profile(who), request, cx)
}

pub fn top(request: &Request, cx: &mut Context) -> Answer {
    let (mut by, mut period, mut count) = (Ranking::default(), None, USUAL_LEADERS);
    let (mut other, mut format, mut here, mut people) = (None, None, false, false);
    let mut daily = None;
    for word in request.argument.split_whitespace().map(|word| undecorated(word).to_lowercase()) {
        match (cx.theme.meaning(&word), word.parse::<usize>()) {
            (Some(Word::Total), _) => by = Ranking::Total,
            (Some(Word::Best), _) => by = Ranking::BestGame,
            (Some(Word::Wins), _) => by = Ranking::Wins,
            (Some(Word::Week), _) => period = Some(Period::ThisWeek),
            (Some(Word::Month), _) => {
                period = period.filter(|&it| it == Period::LastMonth).or(Some(Period::ThisMonth))
            }
            (Some(Word::LastMonth), _) => period = Some(Period::LastMonth),
            (Some(Word::AllTime), _) => period = Some(Period::AllTime),
            (Some(Word::Here), _) => here = true,
            (Some(Word::People), _) => people = true,
            _ if cx.settings.formats.contains_key(&word) => format = Some(word),
            (Some(Word::Classic | Word::Quick), _) => {
                format = Some(cx.theme.format_named(&word).to_owned());
            }
            (Some(Word::Open), _) => other = Some(Games::Open),
            (Some(Word::Daily), _) => other = Some(Games::Daily),
            (Some(Word::Yesterday), _) => daily = Some(DailyBoard::Yesterday),
            (Some(Word::Streak), _) => daily = Some(DailyBoard::Streaks),
            (_, Ok(wanted @ 1..)) => count = wanted.min(MAX_LEADERS),
            _ => return Err(cx.theme.top_usage()),
        }
    }
    let games = other.unwrap_or(Games::Seated { format, people });
    let is_today = games == Games::Daily && period.is_none();
    let question = match daily.or(is_today.then_some(DailyBoard::Today)) {
        Some(board) => {
            StoreRequest::DailyTop { language: cx.settings.language.clone(), board, count }
        }
        None => {
            let board = Leaderboard { games, by, period: period.unwrap_or_default() };
            StoreRequest::Top { board, here, count }
        }
    };
    ask_for_stats(question, request, cx)
}

pub fn season(request: &Request, cx: &mut Context) -> Answer {
    ask_for_stats(StoreRequest::Season(request.person().record.clone()), request, cx)
}

pub fn last(request: &Request, cx: &mut Context) -> Answer {
    ask_for_stats(StoreRequest::LastGame, request, cx)
}

pub fn notify(request: &Request, cx: &mut Context) -> Answer {
    if cx.settings.formats.is_empty() {
        return Err(cx.theme.not_offered());
    }
    let record = request.person().record.clone().ok_or_else(|| cx.theme.daily_needs_nick())?;
    ask(StoreRequest::ToggleNotify(record), request, cx)
}

pub fn link(request: &Request, cx: &mut Context) -> Answer {
    if !cx.settings.offers_browser {
        return Err(cx.theme.not_offered());
    }
    request.person().record.as_ref().ok_or_else(|| cx.theme.daily_needs_nick())?;
    match undecorated(request.argument) {
        "" => Ok(vec![cx.theme.help_on(Command::Link)]),
        code => ask(
            StoreRequest::Link { code: code.to_owned(), person: request.person().clone() },
            request,
            cx,
        ),
    }
}

pub fn unlink(request: &Request, cx: &mut Context) -> Answer {
    let record = request.person().record.clone().ok_or_else(|| cx.theme.daily_needs_nick())?;
    ask(StoreRequest::Unlink(record), request, cx)
}

pub fn report(request: &Request, cx: &mut Context) -> Answer {
    let by = request.person().record.clone().filter(|_| cx.settings.stats);
    let reason = request.argument.chars().take(MAX_REASON_CHARS).collect();
    ask(StoreRequest::Report { by, reason }, request, cx)
}

pub fn retire(request: &Request, cx: &mut Context) -> Answer {
    require_admin(request, cx)?;
    let (change, logged) = match (request.argument, cx.theme.meaning(undecorated(request.argument)))
    {
        ("", _) => (StoreRequest::Retire, "retire"),
        (_, Some(Word::Undo)) => (StoreRequest::Unretire, "retire undo"),
        _ => return Ok(vec![cx.theme.help_on(Command::Retire)]),
    };
    cx.emit(Effect::Log(format!("{} used {logged}", request.person().name)));
    ask(change, request, cx)
}

fn ask_for_stats(question: StoreRequest, request: &Request, cx: &mut Context) -> Answer {
    if cx.settings.stats { ask(question, request, cx) } else { Err(cx.theme.stats_are_off()) }
}

fn ask(question: StoreRequest, request: &Request, cx: &mut Context) -> Answer {
    cx.look_up(Some(request.asker.clone()), question);
    DONE
}
