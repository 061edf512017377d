//! Gives a person each reason for a refusal only once for each prompt, as a rule.

use crate::table::{Identity, Priority};
use crate::text::Line;

/// Beyond this many in one prompt, refusals go unexplained. Onlookers can use up only half.
const MAX_REFUSALS: usize = 48;

#[derive(Debug, Default)]
pub struct RefusalLog(Vec<(Identity, Line)>);

impl RefusalLog {
    /// Returns whether the reason should be given.
    pub fn admit(
        &mut self,
        to: &Identity,
        priority: Priority,
        reason: &Line,
        each_time: bool,
    ) -> bool {
        let room = if priority == Priority::Onlooker { MAX_REFUSALS / 2 } else { MAX_REFUSALS };
        let refusal = (to.clone(), reason.clone());
        let is_admitted = self.0.len() < room && (each_time || !self.0.contains(&refusal));
        self.0.extend(is_admitted.then_some(refusal));
        is_admitted
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
