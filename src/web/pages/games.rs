//! Finished games: the list of them, and the page of each.

use super::board::answer;
use super::frame::{Frame, Kind, TWO_DOWN, Tab};
use super::parts::{all_or, paging, player_link, remark, score, section};
use crate::host::Page;
use crate::table::records::{GameSummary, PuzzleSummary, RoundKind, SeatSummary, SeatedPlayer};
use crate::text::Theme;
use crate::web::html::{Html, html};
use crate::web::links;
use crate::web::query::PageNumber;

pub fn games(theme: &Theme, games: &Page<GameSummary>, page: PageNumber) -> Html {
    let frame = Frame::of_tab(theme, Tab::Results);
    let body = html!(
        "<main><h1>{heading}</h1><section>{list}</section>{paging}</main>",
        heading = theme.web_results(),
        list = list(&frame, &games.rows),
        paging = paging(theme, "games", page, games.has_more),
    );
    frame.around(theme.web_results(), body)
}

pub fn game(theme: &Theme, game: &GameSummary) -> Html {
    let frame = Frame { theme, root: TWO_DOWN, kind: Kind::Document(None) };
    let title = theme.web_game_title(game.id.to_string().as_str());
    let has_winner = game.seats.iter().any(|seat| seat.won);
    let puzzles = game.puzzles.iter().filter_map(|played| puzzle(theme, played));
    let puzzles = (!game.puzzles.is_empty())
        .then(|| section(theme, theme.web_puzzles(), None, puzzles.collect()));
    let body = html!(
        r#"<main><header><h1>{title}</h1>
<p class="lead"><a href="{root}{path}"><bdi>{channel}</bdi></a> · {network} · {format} · {time}</p></header>
<div class="final">{seats}{no_winner}</div>{puzzles}</main>"#,
        title = &title,
        root = frame.root,
        path = links::channel(&game.network, &game.channel),
        channel = &game.channel,
        network = &game.network,
        format = game.mode.format(),
        time = end_time(game),
        seats = seats(&frame, game),
        no_winner = if has_winner { Html::default() } else { remark(theme.web_no_winner()) },
        puzzles = puzzles.unwrap_or_default(),
    );
    frame.around(title, body)
}

pub(super) fn list(frame: &Frame, games: &[GameSummary]) -> Html {
    let result = |game: &GameSummary| {
        html!(
            r#"<article class="result"><p><a href="{root}{path}">{title}</a>
<small><bdi>{channel}</bdi> · {format}</small><small>{time}</small></p>{seats}</article>"#,
            root = frame.root,
            path = links::game(&game.network, game.id),
            title = frame.theme.web_game_title(game.id.to_string().as_str()),
            channel = &game.channel,
            format = game.mode.format(),
            time = end_time(game),
            seats = seats(frame, game),
        )
    };
    all_or(games.iter().map(result), frame.theme.web_no_results())
}

/// `assets/times.js` rewrites it in the viewer's zone.
fn end_time(game: &GameSummary) -> Html {
    let Some((_, time)) = game.end else { return Html::default() };
    html!(
        r#"<time datetime="{exact}">{shown}</time>"#,
        exact = time.strftime("%Y-%m-%dT%H:%M:%SZ"),
        shown = time.strftime("%Y-%m-%d %H:%M UTC"),
    )
}

fn seats(frame: &Frame, game: &GameSummary) -> Html {
    let theme = frame.theme;
    let player = |(nth, player): (usize, &SeatedPlayer)| {
        let name = match player.has_record {
            true => player_link(frame, &game.network, &player.name),
            false => html!("<bdi>{name}</bdi>", name = &player.name),
        };
        match nth {
            0 => name,
            _ => html!("{and}<wbr>{name}", and = theme.team_separator(), name = name),
        }
    };
    let seat = |seat: &SeatSummary| {
        let team = seat.players.iter().enumerate().map(player).collect();
        score(theme, team, &theme.money(seat.winnings), seat.won)
    };
    html!(
        r#"<ul class="seats">{seats}</ul>"#,
        seats = game.seats.iter().map(seat).collect::<Html>()
    )
}

fn puzzle(theme: &Theme, puzzle: &PuzzleSummary) -> Option<Html> {
    let round = match puzzle.kind {
        RoundKind::TossUp => Some(theme.web_toss_up()),
        RoundKind::Main => None,
        RoundKind::FinalSpin => Some(theme.title_final_spin()),
        RoundKind::Tiebreak => Some(theme.title_tiebreak()),
        RoundKind::Bonus => Some(theme.title_bonus()),
    };
    let outcome = match (&puzzle.solved_by, puzzle.solved) {
        (Some(name), _) => theme.web_solved_by(name.as_str()),
        (None, true) => theme.web_solved(),
        (None, false) => theme.web_unsolved(),
    };
    let winnings = (puzzle.winnings.0 > 0).then(|| theme.money(puzzle.winnings));
    let parts: Vec<String> =
        round.into_iter().chain([outcome]).map(String::from).chain(winnings).collect();
    let note = html!("<p><small>{note}</small></p>", note = parts.join(" · "));
    Some(answer(&puzzle.category, puzzle.answer.as_ref()?, note))
}
