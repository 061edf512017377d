//! This month's season, the champions of earlier ones, and the coming game nights.

use maud::{Markup, html};

use super::frame::{Frame, Kind};
use super::parts::{choice, prose, ranking, ranking_row, remark, score, section};
use crate::host::{NightPlan, SeasonPlace};
use crate::web::links::{self, with_query};

const MAX_ROWS: usize = 100;

pub struct SeasonPage {
    pub network: String,
    pub networks: Vec<String>,
    pub places: Vec<SeasonPlace>,
    pub champions: Vec<SeasonPlace>,
    pub nights: Vec<NightPlan>,
}

pub fn season(frame: &Frame, page: &SeasonPage) -> Markup {
    let (theme, SeasonPage { network, networks, places, champions, nights }) = (&frame.theme, page);
    let player = |place: &SeasonPlace| frame.player_link(network, &place.player);
    let rows = places
        .iter()
        .take(MAX_ROWS)
        .map(|it| ranking_row(it.rank, player(it), [it.points.to_string()]));
    let past = html! { ul.seats { @for champion in champions {
        (score(theme, html! { (champion.month) " " (player(champion)) }, &champion.points.to_string(), false))
    } } };
    let body = html! { main {
        h1 { (theme.web_season()) " " small { (network) } }
        .choices { @for other in networks {
            (choice(&with_query("season", &[("network", other)]), other, other == network))
        } }
        @for plan in nights { (night(frame, network, plan)) }
        @if places.is_empty() { (remark(theme.web_nobody_yet())) }
        @else { (ranking(theme, html! { th { (theme.web_points()) } }, rows)) }
        @if !champions.is_empty() { (section(theme, theme.web_champions(), None, past)) }
        p { (prose(&theme.rules_season())) " " (prose(&theme.rules_season_caps())) }
        (remark(theme.web_listed_only()))
    } };
    frame.around(Kind::Document("leaderboard"), theme.web_season(), body)
}

/// `assets/times.js` rewrites the time in the viewer's zone.
pub fn night(frame: &Frame, network: &str, plan: &NightPlan) -> Markup {
    let (theme, at, path) =
        (&frame.theme, plan.at.timestamp(), links::channel(network, &plan.table.channel));
    html! { p.night {
        b { (theme.web_next_night()) } " " a href=(frame.href(&path)) { bdi { (plan.table.channel) } } " · "
        time datetime=(at) { (at.strftime("%Y-%m-%d %H:%M UTC")) } " · "
        @if !plan.category.is_empty() { (plan.category) " · " }
        a href=(frame.href(&format!("nights/{path}"))) { (theme.web_calendar()) }
    } }
}
