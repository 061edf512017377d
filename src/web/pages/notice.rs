//! Pages that have only a sentence to show.

use super::board::board;
use super::frame::{Frame, Kind};
use crate::text::{Line, Theme};
use crate::web::html::{Html, html};

pub fn not_found(theme: &Theme, root: &str) -> Html {
    page(theme, root, "4_4", theme.web_not_found())
}

pub fn notice(theme: &Theme, root: &str, message: Line) -> Html {
    page(theme, root, "___", message)
}

fn page(theme: &Theme, root: &str, ornament: &str, message: Line) -> Html {
    let body = html!(
        r#"<main class="missing">{board}<h1>{message}</h1><a class="button" href="{root}">{games}</a></main>"#,
        board = board(ornament, message.as_str()),
        message = &message,
        root = root,
        games = theme.web_games(),
    );
    Frame { theme, root, kind: Kind::Document(None) }.around(message, body)
}
