//! A channel's page, which `assets/channel.js` fills from the feed.

use maud::{Markup, html};

use super::board::{placeholder, words};
use super::frame::{Frame, Kind};
use super::invitation::invitation;
use crate::web::directory::Directory;
use crate::web::json::{Board, title};
use crate::web::links;
use crate::web::site::Channel;

pub fn channel(frame: &Frame, channel: &Channel, directory: &Directory) -> Markup {
    let (Channel { key, scene, .. }, theme) = (channel, &frame.theme);
    let body = html! {
        noscript {
            @if let Some(board) = Board::of(scene) { p { (board.spoken) } }
            p { (scene.news) " " (scene.pause.as_ref().unwrap_or(&scene.prompt)) }
        }
        main #game data-api={ "../api/games/" (links::channel(&key.network, &key.channel)) } {
            .heading {
                h1 { bdi { (key.channel) } " " small { (key.network) } }
                h2 #title { (title(scene)) }
            }
            .puzzle {
                p #category .category aria-hidden="true" {}
                #board .board role="img" aria-label=(theme.web_name()) { (words(&placeholder(theme))) }
                dl #facts data-jackpot=(theme.wedge_jackpot()) data-per-letter=(theme.web_per_letter())
                    data-worth=(theme.web_worth()) data-picks=(theme.web_picks())
                    data-lives=(theme.web_lives_left()) {}
            }
            .caption {
                div aria-live="polite" {
                    p #spoken .offscreen {} p #news {} p #prompt data-spinning=(theme.web_spinning()) {}
                }
                #countdown role="timer" hidden { span.offscreen { (theme.web_time_left()) } " " b {} }
            }
            ol #scores data-free=(theme.web_free_seat()) data-total=(theme.web_total())
                data-winner=(theme.web_winner()) data-out=(theme.podium_out())
                data-locked-out=(theme.web_locked_out()) data-solves=(theme.web_solves()) {}
            #wheel aria-hidden="true" { .dial {
                .face { svg #disc viewBox="-104 -104 208 208" {} }
                #landing {}
                svg #pointer viewBox="0 -9 16 18" { path d="M-1 0 16 -8V8Z" {} }
            } }
            section #letters hidden { h2.label { (theme.web_letters_left()) } ul {} }
        }
        footer { (invitation(theme, key, directory)) }
    };
    frame.around(Kind::Channel, &key.channel, body)
}
