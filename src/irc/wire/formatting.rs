//! Turns styled text into IRC's formatting codes, in as few bytes as will do.

use crate::text::{Colour, Line, Style};

const BOLD: char = '\x02';
const COLOUR: char = '\x03';
const RESET: char = '\x0f';

/// The most that a change of style takes: a reset, two colours, and a guard or bold.
const MAX_STYLE_BYTES: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Styling {
    Styled,
    Plain,
}

/// The line as one or more texts of at most `room` bytes. Each sets its own styles.
pub fn paint(line: &Line, styling: Styling, room: usize) -> Vec<String> {
    let line = &line.for_chat();
    let spans = || {
        let style = move |style| if styling == Styling::Styled { style } else { Style::default() };
        line.spans().map(move |span| (span.text, style(span.style)))
    };
    let mut whole = Formatter { text: String::with_capacity(room), style: Style::default() };
    spans().for_each(|(text, style)| whole.write(text, style));
    let whole = whole.finish();
    match whole.len() {
        0 => Vec::new(),
        length if length <= room => vec![whole],
        _ if line.is_board && styling == Styling::Styled => paint(line, Styling::Plain, room),
        _ => wrap(spans(), room),
    }
}

/// Breaks between words, and inside one only if it is longer than a line.
fn wrap<'a>(spans: impl Iterator<Item = (&'a str, Style)>, room: usize) -> Vec<String> {
    let longest_piece =
        room.saturating_sub(MAX_STYLE_BYTES + RESET.len_utf8()).max(char::MAX.len_utf8());
    let mut texts = Vec::new();
    let mut formatter = Formatter::default();
    for (text, style) in spans {
        for mut word in text.split_inclusive(' ') {
            while !word.is_empty() {
                let (piece, rest) = word.split_at(word.floor_char_boundary(longest_piece));
                if formatter.text.len() + piece.len() > longest_piece {
                    texts.push(std::mem::take(&mut formatter).finish());
                }
                formatter.write(piece, style);
                word = rest;
            }
        }
    }
    texts.push(formatter.finish());
    texts.retain(|text| !text.trim().is_empty());
    texts
}

/// Text so far, and the style that a client is in at the end of it.
#[derive(Default)]
struct Formatter {
    text: String,
    style: Style,
}

impl Formatter {
    fn write(&mut self, text: &str, style: Style) {
        let looks_the_same = style.bg == self.style.bg && text.bytes().all(|byte| byte == b' ');
        if style != self.style && !looks_the_same {
            self.change_to(style, text);
        }
        self.text.push_str(text);
    }

    /// Servers trim trailing spaces, which would cut short a last tile.
    fn finish(mut self) -> String {
        if self.style.bg.is_some() && self.text.ends_with(' ') {
            self.text.push(RESET);
        }
        self.text
    }

    fn change_to(&mut self, new: Style, next: &str) {
        let old = self.style;
        if (old.fg.is_some() && new.fg.is_none()) || (old.bg.is_some() && new.bg.is_none()) {
            self.text.push(RESET);
            self.style = Style::default();
        }
        if new.bold != self.style.bold {
            self.text.push(BOLD);
        }
        if let Some(fg) = new.fg
            && (new.fg, new.bg) != (self.style.fg, self.style.bg)
        {
            // A client reads a digit or a comma after a code as more of the code.
            let digit_next = next.starts_with(|c: char| c.is_ascii_digit());
            let comma_next = next.starts_with(',');
            self.text.push(COLOUR);
            match new.bg.filter(|_| new.bg != self.style.bg || comma_next) {
                Some(bg) => {
                    self.number(fg, false);
                    self.text.push(',');
                    self.number(bg, digit_next);
                }
                None if comma_next => {
                    self.number(fg, false);
                    self.text.extend([BOLD, BOLD]);
                }
                None => self.number(fg, digit_next),
            }
        }
        self.style = new;
    }

    fn number(&mut self, colour: Colour, padded: bool) {
        let number = colour as u8;
        if padded || number >= 10 {
            self.text.push(char::from(b'0' + number / 10));
        }
        self.text.push(char::from(b'0' + number % 10));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::irc::wire::strip_formatting;

    const RED: Style = Style { fg: Some(Colour::Red), bg: None, bold: false };
    const TILE: Style = Style { fg: Some(Colour::Black), bg: Some(Colour::White), bold: false };
    const NEW_TILE: Style = Style { fg: Some(Colour::Red), ..TILE };
    const NONE: Style = Style { fg: None, bg: None, bold: false };
    const STYLES: [Style; 6] =
        [RED, TILE, NEW_TILE, NONE, Style { bold: true, ..NONE }, Style { bold: true, ..RED }];

    fn line(spans: &[(&str, Style)]) -> Line {
        let mut line = Line::default();
        spans.iter().for_each(|&(text, style)| line.push(text, style));
        line
    }

    fn painted(spans: &[(&str, Style)]) -> String {
        paint(&line(spans), Styling::Styled, 400).concat()
    }

    #[test]
    fn only_what_changes_is_written() {
        assert_eq!(painted(&[("A", TILE), ("B", NEW_TILE), ("c", NONE)]), "\x031,0A\x034B\x0fc");
        assert_eq!(painted(&[("a", RED), (" ", NONE), ("b", RED)]), "\x034a b");
        assert_eq!(painted(&[("A", TILE), (" ", NONE), ("b", RED)]), "\x031,0A\x0f \x034b");
    }

    #[test]
    fn a_last_tile_keeps_its_padding() {
        assert_eq!(painted(&[(" A ", TILE)]), "\x031,0 A \x0f");
    }

    #[test]
    fn no_digit_or_comma_is_eaten() {
        assert_eq!(painted(&[("1,000", RED)]), "\x03041,000");
        assert_eq!(painted(&[("$1", NONE), (",000", RED)]), "$1\x034\x02\x02,000");
        assert_eq!(painted(&[("5", TILE), (",5", NEW_TILE)]), "\x031,005\x034,0,5");
    }

    #[test]
    fn a_board_loses_its_colours_before_it_is_split() {
        let mut board = line(&[("A ", TILE), ("_ ", RED)].repeat(26));
        board.is_board = true;
        assert_eq!(paint(&board, Styling::Styled, 200), ["A _ ".repeat(26)]);
    }

    #[test]
    fn a_continued_line_keeps_its_colour() {
        let texts = paint(&line(&[("seventeenth letters and more", RED)]), Styling::Styled, 28);
        assert_eq!(texts, ["\x034seventeenth ", "\x034letters and more"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]

        #[test]
        fn any_line_fits_and_reads_the_same(
            spans in prop::collection::vec(("[0-9,aé🎡 ]{0,60}", 0..STYLES.len()), 0..20),
            room in 64..400_usize,
        ) {
            let spans: Vec<_> = spans.iter().map(|(text, style)| (text.as_str(), STYLES[*style])).collect();
            let line = line(&spans);
            let texts = paint(&line, Styling::Styled, room);
            prop_assert!(texts.iter().all(|text| text.len() <= room));
            let read: String = texts.iter().map(|text| strip_formatting(text)).collect();
            prop_assert_eq!(read.replace(' ', ""), line.to_string().replace(' ', ""));
        }
    }
}
