//! Finds whom a line is addressed to, and what is left of it without the address.

use super::typed::normalise;

/// How bridges begin a quotation in brackets, before or after the reply itself.
const QUOTE_MARKERS: [&str; 4] = ["re @", "reply to ", "replying to ", "in reply to "];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Addressee {
    #[default]
    Nobody,
    Bot,
    /// The bot, in private, about the channel of the table that is given the line.
    Table,
    /// Another member of the channel.
    Other,
}

/// Drops a bridge's quotation of the line replied to, and the bot's name in front. Anybody else's
/// name stays, since an answer may begin with it. `who` says what a name stands for.
pub fn address(line: &str, who: impl Fn(&str) -> Addressee) -> (Addressee, String) {
    let line = normalise(line);
    let (quoted, line) =
        without_quotation(&line).map_or((None, &*line), |(name, rest)| (Some(name), rest));
    let (to, rest) = match leading_name(line).map(|(name, rest)| (who(name), rest)) {
        Some((Addressee::Bot, rest)) => (Addressee::Bot, rest),
        Some((Addressee::Other, _)) => (Addressee::Other, line),
        _ => (quoted.map(who).unwrap_or_default(), line),
    };
    (to, rest.trim().to_owned())
}

/// Splits `ann: text`, `ann, text` and `@ann text`.
fn leading_name(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = match line.strip_prefix('@') {
        Some(line) => line.split_once([' ', ':', ',']).unwrap_or((line, "")),
        None => line.split_once([':', ','])?,
    };
    Some((name.trim_end(), rest.trim_start_matches([' ', ':', ','])))
}

/// The name of the person quoted, and the reply.
fn without_quotation(line: &str) -> Option<(&str, &str)> {
    in_angle_brackets(line).or_else(|| marked_in_front(line)).or_else(|| marked_behind(line))
}

/// `<ann "text"> reply` and `<ann> "text" reply`, perhaps after a `>` or before a `<-`.
fn in_angle_brackets(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.trim_start_matches(['>', ' ']).strip_prefix('<')?.split_once(" \"")?;
    let (name, end) = name.strip_suffix('>').map_or((name, "\">"), |name| (name, "\" "));
    let (_, reply) = rest.split_once(end).filter(|_| !name.contains(' '))?;
    Some((name, reply.trim_start().trim_start_matches("<- ")))
}

/// `[replying to ann: text] reply`, or the same in round brackets.
fn marked_in_front(line: &str) -> Option<(&str, &str)> {
    let (open, close) =
        [('[', ']'), ('(', ')')].into_iter().find(|&(open, _)| line.starts_with(open))?;
    let mut depth = 0_usize;
    let end = line.find(|c| {
        depth = (depth + usize::from(c == open)).saturating_sub(usize::from(c == close));
        depth == 0
    })?;
    Some((name_after_marker(&line[1..end])?, line[end + 1..].trim_start()))
}

/// `reply (re @ann: text)`
fn marked_behind(line: &str) -> Option<(&str, &str)> {
    let inside = line.strip_suffix(')')?;
    let mut openings = inside.match_indices(" (");
    openings.find_map(|(at, _)| Some((name_after_marker(&inside[at + 2..])?, &line[..at])))
}

fn name_after_marker(quotation: &str) -> Option<&str> {
    let marker = QUOTE_MARKERS.into_iter().find(|marker| {
        quotation.get(..marker.len()).is_some_and(|start| start.eq_ignore_ascii_case(marker))
    })?;
    quotation[marker.len()..].trim_start_matches('@').split([' ', ':']).next()
}

#[cfg(test)]
mod tests {
    use super::Addressee::{Bot, Nobody, Other};
    use super::*;

    #[test]
    fn names_and_quotations_are_found_and_nothing_else_is() {
        let who = |name: &str| match name.to_lowercase().as_str() {
            "wheel" => Bot,
            "bob" => Other,
            _ => Nobody,
        };
        for (line, to, rest) in [
            ("Wheel: a b", Bot, "a b"),
            ("wheel,a b", Bot, "a b"),
            ("@Wheel: a b", Bot, "a b"),
            ("＠Ｗheel\u{200b} a b", Bot, "a b"),
            (r#"<Wheel "ann: your answer?"> a b"#, Bot, "a b"),
            (r#"<Wheel> "[THING] _ _" <- a b"#, Bot, "a b"),
            ("[Replying to Wheel: [THING] _ _] a b", Bot, "a b"),
            ("a b (re @Wheel: ann: your answer? (20s))", Bot, "a b"),
            (r#"<bob "hello"> Wheel: a b"#, Bot, "a b"),
            (r#"<bob "hello"> a b"#, Other, "a b"),
            ("bob: a b", Other, "bob: a b"),
            ("wheel of cheese", Nobody, "wheel of cheese"),
            ("paris, france", Nobody, "paris, france"),
            ("(really) a b (maybe)", Nobody, "(really) a b (maybe)"),
            ("<3", Nobody, "<3"),
        ] {
            assert_eq!(address(line, who), (to, rest.into()), "{line}");
        }
    }
}
