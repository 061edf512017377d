//! Finished games: the list of them, and the page of each.

use maud::{Markup, html};

use super::board::answer;
use super::frame::{Frame, Kind};
use super::parts::{paging, remark, score, section};
use crate::host::{GameSummary, Page, PuzzleSummary, SeatSummary};
use crate::table::records::RoundKind;
use crate::text::Theme;
use crate::web::links;
use crate::web::query::PageNumber;

pub fn games(frame: &Frame, games: &Page<GameSummary>, page: PageNumber) -> Markup {
    let title = frame.theme.web_results();
    let body = html! { main {
        h1 { (title) }
        section { (list(frame, &games.rows)) }
        (paging(&frame.theme, &frame.href("games"), page, games.has_more))
    } };
    frame.around(Kind::Document("games"), title, body)
}

pub fn game(frame: &Frame, game: &GameSummary) -> Markup {
    let theme = &frame.theme;
    let title = theme.web_game_title(game.id.to_string().as_str());
    let puzzles = html! { @for played in &game.puzzles { (puzzle(theme, played)) } };
    let body = html! { main {
        header {
            h1 { (title) }
            p.lead {
                a href=(frame.href(&links::channel(&game.network, &game.channel))) { bdi { (game.channel) } }
                " · " (game.network) " · " (frame.theme.format_word(game.mode.format())) " · " (end_time(game))
            }
        }
        .final {
            (seats(frame, game))
            @if let Some(ending) = game.without_winner(theme) { (remark(ending)) }
            @if !game.counts { (remark(theme.web_did_not_count())) }
            @if game.is_adjusted { (remark(theme.web_was_adjusted())) }
        }
        @if !game.puzzles.is_empty() { (section(theme, theme.web_puzzles(), None, puzzles)) }
    } };
    frame.around(Kind::Document(""), title, body)
}

pub(super) fn list(frame: &Frame, games: &[GameSummary]) -> Markup {
    html! {
        @for game in games { article.result {
            p {
                a href=(frame.href(&links::game(&game.network, game.id))) {
                    (frame.theme.web_game_title(game.id.to_string().as_str()))
                }
                small { bdi { (game.channel) } " · " (game.network) " · " (frame.theme.format_word(game.mode.format())) }
                small { (end_time(game)) }
            }
            (seats(frame, game))
        } }
        @if games.is_empty() { (remark(frame.theme.web_no_results())) }
    }
}

/// `assets/times.js` rewrites it in the viewer's zone.
fn end_time(game: &GameSummary) -> Markup {
    html! { @if let Some((_, at)) = game.end {
        time datetime=(at) { (at.strftime("%Y-%m-%d %H:%M UTC")) }
    } }
}

fn seats(frame: &Frame, game: &GameSummary) -> Markup {
    let theme = &frame.theme;
    let team = |seat: &SeatSummary| {
        html! { @for (nth, player) in seat.players.iter().enumerate() {
            @if nth > 0 { (theme.team_separator()) wbr; }
            @if player.has_record { (frame.player_link(&game.network, &player.name)) }
            @else { bdi { (player.name) } }
        } }
    };
    html! { ul.seats { @for seat in &game.seats {
        (score(theme, team(seat), &theme.money(seat.winnings), seat.won))
    } } }
}

fn puzzle(theme: &Theme, puzzle: &PuzzleSummary) -> Markup {
    let note = html! { p { small {
        @match puzzle.kind {
            RoundKind::TossUp => { (theme.web_toss_up()) " · " }
            RoundKind::Main => {}
            RoundKind::FinalSpin => { (theme.title_final_spin()) " · " }
            RoundKind::Tiebreak => { (theme.title_tiebreak()) " · " }
            RoundKind::Bonus => { (theme.title_bonus()) " · " }
        }
        @if let Some(name) = &puzzle.solved_by { (theme.web_solved_by(name.as_str())) }
        @else if puzzle.solved { (theme.web_solved()) }
        @else { (theme.web_unsolved()) }
        @if puzzle.winnings.0 > 0 { " · " (theme.money(puzzle.winnings)) }
    } } };
    html! { @if let Some(text) = &puzzle.answer { (answer(&puzzle.category, text, note)) } }
}
