//! A channel's page, which `assets/channel.js` fills from the feed.

use maud::{Markup, html};

use super::frame::{Frame, Kind};
use super::invitation::invitation;
use super::stage::stage;
use super::{games, season};
use crate::host::{GameSummary, NightPlan};
use crate::web::directory::Directory;
use crate::web::json::{Board, title};
use crate::web::links;
use crate::web::site::Channel;

pub fn channel(
    frame: &Frame,
    channel: &Channel,
    night: Option<&NightPlan>,
    last: Option<GameSummary>,
    directory: &Directory,
) -> Markup {
    let (Channel { key, scene, .. }, theme) = (channel, &frame.theme);
    let body = html! {
        noscript {
            @if let Some(board) = Board::of(scene) { p { (board.spoken) } }
            p { (scene.news) " " (scene.pause.as_ref().unwrap_or(&scene.prompt)) }
        }
        main #game data-api={ "../api/games/" (links::channel(&key.network, &key.channel)) } data-network=(key.network)
            data-session=[directory.play.then_some("../api/session")] {
            .heading {
                h1 { bdi { (key.channel) } " " small { (key.network) } }
                h2 #title { (title(scene)) }
                a.where href="#where" { (theme.web_where()) }
            }
            (stage(theme, html! {}))
        }
        footer #where {
            @if let Some(game) = last { #last { (games::list(frame, &[game])) } }
            @if let Some(plan) = night { (season::night(frame, &key.network, plan)) }
            (invitation(theme, key, directory))
            details #write hidden {
                summary { (theme.web_write()) }
                p.remark { (theme.web_write_how()) }
                form data-api={ "../api/submissions/" (links::channel(&key.network, &key.channel)) } {
                    @for (name, label, limit) in [("category", theme.web_category(), 40), ("puzzle", theme.web_phrase(), 80)] {
                        input name=(name) required maxlength=(limit) autocomplete="off" placeholder=(label) aria-label=(label);
                    }
                    button.button.primary { (theme.web_submit()) }
                }
                output {}
            }
        }
    };
    frame.around(Kind::Channel, &key.channel, body)
}
