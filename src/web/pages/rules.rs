//! How to play, for somebody who may never have used IRC.

use maud::{Markup, html};

use super::frame::{Frame, Kind};
use super::invitation::invitation;
use super::parts::{prose, section};
use crate::game::Money;
use crate::table::Offer;
use crate::text::Line;
use crate::web::directory::Directory;
use crate::web::site::Channel;

/// The front page lists them all.
const MAX_INVITATIONS: usize = 4;

pub fn rules(
    frame: &Frame,
    offer: Offer,
    vowel_price: Option<Money>,
    channels: &[Channel],
    directory: &Directory,
) -> Markup {
    let theme = &frame.theme;
    let paragraph = |text: Line| html! { p { (prose(&text)) } };
    let topic = |heading, text| section(theme, heading, None, paragraph(text));
    let computers = if offer.computers { theme.web_rules_computers() } else { Line::default() };
    let vowel_price = vowel_price.map(|price| theme.web_vowel_costs(price)).unwrap_or_default();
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
                li { h2 { (theme.web_rules_start_title()) } (paragraph(theme.sentences([theme.web_rules_start(), computers]))) }
                li { h2 { (theme.web_rules_turn_title()) } (paragraph(theme.sentences([theme.web_rules_turn(), vowel_price]))) }
                li { h2 { (theme.web_rules_solve_title()) } (paragraph(theme.web_rules_solve())) }
            }
        }
        .columns {
            @if offer.open { (topic(theme.web_open_puzzles(), theme.web_rules_open())) }
            @if offer.daily { (topic(theme.web_daily(), theme.web_rules_daily())) }
            @if directory.play { (topic(theme.web_in_browser(), theme.web_rules_browser())) }
            @if offer.seated {
                (topic(theme.web_wedges(), theme.rules_wedges()))
                (topic(theme.title_final_spin(), theme.rules_final()))
                (topic(theme.title_bonus(), theme.rules_bonus()))
                (topic(theme.web_teams(), theme.rules_teams()))
            }
        }
        (paragraph(theme.web_rules_more()))
    } };
    frame.around(Kind::Document("rules"), theme.web_rules(), body)
}
