//! The people, rounds, wedges and puzzles that the tests play with.

use crate::game::{Format, Puzzle, Question};
use crate::table::{Identity, Person, Record, RecordKind};

pub const PLAYERS: [&str; 3] = ["ann", "bob", "cat"];

/// Rounds for [`format_of`], as a format file writes them.
pub const TOSS_UP: &str = "{ kind = 'tossup', prize = 1000 }";
pub const ROUND_1: &str = "{ kind = 'main', wheel = 'first' }";
pub const JACKPOT: &str = "{ kind = 'main', wheel = 'jackpot' }";
pub const MYSTERY: &str = "{ kind = 'main', wheel = 'mystery' }";
pub const FINAL_SPIN: &str = "{ kind = 'main', wheel = 'last', bell = 'at_start' }";
pub const BONUS: &str = "{ kind = 'bonus' }";

/// Wedges of the classic wheels, numbered from 1.
pub mod wedge {
    pub const CASH_300: usize = 3;
    pub const WILD_CARD: usize = 4;
    pub const CASH_450: usize = 5;
    pub const PRIZE: usize = 6;
    pub const LOSE_A_TURN: usize = 8;
    pub const MYSTERY: usize = 9;
    pub const BANKRUPT: usize = 12;
    pub const CASH_900: usize = 13;
    pub const FREE_SPIN: usize = 14;
    pub const GIFT_TAG: usize = 17;
    pub const MILLION: usize = 20;
    pub const OTHER_MYSTERY: usize = 21;
    pub const JACKPOT: usize = 22;
}

/// Somebody whose identity is their first name, whatever follows a `/` as their present name.
pub fn person(who: &str) -> Person {
    let (identity, name) = who.split_once('/').unwrap_or((who, who));
    let relayed = identity.starts_with("relay");
    let record = Record { kind: RecordKind::Claimed, key: name.into(), name: name.into() };
    let record = (!name.starts_with("Guest")).then_some(record);
    Person {
        identity: Identity(identity.into()),
        name: name.into(),
        record,
        relayed,
        traces: vec![identity.into()],
    }
}

pub fn identity(who: &str) -> Identity {
    person(who).identity
}

pub fn puzzle(text: &str) -> Puzzle {
    Puzzle::new("Thing", text, None).unwrap()
}

pub fn question_puzzle() -> Puzzle {
    let answers = vec!["Paris".into(), "Paris, France".into()];
    let question = Question { text: "Where are we?".into(), answers };
    Puzzle::new("Where Are We?", "CITY OF LIGHT", Some(question)).unwrap()
}

/// Classic, cut down to these rounds.
pub fn format_of(rounds: &[&str]) -> Format {
    let cut: Format = toml::from_str(&format!("rounds = [{}]", rounds.join(", "))).unwrap();
    Format { rounds: cut.rounds, ..Format::built_in("classic") }
}
