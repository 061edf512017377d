//! How to play, for somebody who may never have used IRC.

use maud::{Markup, html};

use super::frame::{Frame, Kind};
use super::invitation::invitation;
use super::parts::{prose, section};
use crate::table::Offer;
use crate::text::Line;
use crate::web::directory::Directory;
use crate::web::site::Channel;

/// The front page lists them all.
const MAX_INVITATIONS: usize = 4;

pub fn rules(frame: &Frame, offer: Offer, channels: &[Channel], directory: &Directory) -> Markup {
    let theme = &frame.theme;
    let paragraph = |text: Line| html! { p { (prose(&text)) } };
    let topic = |heading, text| section(theme, heading, None, paragraph(text));
    let body = html! { main {
        h1 { (theme.web_rules()) }
        ol.steps {
            li {
                h2 { (theme.web_rules_where_title()) } (paragraph(theme.web_rules_where()))
                div { @for channel in channels.iter().take(MAX_INVITATIONS) {
                    (invitation(theme, &channel.key, directory))
                } }
            }
            @if offer.seated {
                li { h2 { (theme.web_rules_start_title()) } (paragraph(theme.web_rules_start())) }
                li { h2 { (theme.web_rules_turn_title()) } (paragraph(theme.web_rules_turn())) }
                li { h2 { (theme.web_rules_solve_title()) } (paragraph(theme.web_rules_solve())) }
            }
        }
        .columns {
            @if offer.open { (topic(theme.web_open_puzzles(), theme.web_rules_open())) }
            @if offer.daily { (topic(theme.web_daily(), theme.web_rules_daily())) }
        }
        (paragraph(theme.web_rules_more()))
    } };
    frame.around(Kind::Document("rules"), theme.web_rules(), body)
}
