//! Tells a visitor where a channel is, with links that take them there.

use super::parts::prose;
use crate::host::TableKey;
use crate::text::{Line, Style, Theme};
use crate::web::directory::{Directory, IrcAddress};
use crate::web::html::{Html, html};

/// `None` for a table that is not on IRC.
pub fn invitation(theme: &Theme, table: &TableKey, directory: &Directory) -> Option<Html> {
    let listing = directory.get(&table.network)?;
    let typed = |text: &str| Line::styled(text, Style { bold: true, ..Style::default() });
    let channel = typed(&table.channel);
    let join = match &listing.address {
        Some(IrcAddress { host, port, tls: true }) => {
            theme.web_join_tls(channel, typed(host), typed(&port.to_string()))
        }
        Some(IrcAddress { host, port, tls: false }) => {
            theme.web_join_plain(channel, typed(host), typed(&port.to_string()))
        }
        None => theme.web_join(channel, table.network.as_str()),
    };
    let key = listing.keys.get(&table.channel).map(|key| theme.web_channel_key(typed(key)));
    let client = listing.address.as_ref().map(|address| address.link(&table.channel));
    let buttons = [
        (listing.webchat_link(&table.channel), theme.web_open_webchat()),
        (client, theme.web_open_client()),
    ];
    let buttons = buttons.into_iter().filter_map(|(href, label)| Some((href?, label)));
    let buttons = buttons.zip(["button primary", "button"]).map(|((href, label), class)| {
        html!(
            r#"<a class="{class}" href="{href}">{label}</a>"#,
            class = class,
            href = href,
            label = label
        )
    });
    Some(html!(
        r#"<div class="invitation"><p><b>{heading}.</b> {join} {key}</p>{buttons}</div>"#,
        heading = theme.web_play_on_irc(),
        join = prose(&join),
        key = key.as_ref().map(prose).unwrap_or_default(),
        buttons = buttons.collect::<Html>(),
    ))
}
