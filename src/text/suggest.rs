//! "Did you mean": finds the known word that a misspelt one is near.

use unicode_normalization::UnicodeNormalization;

/// A longer list of choices would bury the suggestion.
const MAX_LISTED: usize = 8;
const MAX_COMPARED_CHARS: usize = 60;
/// One edit is allowed for every so many characters of the longer word.
const CHARS_PER_EDIT: usize = 3;
/// A shorter part is found in too many words by chance.
const MIN_PART_CHARS: usize = 3;

/// The known word that is fewest edits away, if it is near: a few typing mistakes away, or such
/// that one of the two starts or ends with the other.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().nfkc().take(MAX_COMPARED_CHARS).collect();
    let is_part = |part: &str, whole: &str| {
        part.chars().count() >= MIN_PART_CHARS && (whole.starts_with(part) || whole.ends_with(part))
    };
    let near = known.into_iter().filter_map(|name| {
        let lower = name.to_lowercase();
        let edits = strsim::osa_distance(&word, &lower);
        let length = word.chars().count().max(lower.chars().count());
        let is_typo = edits * CHARS_PER_EDIT <= length + 1;
        (is_typo || is_part(&word, &lower) || is_part(&lower, &word)).then_some((edits, name))
    });
    near.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// What to tell an operator who wrote none of `known`. It does not repeat the word, which may be
/// a secret.
pub fn suggest(word: &str, known: &[&str]) -> String {
    let choices = (1..=MAX_LISTED).contains(&known.len()).then(|| known.join("`, `"));
    match (nearest(word, known.iter().copied()), choices.as_deref()) {
        (Some(near), Some(choices)) if near != choices => {
            format!("did you mean `{near}`? The choices are `{choices}`")
        }
        (Some(near), _) => format!("did you mean `{near}`?"),
        (None, Some(choices)) => format!("the choices are `{choices}`"),
        (None, None) => "correct it or remove it".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_word_is_suggested() {
        let known = ["web_link", "rounds", "nick", "lobby_wait", "theme", "timer_scale", "tls"];
        for (word, expected) in [
            ("nik", Some("nick")),
            ("nickname", Some("nick")),
            ("THEMES", Some("theme")),
            ("lobby", Some("lobby_wait")),
            ("timescale", Some("timer_scale")),
            ("tsl", Some("tls")),
            ("level", None),
            ("extends", None),
            ("", None),
        ] {
            assert_eq!(nearest(word, known), expected, "{word}");
        }
    }
}
