//! Reads a theme file over another theme.

use super::document::{Document, FileError};
use crate::text::Theme;

/// How many of the messages that a file lacks are named.
const MAX_NAMED: usize = 5;

/// Also tells the operator which messages the file lacks. `ignored` names the file's sections that are no part of a theme.
pub fn apply(
    base: Theme,
    document: &Document,
    ignored: &[&str],
) -> Result<(Theme, Option<String>), FileError> {
    // Reports a syntax error in the same words as for any other file.
    document.root()?;
    let (theme, lacking) = base
        .overridden_by(&document.text, ignored)
        .map_err(|error| document.reword(error.line, &error.problem))?;
    let file = document.path.display();
    let messages = (!lacking.is_empty()).then(|| {
        format!(
            "{file} lacks {} of {} messages, which keep their usual wording: {}{}",
            lacking.len(),
            Theme::MESSAGE_COUNT,
            lacking[..lacking.len().min(MAX_NAMED)].join(", "),
            if lacking.len() > MAX_NAMED { " and others" } else { "" },
        )
    });
    Ok((theme, messages))
}
