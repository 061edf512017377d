//! A channel's modes and the bot's own rank in it, as the server last reported them.

use std::collections::BTreeSet;

use crate::irc::server_info::ServerInfo;

#[derive(Debug, Default)]
pub struct ChannelModes {
    /// Modes such as `m`, without their parameters.
    pub flags: BTreeSet<char>,
    pub own_ranks: BTreeSet<char>,
}

impl ChannelModes {
    pub fn has(&self, flag: char) -> bool {
        self.flags.contains(&flag)
    }

    pub fn has_ops(&self, server: &ServerInfo) -> bool {
        ['o', 'h'].into_iter().any(|rank| server.at_least(&self.own_ranks, rank))
    }

    /// Whether +m silences the bot.
    pub fn is_muted(&self, server: &ServerInfo) -> bool {
        self.has('m') && !self.has_voice(server)
    }

    pub fn has_voice(&self, server: &ServerInfo) -> bool {
        server.at_least(&self.own_ranks, 'v')
    }

    pub fn is_hidden(&self) -> bool {
        ['s', 'p', 'k'].into_iter().any(|flag| self.has(flag))
    }

    pub fn replace_flags(&mut self, letters: &str) {
        self.flags = letters.chars().filter(char::is_ascii_alphabetic).collect();
    }
}

pub fn switch(modes: &mut BTreeSet<char>, mode: char, on: bool) {
    if on {
        modes.insert(mode);
    } else {
        modes.remove(&mode);
    }
}
