//! A puzzle's words, in the same markup as `assets/board.js` makes.

use maud::{Markup, html};

/// A longer word may be broken across lines.
const MAX_UNBROKEN: usize = 15;

/// `text` has `_` for a hidden letter, and `spoken` is what a screen reader says for it.
pub fn board(text: &str, spoken: &str) -> Markup {
    html! { .board role="img" aria-label=(spoken) { (words(text)) } }
}

/// A finished puzzle under its category. `note` says what became of it.
pub fn answer(category: &str, text: &str, note: Markup) -> Markup {
    html! { .answer { p.category { (category.to_uppercase()) } (board(text, text)) (note) } }
}

pub fn words(text: &str) -> Markup {
    html! { @for word in text.split(' ') {
        span.word.long[word.chars().count() > MAX_UNBROKEN] {
            @for cell in word.chars() { span { @if cell != '_' { (cell) } } }
        }
    } }
}
