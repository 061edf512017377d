//! What surrounds every page: its head, and the masthead with its tabs.

use std::sync::Arc;

use maud::{DOCTYPE, Markup, Render, html};

use super::parts::choice;
use crate::text::Theme;
use crate::web::links;

/// The front page, as seen from a page at the top level.
pub const TOP: &str = "./";
/// The same, from a page such as `players/home/ann`.
pub const TWO_DOWN: &str = "../../";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Front,
    Channel,
    /// The daily puzzle, where it can be played.
    Daily,
    /// With the path of the tab that leads to it, which is empty if none does.
    Document(&'static str),
}

pub struct Frame {
    pub theme: Arc<Theme>,
    /// Leads from this page to the front page.
    pub root: String,
    /// The one that the page is about, to which its tabs keep. Empty if there is none, or only one.
    pub network: String,
}

impl Frame {
    pub fn new(theme: Arc<Theme>, root: &str) -> Self {
        Self { theme, root: root.to_owned(), network: String::new() }
    }

    /// A link to a path of [`links`].
    pub fn href(&self, path: &str) -> String {
        format!("{}{path}", self.root)
    }

    pub fn player_link(&self, network: &str, name: &str) -> Markup {
        html! { a href=(self.href(&links::player(network, name))) { bdi { (name) } } }
    }

    pub fn around(&self, kind: Kind, title: impl Render, body: Markup) -> Markup {
        let Self { theme, root, network } = self;
        let (class, script) = match kind {
            Kind::Front => ("document", "front"),
            Kind::Document(_) => ("document", "times"),
            Kind::Channel => ("channel", "channel"),
            Kind::Daily => ("channel solo", "daily"),
        };
        let tab = match kind {
            Kind::Document(tab) => tab,
            Kind::Daily => "daily",
            Kind::Front | Kind::Channel => "",
        };
        let tabs = [
            ("leaderboard", theme.web_leaderboard()),
            ("daily", theme.web_daily()),
            ("games", theme.web_results()),
            ("rules", theme.web_rules()),
        ];
        html! {
            (DOCTYPE)
            html lang=(theme.web_language()) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="description" content=(theme.web_tagline());
                    title { (title) " · " (theme.web_name()) }
                    link rel="icon" href={ (root) "assets/icon.svg" };
                    link rel="stylesheet" href={ (root) "assets/style.css" };
                    script type="module" src={ (root) "assets/" (script) ".js" } {}
                }
                body class=(class) {
                    header.masthead {
                        a.brand href=(self.href("")) {
                            img src={ (root) "assets/icon.svg" } alt=""; (theme.web_name())
                        }
                        nav { @for (path, label) in tabs {
                            (choice(&self.href(&links::with_query(path, &[("network", network)])), label, tab == path))
                        } }
                    }
                    p #trouble role="status" data-lost=(theme.web_reconnecting())
                        data-full=(theme.web_full()) data-gone=(theme.web_not_found()) {}
                    (body)
                }
            }
        }
    }
}
