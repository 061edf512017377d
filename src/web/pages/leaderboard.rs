//! A network's whole leaderboard, for one kind of game and one period.

use maud::{Markup, html};
use strum::VariantArray;

use super::frame::{Frame, Kind};
use super::parts::{choice, paging, ranking, ranking_row, remark};
use crate::game::Money;
use crate::host::{Page, Ranking, Standing};
use crate::text::{Line, Theme};
use crate::web::links::with_query;
use crate::web::query::{GameKind, LeaderboardQuery, Period};

pub fn leaderboard(
    frame: &Frame,
    networks: &[String],
    network: &str,
    query: &LeaderboardQuery,
    standings: &Page<Standing>,
) -> Markup {
    let theme = &frame.theme;
    let same = || LeaderboardQuery { network: Some(network.to_owned()), ..query.clone() };
    let to = |other: LeaderboardQuery, label: Line| {
        choice(&frame.href(&other.link()), label, other == same())
    };
    let row = |standing: &Standing| {
        let figures = Ranking::VARIANTS.iter().map(|&by| figure(theme, query.mode, by, standing));
        let played = query.mode.counts_plays().then(|| standing.played.to_string());
        ranking_row(
            standing.rank,
            frame.player_link(network, &standing.name),
            figures.chain(played),
        )
    };
    let headings = html! {
        @for &by in Ranking::VARIANTS {
            th { (to(LeaderboardQuery { by, ..same() }, figure_name(theme, query.mode, by))) }
        }
        @if query.mode.counts_plays() { th { (theme.web_played()) } }
    };
    let body = html! { main {
        h1 { (theme.web_leaderboard()) " " small { (network) } }
        p { a.button href=(with_query("season", &[("network", &network)])) { (theme.web_season()) } }
        .controls {
            .choices { @for other in networks {
                (to(LeaderboardQuery { network: Some(other.clone()), ..same() }, Line::plain(other)))
            } }
            .choices { @for &mode in GameKind::VARIANTS {
                (to(LeaderboardQuery { mode, ..same() }, kind_name(theme, mode)))
            } }
            .choices { @for &period in Period::VARIANTS {
                (to(LeaderboardQuery { period, ..same() }, period_name(theme, period)))
            } }
            form action="leaderboard" role="search" {
                input type="hidden" name="network" value=(network);
                input type="hidden" name="mode" value=(query.mode);
                input type="hidden" name="period" value=(query.period);
                input type="hidden" name="by" value=(query.by);
                input type="search" name="search" value=(query.search) maxlength="64"
                    placeholder=(theme.web_search()) aria-label=(theme.web_search());
                button.button.primary { (theme.web_search_button()) }
            }
        }
        @match (standings.rows.as_slice(), query.search.trim()) {
            ([], "") => (remark(theme.web_nobody_yet())),
            ([], search) => (remark(theme.web_no_match(search))),
            (rows, _) => (ranking(theme, headings, rows.iter().map(row))),
        }
        (remark(theme.web_listed_only()))
        (paging(theme, &frame.href(&same().link()), query.page, standings.has_more))
    } };
    frame.around(Kind::Document("leaderboard"), theme.web_leaderboard(), body)
}

pub(super) fn kind_name(theme: &Theme, kind: GameKind) -> Line {
    match kind {
        GameKind::Seated => theme.web_seated_games(),
        GameKind::Open => theme.web_open_puzzles(),
        GameKind::Daily => theme.web_daily(),
    }
}

fn period_name(theme: &Theme, period: Period) -> Line {
    match period {
        Period::All => theme.web_all_time(),
        Period::Month => theme.web_this_month(),
        Period::Week => theme.web_this_week(),
    }
}

pub(super) fn figure_name(theme: &Theme, kind: GameKind, by: Ranking) -> Line {
    match (by, kind) {
        (Ranking::Total, GameKind::Seated | GameKind::Open) => theme.web_winnings(),
        (Ranking::Total, GameKind::Daily) => theme.web_score(),
        (Ranking::Wins, GameKind::Seated) => theme.web_wins(),
        (Ranking::Wins, GameKind::Open | GameKind::Daily) => theme.web_solves(),
        (Ranking::Best, GameKind::Seated) => theme.web_best(),
        (Ranking::Best, GameKind::Open) => theme.web_best_run(),
        (Ranking::Best, GameKind::Daily) => theme.web_best_score(),
    }
}

pub(super) fn figure(theme: &Theme, kind: GameKind, by: Ranking, standing: &Standing) -> String {
    match (by, kind) {
        (Ranking::Total, _) => theme.money(standing.total),
        (Ranking::Wins, _) => standing.won.to_string(),
        (Ranking::Best, GameKind::Open) => standing.best.to_string(),
        (Ranking::Best, GameKind::Seated | GameKind::Daily) => theme.money(Money(standing.best)),
    }
}
