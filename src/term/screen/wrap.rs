//! Wraps styled text. Unlike a paragraph, the result can be measured and shown from its end.

use ratatui::text::{Line, Span};

/// Breaks at spaces, and within a word only if that is wider than a row.
pub fn wrap(line: &Line, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width);
    let graphemes = line.styled_graphemes(line.style);
    let graphemes: Vec<_> = graphemes.map(|g| Span::styled(g.symbol.to_owned(), g.style)).collect();
    // The space in a name or a wedge's label has a background, and is part of it.
    let is_gap = |span: &Span| span.content == " " && span.style.bg.is_none();

    let mut rows = Vec::new();
    let mut row = Line::default();
    for word in graphemes.split_inclusive(is_gap) {
        let needed: usize = word.iter().filter(|span| !is_gap(span)).map(Span::width).sum();
        if row.width() > 0 && row.width() + needed > width && needed <= width {
            rows.push(std::mem::take(&mut row));
        }
        for grapheme in word {
            if row.width() + grapheme.width() > width && !is_gap(grapheme) {
                rows.push(std::mem::take(&mut row));
            }
            row.push_span(grapheme.clone());
        }
    }
    rows.extend((row.width() > 0).then_some(row));
    rows
}
