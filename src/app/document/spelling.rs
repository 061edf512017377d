//! Guesses what a misspelt word was meant to be.

use unicode_normalization::UnicodeNormalization;

/// A longer list of choices would bury the guess.
const MAX_LISTED: usize = 8;
const MAX_KEY_CHARS: usize = 60;

pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().nfkc().take(MAX_KEY_CHARS).collect();
    let likeness = |known: &str| {
        let known = known.to_lowercase();
        // The first is good at a word cut short, and the second at a slip of the fingers.
        strsim::jaro_winkler(&word, &known) + strsim::normalized_damerau_levenshtein(&word, &known)
    };
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// The remedy for a word that is none of `known`. It does not repeat the word.
pub fn suggest(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        None => "remove it".into(),
        Some(_) if word.trim().is_empty() => format!("the choices are `{}`", known.join("`, `")),
        Some(guess) if (2..=MAX_LISTED).contains(&known.len()) => {
            format!("did you mean `{guess}`? The choices are `{}`", known.join("`, `"))
        }
        Some(guess) => format!("did you mean `{guess}`?"),
    }
}

/// A key as TOML writes it, cut to a length that fits a message.
pub fn as_key(key: &str) -> String {
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    let key: String = key.chars().take(MAX_KEY_CHARS).collect();
    if is_bare && !key.is_empty() { key } else { format!("{key:?}") }
}
