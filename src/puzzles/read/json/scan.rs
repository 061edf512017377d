//! A forgiving JSON scanner, which looks one level deep at a time and copies nothing.
//!
//! Lists are edited by hand, or written for JavaScript or Python, so commas, comments and the style
//! of quotes are forgiven. Unlike a JSON5 parser, it also goes on after a broken member.

use std::borrow::Cow;

const MAX_DEPTH: usize = 16;

/// A field of an object, or an item of a list with an empty key. Its value is as written.
pub type Member<'a> = (Cow<'a, str>, &'a str);

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Sound,
    /// A list or object with a broken member.
    Partial,
    Unclosed,
    Broken,
}

/// The text that has yet to be scanned.
pub struct Scanner<'a>(pub &'a str);

/// The members of a list or object. A broken one is an error, with its text.
pub fn members(json: &str) -> Vec<Result<Member<'_>, &str>> {
    let mut members = Vec::new();
    Scanner(json).value(0, &mut |member| members.push(member));
    members
}

impl<'a> Scanner<'a> {
    pub fn value(
        &mut self,
        depth: usize,
        each: &mut dyn FnMut(Result<Member<'a>, &'a str>),
    ) -> State {
        let is_list = match self.peek() {
            Some(open @ ('[' | '{')) if depth < MAX_DEPTH => self.take(open) && open == '[',
            None | Some(',' | ']' | '}') => return State::Broken,
            Some(_) => {
                let token = self.token();
                let is_sound = string(token).is_some()
                    || serde_json::from_str::<serde::de::IgnoredAny>(token).is_ok();
                return if is_sound { State::Sound } else { State::Broken };
            }
        };
        let mut state = State::Sound;
        loop {
            while self.take(',') {}
            match self.peek() {
                None => return State::Unclosed,
                Some(']' | '}') => break,
                // What begins here belongs outside, so the closing bracket is missing.
                Some('{') if !is_list => break,
                Some('"' | '\'') if is_list && Scanner(self.0).key().is_some() => break,
                Some(_) => {}
            }
            let start = self.0;
            let member = self.member(is_list, depth).ok_or(&start[..start.len() - self.0.len()]);
            state = if member.is_ok() { state } else { State::Partial };
            each(member);
        }
        self.take(if is_list { ']' } else { '}' });
        state
    }

    /// An item of a list is lost with any of its own members, since it is probably one record.
    fn member(&mut self, is_item: bool, depth: usize) -> Option<Member<'a>> {
        let key = if is_item { "".into() } else { self.key()? };
        let start = without_blanks(self.0);
        let state = self.value(depth + 1, &mut |_| {});
        let is_kept = state == State::Sound || !is_item && state != State::Broken;
        is_kept.then(|| (key, start[..start.len() - self.0.len()].trim_end()))
    }

    fn key(&mut self) -> Option<Cow<'a, str>> {
        let token = self.token();
        let is_bare = token.chars().all(|c| c.is_alphanumeric() || c == '_');
        string(token).or(is_bare.then_some(token.into())).filter(|_| self.take(':'))
    }

    /// A string runs to a quote that no more words follow, and anything else to a delimiter. Both
    /// end with their line, and have at least one character.
    fn token(&mut self) -> &'a str {
        let (text, mut is_escaped) = (self.0, false);
        let quote = text.bytes().next().filter(|first| b"\"'".contains(first));
        let end = text.bytes().enumerate().skip(1).find_map(|(at, byte)| {
            let closes = Some(byte) == quote && !is_escaped && ends_string(&text[at + 1..]);
            is_escaped = byte == b'\\' && !is_escaped;
            let is_delimiter = byte == b'\n' || quote.is_none() && b",:]}".contains(&byte);
            (closes || is_delimiter).then_some(at + usize::from(closes))
        });
        let token;
        (token, self.0) = text.split_at(end.unwrap_or(text.len()));
        token.trim_end()
    }

    /// The next character that is not a space or in a comment.
    pub fn peek(&mut self) -> Option<char> {
        self.0 = without_blanks(self.0);
        self.0.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        without_blanks(self.0).strip_prefix(wanted).map(|rest| self.0 = rest).is_some()
    }
}

/// A space and another quote is a comma left out; `""` is a quote within the string.
fn ends_string(after: &str) -> bool {
    let next = after.trim_start_matches([' ', '\t']);
    next.is_empty()
        || next.starts_with([',', ':', ']', '}', '\n', '/', '#'])
        || next.starts_with(['"', '\'']) && next.len() < after.len()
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

pub fn string(json: &str) -> Option<Cow<'_, str>> {
    if let Some(inside) = json.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')) {
        let inside = inside.replace("\\'", "'").replace('"', "\\\"");
        return serde_json::from_str(&format!("\"{inside}\"")).ok();
    }
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains(['\\', '"']) { serde_json::from_str(json).ok() } else { Some(inside.into()) }
}
