//! The words that computer players know in one language.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use super::english;
use super::words::{Taboo, WordModel, frequency_list};
use crate::game::Alphabet;

type LazyModel = LazyLock<WordModel, Box<dyn FnOnce() -> WordModel + Send>>;

/// Clones share one model, which is built when a computer first thinks. The default is English.
#[derive(Clone, derive_more::Debug)]
#[debug("Lexicon")]
pub struct Lexicon(Arc<LazyModel>);

impl Lexicon {
    /// From a list with a word on each line, each with its count or else commonest first.
    /// `taboo` holds the hashes of words that are never to be made up, sorted, or is empty.
    pub fn new(list: Cow<'static, str>, taboo: &'static [u8], alphabet: Alphabet) -> Self {
        let build = move || frequency_list::model(&list, &alphabet, Taboo(taboo));
        Self(Arc::new(LazyLock::new(Box::new(build))))
    }

    /// Whether such a list has a word that this alphabet can spell.
    pub fn has_words(list: &str, alphabet: &Alphabet) -> bool {
        frequency_list::entries(list, alphabet).next().is_some()
    }

    pub(super) fn model(&self) -> &WordModel {
        &self.0
    }
}

impl Default for Lexicon {
    fn default() -> Self {
        static ENGLISH: LazyLock<Lexicon> =
            LazyLock::new(|| Lexicon(Arc::new(LazyLock::new(Box::new(english::model)))));
        ENGLISH.clone()
    }
}
