//! A channel's page, which `assets/channel.js` fills from the feed.

use super::board::{placeholder, words};
use super::frame::{Frame, Kind};
use super::invitation::invitation;
use crate::web::directory::Directory;
use crate::web::html::{Html, html};
use crate::web::json::{Board, title};
use crate::web::links;
use crate::web::site::Channel;

pub fn channel(Channel { key, scene, .. }: &Channel, directory: &Directory) -> Html {
    let theme = &*scene.theme;
    let footer = invitation(theme, key, directory)
        .map(|invitation| html!("<footer>{invitation}</footer>", invitation = invitation));
    let body = html!(
        include_str!("channel.html"),
        path = links::channel(&key.network, &key.channel),
        channel = &key.channel,
        network = &key.network,
        title = title(scene),
        spoken = Board::of(scene).map(|board| board.spoken).unwrap_or_default(),
        news = &scene.news,
        prompt = scene.pause.as_ref().unwrap_or(&scene.prompt),
        name = theme.web_name(),
        placeholder = words(&placeholder(theme)),
        jackpot = theme.wedge_jackpot(),
        per_letter = theme.web_per_letter(),
        worth = theme.web_worth(),
        picks = theme.web_picks(),
        lives = theme.web_lives_left(),
        spinning = theme.web_spinning(),
        time_left = theme.web_time_left(),
        free_seat = theme.web_free_seat(),
        total = theme.web_total(),
        winner = theme.web_winner(),
        out = theme.podium_out(),
        locked_out = theme.web_locked_out(),
        solves = theme.web_solves(),
        letters_left = theme.web_letters_left(),
        footer = footer.unwrap_or_default(),
    );
    Frame { theme, root: "../", kind: Kind::Channel }.around(&key.channel, body)
}
