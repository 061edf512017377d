//! Gives a person each reason for a refusal only once for each prompt, as a rule.

use super::play::Play;
use crate::game::PromptId;
use crate::table::{Identity, Priority};
use crate::text::Line;

/// Beyond this many in one prompt, refusals go unexplained. Onlookers can use up only half.
const MAX_REFUSALS: usize = 48;

#[derive(Debug, Default)]
pub struct RefusalLog {
    /// The prompt that they were given at, or `None` in a pause.
    prompt: Option<PromptId>,
    given: Vec<(Identity, Line)>,
}

impl RefusalLog {
    /// Returns whether the reason should be given. Somebody who is asked or locked out must not
    /// take silence for a move, so they are told at each try.
    pub fn admit(
        &mut self,
        to: &Identity,
        priority: Priority,
        reason: &Line,
        play: &Play,
        is_paused: bool,
    ) -> bool {
        let prompt = play.view().prompt.as_ref().filter(|_| !is_paused);
        if std::mem::replace(&mut self.prompt, prompt.map(|prompt| prompt.id)) != self.prompt {
            self.given.clear();
        }
        let is_told_each_time = play.player(to).is_some_and(|member| {
            prompt.is_some_and(|prompt| prompt.seat == Some(member.seat))
                || play.view().locked_out.contains(&member.seat)
        });
        let room = if priority == Priority::Onlooker { MAX_REFUSALS / 2 } else { MAX_REFUSALS };
        let refusal = (to.clone(), reason.clone());
        let is_admitted =
            self.given.len() < room && (is_told_each_time || !self.given.contains(&refusal));
        self.given.extend(is_admitted.then_some(refusal));
        is_admitted
    }
}
