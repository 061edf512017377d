//! One word of the board, and the words that it could be.

use crate::cpu::clues::Blank;
use crate::cpu::english::{ENGLISH, Followers, LetterSet, Neighbour, WordId};
use crate::game::Letter;

/// A blank that more words fit says too little to be worth the time that the rest would take.
const MAX_CANDIDATES: usize = 200;
/// How much rarer a word's possessive is than the word.
const POSSESSIVE: f64 = 0.03;

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// `None` stands for every word that is not in the list.
    pub id: Option<WordId>,
    /// A possessive is without its ending.
    text: &'static str,
    pub followers: Followers,
    pub looseness: f64,
    /// The chance that the word takes the form that it has here.
    pub form: f64,
    /// Its chance, with no regard to its neighbours.
    pub prior: f64,
    /// The weight of the ways to read the board up to and with this word.
    pub before: f64,
    /// The weight of the ways to read the rest.
    pub after: f64,
}

impl Candidate {
    fn listed(id: WordId, form: f64) -> Self {
        let word = ENGLISH.word(id);
        Self {
            id: Some(id),
            text: word.text,
            followers: word.followers,
            looseness: word.looseness.into(),
            form,
            ..Self::unlisted(f64::from(word.chance) * form)
        }
    }

    fn unlisted(prior: f64) -> Self {
        let followers = Followers::default();
        Self {
            id: None,
            text: "",
            followers,
            looseness: 1.0,
            form: 1.0,
            prior,
            before: 0.0,
            after: 0.0,
        }
    }

    /// Forgets which words go with this one.
    pub fn isolate(&mut self) {
        (self.followers, self.looseness) = (Followers::default(), 1.0);
    }

    /// The weight of all the readings that have this word.
    pub fn weight(&self) -> f64 {
        self.before * self.after
    }
}

pub struct Slot {
    blank: Blank,
    /// The positions of its hidden cells.
    pub hidden: Vec<usize>,
    /// In order of id, so the unlisted come first.
    pub candidates: Vec<Candidate>,
}

impl Slot {
    pub fn new(blank: Blank, open: LetterSet) -> Self {
        let hidden: Vec<_> = (0..blank.len()).filter(|&at| blank[at].is_none()).collect();
        let wanted = if hidden.is_empty() { 1 } else { MAX_CANDIDATES };
        let fitting = |cells, form| {
            ENGLISH.fitting(cells, open).take(wanted).map(move |id| Candidate::listed(id, form))
        };
        let mut candidates = Vec::new();
        if let [stem @ .., Some('\''), last] = &blank[..]
            && last.map_or(open.contains('S'), |shown| shown == 'S')
        {
            candidates.extend(fitting(stem, POSSESSIVE));
        }
        candidates.extend(fitting(&blank, 1.0));
        Self { blank, hidden, candidates }
    }

    /// What comes before the first word, and after the last.
    pub fn edge() -> Self {
        let end = Candidate::listed(WordId::END, 1.0);
        Self { blank: Blank::new(), hidden: Vec::new(), candidates: vec![end] }
    }

    /// Adds the words outside the list, which together have this weight.
    pub fn admit_unlisted(&mut self, weight: f64, open: &[Letter]) {
        let chance_at = |at| {
            let chance = |next| ENGLISH.spelling.chance(self.before(at), next);
            match self.at(at) {
                Neighbour::Hidden => {
                    open.iter().map(|l| chance(Neighbour::Letter(l.as_char()))).sum()
                }
                shown => chance(shown),
            }
        };
        let spelling: f64 = (0..=self.blank.len()).map(chance_at).product();
        self.candidates.insert(0, Candidate::unlisted(weight * spelling));
    }

    /// What a listed word puts in the hidden cells.
    pub fn letters(&self, word: &Candidate) -> impl Iterator<Item = char> {
        let text = word.text.as_bytes();
        self.hidden.iter().map(move |&at| text.get(at).map_or('S', |&byte| byte.into()))
    }

    /// The chance of each of `open` in a hidden cell of an unlisted word.
    pub fn spell(&self, at: usize, open: &[Letter]) -> Vec<f64> {
        let spelling = &ENGLISH.spelling;
        let weight = |letter: &Letter| {
            let letter = Neighbour::Letter(letter.as_char());
            spelling.chance(self.before(at), letter) * spelling.chance(letter, self.at(at + 1))
        };
        let mut chances: Vec<f64> = open.iter().map(weight).collect();
        let total: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        chances
    }

    fn at(&self, at: usize) -> Neighbour {
        self.blank
            .get(at)
            .map_or(Neighbour::Edge, |c| c.map_or(Neighbour::Hidden, Neighbour::Letter))
    }

    fn before(&self, at: usize) -> Neighbour {
        at.checked_sub(1).map_or(Neighbour::Edge, |before| self.at(before))
    }
}
