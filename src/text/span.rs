//! Styled text, which each front end paints in its own way.

use std::fmt;

use super::Colour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub fg: Option<Colour>,
    /// Only ever set together with `fg`.
    pub bg: Option<Colour>,
    pub bold: bool,
}

/// Text in one style. It holds no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    spans: Vec<Span>,
    /// A board should rather lose its colours than be split across lines.
    pub is_board: bool,
}

impl Line {
    pub fn plain(text: &str) -> Self {
        Self::styled(text, Style::default())
    }

    pub fn styled(text: &str, style: Style) -> Self {
        let mut line = Self::default();
        line.push(text, style);
        line
    }

    /// Neighbouring spans differ in style, and none is empty.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Adds text, dropping any control characters: this is why players' text stays text.
    pub fn push(&mut self, text: &str, style: Style) {
        text.split(char::is_control).for_each(|piece| self.push_clean(piece, style));
    }

    fn push_clean(&mut self, text: &str, style: Style) {
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == style => last.text.push_str(text),
            _ => self.spans.push(Span { text: text.to_owned(), style }),
        }
    }

    pub fn append(&mut self, other: &Self) {
        for span in &other.spans {
            self.push_clean(&span.text, span.style);
        }
    }

    /// The parts that are not empty, with `separator` between them.
    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &Self) -> Self {
        let mut parts = parts.into_iter().filter(|part| !part.is_empty());
        let mut line = Self { is_board: false, ..parts.next().unwrap_or_default() };
        for part in parts {
            line.append(separator);
            line.append(&part);
        }
        line
    }

    pub fn without_styles(&self) -> Self {
        Self { is_board: self.is_board, ..Self::plain(&self.to_string()) }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans.iter().try_for_each(|span| f.write_str(&span.text))
    }
}
