//! Amounts of money.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub};

use derive_more::From;
use serde::{Deserialize, Serialize};

/// Whole units of the theme's currency. Arithmetic saturates, so no format can overflow it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, From,
)]
#[serde(transparent)]
pub struct Money(pub u64);

impl Money {
    pub const ZERO: Self = Self(0);

    /// Even shares that add up to the whole: the first ones take the odd units.
    pub fn split(self, ways: usize) -> impl Iterator<Item = Self> {
        let ways = ways as u64;
        (0..ways).map(move |nth| Self(self.0 / ways + u64::from(nth < self.0 % ways)))
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<usize> for Money {
    type Output = Self;

    fn mul(self, times: usize) -> Self {
        Self(self.0.saturating_mul(times as u64))
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_add_up_to_the_whole() {
        assert_eq!(Money(1001).split(2).collect::<Vec<_>>(), [Money(501), Money(500)]);
        assert_eq!(Money(1001).split(0).count(), 0);
    }
}
