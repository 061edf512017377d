//! Finds whom a line is addressed to, and what is left of it without the address.

use lazy_regex::{Lazy, Regex, lazy_regex};

use super::typed::normalise;

/// How bridges quote the line that somebody replies to.
static QUOTATIONS: [Lazy<Regex>; 5] = [
    // `<ann "text"> reply` and `<ann> "text" reply`, perhaps after a `>` or before a `<-`.
    lazy_regex!(r#"^[> ]*<(?<name>\S*)> ".*?" \s*(?:<- )*(?<reply>.*)"#),
    lazy_regex!(r#"^[> ]*<(?<name>\S*) ".*?">\s*(?:<- )*(?<reply>.*)"#),
    // `[replying to ann: text] reply`, or the same in round brackets. The text may have a pair too.
    lazy_regex!(
        r"^\[(?:re @|(?:in )?reply(?:ing)? to @*)(?<name>[^ :\]]*)(?:[^\[\]]|\[[^\]]*\])*\]\s*(?<reply>.*)"i
    ),
    lazy_regex!(
        r"^\((?:re @|(?:in )?reply(?:ing)? to @*)(?<name>[^ :)]*)(?:[^()]|\([^)]*\))*\)\s*(?<reply>.*)"i
    ),
    // `reply (re @ann: text)`
    lazy_regex!(r"^(?<reply>.*?) \((?:re @|(?:in )?reply(?:ing)? to @*)(?<name>[^ :]*).*\)$"i),
];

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
    // Most lines have no bracket, and a crowd types many.
    let mut forms = QUOTATIONS.iter().filter(|_| line.contains(['<', '[', '(']));
    let quotation = forms.find_map(|form| form.captures(line))?;
    Some((quotation.name("name")?.as_str(), quotation.name("reply")?.as_str()))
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
