//! Reads a theme file over another theme.

use super::document::{Document, FileError};
use crate::text::Theme;

/// How many of the messages that a file lacks are named.
const MAX_NAMED: usize = 5;

/// The theme that results, and a sentence that counts the messages which the file lacks, if any.
/// `ignored` names the file's sections that are no part of a theme.
pub fn apply(
    base: Theme,
    document: &Document,
    ignored: &[&str],
) -> Result<(Theme, Option<String>), FileError> {
    // Reports a syntax error in the same words as for any other file.
    document.root()?;
    let (theme, lacking) = base
        .overridden_by(document.text(), ignored)
        .map_err(|error| document.reword(error.line, &error.problem))?;
    let named = lacking.iter().take(MAX_NAMED).cloned().collect::<Vec<_>>().join(", ");
    let sentence = format!(
        "{} lacks {} of {} messages, which keep their usual wording: {named}{}",
        document.path().display(),
        lacking.len(),
        Theme::MESSAGE_COUNT,
        if lacking.len() > MAX_NAMED { " and others" } else { "" },
    );
    Ok((theme, Some(sentence).filter(|_| !lacking.is_empty())))
}
