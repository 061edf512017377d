//! Small pieces of markup that several pages use.

use maud::{Markup, Render, html};

use crate::text::{Line, Style, Theme};
use crate::web::links::with_query;
use crate::web::query::PageNumber;

impl Render for Line {
    fn render(&self) -> Markup {
        self.as_str().render()
    }
}

pub fn remark(text: Line) -> Markup {
    html! { p.remark { (text) } }
}

/// A message in which whatever has a style is something to type, such as a command.
pub fn prose(line: &Line) -> Markup {
    html! { @for span in line.spans() {
        @if span.style == Style::default() { (span.text) } @else { code { (span.text) } }
    } }
}

/// `more` links to the whole of what it shows a part of.
pub fn section(theme: &Theme, heading: Line, more: Option<String>, body: Markup) -> Markup {
    html! { section {
        header { h2 { (heading) } @if let Some(href) = more { a href=(href) { (theme.web_see_all()) } } }
        (body)
    } }
}

/// A link, marked if it leads to what is being shown.
pub fn choice(href: &str, label: impl Render, is_current: bool) -> Markup {
    html! { a href=(href) aria-current=[is_current.then_some("true")] { (label) } }
}

/// Links to the pages on either side of this one. `first` is the link to page 1.
pub fn paging(theme: &Theme, first: &str, page: PageNumber, has_more: bool) -> Markup {
    let (page, href) = (page.get(), |number: u32| with_query(first, &[("page", &number)]));
    html! { .paging {
        @if page > 1 { a.button rel="prev" href=(href(page - 1)) { (theme.web_previous()) } }
        @if page > 1 || has_more { span { (theme.web_page(u64::from(page))) } }
        @if has_more { a.button rel="next" href=(href(page + 1)) { (theme.web_next()) } }
    } }
}

/// A table of ranked players. `headings` are those of the figures that follow each name.
pub fn ranking(theme: &Theme, headings: Markup, rows: impl Iterator<Item = Markup>) -> Markup {
    html! { table {
        thead.label { tr { th { (theme.web_rank()) } th { (theme.web_player()) } (headings) } }
        tbody { @for row in rows { (row) } }
    } }
}

pub fn ranking_row(rank: u64, player: Markup, figures: impl IntoIterator<Item = String>) -> Markup {
    html! { tr.first[rank == 1] {
        td { (rank) } th scope="row" { (player) } @for figure in figures { td { (figure) } }
    } }
}

/// One line of a list of scores.
pub fn score(theme: &Theme, who: Markup, amount: &str, won: bool) -> Markup {
    html! { li.won[won] {
        span { (who) @if won { " " span.star role="img" aria-label=(theme.web_winner()) { "★" } } }
        " " span.amount { (amount) }
    } }
}
