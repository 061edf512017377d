//! Logs what the server and services refuse, in their own words.

use std::time::{Duration, Instant};

use tracing::{info, warn};

use crate::irc::config::Network;
use crate::irc::connection::Connection;
use crate::irc::flood::TokenBucket;
use crate::irc::wire::{Message, Verb};

const LOG_INTERVAL: Duration = Duration::from_secs(5);
const LOG_BURST: u32 = 20;

/// Invariant: no server can fill the log through it.
#[derive(Debug, Default)]
pub struct RefusalLog(TokenBucket);

impl RefusalLog {
    /// For a message that nothing else has explained in the log.
    pub fn note(
        &mut self,
        message: &Message,
        network: &Network,
        connection: &Connection,
        now: Instant,
    ) {
        let is_private = message.params.first().is_some_and(|target| connection.is_me(target));
        let (speaker, skip) = match message.verb {
            Verb::Word("FAIL" | "WARN") => (None, 0),
            Verb::Word("NOTICE")
                if is_private && connection.login.is_service(message.source.name) =>
            {
                (Some(message.source.name), 1)
            }
            _ if message.is_error() => (None, 1),
            _ => return,
        };
        if !self.0.try_spend(LOG_INTERVAL, LOG_BURST, now) {
            return;
        }
        let words: Vec<_> = message.params.iter().skip(skip).copied().collect();
        let words = network.redact(&words.join(" "));
        match (speaker, message.numeric()) {
            (Some(service), _) => info!("{service} says: {words}"),
            (None, Some(number)) => warn!("the server answered {number}: {words}"),
            (None, None) => warn!("the server answered: {words}"),
        }
    }
}
