//! A player's page: their rank and figures in each mode, and their past games.

use maud::{Markup, html};
use strum::VariantArray;

use super::frame::{Frame, Kind};
use super::games;
use super::leaderboard::{figure, figure_name, kind_name};
use super::parts::{paging, section};
use crate::host::{GameSummary, Page, Profile, Ranking, Standing};
use crate::text::Line;
use crate::web::links;
use crate::web::query::{GameKind, LeaderboardQuery, PageNumber};

pub fn player(
    frame: &Frame,
    network: &str,
    profile: &Profile,
    games: &Page<GameSummary>,
    page: PageNumber,
) -> Markup {
    let (theme, Profile { name, daily_streak: streak, .. }) = (&frame.theme, profile);
    let seated =
        [(theme.web_solves(), profile.solves), (theme.web_win_streak(), profile.win_streak)];
    let daily =
        [(theme.web_daily_streak(), streak.current), (theme.web_best_streak(), streak.best)];
    let body = html! { main {
        h1 { bdi { (name) } " " small { (network) } }
        @if let Some(own) = &profile.games { (record(frame, network, GameKind::Seated, own, &seated)) }
        @if let Some(own) = &profile.open { (record(frame, network, GameKind::Open, own, &[])) }
        @if let Some(own) = &profile.daily { (record(frame, network, GameKind::Daily, own, &daily)) }
        @if profile.games.is_some() {
            (section(theme, theme.web_past_games(), None, games::list(frame, &games.rows)))
        }
        (paging(theme, &frame.href(&links::player(network, name)), page, games.has_more))
    } };
    frame.around(Kind::Document(""), name, body)
}

fn record(
    frame: &Frame,
    network: &str,
    kind: GameKind,
    own: &Standing,
    more: &[(Line, u64)],
) -> Markup {
    let theme = &frame.theme;
    let item = |label: &Line, value: String| html! { div { dt.label { (label) } dd { (value) } } };
    let figures = html! { dl.figures {
        (item(&theme.web_rank(), own.rank.to_string()))
        @for &by in Ranking::VARIANTS { (item(&figure_name(theme, kind, by), figure(theme, kind, by, own))) }
        @if kind.counts_plays() { (item(&theme.web_played(), own.played.to_string())) }
        @for (label, count) in more { (item(label, count.to_string())) }
    } };
    let page = PageNumber::of_rank(own.rank);
    let leaderboard = frame
        .href(&links::with_query(&LeaderboardQuery::of(network, kind).link(), &[("page", &page)]));
    section(theme, kind_name(theme, kind), Some(leaderboard), figures)
}
