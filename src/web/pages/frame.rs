//! What surrounds every page: its head, and the masthead with its tabs.

use std::fmt::Display;

use strum::VariantArray;

use super::parts::choice;
use crate::text::{Line, Theme};
use crate::web::html::{Html, html};

/// The front page, as seen from a page at the top level.
pub const TOP: &str = "./";
/// The same, from a page such as `players/home/ann`.
pub const TWO_DOWN: &str = "../../";

#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Tab {
    Leaderboard,
    Daily,
    Results,
    Rules,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Front,
    Channel,
    /// With the tab that leads to it, if one does.
    Document(Option<Tab>),
}

pub struct Frame<'a> {
    pub theme: &'a Theme,
    /// Leads from this page to the front page.
    pub root: &'a str,
    pub kind: Kind,
}

impl<'a> Frame<'a> {
    pub fn of_tab(theme: &'a Theme, tab: Tab) -> Self {
        Self { theme, root: TOP, kind: Kind::Document(Some(tab)) }
    }

    pub fn around(&self, title: impl Display, body: Html) -> Html {
        let Self { theme, root, kind } = *self;
        let (class, styles, script): (_, &[_], _) = match kind {
            Kind::Front => ("document", &["records"], "front.js"),
            Kind::Document(_) => ("document", &["records"], "times.js"),
            Kind::Channel => ("channel", &["channel", "scores", "wheel"], "channel.js"),
        };
        let style = |name| {
            html!(
                r#"<link rel="stylesheet" href="{root}assets/{name}.css">"#,
                root = root,
                name = name
            )
        };
        let tab = |&tab: &Tab| {
            let (path, label) = tab.link(theme);
            choice(
                &format!("{root}{path}"),
                label,
                matches!(kind, Kind::Document(Some(t)) if t == tab),
            )
        };
        html!(
            include_str!("page.html"),
            language = theme.web_language(),
            tagline = theme.web_tagline(),
            title = format!("{} · {}", title, theme.web_name()),
            root = root,
            styles = ["site", "board"].iter().chain(styles).map(style).collect::<Html>(),
            script = script,
            class = class,
            name = theme.web_name(),
            tabs = Tab::VARIANTS.iter().map(tab).collect::<Html>(),
            reconnecting = theme.web_reconnecting(),
            full = theme.web_full(),
            not_found = theme.web_not_found(),
            body = body,
        )
    }
}

impl Tab {
    fn link(self, theme: &Theme) -> (&'static str, Line) {
        match self {
            Self::Leaderboard => ("leaderboard", theme.web_leaderboard()),
            Self::Daily => ("daily", theme.web_daily()),
            Self::Results => ("games", theme.web_results()),
            Self::Rules => ("rules", theme.web_rules()),
        }
    }
}
