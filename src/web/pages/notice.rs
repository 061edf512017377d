//! Pages that have only a sentence to show.

use maud::{Markup, html};

use super::board::board;
use super::frame::{Frame, Kind};
use crate::text::Line;

/// `ornament` is drawn as a puzzle.
pub fn notice(frame: &Frame, ornament: &str, message: Line) -> Markup {
    let body = html! { main.missing {
        (board(ornament, message.as_str()))
        h1 { (message) }
        a.button href=(frame.href("")) { (frame.theme.web_games()) }
    } };
    frame.around(Kind::Document(""), message, body)
}
