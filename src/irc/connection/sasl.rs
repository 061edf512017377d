//! The SASL mechanisms that the bot knows, and their answers.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::irc::config::Secret;
use crate::irc::wire::Command;

/// The longest piece of an answer.
const MAX_CHUNK: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Mechanism {
    External,
    Plain,
}

impl Mechanism {
    /// The answer to the server's empty challenge. A `+` ends one whose last piece is full.
    pub fn answer(self, account: &str, password: Option<&Secret>) -> Vec<Command> {
        let answer = match (self, password) {
            (Self::Plain, Some(password)) => {
                BASE64_STANDARD.encode(format!("\0{account}\0{}", password.expose()))
            }
            _ => String::new(),
        };
        let chunks = answer.as_bytes().chunks(MAX_CHUNK).map(String::from_utf8_lossy);
        let end = answer.len().is_multiple_of(MAX_CHUNK).then_some("+".into());
        chunks.chain(end).map(|chunk| Command::AUTHENTICATE(chunk.into_owned())).collect()
    }
}
