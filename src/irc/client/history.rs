//! Recognises messages that a server or bouncer replays in a batch.

use std::collections::VecDeque;

use crate::irc::wire::Message;

const MAX_OPEN_BATCHES: usize = 64;

/// The open batches that replay history.
#[derive(Debug, Default)]
pub struct HistoryBatches(VecDeque<String>);

impl HistoryBatches {
    pub fn batch(&mut self, message: &Message) {
        let [reference, kind @ ..] = message.params.as_slice() else { return };
        let replays = |kind: &&str| kind.ends_with("chathistory") || kind.ends_with("playback");
        match reference.split_at_checked(1) {
            Some(("+", id)) if kind.first().is_some_and(replays) || self.contains(message) => {
                self.0.truncate(MAX_OPEN_BATCHES - 1);
                self.0.push_front(id.to_owned());
            }
            Some(("-", id)) => self.0.retain(|open| open != id),
            _ => {}
        }
    }

    pub fn contains(&self, message: &Message) -> bool {
        message.tag("batch").is_some_and(|id| self.0.iter().any(|open| open == id))
    }
}
