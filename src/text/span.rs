//! Styled text, which each front end paints in its own way.

use derive_more::Display;

use super::Colour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub fg: Option<Colour>,
    /// Only ever set together with `fg`.
    pub bg: Option<Colour>,
    pub bold: bool,
}

/// Text in one style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<'a> {
    pub text: &'a str,
    pub style: Style,
}

/// Text with no control characters, in any number of styles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Display)]
#[display("{text}")]
pub struct Line {
    text: String,
    /// Where each span but the last ends, and its style. Most lines are one span.
    earlier: Vec<(usize, Style)>,
    last: Style,
    /// By their offsets in the text, in order.
    marks: Vec<(usize, Mark)>,
    /// A board should rather lose its colours than be split across lines.
    pub is_board: bool,
}

/// A place where a chat client needs to be told something. Other front ends ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    /// Inside a name, which must not highlight its owner.
    NoHighlight,
    /// At a space, where the line must not wrap.
    NoBreak,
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

    /// A person's name, or a team's, that highlights nobody.
    pub fn name(name: &str, style: Style) -> Self {
        let mut line = Self::styled(name, style);
        let in_word = |c: char| c.is_alphanumeric() || "-_[]\\`^{}|".contains(c);
        let mut length = 0;
        for (at, c) in line.text.char_indices() {
            length = if in_word(c) { length + 1 } else { 0 };
            line.marks.extend((length == 2).then_some((at, Mark::NoHighlight)));
        }
        line
    }

    /// The same in no style.
    pub fn quiet(name: &str) -> Self {
        Self::name(name, Style::default())
    }

    /// The line with a zero-width space inside each name that must not highlight, and a no-break
    /// space wherever it must not wrap.
    pub fn for_chat(&self) -> Self {
        let mut line = Self { is_board: self.is_board, ..Self::default() };
        let (mut marks, mut start) = (self.marks.iter().peekable(), 0);
        for Span { text, style } in self.spans() {
            let end = start + text.len();
            while let Some(&(at, mark)) = marks.next_if(|(at, _)| *at < end) {
                line.push_clean(&self.text[start..at], style);
                line.push_clean(if mark == Mark::NoBreak { "\u{a0}" } else { "\u{200b}" }, style);
                start = at + usize::from(mark == Mark::NoBreak);
            }
            line.push_clean(&self.text[start..end], style);
            start = end;
        }
        line
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Neighbouring spans differ in style, and none is empty.
    pub fn spans(&self) -> impl Iterator<Item = Span<'_>> {
        let last = (!self.is_empty()).then_some((self.text.len(), self.last));
        let mut start = 0;
        self.earlier.iter().copied().chain(last).map(move |(end, style)| Span {
            text: &self.text[std::mem::replace(&mut start, end)..end],
            style,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Adds text, dropping any control characters: this is why players' text stays text.
    pub fn push(&mut self, text: &str, style: Style) {
        text.split(char::is_control).for_each(|piece| self.push_clean(piece, style));
    }

    pub fn push_char(&mut self, c: char, style: Style) {
        self.push(c.encode_utf8(&mut [0; 4]), style);
    }

    pub fn push_no_break_space(&mut self, style: Style) {
        self.marks.push((self.text.len(), Mark::NoBreak));
        self.push_clean(" ", style);
    }

    /// Appends words of a theme, without their full stop if the line has just ended a sentence.
    pub(super) fn continue_with(&mut self, words: &str) {
        let has_ended = || self.text.trim_end_matches(['"', '”']).ends_with(['.', '!', '?', '…']);
        let rest = words.strip_prefix(['.', '!']).filter(|it| !it.starts_with('.') && has_ended());
        self.push(rest.unwrap_or(words), Style::default());
    }

    fn push_clean(&mut self, text: &str, style: Style) {
        if text.is_empty() {
            return;
        }
        if !self.is_empty() && style != self.last {
            self.earlier.push((self.text.len(), self.last));
        }
        self.last = style;
        self.text.push_str(text);
    }

    pub fn append(&mut self, other: &Self) {
        self.marks.extend(other.marks.iter().map(|&(at, mark)| (self.text.len() + at, mark)));
        other.spans().for_each(|span| self.push_clean(span.text, span.style));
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

    /// The same text, all in one style.
    pub fn restyled(mut self, style: Style) -> Self {
        self.earlier.clear();
        self.last = if self.is_empty() { Style::default() } else { style };
        self
    }
}

impl From<Line> for String {
    fn from(line: Line) -> Self {
        line.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOLD: Style = Style { fg: None, bg: None, bold: true };

    #[test]
    fn spans_are_whole_runs_of_one_style() {
        let mut line = Line::styled("é", BOLD);
        line.push("\x02", Style::default());
        line.append(&Line::styled("b", BOLD));
        line.push("c\r\nd", Style::default());
        let spans: Vec<_> = line.spans().map(|span| (span.text, span.style)).collect();
        assert_eq!(spans, [("éb", BOLD), ("cd", Style::default())]);
        assert_eq!(line.restyled(BOLD), Line::styled("ébcd", BOLD));
    }

    #[test]
    fn marks_show_only_in_chat_and_survive_joining_and_restyling() {
        let mut cells = Line::plain("é");
        cells.push_no_break_space(BOLD);
        cells.push("_", BOLD);
        let line =
            Line::join([cells, Line::name("ann+bo", BOLD)], &Line::plain(" ")).restyled(BOLD);
        assert_eq!(line.as_str(), "é _ ann+bo");
        assert_eq!(line.for_chat(), Line::styled("é\u{a0}_ a\u{200b}nn+b\u{200b}o", BOLD));
    }

    #[test]
    fn every_empty_line_is_the_same() {
        assert_eq!(Line::styled("\n", BOLD).restyled(BOLD), Line::default());
        assert_eq!(Line::default().spans().count(), 0);
    }
}
