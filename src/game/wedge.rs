//! What can be on a wheel, and how a format file writes it.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_untagged::UntaggedEnumVisitor;

use super::Money;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wedge {
    Cash(Money),
    Bankrupt,
    LoseATurn,
    FreePlay,
    Jackpot,
    /// With the cash value that is left once it is flipped.
    Mystery(Money),
    /// With the cash value that is left once it is picked up.
    Token(Token, Money),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Token {
    FreeSpin,
    WildCard,
    Prize,
    GiftTag,
    Million,
}

impl Wedge {
    pub fn cash(self) -> Option<Money> {
        match self {
            Self::Cash(value) => Some(value),
            _ => None,
        }
    }

    /// The cash value that this wedge has or hides.
    pub(super) fn face_value(self) -> Option<Money> {
        match self {
            Self::Cash(value) | Self::Mystery(value) | Self::Token(_, value) => Some(value),
            Self::Bankrupt | Self::LoseATurn | Self::FreePlay | Self::Jackpot => None,
        }
    }

    /// The name of every wedge but cash, with `value` under those that hide one.
    fn named(value: Money) -> [(&'static str, Self); 10] {
        [
            ("bankrupt", Self::Bankrupt),
            ("lose_a_turn", Self::LoseATurn),
            ("free_play", Self::FreePlay),
            ("jackpot", Self::Jackpot),
            ("mystery", Self::Mystery(value)),
            ("free_spin", Self::Token(Token::FreeSpin, value)),
            ("wild_card", Self::Token(Token::WildCard, value)),
            ("prize", Self::Token(Token::Prize, value)),
            ("gift_tag", Self::Token(Token::GiftTag, value)),
            ("million", Self::Token(Token::Million, value)),
        ]
    }

    fn parse(text: &str) -> Option<Self> {
        let (name, value) = match text.split_once(' ') {
            Some((name, value)) => (name, Some(Money(value.trim().parse().ok()?))),
            None => (text, None),
        };
        let (_, wedge) =
            Self::named(value.unwrap_or_default()).into_iter().find(|n| n.0 == name)?;
        (wedge.face_value() == value).then_some(wedge)
    }
}

/// As a format file writes it.
impl fmt::Display for Wedge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.face_value();
        let named = Self::named(value.unwrap_or_default()).into_iter().find(|n| n.1 == *self);
        match (named, value) {
            (Some((name, _)), Some(value)) => write!(f, "{name} {}", value.0),
            (Some((name, _)), None) => f.write_str(name),
            (None, value) => value.into_iter().try_for_each(|value| value.0.fmt(f)),
        }
    }
}

impl Serialize for Wedge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Cash(value) => value.serialize(serializer),
            named => serializer.collect_str(named),
        }
    }
}

impl<'de> Deserialize<'de> for Wedge {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let names = Self::named(Money(500)).map(|(_, wedge)| format!("\"{wedge}\""));
        let expected = format!("a cash value such as 500, or one of {}", names.join(" "));
        let unknown = || de::Error::invalid_value(de::Unexpected::Other("word"), &&*expected);
        UntaggedEnumVisitor::new()
            .expecting(&expected)
            .u64(|value| Ok(Self::Cash(Money(value))))
            .string(|text| Self::parse(text).ok_or_else(unknown))
            .deserialize(deserializer)
    }
}
