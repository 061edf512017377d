//! One day's standings in the daily puzzle. The store withholds the puzzle until the day is over.

use super::board::answer;
use super::frame::{Frame, Tab};
use super::parts::{choice, choices, paging, player_link, prose, ranking, ranking_row, remark};
use crate::host::{DailyStanding, DailyStandings};
use crate::table::Offer;
use crate::table::records::Day;
use crate::text::Theme;
use crate::web::html::{Html, html};
use crate::web::links::with_query;
use crate::web::query::PageNumber;

pub fn daily(
    theme: &Theme,
    offer: Offer,
    networks: &[String],
    network: &str,
    standings: &DailyStandings,
    page: PageNumber,
) -> Html {
    let frame = Frame::of_tab(theme, Tab::Daily);
    let link = |day: Day| with_query("daily", &[("network", &network), ("day", &day)]);
    let networks = networks
        .iter()
        .map(|other| choice(&with_query("daily", &[("network", other)]), other, other == network));
    let days = [standings.previous, Some(standings.day), standings.next].into_iter().flatten();
    let days = days.map(|day| match day == standings.day {
        true if standings.is_today => choice(&link(day), theme.web_today(), true),
        is_current => choice(&link(day), day, is_current),
    });
    let puzzle = match &standings.puzzle {
        Some(puzzle) => answer(puzzle.category(), puzzle.text(), Html::default()),
        None if standings.is_today => remark(theme.web_daily_hidden()),
        None => Html::default(),
    };
    let body = html!(
        r#"<main><header><h1>{heading} <small>{network} · <time datetime="{day}">{day}</time></small></h1>
<p class="lead">{how}</p></header><div class="controls">{networks}{days}</div>{puzzle}{table}{paging}</main>"#,
        heading = theme.web_daily(),
        network = network,
        day = standings.day,
        how = if offer.daily { prose(&theme.web_rules_daily()) } else { Html::default() },
        networks = choices(networks),
        days = choices(days.collect::<Vec<_>>().into_iter()),
        puzzle = puzzle,
        table = table(&frame, network, &standings.rows.rows),
        paging = paging(theme, &link(standings.day), page, standings.rows.has_more),
    );
    frame.around(theme.web_daily(), body)
}

fn table(frame: &Frame, network: &str, rows: &[DailyStanding]) -> Html {
    let theme = frame.theme;
    if rows.is_empty() {
        return remark(theme.web_nobody_yet());
    }
    let row = |DailyStanding { rank, name, result }: &DailyStanding| {
        let score =
            if result.solved { theme.money(result.score) } else { theme.web_unsolved().into() };
        ranking_row(
            *rank,
            player_link(frame, network, name),
            [score, result.lives_left.to_string()],
        )
    };
    let headings = [theme.web_score(), theme.web_lives_left()].map(Html::text);
    ranking(theme, headings, rows.iter().map(row).collect())
}
