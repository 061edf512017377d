//! A podium for each seat: the name, this round's money, the total and the tokens.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::prose;
use crate::game::{Heading, Outcome, Seat, SeatView, View};
use crate::table::Scene;
use crate::term::palette::{ALARM, BRIGHT, GOLD, MUTED, PANEL, Paint, Palette};

const ABREAST: usize = 3;

pub struct Podiums {
    palette: Palette,
    width: u16,
    /// The rows of each podium.
    seats: Vec<Vec<Line<'static>>>,
}

impl Podiums {
    pub fn new(scene: &Scene, view: &View, palette: Palette, room: u16) -> Self {
        let abreast = view.seats.len().clamp(1, ABREAST) as u16;
        let width = ((room + 1) / abreast).saturating_sub(1);
        let seats = view.seats.iter().map(|seat| podium(seat, scene, view, palette, width));
        Self { palette, width, seats: seats.collect() }
    }

    pub fn height(&self) -> u16 {
        self.seats.chunks(ABREAST).map(tallest).sum()
    }
}

impl Widget for Podiums {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut y = area.y;
        for rank in self.seats.chunks(ABREAST) {
            for (nth, rows) in (0..).zip(rank) {
                let x = area.x + nth * (self.width + 1);
                let place = Rect::new(x, y, self.width, tallest(rank)).intersection(area);
                buffer.set_style(place, self.palette.paint(PANEL, Paint::Paper).behind());
                for (line, row) in rows.iter().zip(place.rows()) {
                    let fits = line.width() <= usize::from(row.width);
                    if fits { line.clone().centered() } else { line.clone() }.render(row, buffer);
                }
            }
            y += tallest(rank);
        }
    }
}

fn tallest(rank: &[Vec<Line>]) -> u16 {
    rank.iter().map(Vec::len).max().unwrap_or_default() as u16
}

fn podium(
    &SeatView { seat, ref contestant, .. }: &SeatView,
    scene: &Scene,
    view: &View,
    palette: Palette,
    width: u16,
) -> Vec<Line<'static>> {
    let theme = &scene.theme;
    let name = scene.seats.get(seat.0).map_or("", String::as_str);
    let mark = mark(seat, view);
    let style = theme.seat_style(seat);
    let ground = palette.ground(style, if mark.is_empty() { Paint::Paper } else { Paint::Ink });
    let mut rows = vec![Line::styled(format!("{mark}{name}"), palette.lettering(style, ground))];

    // Where no money is at stake, the total is the figure to watch.
    let staking = matches!(view.heading, Heading::Round { .. } | Heading::FinalSpin { .. });
    let staking = staking && view.outcome.is_none();
    let figure = if staking { contestant.at_stake() } else { contestant.bank };
    let colour = if mark.is_empty() { BRIGHT } else { GOLD };
    rows.push(if contestant.out {
        palette.line(&theme.podium_out()).style(palette.fg(MUTED))
    } else {
        Line::from(Span::styled(theme.money(figure), palette.fg(colour).bold()))
    });
    let total = (staking && !contestant.out).then(|| theme.podium_total(contestant.bank));
    rows.push(palette.line(&total.unwrap_or_default()).style(palette.fg(MUTED)));

    let tokens = palette.line(&theme.list(theme.tokens(contestant))).style(palette.fg(GOLD));
    rows.extend(prose::wrap(&tokens, width));
    if contestant.strikes > 0 && !contestant.out {
        let strikes = theme.podium_strikes(contestant.strikes.into());
        rows.push(palette.line(&strikes).style(palette.fg(ALARM)));
    }
    rows
}

/// What goes before the name of the seat that is asked, or has won.
fn mark(seat: Seat, view: &View) -> &'static str {
    match (&view.prompt, &view.outcome) {
        (Some(prompt), _) if prompt.seat == Some(seat) => "► ",
        (_, Some(Outcome::Finished { winners, .. })) if winners.contains(&seat) => "★ ",
        _ => "",
    }
}
