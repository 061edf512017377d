//! A puzzle's words, in the same markup as `assets/board.js` makes.

use crate::text::Theme;
use crate::web::html::{Html, html};

/// A longer word may be broken across lines.
const MAX_UNBROKEN: usize = 15;

/// `text` has `_` for a hidden letter, and `spoken` is what a screen reader says for it.
pub fn board(text: &str, spoken: &str) -> Html {
    html!(
        r#"<div class="board" role="img" aria-label="{spoken}">{words}</div>"#,
        spoken = spoken,
        words = words(text),
    )
}

/// A finished puzzle under its category. `note` says what became of it.
pub fn answer(category: &str, text: &str, note: Html) -> Html {
    html!(
        r#"<div class="answer"><p class="category">{category}</p>{board}{note}</div>"#,
        category = category.to_uppercase(),
        board = board(text, text),
        note = note,
    )
}

/// What is shown where there is no puzzle.
pub fn placeholder(theme: &Theme) -> String {
    theme.web_name().as_str().to_uppercase()
}

pub fn words(text: &str) -> Html {
    let cell = |cell| match cell {
        '_' => html!("<span></span>"),
        shown => html!("<span>{shown}</span>", shown = shown),
    };
    let word = |word: &str| {
        html!(
            r#"<span class="{class}">{cells}</span>"#,
            class = if word.chars().count() > MAX_UNBROKEN { "word long" } else { "word" },
            cells = word.chars().map(cell).collect::<Html>(),
        )
    };
    text.split(' ').map(word).collect()
}
