//! The front page: the channels, the leaders and the latest results.

use super::board::{board, placeholder};
use super::frame::{Frame, Kind, TOP};
use super::games;
use super::invitation::invitation;
use super::leaderboard::{figure, figure_name, mode_name};
use super::parts::{all_or, player_link, ranking, ranking_row, remark, score, section};
use crate::table::records::Standing;
use crate::text::Theme;
use crate::web::directory::Directory;
use crate::web::html::{Html, html};
use crate::web::json::{Board, OpenPuzzle, Seat, Status, title};
use crate::web::links;
use crate::web::query::{LeaderboardQuery, Order};
use crate::web::records::{Leaders, Overview};
use crate::web::site::Channel;

/// Further channels get only a link, so that the page stays cheap however many there are.
const MAX_CARDS: usize = 12;

/// `overview` is `None` if the database could not be read.
pub fn front(
    theme: &Theme,
    channels: &[Channel],
    directory: &Directory,
    overview: Option<&Overview>,
) -> Html {
    let frame = Frame { theme, root: TOP, kind: Kind::Front };
    let (leaders, results) = match overview {
        Some(Overview { leaders, games }) => {
            let tables = leaders.iter().map(|leaders| leaders_table(&frame, leaders));
            (all_or(tables, theme.web_no_results()), games::list(&frame, games))
        }
        None => (remark(theme.web_no_records()), remark(theme.web_no_records())),
    };
    let all_leaders = match overview.and_then(|overview| overview.leaders.first()) {
        Some(first) => LeaderboardQuery::of(&first.network, first.mode).link(),
        None => "leaderboard".to_owned(),
    };
    let body = html!(
        r#"<main class="wide"><header><h1>{tagline}</h1><p class="lead">{intro} <a href="rules">{rules}</a></p></header>
<div id="channels">{channels}</div><div class="columns">{leaders}{results}</div></main>"#,
        tagline = theme.web_tagline(),
        intro = theme.web_intro(),
        rules = theme.web_rules(),
        channels = section(theme, theme.web_games(), None, listing(theme, channels, directory)),
        leaders = section(theme, theme.web_leaderboard(), Some(&all_leaders), leaders),
        results = section(theme, theme.web_results(), Some("games"), results),
    );
    frame.around(theme.web_games(), body)
}

/// Channels where something is going on come first.
fn listing(theme: &Theme, channels: &[Channel], directory: &Directory) -> Html {
    let mut channels: Vec<_> = channels.iter().collect();
    channels.sort_by_key(|channel| !is_live(channel));
    let (shown, others) = channels.split_at(channels.len().min(MAX_CARDS));
    let cards = all_or(shown.iter().map(|channel| card(channel, directory)), theme.web_no_games());
    let other = |channel: &&Channel| html!("<li>{link}</li>", link = link(channel));
    let others = (!others.is_empty()).then(|| {
        html!(
            r#"<h3 class="label">{heading}</h3><ul class="links">{links}</ul>"#,
            heading = theme.web_other_channels(),
            links = others.iter().map(other).collect::<Html>(),
        )
    });
    html!(
        r#"<div class="cards">{cards}</div>{others}"#,
        cards = cards,
        others = others.unwrap_or_default()
    )
}

fn is_live(channel: &Channel) -> bool {
    matches!(Status::of(&channel.scene), Status::Lobby | Status::Playing)
}

fn link(Channel { key, .. }: &Channel) -> Html {
    html!(
        r#"<a href="{path}" data-channel="{channel}"><bdi>{channel}</bdi></a> <small>{network}</small>"#,
        path = links::channel(&key.network, &key.channel),
        channel = &key.channel,
        network = &key.network,
    )
}

fn card(channel: &Channel, directory: &Directory) -> Html {
    let Channel { key, scene, .. } = channel;
    let theme = &*scene.theme;
    let line = |name: &str, amount: &str, won| {
        score(theme, html!("<bdi>{name}</bdi>", name = name), amount, won)
    };
    let scores: Html = match OpenPuzzle::of(scene) {
        Some(open) => {
            open.standings.iter().map(|s| line(s.name, &s.winnings.text, false)).collect()
        }
        None => {
            let is_staking = scene.view.as_ref().is_some_and(|view| view.is_staking());
            let seat = |seat: Seat| {
                let amount = if is_staking { seat.round } else { seat.total };
                Some(line(seat.name?, &amount.text, seat.won))
            };
            Seat::all(scene).filter_map(seat).collect()
        }
    };
    let (category, puzzle) = match Board::of(scene) {
        Some(Board { category, text, spoken, .. }) => (category, board(&text, &spoken)),
        None => (String::new(), board(&placeholder(theme), theme.web_name().as_str())),
    };
    html!(
        r#"<article class="card {state}"><header><h3>{link}</h3><p>{title}</p></header>
<a href="{path}" tabindex="-1"><p class="category">{category}</p>{puzzle}</a>
<ul class="seats">{scores}</ul>{invitation}</article>"#,
        state = if is_live(channel) { "live" } else { "" },
        link = link(channel),
        title = title(scene),
        path = links::channel(&key.network, &key.channel),
        category = category,
        puzzle = puzzle,
        scores = scores,
        invitation = invitation(theme, key, directory).unwrap_or_default(),
    )
}

fn leaders_table(frame: &Frame, Leaders { network, mode, rows }: &Leaders) -> Html {
    const FIGURES: [Order; 2] = [Order::Total, Order::Wins];
    let theme = frame.theme;
    let row = |leader: &Standing| {
        let figures = FIGURES.map(|by| figure(theme, *mode, by, leader));
        ranking_row(leader.rank, player_link(frame, network, &leader.name), figures)
    };
    let headings = FIGURES.map(|by| Html::text(figure_name(theme, *mode, by)));
    html!(
        "<div><h3><small>{network} · {mode}</small></h3>{table}</div>",
        network = network,
        mode = mode_name(theme, *mode),
        table = ranking(theme, headings, rows.iter().map(row).collect()),
    )
}
