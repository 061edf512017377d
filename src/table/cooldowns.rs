//! Who has just done something, and when they may again.

use std::time::{Duration, Instant};

use super::Person;

#[derive(Debug, Default)]
pub(super) struct Cooldowns(Vec<(Person, Instant)>);

impl Cooldowns {
    pub fn start(
        &mut self,
        people: impl IntoIterator<Item = Person>,
        length: Duration,
        now: Instant,
    ) {
        self.0.extend(people.into_iter().map(|person| (person, now + length)));
        self.0.retain(|&(_, until)| until > now);
    }

    /// Reconnecting under the same name does not escape it.
    pub fn time_left(&self, person: &Person, now: Instant) -> Option<Duration> {
        let (_, until) = self
            .0
            .iter()
            .find(|(other, until)| *until > now && other.shares_record_with(person))?;
        Some(*until - now)
    }
}
