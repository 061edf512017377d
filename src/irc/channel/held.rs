//! Messages that wait until the table can make proper use of them.

use std::time::{Duration, Instant};

use crate::irc::user_info::UserInfo;
use crate::table::Venue;

/// Far more than a server passes on during one of these waits.
const MAX_HELD: usize = 4096;
const MAX_LOOKUPS: usize = 8;
/// After this, a message is passed on without its sender's account.
const WHO_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Privmsg {
    /// As the message itself shows them.
    pub sender: UserInfo,
    /// The message is tagged as a bot's.
    pub is_bot: bool,
    pub venue: Venue,
    /// It is private, and named this channel or could mean no other, so the sender's ops here count.
    pub is_about_channel: bool,
    /// It is private, and named a channel that the sender is not in, or that the bot is not.
    pub is_about_another: bool,
    pub text: String,
}

/// Invariant: bounded, and in the order of arrival.
#[derive(Debug, Default)]
pub struct Held {
    messages: Vec<Privmsg>,
    /// The nicks whose accounts have been asked for, each with its timeout.
    lookups: Vec<(String, Instant)>,
}

impl Held {
    pub fn push(&mut self, message: Privmsg) {
        if self.messages.len() < MAX_HELD {
            self.messages.push(message);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    pub fn take(&mut self) -> Vec<Privmsg> {
        std::mem::take(&mut self.messages)
    }

    /// Whether there was room for another lookup.
    pub fn await_account(&mut self, nick: &str, now: Instant) -> bool {
        let has_room = self.lookups.len() < MAX_LOOKUPS;
        if has_room {
            self.lookups.push((nick.to_owned(), now + WHO_TIMEOUT));
        }
        has_room
    }

    pub fn awaits_account(&self, nick: &str) -> bool {
        self.lookups.iter().any(|(awaited, _)| awaited == nick)
    }

    /// Ends the lookup of `nick`, and any that has timed out. Returns whether one ended.
    pub fn end_lookups(&mut self, nick: Option<&str>, now: Instant) -> bool {
        let before = self.lookups.len();
        self.lookups.retain(|(awaited, until)| now < *until && Some(awaited.as_str()) != nick);
        self.lookups.len() < before
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.lookups.first().map(|&(_, until)| until)
    }
}
