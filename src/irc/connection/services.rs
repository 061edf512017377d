//! Telling services from an ordinary client, and reading their answers.

use crate::irc::wire::Message;

/// What services answered, as far as their words tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Accepted,
    Refused,
}

/// The words of Atheme, Anope, OFTC, DALnet, Q and X, in lower case.
const ACCEPTED: [&str; 8] = [
    "now identified",
    "now recognized",
    "already logged in",
    "already identified",
    "successfully identified",
    "password accepted",
    "now logged in",
    "authentication successful",
];
const REFUSED: [&str; 7] = [
    "invalid password",
    "password incorrect",
    "is incorrect",
    "not a registered nick",
    "isn't registered",
    "identify failed",
    "authentication failed",
];

impl Answer {
    pub fn of(notice: &str) -> Option<Self> {
        let notice = notice.to_ascii_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| notice.contains(phrase));
        if says(&REFUSED) { Some(Self::Refused) } else { says(&ACCEPTED).then_some(Self::Accepted) }
    }
}

/// Whether a line of WHOIS shows something that an ordinary client cannot arrange: the mark of a
/// service (310) or an operator (313), or a place on the services' own server (312).
pub fn shows_services(message: &Message) -> bool {
    match (message.numeric(), message.params.as_slice()) {
        (Some(310 | 313), _) => true,
        (Some(312), [_, _, server, ..]) => server.to_ascii_lowercase().starts_with("services"),
        _ => false,
    }
}
