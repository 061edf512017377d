//! One line from the server, taken apart.
//!
//! The `irc` crate's parser decides what parameters mean without knowing the server, and so
//! misreads MODE, CAP and long ISUPPORT lines. This one only separates them.

use super::Response;

#[derive(Debug)]
pub struct Message<'a> {
    tags: &'a str,
    pub source: Source<'a>,
    pub verb: Verb<'a>,
    pub params: Vec<&'a str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Source<'a> {
    /// A nick, a server's name, or nothing.
    pub name: &'a str,
    /// `user@host`.
    pub address: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb<'a> {
    Reply(Response),
    /// A command, or a numeric that has no [`Response`].
    Word(&'a str),
}

impl<'a> Message<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (tags, rest) = marked_word(line, '@');
        let (source, rest) = marked_word(rest, ':');
        let (verb, mut rest) = first_word(rest)?;
        let mut params = Vec::new();
        while let Some((word, after)) = first_word(rest) {
            if word.starts_with(':') {
                params.push(&rest.trim_start_matches(' ')[1..]);
                break;
            }
            params.push(word);
            rest = after;
        }
        Some(Self {
            tags,
            source: Source::parse(source),
            verb: verb.parse().map_or(Verb::Word(verb), Verb::Reply),
            params,
        })
    }

    /// A tag's value, still escaped; empty if it has none.
    pub fn tag(&self, name: &str) -> Option<&'a str> {
        let mut tags = self.tags.split(';').map(|tag| tag.split_once('=').unwrap_or((tag, "")));
        tags.find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    /// The sender's account. A backslash is the only character of a name that tags escape.
    pub fn account(&self) -> Option<String> {
        self.tag("account").filter(|name| !name.is_empty()).map(|name| name.replace("\\\\", "\\"))
    }

    pub fn numeric(&self) -> Option<u16> {
        match self.verb {
            Verb::Reply(response) => Some(response as u16),
            Verb::Word(word) => word.parse().ok(),
        }
    }

    /// Servers put errors anywhere from 400 up, so this lists what is not one: no MOTD, a secure
    /// connection in WHOIS, a KNOCK, and the successes of SASL.
    pub fn is_error(&self) -> bool {
        const RPL_TRYAGAIN: u16 = 263;
        self.numeric().is_some_and(|number| {
            number == RPL_TRYAGAIN
                || (number >= 400 && !matches!(number, 422 | 671 | 710 | 900 | 901 | 903))
        })
    }

    pub fn is_from_bot(&self) -> bool {
        self.tag("bot").or(self.tag("draft/bot")).is_some()
    }

    /// The last parameter, which is where a server explains itself.
    pub fn text(&self) -> &'a str {
        self.params.last().copied().unwrap_or_default()
    }
}

impl<'a> Source<'a> {
    pub fn parse(text: &'a str) -> Self {
        match text.split_once('!') {
            Some((name, address)) => {
                Self { name, address: address.contains('@').then_some(address) }
            }
            None => Self { name: text.split('@').next().unwrap_or(text), address: None },
        }
    }

    pub fn is_server(self) -> bool {
        self.address.is_none() && (self.name.is_empty() || self.name.contains('.'))
    }
}

/// The first word without its mark, if it has that mark, and what follows.
fn marked_word(text: &str, mark: char) -> (&str, &str) {
    let marked = first_word(text).and_then(|(word, rest)| Some((word.strip_prefix(mark)?, rest)));
    marked.unwrap_or(("", text))
}

fn first_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(' ');
    (!text.is_empty()).then(|| text.split_once(' ').unwrap_or((text, "")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_is_found() {
        let message = Message::parse(r"@bot;account=a\\b :ann!u@::1 PRIVMSG  #c ::) x :y").unwrap();
        assert_eq!(message.source, Source { name: "ann", address: Some("u@::1") });
        assert_eq!(message.verb, Verb::Word("PRIVMSG"));
        assert_eq!(message.params, ["#c", ":) x :y"]);
        assert_eq!((message.tag("bot"), message.tag("time")), (Some(""), None));
        assert_eq!(message.account().unwrap(), r"a\b");
    }

    #[test]
    fn a_long_list_of_parameters_stays_apart() {
        let line = format!(":s.example 005 me {}:are supported", "A=1 ".repeat(20));
        let message = Message::parse(&line).unwrap();
        assert_eq!((message.verb, message.params.len()), (Verb::Reply(Response::RPL_ISUPPORT), 22));
    }

    #[test]
    fn a_line_without_a_verb_is_no_message() {
        for line in ["", "   ", "@tag", ":source", "@tag :source "] {
            assert!(Message::parse(line).is_none(), "{line:?}");
        }
    }
}
