//! Tells a visitor where a channel is, with links that take them there.

use maud::{Markup, html};

use super::parts::prose;
use crate::host::TableKey;
use crate::text::{Line, Style, Theme};
use crate::web::directory::{Directory, IrcAddress};

/// Empty for a table that is not on IRC.
pub fn invitation(theme: &Theme, table: &TableKey, directory: &Directory) -> Markup {
    let Some(listing) = directory.listing(&table.network) else { return html! {} };
    let typed = |text: &str| Line::styled(text, Style { bold: true, ..Style::default() });
    let channel = typed(&table.channel);
    let join = match &listing.address {
        Some(IrcAddress { host, port, tls }) => {
            let words = if *tls { Theme::web_join_tls } else { Theme::web_join_plain };
            words(theme, channel, typed(host), typed(&port.to_string()))
        }
        None => theme.web_join(channel, table.network.as_str()),
    };
    html! { .invitation {
        p {
            b { (theme.web_play_on_irc()) "." } " " (prose(&join))
            @if let Some(key) = listing.keys.get(&table.channel) {
                " " (prose(&theme.web_channel_key(typed(key))))
            }
        }
        @if let Some(href) = listing.webchat_link(&table.channel) {
            a.button href=(href) { (theme.web_open_webchat()) }
        }
        @if let Some(address) = &listing.address {
            a.button href=(address.link(&table.channel)) { (theme.web_open_client()) }
        }
    } }
}
