//! Small pieces of markup that several pages use.

use super::frame::Frame;
use crate::text::{Line, Span, Style, Theme};
use crate::web::html::{Fragment, Html, html};
use crate::web::links;
use crate::web::query::PageNumber;

pub fn remark(text: Line) -> Html {
    html!(r#"<p class="remark">{text}</p>"#, text = text)
}

/// The parts, or a remark if there are none.
pub fn all_or(parts: impl IntoIterator<Item = Html>, if_none: Line) -> Html {
    let mut parts = parts.into_iter().peekable();
    if parts.peek().is_some() { parts.collect() } else { remark(if_none) }
}

/// A message in which whatever has a style is something to type, such as a command.
pub fn prose(line: &Line) -> Html {
    let span = |span: Span| match span.style == Style::default() {
        true => Html::text(span.text),
        false => html!("<code>{text}</code>", text = span.text),
    };
    line.spans().map(span).collect()
}

/// `more` links to the whole of what it shows a part of.
pub fn section(theme: &Theme, heading: Line, more: Option<&str>, body: Html) -> Html {
    let more = more.map(|href| choice(href, theme.web_see_all(), false));
    html!(
        "<section><header><h2>{heading}</h2>{more}</header>{body}</section>",
        heading = heading,
        more = more.unwrap_or_default(),
        body = body,
    )
}

/// A link, marked if it leads to what is being shown.
pub fn choice(href: &str, label: impl Fragment, is_current: bool) -> Html {
    let current = if is_current { html!(r#" aria-current="true""#) } else { Html::default() };
    html!(r#"<a href="{href}"{current}>{label}</a>"#, href = href, current = current, label = label)
}

/// Links of which one is current. With only one there is nothing to choose, and nothing is shown.
pub fn choices(links: impl ExactSizeIterator<Item = Html>) -> Html {
    match links.len() {
        0 | 1 => Html::default(),
        _ => html!(r#"<div class="choices">{links}</div>"#, links = links.collect::<Html>()),
    }
}

/// Links to the pages on either side of this one. `first` is the link to page 1.
pub fn paging(theme: &Theme, first: &str, page: PageNumber, has_more: bool) -> Html {
    let link = |rel, number: u32, label| {
        let href = links::with_query(first, &[("page", &number)]);
        html!(
            r#"<a class="button" rel="{rel}" href="{href}">{label}</a>"#,
            rel = rel,
            href = href,
            label = label
        )
    };
    let previous = (page.get() > 1).then(|| link("prev", page.get() - 1, theme.web_previous()));
    let next = has_more.then(|| link("next", page.get().saturating_add(1), theme.web_next()));
    html!(
        r#"<div class="paging">{links}</div>"#,
        links = previous.into_iter().chain(next).collect::<Html>()
    )
}

pub fn player_link(frame: &Frame, network: &str, name: &str) -> Html {
    let href = format!("{}{}", frame.root, links::player(network, name));
    html!(r#"<a href="{href}"><bdi>{name}</bdi></a>"#, href = href, name = name)
}

/// A table of ranked players. `headings` are those of the figures that follow each name.
pub fn ranking(theme: &Theme, headings: impl IntoIterator<Item = Html>, rows: Html) -> Html {
    let headings = [theme.web_rank(), theme.web_player()]
        .map(Html::text)
        .into_iter()
        .chain(headings)
        .map(|label| html!(r#"<th class="label" scope="col">{label}</th>"#, label = label));
    html!(
        "<table><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>",
        headings = headings.collect::<Html>(),
        rows = rows,
    )
}

pub fn ranking_row(rank: u64, player: Html, figures: impl IntoIterator<Item = String>) -> Html {
    let cells = figures.into_iter().map(|figure| html!("<td>{figure}</td>", figure = figure));
    html!(
        r#"<tr class="{class}"><td>{rank}</td><th scope="row">{player}</th>{cells}</tr>"#,
        class = if rank == 1 { "first" } else { "" },
        rank = rank,
        player = player,
        cells = cells.collect::<Html>(),
    )
}

/// One line of a list of scores.
pub fn score(theme: &Theme, who: Html, amount: &str, won: bool) -> Html {
    let label = theme.web_winner();
    let star =
        html!(r#" <span class="star" role="img" aria-label="{label}">★</span>"#, label = label);
    html!(
        r#"<li class="{class}"><span>{who}{star}</span> <span class="amount">{amount}</span></li>"#,
        class = if won { "won" } else { "" },
        who = who,
        star = if won { star } else { Html::default() },
        amount = amount,
    )
}
