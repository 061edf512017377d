//! How to play, for somebody who may never have used IRC.

use super::frame::{Frame, Tab};
use super::invitation::invitation;
use super::parts::{prose, section};
use crate::table::Offer;
use crate::text::{Line, Theme};
use crate::web::directory::Directory;
use crate::web::html::{Html, html};
use crate::web::site::Channel;

/// The front page lists them all.
const MAX_INVITATIONS: usize = 4;

pub fn rules(theme: &Theme, offer: Offer, channels: &[Channel], directory: &Directory) -> Html {
    let paragraph = |text: Line| html!("<p>{text}</p>", text = prose(&text));
    let step = |heading: Line, text: Line, more: Html| {
        html!(
            "<li><h2>{heading}</h2>{text}<div>{more}</div></li>",
            heading = heading,
            text = paragraph(text),
            more = more,
        )
    };
    let invitations = channels.iter().filter_map(|c| invitation(theme, &c.key, directory));
    let invitations = invitations.take(MAX_INVITATIONS).collect();
    let first = step(theme.web_rules_where_title(), theme.web_rules_where(), invitations);
    let seated = [
        step(theme.web_rules_start_title(), theme.web_rules_start(), Html::default()),
        step(theme.web_rules_turn_title(), theme.web_rules_turn(), Html::default()),
        step(theme.web_rules_solve_title(), theme.web_rules_solve(), Html::default()),
    ];
    let modes = [
        (offer.open, theme.web_open_puzzles(), theme.web_rules_open()),
        (offer.daily, theme.web_daily(), theme.web_rules_daily()),
    ];
    let modes = modes
        .into_iter()
        .filter(|(is_offered, ..)| *is_offered)
        .map(|(_, name, text)| section(theme, name, None, paragraph(text)));
    let body = html!(
        r#"<main><h1>{heading}</h1><ol class="steps">{steps}</ol><div class="columns">{modes}</div>{more}</main>"#,
        heading = theme.web_rules(),
        steps = [first]
            .into_iter()
            .chain(seated.into_iter().filter(|_| offer.seated))
            .collect::<Html>(),
        modes = modes.collect::<Html>(),
        more = paragraph(theme.web_rules_more()),
    );
    Frame::of_tab(theme, Tab::Rules).around(theme.web_rules(), body)
}
