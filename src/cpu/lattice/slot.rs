//! One word of the board, and the words that it could be.

use crate::cpu::clues::Pattern;
use crate::cpu::words::{Followers, LetterSet, Neighbour, WordId, WordModel};
use crate::game::Letter;

/// Only the commonest words that fit are weighed, which bounds the time that a move takes.
const MAX_CANDIDATES: usize = 200;
/// How much rarer a word's possessive is than the word.
const POSSESSIVE: f64 = 0.03;

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// `None` stands for every word that is not in the list.
    pub id: Option<WordId>,
    pub followers: Followers,
    pub backoff: f64,
    /// The chance that the word takes the form that it has here.
    pub form: f64,
    /// Its chance, with no regard to its neighbours.
    pub prior: f64,
    /// The weight of the paths from the start of the board up to and including this word.
    pub forward: f64,
    /// The weight of the paths from this word to the end.
    pub backward: f64,
}

impl Candidate {
    fn listed(model: &WordModel, id: WordId, form: f64) -> Self {
        let word = model.word(id);
        Self {
            id: Some(id),
            followers: word.followers,
            backoff: word.backoff.into(),
            form,
            ..Self::unlisted(f64::from(word.chance) * form)
        }
    }

    fn unlisted(prior: f64) -> Self {
        let followers = Followers::default();
        Self { id: None, followers, backoff: 1.0, form: 1.0, prior, forward: 0.0, backward: 0.0 }
    }

    pub fn forget_bigrams(&mut self) {
        (self.followers, self.backoff) = (Followers::default(), 1.0);
    }

    /// The weight of all the paths through this word.
    pub fn weight(&self) -> f64 {
        self.forward * self.backward
    }
}

pub struct Slot<'a> {
    model: &'a WordModel,
    pattern: Pattern,
    /// The positions of its hidden cells.
    pub hidden: Vec<usize>,
    /// In order of id, so the unlisted come first.
    pub candidates: Vec<Candidate>,
}

impl<'a> Slot<'a> {
    pub fn new(model: &'a WordModel, pattern: Pattern, open: LetterSet) -> Self {
        let hidden: Vec<_> = (0..pattern.len()).filter(|&at| pattern[at].is_none()).collect();
        let wanted = if hidden.is_empty() { 1 } else { MAX_CANDIDATES };
        let fitting = |cells, form| {
            model
                .fitting(cells, open)
                .take(wanted)
                .map(move |id| Candidate::listed(model, id, form))
        };
        let mut candidates = Vec::new();
        if let [stem @ .., Some('\''), last] = &pattern[..]
            && last.map_or(model.letters.is_in(open, 'S'), |shown| shown == 'S')
        {
            candidates.extend(fitting(stem, POSSESSIVE));
        }
        candidates.extend(fitting(&pattern, 1.0));
        Self { model, pattern, hidden, candidates }
    }

    /// What comes after the last word.
    pub fn end(model: &'a WordModel) -> Self {
        let end = Candidate::listed(model, WordId::END, 1.0);
        Self { model, pattern: Pattern::new(), hidden: Vec::new(), candidates: vec![end] }
    }

    /// Adds the words outside the list, which together have this weight.
    pub fn add_unlisted(&mut self, weight: f64, open: &[Letter]) {
        let chance_at = |at| {
            let chance = |next| self.model.spelling_chance(self.before(at), next);
            match self.at(at) {
                Neighbour::Hidden => {
                    open.iter().map(|l| chance(Neighbour::Letter(l.as_char()))).sum()
                }
                shown => chance(shown),
            }
        };
        let spelling: f64 = (0..=self.pattern.len()).map(chance_at).product();
        self.candidates.insert(0, Candidate::unlisted(weight * spelling));
    }

    /// What a listed word puts in the hidden cells. The last letter of a possessive is S.
    pub fn letters(&self, word: &Candidate) -> impl Iterator<Item = char> {
        let text = word.id.map_or("", |id| self.model.text(id));
        let cells = self.pattern.iter().zip(text.chars().chain(std::iter::repeat('S')));
        cells.filter(|(cell, _)| cell.is_none()).map(|(_, letter)| letter)
    }

    /// The chance of each of `open` in a hidden cell of an unlisted word.
    pub fn spell(&self, at: usize, open: &[Letter]) -> Vec<f64> {
        let chance = |before, next| self.model.spelling_chance(before, next);
        let weight = |letter: &Letter| {
            let letter = Neighbour::Letter(letter.as_char());
            chance(self.before(at), letter) * chance(letter, self.at(at + 1))
        };
        let mut chances: Vec<f64> = open.iter().map(weight).collect();
        let total: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        chances
    }

    fn at(&self, at: usize) -> Neighbour {
        self.pattern
            .get(at)
            .map_or(Neighbour::Edge, |c| c.map_or(Neighbour::Hidden, Neighbour::Letter))
    }

    fn before(&self, at: usize) -> Neighbour {
        at.checked_sub(1).map_or(Neighbour::Edge, |before| self.at(before))
    }
}
