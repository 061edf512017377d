//! A language's letters as small numbers, and sets of them as bits.

/// As many as a [`LetterSet`] has bits. The model does not know an alphabet's later letters.
const MAX_LETTERS: usize = u64::BITS as usize;

/// Numbers the letters of a language from 0.
pub struct LetterIndex {
    letters: Vec<char>,
    /// A shortcut for the commonest case.
    ascii: [Option<u8>; 128],
}

impl FromIterator<char> for LetterIndex {
    fn from_iter<I: IntoIterator<Item = char>>(letters: I) -> Self {
        let letters: Vec<char> = letters.into_iter().take(MAX_LETTERS).collect();
        let place = |code| letters.iter().position(|&it| it as usize == code).map(|at| at as u8);
        Self { ascii: std::array::from_fn(place), letters }
    }
}

impl LetterIndex {
    pub fn count(&self) -> usize {
        self.letters.len()
    }

    pub fn place(&self, letter: char) -> Option<usize> {
        match self.ascii.get(letter as usize) {
            Some(place) => place.map(usize::from),
            None => self.letters.iter().position(|&known| known == letter),
        }
    }

    /// Leaves out the characters that are not letters of the language.
    pub fn set_of(&self, letters: impl IntoIterator<Item = char>) -> LetterSet {
        let places = letters.into_iter().filter_map(|letter| self.place(letter));
        LetterSet(places.fold(0, |set, place| set | 1 << place))
    }

    pub fn is_in(&self, set: LetterSet, letter: char) -> bool {
        self.place(letter).is_some_and(|place| set.0 >> place & 1 == 1)
    }
}

/// Letters, by their places in a [`LetterIndex`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LetterSet(u64);

impl LetterSet {
    /// Returns whether the letter is new to the set.
    pub fn insert(&mut self, place: usize) -> bool {
        let before = self.0;
        self.0 |= 1 << place;
        self.0 != before
    }

    /// Whether this set has all of `required`, and otherwise only letters of `allowed`.
    pub fn is_between(self, required: Self, allowed: Self) -> bool {
        self.0 & (required.0 | !allowed.0) == required.0
    }
}
