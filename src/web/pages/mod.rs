//! The pages. Every link is relative, so a proxy may put the site under any path.

mod front;

pub use front::front;

use super::html::{Html, html};
use super::json::{Board, Game};
use super::page_path;
use super::site::Channel;
use crate::game::{BoardView, Cell};
use crate::text::Theme;

/// An empty stage, which `assets/channel.js` fills.
pub fn channel(Channel { key, scene, .. }: &Channel) -> Html {
    let theme = &*scene.theme;
    let game = Game::new(key, scene);
    let spoken = game.board.map(|board| board.spoken).unwrap_or_default();
    let head = html!(
        r#"<link rel="stylesheet" href="../assets/stage.css">
<link rel="stylesheet" href="../assets/podiums.css">
<link rel="stylesheet" href="../assets/wheel.css">
<script type="module" src="../assets/channel.js"></script>"#
    );
    let body = html!(
        include_str!("stage.html"),
        path = page_path(&key.network, &key.channel),
        channel = &key.channel,
        network = &key.network,
        title = game.title,
        spoken = spoken,
        news = &scene.news,
        prompt = &scene.prompt,
        poster = poster(theme),
        name = theme.web_name(),
        jackpot = theme.wedge_jackpot(),
        spinning = theme.web_spinning(),
        free_seat = theme.web_free_seat(),
        total = theme.web_total(),
        winner = theme.web_winner(),
        letters_left = theme.web_letters_left(),
        time_left = theme.web_time_left(),
        reconnecting = theme.web_reconnecting(),
        full = theme.web_full(),
        not_found = theme.web_not_found(),
    );
    page(theme, "../", &format!("{} · {}", key.channel, theme.web_name()), head, body)
}

pub fn not_found(theme: &Theme, path: &str) -> Html {
    let root = format!("./{}", "../".repeat(path.matches('/').count().saturating_sub(1).min(16)));
    let body = html!(
        r#"<main class="nowhere">{poster}<h1>{message}</h1><a href="{root}">{games}</a></main>"#,
        poster = poster(theme),
        message = theme.web_not_found(),
        root = &root,
        games = theme.web_games(),
    );
    page(theme, &root, &theme.web_name().to_string(), Html::default(), body)
}

/// `root` leads from this page to the front page.
fn page(theme: &Theme, root: &str, title: &str, head: Html, body: Html) -> Html {
    html!(
        include_str!("page.html"),
        language = theme.web_language(),
        root = root,
        title = title,
        head = head,
        body = body,
    )
}

/// The same markup as `assets/wall.js` makes.
fn wall(rows: &[String], label: &str) -> Html {
    let cell = |cell| match cell {
        ' ' => html!("<span></span>"),
        '_' => html!(r#"<span class="tile"></span>"#),
        shown => html!(r#"<span class="tile">{shown}</span>"#, shown = shown),
    };
    let row =
        |row: &String| html!("<div>{cells}</div>", cells = row.chars().map(cell).collect::<Html>());
    html!(
        r#"<div class="wall" role="img" aria-label="{label}">{rows}</div>"#,
        label = label,
        rows = rows.iter().map(row).collect::<Html>(),
    )
}

/// A wall that spells the name of the show, for when there is no puzzle.
fn poster(theme: &Theme) -> Html {
    let name = theme.web_name().to_string();
    let cell = |c| if c == ' ' { Cell::Gap } else { Cell::Shown(c) };
    let cells = name.to_uppercase().chars().map(cell).collect();
    wall(&Board::new(theme, &BoardView { category: String::new(), cells }).rows, &name)
}
