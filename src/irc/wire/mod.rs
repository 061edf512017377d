//! The protocol's text: bytes into lines, lines into messages, and styled text into lines.

mod casemap;
mod formatting;
mod framing;
mod message;
mod strip;

pub use ::irc::proto::{Command, Response};

pub use casemap::{CaseMapping, Folded};
pub use formatting::{Styling, paint};
pub use framing::LineCodec;
pub use message::{Message, Source, Verb};
pub use strip::strip_formatting;

/// The longest line that a server takes or relays, without its CR LF.
const MAX_LINE: usize = 510;

/// The line for a command. Whatever the command holds, it is one line that a server will take.
pub fn encode(command: &Command) -> String {
    let mut line = String::from(command);
    line.retain(|c| !matches!(c, '\r' | '\n' | '\0'));
    line.truncate(line.floor_char_boundary(MAX_LINE));
    line
}

/// A command that [`Command`] has no fitting variant for.
pub fn raw<'a>(verb: &str, params: impl IntoIterator<Item = &'a str>) -> Command {
    Command::Raw(verb.to_owned(), params.into_iter().map(str::to_owned).collect())
}

/// The bytes of text that reach `target` whole, once the server has put the sender in front.
/// It allows for the longest usual mask, since a cloak may arrive while a line waits its turn.
pub fn room_for_text(nick: &str, target: &str) -> usize {
    const USER_AND_HOST: usize = 12 + 64;
    let framing = ":!@ PRIVMSG  :".len() + nick.len().max(16) + USER_AND_HOST + target.len();
    MAX_LINE.saturating_sub(framing).max(64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_never_becomes_a_second_command() {
        let command = Command::PRIVMSG("#c".into(), "hi\r\nQUIT :bye\0".into());
        assert_eq!(encode(&command), "PRIVMSG #c :hiQUIT :bye");
    }

    #[test]
    fn an_overlong_command_is_cut_between_characters() {
        assert_eq!(encode(&Command::PRIVMSG("#c".into(), "é".repeat(400))).len(), 509);
    }
}
