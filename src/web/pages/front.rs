//! The front page: the channels, the leaders and the latest results.

use maud::{Markup, html};

use super::board::board;
use super::frame::{Frame, Kind};
use super::games;
use super::invitation::invitation;
use super::leaderboard::{figure, figure_name, kind_name};
use super::parts::{ranking, ranking_row, remark, score, section};
use super::stage::NO_PUZZLE;
use crate::host::{Ranking, Standing};
use crate::web::directory::Directory;
use crate::web::json::{Board, OpenPuzzle, Seat, Status, title};
use crate::web::links;
use crate::web::query::LeaderboardQuery;
use crate::web::records::{Leaders, Overview};
use crate::web::site::Channel;

/// Further channels get only a link, so that the page stays cheap however many there are.
const MAX_CARDS: usize = 12;

/// `overview` is `None` if the database could not be read.
pub fn front(
    frame: &Frame,
    mut channels: Vec<Channel>,
    directory: &Directory,
    overview: Option<&Overview>,
) -> Markup {
    let theme = &frame.theme;
    channels.sort_by_key(|channel| !is_live(channel));
    let (shown, others) = channels.split_at(channels.len().min(MAX_CARDS));
    let offers_daily = channels.iter().any(|channel| channel.scene.offer.daily);
    let listing = html! {
        .cards { @for channel in shown { (card(channel, directory)) } }
        @if shown.is_empty() { (remark(theme.web_no_games())) }
        @if !others.is_empty() {
            h3.label { (theme.web_other_channels()) }
            ul.links { @for channel in others { li { (link(channel)) } } }
        }
    };
    let body = html! { main.wide {
        header {
            h1 { (theme.web_tagline()) }
            p.lead { (theme.web_intro()) " " a href=(frame.href("rules")) { (theme.web_rules()) } }
            p.lead {
                @if directory.play && offers_daily { a.button.primary href=(frame.href("daily")) { (theme.web_play_daily()) } " " }
                @if !shown.is_empty() { a.button href=(frame.href("season")) { (theme.web_season()) } }
            }
        }
        #channels { (section(theme, theme.web_games(), None, listing)) }
        @if let Some(Overview { leaders, games }) = overview { .columns {
            @for network in leaders { (leaders_table(frame, network)) }
            (section(theme, theme.web_results(), Some(frame.href("games")), games::list(frame, games)))
        } } @else { (remark(theme.web_no_records())) }
    } };
    frame.around(Kind::Front, theme.web_games(), body)
}

fn is_live(channel: &Channel) -> bool {
    matches!(Status::of(&channel.scene), Status::Lobby | Status::Playing)
}

fn link(Channel { key, .. }: &Channel) -> Markup {
    html! {
        a href=(links::channel(&key.network, &key.channel)) data-channel=(key.channel) { bdi { (key.channel) } }
        " " small { (key.network) }
    }
}

fn card(channel: &Channel, directory: &Directory) -> Markup {
    let (Channel { key, scene, .. }, theme) = (channel, &channel.scene.theme);
    let line = |name: &str, amount: &str, won| score(theme, html! { bdi { (name) } }, amount, won);
    html! { article.card.live[is_live(channel)] data-key=(links::channel(&key.network, &key.channel)) {
        header { h3 { (link(channel)) } p { (title(scene)) } }
        a href=(links::channel(&key.network, &key.channel)) tabindex="-1" {
            @if let Some(Board { category, text, spoken, .. }) = Board::of(scene) {
                p.category { (category) } (board(&text, &spoken))
            } @else { (board(NO_PUZZLE, theme.web_idle().as_str())) }
        }
        ul.seats {
            @for standing in OpenPuzzle::of(scene).iter().flat_map(|open| &open.standings) {
                (line(standing.name, &standing.winnings.text, false))
            }
            @for seat in Seat::all(scene) { @if let Some(name) = seat.name {
                (line(name, &seat.total.text, seat.won))
            } }
        }
        (invitation(theme, key, directory))
    } }
}

fn leaders_table(frame: &Frame, Leaders { network, kind, rows }: &Leaders) -> Markup {
    const FIGURES: [Ranking; 2] = [Ranking::Total, Ranking::Wins];
    let theme = &frame.theme;
    let row = |leader: &Standing| {
        let figures = FIGURES.map(|by| figure(theme, *kind, by, leader));
        ranking_row(leader.rank, frame.player_link(network, &leader.name), figures)
    };
    let headings = html! { @for by in FIGURES { th { (figure_name(theme, *kind, by)) } } };
    let table = html! {
        h3 { small { (network) " · " (kind_name(theme, *kind)) } }
        (ranking(theme, headings, rows.iter().map(row)))
    };
    let all = frame.href(&LeaderboardQuery::of(network, *kind).link());
    section(theme, theme.web_leaderboard(), Some(all), table)
}
