//! The scores, a line for each seat, and what else is at stake: lives and the bonus round's picks.

use ratatui::text::{Line, Span};

use super::wrap::wrap;
use crate::game::{Outcome, Seat, SeatView, View};
use crate::table::Scene;
use crate::term::palette::{Paint, Palette, Shade};
use crate::text;

/// The width of a seat's colour and the space after it.
const INDENT: usize = 4;

pub fn lines(scene: &Scene, view: &View, palette: Palette, width: u16) -> Vec<Line<'static>> {
    let rows: Vec<_> = view.seats.iter().map(|seat| Row::new(seat, scene, view)).collect();
    let widest = |part: fn(&Row) -> &String| {
        rows.iter().map(|row| Span::raw(part(row)).width()).max().unwrap_or(0)
    };
    let figure_width = widest(|row| &row.figure) + 2;
    let has_totals_inline =
        INDENT + widest(|row| &row.name) + 1 + widest(|row| &row.total) + figure_width
            <= width.into();
    let lines = rows.iter().flat_map(|row| {
        let (inline, below) = if has_totals_inline { (&*row.total, "") } else { ("", &*row.total) };
        let first = row.first_line(inline, figure_width, palette, width.into());
        [first].into_iter().chain(row.notes(below, palette, width))
    });
    facts(scene, view, palette).chain(lines).collect()
}

fn facts(scene: &Scene, view: &View, palette: Palette) -> impl Iterator<Item = Line<'static>> {
    let theme = &scene.theme;
    let picks: Vec<_> = view.picks.iter().map(ToString::to_string).collect();
    let picks = (!picks.is_empty()).then(|| (theme.web_picks(), picks.join(" ")));
    let lives = scene.lives().map(|lives| {
        let marks = (0..lives.total).map(|nth| if nth < lives.left { "●" } else { "○" });
        (theme.web_lives_left(), marks.collect::<Vec<_>>().join(" "))
    });
    [picks, lives].into_iter().flatten().map(move |(label, value)| {
        let label = Span::styled(format!("{label} "), palette.fg(Shade::Faint));
        Line::from(vec![label, Span::styled(value, palette.fg(Shade::Red).bold())]).centered()
    })
}

struct Row {
    /// Points at the seat that is asked, and marks the one that has won.
    mark: &'static str,
    style: text::Style,
    name: String,
    figure: String,
    /// Empty where the figure is the total.
    total: String,
    notes: String,
}

impl Row {
    fn new(&SeatView { seat, ref contestant, .. }: &SeatView, scene: &Scene, view: &View) -> Self {
        let theme = &scene.theme;
        let (figure, total) = match (contestant.out, view.is_staking()) {
            (true, _) => (theme.podium_out().into(), String::new()),
            (false, true) => {
                (theme.money(contestant.at_stake()), theme.podium_total(contestant.bank).into())
            }
            (false, false) => (theme.money(contestant.bank), String::new()),
        };
        let strikes = (contestant.strikes > 0 && !contestant.out)
            .then(|| theme.podium_strikes(contestant.strikes.into()));
        let locked_out = view.locked_out.contains(&seat).then(|| theme.web_locked_out());
        let notes = locked_out.into_iter().chain(theme.tokens(contestant)).chain(strikes);
        Self {
            mark: mark(seat, view),
            style: theme.seat_style(seat),
            name: scene.seats.get(seat.0).cloned().unwrap_or_default(),
            figure,
            total,
            notes: theme.list(notes).into(),
        }
    }

    /// The name, a row of dots, and the figure at the right.
    fn first_line(
        &self,
        total: &str,
        figure_width: usize,
        palette: Palette,
        width: usize,
    ) -> Line<'static> {
        let swatch = palette.label(self.style, palette.background(self.style, Paint::Background));
        let right = [
            Span::styled(total.to_owned(), palette.fg(Shade::Faint)),
            Span::styled(format!("{:>figure_width$}", self.figure), palette.fg(Shade::Ink).bold()),
        ];
        let room = width.saturating_sub(INDENT + right.iter().map(Span::width).sum::<usize>());
        let mut name = self.name.clone();
        while Span::raw(&name).width() > room && name.pop().is_some() {}
        let dots = match room.saturating_sub(Span::raw(&name).width()) {
            spare @ 0..=3 => " ".repeat(spare),
            spare => format!(" {} ", "·".repeat(spare - 2)),
        };
        let left = [
            Span::styled(format!(" {} ", self.mark), swatch),
            Span::styled(format!(" {name}"), palette.fg(Shade::Ink).bold()),
            Span::styled(dots, palette.fg(Shade::Rule)),
        ];
        left.into_iter().chain(right).collect()
    }

    fn notes(&self, total: &str, palette: Palette, width: u16) -> Vec<Line<'static>> {
        let gap = if total.is_empty() || self.notes.is_empty() { "" } else { "  " };
        let line = Line::from(vec![
            Span::styled(format!("{total}{gap}"), palette.fg(Shade::Faint)),
            Span::styled(&self.notes, palette.fg(Shade::Red)),
        ]);
        let rows = wrap(&line, width.saturating_sub(INDENT as u16)).into_iter();
        rows.map(|row| [Span::raw(" ".repeat(INDENT))].into_iter().chain(row).collect()).collect()
    }
}

fn mark(seat: Seat, view: &View) -> &'static str {
    match (&view.prompt, &view.outcome) {
        (Some(prompt), _) if prompt.seat == Some(seat) => "►",
        (_, Some(Outcome::Finished { winners, .. })) if winners.contains(&seat) => "★",
        _ => " ",
    }
}
