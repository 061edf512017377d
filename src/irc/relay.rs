//! People whose lines a bridge bot relays from another chat system.

use std::collections::VecDeque;

use lazy_regex::regex;

use super::user_info::stem;
use super::wire::CaseMapping;
use crate::table::{Identity, Person, Record, RecordKind};
use crate::text::is_invisible;

const MAX_NAME_CHARS: usize = 32;
const MAX_RECENT: usize = 32;
/// No nick starts with this, so no IRC user's identity does.
const IDENTITY_MARK: &str = "<relay> ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relayed {
    /// One word, without invisible characters.
    pub name: String,
    /// The system that the bridge names, such as `discord`, or else the bridge's nick.
    source: String,
    /// The bridge's nick, folded and without a trailing `_`.
    pub bridge: String,
}

impl Relayed {
    /// Reads `<maria> text` or `[discord] <maria> text`, said by `bridge`.
    pub fn parse<'a>(line: &'a str, bridge: &str, case: CaseMapping) -> Option<(Self, &'a str)> {
        let bridge = case.fold(stem(bridge)).as_str().to_owned();
        let (source, rest) = match line.trim_start().strip_prefix('[') {
            Some(rest) => rest.split_once(']')?,
            None => (bridge.as_str(), line),
        };
        let (name, text) = rest.trim_start().strip_prefix('<')?.split_once("> ")?;
        let (name, source) = (one_word(name)?, one_word(source)?.to_lowercase());
        Some((Self { name, source, bridge }, without_edit_mark(text)))
    }

    pub fn of(identity: &Identity) -> Option<Self> {
        let mut parts = identity.0.strip_prefix(IDENTITY_MARK)?.split(' ').map(str::to_owned);
        Some(Self { name: parts.next()?, source: parts.next()?, bridge: parts.next()? })
    }

    pub fn person(&self) -> Person {
        let Self { name, source, bridge } = self;
        let key = format!("{}@{source}", name.to_lowercase());
        Person {
            traces: vec![format!("{IDENTITY_MARK}{key}")],
            identity: Identity(format!("{IDENTITY_MARK}{name} {source} {bridge}")),
            name: name.clone(),
            record: Some(Record { kind: RecordKind::Relayed, key, name: name.clone() }),
            relayed: true,
        }
    }
}

/// The relayed people who spoke last, newest first. No list of members shows them.
#[derive(Debug, Default)]
pub struct RecentRelayed {
    people: VecDeque<Relayed>,
    has_warned: bool,
}

impl RecentRelayed {
    pub fn spoke(&mut self, person: &Relayed) {
        self.people.retain(|known| known != person);
        self.people.truncate(MAX_RECENT - 1);
        self.people.push_front(person.clone());
    }

    /// Tells the operator, once, of a line that names nobody.
    pub fn not_understood(&mut self, bridge: &str) {
        if !self.has_warned {
            self.has_warned = true;
            tracing::warn!(
                "a line from the relay {bridge} fits no known form, so it is ignored; the forms are \
                 `<maria> text` and `[discord] <maria> text`"
            );
        }
    }

    pub fn find(&self, name: &str) -> Option<&Relayed> {
        self.people.iter().find(|person| CaseMapping::Unicode.same(&person.name, name))
    }
}

/// A bridge sends an edited message again, with a mark at one end.
fn without_edit_mark(text: &str) -> &str {
    let first = regex!(r"^[(\[<*]edit(ed)?[)\]>*]* "i).find(text).map(|mark| &text[mark.end()..]);
    let last =
        regex!(r" [(\[<*]edit(ed)?[)\]>*]*\s*$"i).find(text).map(|mark| &text[..mark.start()]);
    first.or(last).unwrap_or(text)
}

/// Bridges put a zero-width character into a name, so that it highlights nobody on IRC.
fn one_word(name: &str) -> Option<String> {
    let visible: String = name.chars().filter(|&c| !is_invisible(c)).collect();
    let word = visible.split_whitespace().collect::<Vec<_>>().join("_");
    (!word.is_empty()).then(|| word.chars().take(MAX_NAME_CHARS).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_reads_as_the_line_itself() {
        for edit in [
            "copper kettle (edited)",
            "[edit] copper kettle",
            "(Edited) copper kettle",
            "copper kettle [edited] ",
        ] {
            let line = format!("<maria> {edit}");
            assert_eq!(
                Relayed::parse(&line, "bridge", CaseMapping::Unicode).unwrap().1,
                "copper kettle"
            );
        }
        assert_eq!(without_edit_mark("heavily edited"), "heavily edited");
    }
}
