//! Rewrites JSON that was edited by hand, or written for JavaScript or Python, as strict JSON.
//!
//! Commas, comments and the style of quotes are forgiven. A member that is still broken is left
//! out, and takes its record with it. Every line stays where it was.

use serde::de::IgnoredAny;

const MAX_DEPTH: usize = 16;

/// Something that had to be left out.
pub struct Fault<'a> {
    pub line: usize,
    pub text: &'a str,
}

/// `None` if the text is not one list or object, however broken inside.
pub fn mend(json: &str, lines_above: usize) -> Option<(String, Vec<Fault<'_>>)> {
    let strict = "\n".repeat(lines_above);
    let mut mender = Mender { rest: json, line: lines_above + 1, strict, faults: Vec::new() };
    mender.value(0);
    without_blanks(mender.rest).is_empty().then_some((mender.strict, mender.faults))
}

/// What follows any spaces and comments.
pub fn without_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => return text,
        };
        text = text.split_once(end).map_or("", |(_, after)| after);
    }
}

struct Mender<'a> {
    rest: &'a str,
    line: usize,
    strict: String,
    faults: Vec<Fault<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Sound,
    /// Valid as written out, but with a member missing.
    Holed,
    Broken,
}

impl<'a> Mender<'a> {
    fn value(&mut self, depth: usize) -> State {
        match self.peek() {
            Some('[') if depth < MAX_DEPTH => self.container('[', ']', depth),
            Some('{') if depth < MAX_DEPTH => self.container('{', '}', depth),
            None | Some(',' | ']' | '}') => State::Broken,
            Some(_) => self.scalar(false),
        }
    }

    fn container(&mut self, open: char, close: char, depth: usize) -> State {
        let is_list = open == '[';
        let (mut state, mut is_first) = (State::Sound, true);
        self.take(open);
        self.strict.push(open);
        loop {
            while self.take(',') {}
            match self.peek() {
                Some(']' | '}') => break,
                // What begins here belongs outside, so the closing bracket is missing.
                Some('{') if !is_list => break,
                Some('"' | '\'') if is_list && starts_with_key(self.rest) => break,
                Some(_) => {}
                None => {
                    state = State::Holed;
                    if depth == 0 {
                        self.faults.push(Fault { line: self.line, text: "(the file ends early)" });
                    }
                    break;
                }
            }
            let (from, line) = (self.rest, self.line);
            let (written, noted) = (self.strict.len(), self.faults.len());
            self.strict.extend((!is_first).then_some(','));
            let is_kept = match is_list {
                true => self.value(depth + 1) == State::Sound,
                false => self.field(depth + 1) != State::Broken,
            };
            if is_kept {
                is_first = false;
            } else {
                state = State::Holed;
                self.strict.truncate(written);
                self.strict.push_str(&"\n".repeat(self.line - line));
                self.faults.truncate(noted);
                self.faults.push(Fault { line, text: &from[..from.len() - self.rest.len()] });
            }
        }
        self.take(close);
        self.strict.push(close);
        state
    }

    fn field(&mut self, depth: usize) -> State {
        if self.scalar(true) == State::Broken || !self.take(':') {
            return State::Broken;
        }
        self.strict.push(':');
        self.value(depth)
    }

    /// Takes at least one character.
    fn scalar(&mut self, is_key: bool) -> State {
        let (token, rest) = self.rest.split_at(token_length(self.rest));
        self.rest = rest;
        let token = token.trim_end();
        let single_quoted = token.strip_prefix('\'').and_then(|it| it.strip_suffix('\''));
        let bare_key = Some(token).filter(|it| is_key && it.chars().all(char::is_alphanumeric));
        let start = self.strict.len();
        match single_quoted.or(bare_key) {
            Some(text) => {
                let text = text.replace("\\'", "'").replace('"', "\\\"");
                self.strict.extend(["\"", &text, "\""]);
            }
            None => self.strict.push_str(token),
        }
        let is_valid = serde_json::from_str::<IgnoredAny>(&self.strict[start..]).is_ok();
        if is_valid { State::Sound } else { State::Broken }
    }

    /// The next character that matters.
    fn peek(&mut self) -> Option<char> {
        let rest = without_blanks(self.rest);
        let lines = self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        self.strict.push_str(&"\n".repeat(lines));
        (self.rest, self.line) = (rest, self.line + lines);
        rest.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        self.peek();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }
}

fn starts_with_key(text: &str) -> bool {
    text[token_length(text)..].trim_start().starts_with(':')
}

/// A string runs to a quote that no more words follow, and anything else to a delimiter. Both end
/// with their line.
fn token_length(text: &str) -> usize {
    let quote = text.chars().next().filter(|first| ['"', '\''].contains(first));
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if c == '\n' || quote.is_none() && ",:]}".contains(c) {
            return at;
        }
        if Some(c) == quote && !is_escaped && ends_string(&text[at + 1..]) {
            return at + 1;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text.len()
}

/// A space and another quote is a comma left out; `""` is a quote within the string.
fn ends_string(after: &str) -> bool {
    let next = after.trim_start_matches([' ', '\t']);
    next.is_empty()
        || next.starts_with([',', ':', ']', '}', '\n', '/', '#'])
        || next.starts_with(['"', '\'']) && next.len() < after.len()
}
