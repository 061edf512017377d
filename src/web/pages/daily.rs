//! The daily puzzle: today's to play, and one day's standings. The store withholds the answer.

use maud::{Markup, html};

use super::board::answer;
use super::frame::{Frame, Kind};
use super::invitation::invitation;
use super::parts::{choice, paging, prose, ranking, ranking_row, remark};
use super::stage::stage;
use crate::host::{DailyKey, DailyStanding, DailyStandings, TableKey};
use crate::web::directory::Directory;
use crate::web::links::{self, with_query};
use crate::web::query::PageNumber;

pub struct DailyPage {
    pub key: DailyKey,
    pub networks: Vec<String>,
    pub languages: Vec<String>,
    /// One in which a visitor could join its players.
    pub channel: Option<TableKey>,
    pub is_offered: bool,
    pub has_practice: bool,
    pub page: PageNumber,
}

pub fn daily(
    frame: &Frame,
    page: &DailyPage,
    standings: &DailyStandings,
    directory: &Directory,
) -> Markup {
    let (theme, DailyKey { network, language }) = (&frame.theme, &page.key);
    let is_playable =
        directory.play && page.is_offered && standings.is_today && page.page.get() == 1;
    let api = |kind: &str| {
        with_query(&format!("api/{kind}/{}", links::encode(network)), &[("language", language)])
    };
    let heading = html! { h1 { (theme.web_daily()) " " small { (network) " · " time datetime=(standings.day) { (standings.day) } } } };
    let rest = html! {
        @if page.is_offered { p.lead { (prose(&theme.web_rules_daily())) } }
        (table(frame, page, standings))
        @if let Some(channel) = page.channel.as_ref().filter(|_| page.is_offered) { (invitation(theme, channel, directory)) }
    };
    if !is_playable {
        return frame.around(
            Kind::Document("daily"),
            theme.web_daily(),
            html! { main { (heading) (rest) } },
        );
    }
    let extras = html! {
        p #share hidden { output {} " " button.button { (theme.web_copy()) } }
        button.button #practise hidden { (theme.web_practise()) }
    };
    let body = html! {
        main #game data-api=(api("daily")) data-practice=[page.has_practice.then(|| api("practice"))]
            data-session="api/session" data-network=(network) {
            .heading { (heading) h2 #title data-practice=(theme.web_practice()) {} }
            (stage(theme, extras))
        }
        .document { section #standings { (rest) } }
    };
    frame.around(Kind::Daily, theme.web_daily(), body)
}

fn table(frame: &Frame, page: &DailyPage, standings: &DailyStandings) -> Markup {
    let (theme, DailyKey { network, language }) = (&frame.theme, &page.key);
    let DailyStandings { day, rows, is_today, .. } = standings;
    let today = links::daily(network, language);
    let link = |day| with_query(&today, &[("day", &day)]);
    let row = |DailyStanding { rank, name, solved, score, lives_left }: &DailyStanding| {
        let has_score = *solved || score.0 > 0;
        let score = if has_score { theme.money(*score) } else { theme.web_unsolved().into() };
        ranking_row(*rank, frame.player_link(network, name), [score, lives_left.to_string()])
    };
    let headings = html! { th { (theme.web_score()) } th { (theme.web_lives_left()) } };
    let past = [standings.previous, Some(*day).filter(|_| !is_today), standings.next];
    html! {
        .controls {
            .choices { @for other in &page.networks { (choice(&links::daily(other, ""), other, other == network)) } }
            .choices { @for other in &page.languages { (choice(&links::daily(network, other), other, other == language)) } }
            .choices {
                @for other in past.into_iter().flatten() { (choice(&link(other), other.to_string(), other == *day)) }
                (choice(&today, theme.web_today(), *is_today))
            }
        }
        @if let Some(puzzle) = &standings.puzzle { (answer(puzzle.category(), puzzle.text(), html! {})) }
        @else if page.is_offered { (remark(theme.web_daily_hidden())) }
        @else { (remark(theme.web_no_daily())) }
        @if !rows.rows.is_empty() { (ranking(theme, headings, rows.rows.iter().map(row))) }
        @else if page.is_offered { (remark(theme.web_nobody_yet())) }
        (paging(theme, &link(*day), page.page, rows.has_more))
    }
}
