//! The addresses of pages, relative to the front page.

use std::fmt::Display;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};

pub fn channel(network: &str, channel: &str) -> String {
    format!("{}/{}", encode(network), encode(channel))
}

pub fn player(network: &str, name: &str) -> String {
    // A browser would take `.` or `..` for a folder, however it was encoded. The mark is ignored.
    let mark = if name.chars().all(|c| c == '.') { "%E2%80%8B" } else { "" };
    format!("players/{}/{}{mark}", encode(network), encode(name))
}

pub fn game(network: &str, id: i64) -> String {
    format!("games/{}/{id}", encode(network))
}

pub fn daily(network: &str, language: &str) -> String {
    with_query("daily", &[("network", &network), ("language", &language)])
}

/// `path` with a query, from which empty values are left out.
pub fn with_query(path: &str, query: &[(&str, &dyn Display)]) -> String {
    let values = query.iter().map(|(name, value)| (name, value.to_string()));
    values.filter(|(_, value)| !value.is_empty()).fold(path.to_owned(), |link, (name, value)| {
        let separator = if link.contains('?') { '&' } else { '?' };
        format!("{link}{separator}{name}={}", encode(&value))
    })
}

/// Makes any text one segment of a path, or one value of a query.
pub fn encode(text: &str) -> PercentEncode<'_> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(text, ESCAPED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_cannot_change_the_shape_of_a_link() {
        assert_eq!(channel("irc.example.org", "#a/é?"), "irc.example.org/%23a%2F%C3%A9%3F");
        let link = with_query("leaderboard", &[("mode", &""), ("search", &"a&b=c")]);
        assert_eq!(with_query(&link, &[("page", &2)]), "leaderboard?search=a%26b%3Dc&page=2");
    }
}
