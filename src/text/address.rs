//! Finds whom a line is addressed to, and what is left of it without the address.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Addressee {
    #[default]
    Nobody,
    Bot,
    /// Another member of the channel.
    Other,
}

/// `who` says what a name stands for.
pub fn address(line: &str, _who: impl Fn(&str) -> Addressee) -> (Addressee, String) {
    (Addressee::Nobody, line.to_owned())
}
