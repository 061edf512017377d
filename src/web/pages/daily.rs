//! One day's standings in the daily puzzle. The store withholds the puzzle until its answer is named.

use maud::{Markup, html};

use super::board::answer;
use super::frame::{Frame, Kind};
use super::parts::{choice, paging, prose, ranking, ranking_row, remark};
use crate::host::{DailyKey, DailyStanding, DailyStandings};
use crate::table::records::Day;
use crate::web::links::with_query;
use crate::web::query::PageNumber;

pub fn daily(
    frame: &Frame,
    networks: &[String],
    languages: &[String],
    DailyKey { network, language }: &DailyKey,
    standings: &DailyStandings,
    page: PageNumber,
) -> Markup {
    let (theme, DailyStandings { day, rows, .. }) = (&frame.theme, standings);
    let link = |day: Day| {
        with_query("daily", &[("network", &network), ("language", &language), ("day", &day)])
    };
    let row = |DailyStanding { rank, name, result }: &DailyStanding| {
        let score =
            if result.solved { theme.money(result.score) } else { theme.web_unsolved().into() };
        ranking_row(*rank, frame.player_link(network, name), [score, result.lives_left.to_string()])
    };
    let headings = html! { th { (theme.web_score()) } th { (theme.web_lives_left()) } };
    let body = html! { main {
        header {
            h1 { (theme.web_daily()) " " small { (network) " · " time datetime=(day) { (day) } } }
            @if !languages.is_empty() { p.lead { (prose(&theme.web_rules_daily())) } }
        }
        .controls {
            .choices { @for other in networks {
                (choice(&with_query("daily", &[("network", other)]), other, other == network))
            } }
            @if languages.len() > 1 { .choices { @for other in languages {
                (choice(&with_query("daily", &[("network", network), ("language", other)]), other, other == language))
            } } }
            .choices { @for other in [standings.previous, Some(*day), standings.next].into_iter().flatten() {
                @if other == *day && standings.is_today { (choice(&link(other), theme.web_today(), true)) }
                @else { (choice(&link(other), other.to_string(), other == *day)) }
            } }
        }
        @if let Some(puzzle) = &standings.puzzle { (answer(puzzle.category(), puzzle.text(), html! {})) }
        @else if standings.is_today { (remark(theme.web_daily_hidden())) }
        @if rows.rows.is_empty() { (remark(theme.web_nobody_yet())) }
        @else { (ranking(theme, headings, rows.rows.iter().map(row))) }
        (paging(theme, &link(*day), page, rows.has_more))
    } };
    frame.around(Kind::Document("daily"), theme.web_daily(), body)
}
