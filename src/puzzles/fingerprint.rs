//! What identifies a puzzle across packs, edits and releases.

use unicode_normalization::UnicodeNormalization;

use crate::game::Puzzle;

/// A hash of a puzzle's spelling, whatever its category, spacing and punctuation.
/// Databases hold these, so the way that it is worked out never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint(pub u64);

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

impl Fingerprint {
    pub fn of(puzzle: &Puzzle) -> Self {
        // Grave, acute and circumflex accents are dropped. The others often make a letter of
        // their own, such as Ñ, Å or Й.
        let counts = |c: &char| c.is_alphanumeric() || ('\u{303}'..='\u{36f}').contains(c);
        let text = puzzle.text().replace('&', "AND");
        let mix = |hash: u64, c| (hash ^ u64::from(c)).wrapping_mul(FNV_PRIME);
        Self(text.nfd().filter(counts).fold(FNV_OFFSET, mix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str) -> Fingerprint {
        Fingerprint::of(&Puzzle::new("", text, None).unwrap())
    }

    #[test]
    fn it_is_the_published_fnv_1a_of_the_letters() {
        assert_eq!(of("a"), Fingerprint(0xaf63_fc4c_8602_22ec));
    }

    #[test]
    fn only_spelling_changes_it() {
        assert_eq!(of("Café & chef's no. 5"), of("CAFE AND CHEFS NO5"));
        assert_ne!(of("route 66"), of("route 67"));
        assert_ne!(of("una caña"), of("una cana"));
    }
}
