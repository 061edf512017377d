//! Finds letters in what a player typed.

use crate::game::{Alphabet, Letter};
use crate::text::{Theme, undecorated};

/// A longer line is chat, whatever letters stand alone in it.
const MAX_WORDS_ROUND_A_LETTER: usize = 6;

/// The letter that a text consists of, apart from punctuation round it.
pub fn one_letter(text: &str, alphabet: &Alphabet) -> Option<Letter> {
    match alphabet.letters_in(undecorated(text))?.as_slice() {
        &[letter] => Some(letter),
        _ => None,
    }
}

/// The letters of a line that holds nothing else: `C, D, M and A.` has four. Where the word for
/// "and" is one letter, it is one of them.
pub fn letters_in(text: &str, alphabet: &Alphabet, theme: &Theme) -> Option<Vec<Letter>> {
    let and = theme.list_and().as_str().trim().to_lowercase();
    let words = text.split([' ', ',', '.', '-', '/', '&', '+']).map(undecorated);
    let picks = words.filter(|word| word.chars().count() == 1 || word.to_lowercase() != and);
    alphabet.letters_in(&picks.collect::<String>())
}

/// Whether a line that is no letter seems to call one, as `tt`, `t please` and `give me a t` do.
pub fn mentions_letter(text: &str, theme: &Theme) -> bool {
    let words: Vec<_> = text.split_whitespace().map(undecorated).collect();
    let is_letter =
        |word: &str| word.chars().count() == 1 && word.starts_with(char::is_alphanumeric);
    // These begin or end sentences too often to be taken for a call.
    let own_words = theme.one_letter_words();
    let is_call = |word: &str| is_letter(word) && !own_words.as_str().contains(word);
    match words[..] {
        [word] => {
            word.chars().count() <= 2
                && word.to_lowercase().chars().all(|c| word.to_lowercase().starts_with(c))
        }
        [first, .., last] => {
            words.len() <= MAX_WORDS_ROUND_A_LETTER
                && (is_call(&first.to_lowercase()) || is_call(last))
        }
        [] => false,
    }
}
