//! A player's page: their rank and figures in each mode, and their past games.

use strum::VariantArray;

use super::frame::{Frame, Kind, TWO_DOWN};
use super::games;
use super::leaderboard::{figure, figure_name, mode_name};
use super::parts::{paging, section};
use crate::host::Page;
use crate::table::records::{GameSummary, Profile};
use crate::text::{Line, Theme};
use crate::web::html::{Html, html};
use crate::web::links;
use crate::web::query::{LeaderboardQuery, Mode, Order, PageNumber};

pub fn player(
    theme: &Theme,
    network: &str,
    profile: &Profile,
    games: &Page<GameSummary>,
    page: PageNumber,
) -> Html {
    let frame = Frame { theme, root: TWO_DOWN, kind: Kind::Document(None) };
    let records = Mode::VARIANTS.iter().filter_map(|&mode| record(&frame, network, profile, mode));
    let past_games = profile
        .games
        .is_some()
        .then(|| section(theme, theme.web_past_games(), None, games::list(&frame, &games.rows)));
    let first_page = format!("{}{}", frame.root, links::player(network, &profile.name));
    let body = html!(
        "<main><h1><bdi>{name}</bdi> <small>{network}</small></h1>{records}{past_games}{paging}</main>",
        name = &profile.name,
        network = network,
        records = records.collect::<Html>(),
        past_games = past_games.unwrap_or_default(),
        paging = paging(theme, &first_page, page, games.has_more),
    );
    frame.around(&profile.name, body)
}

/// `None` if they have never played that mode.
fn record(frame: &Frame, network: &str, profile: &Profile, mode: Mode) -> Option<Html> {
    let theme = frame.theme;
    let count = |label: Line, count: u64| (label, count.to_string());
    let (standing, further) = match mode {
        Mode::Seated => (
            &profile.games,
            vec![
                count(theme.web_solves(), profile.solves),
                count(theme.web_win_streak(), profile.win_streak),
            ],
        ),
        Mode::Open => (&profile.open, Vec::new()),
        Mode::Daily => (
            &profile.daily,
            vec![
                count(theme.web_daily_streak(), profile.daily_streak.current),
                count(theme.web_best_streak(), profile.daily_streak.best),
            ],
        ),
    };
    let standing = standing.as_ref()?;
    let ranked = Order::VARIANTS
        .iter()
        .map(|&by| (figure_name(theme, mode, by), figure(theme, mode, by, standing)));
    let played = mode.counts_plays().then(|| count(theme.web_played(), standing.played));
    let figures = [count(theme.web_rank(), standing.rank)].into_iter().chain(ranked).chain(played);
    let figures = figures.chain(further).map(|(label, value)| {
        html!(
            r#"<div><dt class="label">{label}</dt><dd>{value}</dd></div>"#,
            label = label,
            value = value
        )
    });
    let list = html!(r#"<dl class="figures">{figures}</dl>"#, figures = figures.collect::<Html>());
    let leaderboard = format!("{}{}", frame.root, LeaderboardQuery::of(network, mode).link());
    Some(section(theme, mode_name(theme, mode), Some(&leaderboard), list))
}
