//! The front page: the games, the leaderboards and the latest results.

use super::{page, poster, wall};
use crate::host::{FinishedGame, Share, Standing};
use crate::text::{Line, Theme};
use crate::web::html::{Html, html};
use crate::web::json::{Game, Seat, Status};
use crate::web::page_path;
use crate::web::site::{Channel, Records};

/// `records` is `None` if the database could not be read.
pub fn front(theme: &Theme, channels: &[Channel], records: Option<&Records>) -> Html {
    let mut games: Vec<_> = channels.iter().map(|c| (c, Game::new(&c.key, &c.scene))).collect();
    games.sort_by_key(|(_, game)| !is_live(game));
    let games = games.iter().map(|(channel, game)| card(channel, game));
    let (leaderboards, results) = match records {
        Some(Records { leaderboards, results }) => {
            let played = leaderboards.iter().filter(|(_, leaders)| !leaders.is_empty());
            let leaderboards = played.map(|(network, top)| leaderboard(theme, network, top));
            let results = results.iter().map(|game| result(theme, game));
            (all_or(leaderboards, theme.web_no_results()), all_or(results, theme.web_no_results()))
        }
        None => (remark(theme.web_no_records()), remark(theme.web_no_records())),
    };
    let head = html!(
        r#"<link rel="stylesheet" href="assets/front.css">
<script type="module" src="assets/front.js"></script>"#
    );
    let body = html!(
        include_str!("front.html"),
        name = theme.web_name(),
        games_heading = theme.web_games(),
        games = all_or(games, theme.web_no_games()),
        leaderboards_heading = theme.web_leaderboard(),
        leaderboards = leaderboards,
        results_heading = theme.web_results(),
        results = results,
    );
    page(theme, "", &theme.web_name().to_string(), head, body)
}

fn all_or(parts: impl Iterator<Item = Html>, nothing: Line) -> Html {
    let mut parts = parts.peekable();
    if parts.peek().is_some() { parts.collect() } else { remark(nothing) }
}

fn remark(text: Line) -> Html {
    html!(r#"<p class="remark">{text}</p>"#, text = text)
}

fn is_live(game: &Game) -> bool {
    !matches!(game.status, Status::Idle | Status::Over)
}

fn card(Channel { key, scene, .. }: &Channel, game: &Game) -> Html {
    let theme = &*scene.theme;
    let seat = |seat: &Seat| Some(score(theme, seat.name?, &seat.total.text, seat.won));
    let board = game.board.as_ref();
    html!(
        r#"<article class="game {state}">
<header><h3><a href="{path}">{channel}</a> <small>{network}</small></h3><p>{title}</p></header>
{wall}<p class="category">{category}</p><ul class="scores">{seats}</ul></article>"#,
        state = if is_live(game) { "live" } else { "quiet" },
        path = page_path(&key.network, &key.channel),
        channel = &key.channel,
        network = &key.network,
        title = &game.title,
        wall = board.map_or_else(|| poster(theme), |board| wall(&board.rows, &board.spoken)),
        category = board.map_or("", |board| &board.category),
        seats = game.seats.iter().filter_map(seat).collect::<Html>(),
    )
}

fn score(theme: &Theme, name: &str, amount: &str, won: bool) -> Html {
    let star = || {
        let label = theme.web_winner();
        html!(r#"<span class="star" role="img" aria-label="{label}">★</span> "#, label = label)
    };
    html!(
        "<li>{star}<bdi>{name}</bdi> <b>{amount}</b></li>",
        star = won.then(star).unwrap_or_default(),
        name = name,
        amount = amount,
    )
}

fn leaderboard(theme: &Theme, network: &str, leaders: &[Standing]) -> Html {
    let row = |Standing { stats, .. }: &Standing| {
        html!(
            r#"<tr><th scope="row"><bdi>{name}</bdi><td>{total}<td>{wins}<td>{best}</tr>"#,
            name = &stats.name,
            total = theme.money(stats.total_winnings),
            wins = stats.games_won,
            best = theme.money(stats.best_game),
        )
    };
    html!(
        "<table><caption>{network}</caption>
<thead><tr><th>{player}<th>{total}<th>{wins}<th>{best}</tr></thead><tbody>{rows}</tbody></table>",
        network = network,
        player = theme.web_player(),
        total = theme.web_winnings(),
        wins = theme.web_wins(),
        best = theme.web_best(),
        rows = leaders.iter().map(row).collect::<Html>(),
    )
}

fn result(theme: &Theme, game: &FinishedGame) -> Html {
    let share = |s: &Share| score(theme, &s.player, &theme.money(s.winnings), s.won);
    html!(
        r#"<article class="result"><ul class="scores">{shares}</ul>
<p><bdi>{channel}</bdi> · {format} · <time datetime="{moment}Z">{at} UTC</time></p></article>"#,
        shares = game.players.iter().map(share).collect::<Html>(),
        channel = &game.table.channel,
        format = &game.format,
        moment = game.finished_at.replace(' ', "T"),
        at = &game.finished_at,
    )
}
