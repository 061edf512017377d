//! The `use` column: which rounds a puzzle is marked for.

use std::fmt;
use std::str::FromStr;

use crate::game::Pool;

/// Each pool with its word in a file.
pub const POOLS: [(Pool, &str); 3] =
    [(Pool::TossUp, "tossup"), (Pool::Main, "main"), (Pool::Bonus, "bonus")];

/// A set of pools. When it is empty, the puzzle's length decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownUse;

impl Uses {
    pub fn is_unmarked(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, pool: Pool) -> bool {
        self.0 & 1 << pool as u8 != 0
    }

    /// The five bits of the Fortuna bot. From the right: toss-up, main, jackpot, bonus and prize.
    fn from_bits(text: &str) -> Option<Self> {
        let bits = u8::from_str_radix(text, 2).ok().filter(|_| text.len() == 5)?;
        let masks = [(0b00001, Pool::TossUp), (0b10110, Pool::Main), (0b01000, Pool::Bonus)];
        let marked = masks.into_iter().filter(|(mask, _)| bits & mask != 0);
        Some(marked.fold(Self::default(), |uses, (_, pool)| uses.with(pool)))
    }

    fn with(self, pool: Pool) -> Self {
        Self(self.0 | 1 << pool as u8)
    }
}

impl FromStr for Uses {
    type Err = UnknownUse;

    fn from_str(text: &str) -> Result<Self, UnknownUse> {
        if let Some(uses) = Self::from_bits(text) {
            return Ok(uses);
        }
        let text = text.to_lowercase().replace("toss-up", "tossup").replace("toss up", "tossup");
        let mut words = text.split([' ', ',', ';', '|', '/']).filter(|word| !word.is_empty());
        words.try_fold(Self::default(), |uses, word| {
            let (pool, _) = POOLS.iter().find(|(_, name)| *name == word).ok_or(UnknownUse)?;
            Ok(uses.with(*pool))
        })
    }
}

impl fmt::Display for Uses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marked = POOLS.iter().filter(|(pool, _)| self.contains(*pool));
        f.write_str(&marked.map(|(_, name)| *name).collect::<Vec<_>>().join(" "))
    }
}
