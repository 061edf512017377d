//! A network's whole leaderboard, for one mode and period.

use strum::VariantArray;

use super::frame::{Frame, Tab};
use super::parts::{choice, choices, paging, player_link, ranking, ranking_row, remark};
use crate::game::Money;
use crate::host::Page;
use crate::table::records::Standing;
use crate::text::{Line, Theme};
use crate::web::html::{Html, html};
use crate::web::query::{LeaderboardQuery, Mode, Order, Period};

pub fn leaderboard(
    theme: &Theme,
    networks: &[String],
    network: &str,
    query: &LeaderboardQuery,
    standings: &Page<Standing>,
) -> Html {
    let frame = Frame::of_tab(theme, Tab::Leaderboard);
    let query = LeaderboardQuery { network: Some(network.to_owned()), ..query.clone() };
    let table = match (standings.rows.as_slice(), query.search.trim()) {
        ([], "") => remark(theme.web_nobody_yet()),
        ([], search) => remark(theme.web_no_match(search)),
        (rows, _) => table(&frame, network, &query, rows),
    };
    let networks = networks.iter().map(|other| {
        let link = LeaderboardQuery { network: Some(other.clone()), ..query.clone() }.link();
        choice(&link, other, other == network)
    });
    let modes = Mode::VARIANTS.iter().map(|&mode| {
        let link = LeaderboardQuery { mode, ..query.clone() }.link();
        choice(&link, mode_name(theme, mode), mode == query.mode)
    });
    let periods = Period::VARIANTS.iter().map(|&period| {
        let link = LeaderboardQuery { period, ..query.clone() }.link();
        choice(&link, period_name(theme, period), period == query.period)
    });
    let body = html!(
        include_str!("leaderboard.html"),
        heading = theme.web_leaderboard(),
        network = network,
        networks = choices(networks),
        modes = choices(modes),
        periods = choices(periods),
        mode = query.mode,
        period = query.period,
        by = query.by,
        search = &query.search,
        search_label = theme.web_search(),
        search_button = theme.web_search_button(),
        table = table,
        paging = paging(theme, &query.link(), query.page, standings.has_more),
    );
    frame.around(theme.web_leaderboard(), body)
}

/// The heading of each figure is a link that ranks by it.
fn table(frame: &Frame, network: &str, query: &LeaderboardQuery, rows: &[Standing]) -> Html {
    let (theme, has_played) = (frame.theme, query.mode.counts_plays());
    let headings = Order::VARIANTS.iter().map(|&by| {
        let link = LeaderboardQuery { by, ..query.clone() }.link();
        choice(&link, figure_name(theme, query.mode, by), by == query.by)
    });
    let row = |standing: &Standing| {
        let figures = Order::VARIANTS.iter().map(|&by| figure(theme, query.mode, by, standing));
        let figures = figures.chain(has_played.then(|| standing.played.to_string()));
        ranking_row(standing.rank, player_link(frame, network, &standing.name), figures)
    };
    let headings = headings.chain(has_played.then(|| Html::text(theme.web_played())));
    ranking(theme, headings, rows.iter().map(row).collect())
}

pub(super) fn mode_name(theme: &Theme, mode: Mode) -> Line {
    match mode {
        Mode::Seated => theme.web_seated_games(),
        Mode::Open => theme.web_open_puzzles(),
        Mode::Daily => theme.web_daily(),
    }
}

fn period_name(theme: &Theme, period: Period) -> Line {
    match period {
        Period::All => theme.web_all_time(),
        Period::Month => theme.web_this_month(),
        Period::Week => theme.web_this_week(),
    }
}

pub(super) fn figure_name(theme: &Theme, mode: Mode, by: Order) -> Line {
    match (by, mode) {
        (Order::Total, Mode::Seated | Mode::Open) => theme.web_winnings(),
        (Order::Total, Mode::Daily) => theme.web_score(),
        (Order::Wins, Mode::Seated) => theme.web_wins(),
        (Order::Wins, Mode::Open | Mode::Daily) => theme.web_solves(),
        (Order::Best, Mode::Seated) => theme.web_best(),
        (Order::Best, Mode::Open) => theme.web_best_run(),
        (Order::Best, Mode::Daily) => theme.web_best_score(),
    }
}

pub(super) fn figure(theme: &Theme, mode: Mode, by: Order, standing: &Standing) -> String {
    match (by, mode) {
        (Order::Total, _) => theme.money(standing.total),
        (Order::Wins, _) => standing.won.to_string(),
        (Order::Best, Mode::Open) => standing.best.to_string(),
        (Order::Best, Mode::Seated | Mode::Daily) => theme.money(Money(standing.best)),
    }
}
