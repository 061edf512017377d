//! What a server says about itself: its software, capabilities, and the meaning of its modes.

use std::collections::BTreeSet;

use super::wire::{CaseMapping, Command, raw};

/// What holds for a server that says nothing, or that withdraws a token.
const DEFAULTS: &str =
    "BOT= CASEMAPPING=rfc1459 CHANMODES=beI,k,l,imnpst MODES=3 NETWORK= PREFIX=(ov)@+ STATUSMSG=";

#[derive(Clone, Debug, Default)]
pub struct ServerInfo {
    pub software: Option<Software>,
    pub network: String,
    pub case: CaseMapping,
    /// The capabilities in force.
    pub caps: BTreeSet<Cap>,
    /// ZNC or soju stands between the bot and the server.
    pub is_bouncer: bool,
    pub has_whox: bool,
    /// It has CPRIVMSG and CNOTICE, which cost no target.
    pub has_cprivmsg: bool,
    /// The user mode that marks a bot.
    pub bot_mode: Option<char>,
    /// How many modes with a parameter fit in one command.
    pub modes_per_line: usize,
    /// Each rank's mode and its symbol, highest first.
    ranks: Vec<(char, char)>,
    /// The symbols that address a message to part of a channel.
    status_symbols: String,
    /// Lists, modes that always take a parameter, those that take one when set, and flags.
    mode_kinds: [String; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Software {
    Ergo,
    Inspircd,
    /// And snircd, which comes from it.
    Ircu,
    Ngircd,
    Solanum,
    Unrealircd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Cap {
    AccountNotify,
    AccountTag,
    Batch,
    Chghost,
    EchoMessage,
    ExtendedJoin,
    MessageTags,
    MultiPrefix,
    Sasl,
    ServerTime,
    UserhostInNames,
}

/// One letter of a MODE command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeChange<'a> {
    Rank {
        on: bool,
        mode: char,
        nick: &'a str,
    },
    Flag {
        on: bool,
        mode: char,
    },
    /// A ban or the like was added or lifted.
    List,
}

impl Software {
    pub fn of_version(version: &str) -> Option<Self> {
        let version = version.to_ascii_lowercase();
        let known = [
            ("ergo", Self::Ergo),
            ("inspircd", Self::Inspircd),
            ("u2.10", Self::Ircu),
            ("ngircd", Self::Ngircd),
            ("solanum", Self::Solanum),
            ("unreal", Self::Unrealircd),
        ];
        known.into_iter().find(|(name, _)| version.starts_with(name)).map(|(_, software)| software)
    }
}

impl ServerInfo {
    /// More nicks than this might not fit a line.
    const MAX_MODES: usize = 6;

    pub fn new() -> Self {
        let mut server = Self::default();
        DEFAULTS.split(' ').for_each(|token| server.learn(token));
        server
    }

    pub fn has(&self, cap: Cap) -> bool {
        self.caps.contains(&cap)
    }

    /// Whether the account of someone who joins is known only by asking.
    pub fn needs_who_for_accounts(&self) -> bool {
        self.has_whox && !self.has(Cap::AccountTag) && !self.has(Cap::ExtendedJoin)
    }

    /// Asks about a nick or a channel's members, with their accounts if the server can tell them.
    pub fn who(&self, target: &str) -> Command {
        raw("WHO", [target].into_iter().chain(self.has_whox.then_some("%cuhnfa")))
    }

    /// Takes in one ISUPPORT token.
    pub fn learn(&mut self, token: &str) {
        if let Some(key) = token.strip_prefix('-') {
            let default = DEFAULTS.split(' ').find(|it| it.split('=').next() == Some(key));
            self.has_whox &= key != "WHOX";
            self.has_cprivmsg &= key != "CPRIVMSG";
            return default.into_iter().for_each(|token| self.learn(token));
        }
        let (key, value) = token.split_once('=').unwrap_or((token, ""));
        match key {
            "BOT" => self.bot_mode = value.chars().next(),
            "CASEMAPPING" => self.case = CaseMapping::named(value),
            "CHANMODES" => {
                let mut kinds = value.split(',');
                self.mode_kinds.fill_with(|| kinds.next().unwrap_or_default().to_owned());
            }
            "CPRIVMSG" => self.has_cprivmsg = true,
            "MODES" => {
                self.modes_per_line = value.parse().unwrap_or(usize::MAX).clamp(1, Self::MAX_MODES)
            }
            "NETWORK" => value.clone_into(&mut self.network),
            "PREFIX" => {
                let (modes, symbols) =
                    value.trim_start_matches('(').split_once(')').unwrap_or_default();
                self.ranks = modes.chars().zip(symbols.chars()).collect();
            }
            "STATUSMSG" => value.clone_into(&mut self.status_symbols),
            "WHOX" => self.has_whox = true,
            _ => {}
        }
    }

    /// Whether a message to `target` reaches only some of a channel, as one to `+#wheel` does.
    pub fn is_status_target(&self, target: &str) -> bool {
        target
            .strip_prefix(|c| self.status_symbols.contains(c))
            .is_some_and(|rest| rest.starts_with(['#', '&']))
    }

    /// The modes that an entry of NAMES shows, and the rest of it.
    pub fn split_ranks<'a>(&self, entry: &'a str) -> (BTreeSet<char>, &'a str) {
        let mode = |c| self.ranks.iter().find(|&&(_, symbol)| symbol == c).map(|&(mode, _)| mode);
        (entry.chars().map_while(mode).collect(), entry.trim_start_matches(|c| mode(c).is_some()))
    }

    /// Whether one of `modes` is `rank` or above it.
    pub fn at_least(&self, modes: &BTreeSet<char>, rank: char) -> bool {
        let place = self.ranks.iter().position(|&(mode, _)| mode == rank);
        place.is_some_and(|place| self.ranks[..=place].iter().any(|(mode, _)| modes.contains(mode)))
    }

    /// The mode that stops nick changes, where it is known not to mean something else.
    pub fn nick_lock(&self) -> Option<char> {
        match self.software? {
            // It has the mode, but does not list it.
            Software::Ngircd => Some('N'),
            Software::Inspircd | Software::Unrealircd => {
                self.mode_kinds[3].contains('N').then_some('N')
            }
            Software::Ergo | Software::Ircu | Software::Solanum => None,
        }
    }

    pub fn parse_modes<'a>(&self, letters: &str, params: &[&'a str]) -> Vec<ModeChange<'a>> {
        let [lists, always, when_set, _] = &self.mode_kinds;
        let mut params = params.iter().copied();
        let mut on = true;
        let mut changes = Vec::new();
        for mode in letters.chars() {
            if matches!(mode, '+' | '-') {
                on = mode == '+';
            } else if self.ranks.iter().any(|&(rank, _)| rank == mode) {
                changes.extend(params.next().map(|nick| ModeChange::Rank { on, mode, nick }));
            } else if lists.contains(mode) {
                changes.extend(params.next().map(|_| ModeChange::List));
            } else {
                if always.contains(mode) || (on && when_set.contains(mode)) {
                    params.next();
                }
                changes.push(ModeChange::Flag { on, mode });
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn server(version: &str, tokens: &str) -> ServerInfo {
        let mut server =
            ServerInfo { software: Software::of_version(version), ..ServerInfo::new() };
        tokens.split(' ').for_each(|token| server.learn(token));
        server
    }

    #[test]
    fn parameters_go_to_the_modes_that_this_server_gives_them_to() {
        let solanum = server("solanum-1", "CHANMODES=eIbq,k,flj,imnst PREFIX=(ov)@+");
        assert_eq!(
            solanum.parse_modes("+fo-lq+v", &["#over", "al", "*!*@x", "bo"]),
            [
                ModeChange::Flag { on: true, mode: 'f' },
                ModeChange::Rank { on: true, mode: 'o', nick: "al" },
                ModeChange::Flag { on: false, mode: 'l' },
                ModeChange::List,
                ModeChange::Rank { on: true, mode: 'v', nick: "bo" },
            ]
        );
    }

    #[test]
    fn ranks_follow_the_servers_order() {
        let server = server("", "PREFIX=(qaohv)~&@%+");
        let (founder, nick) = server.split_ranks("~+ann");
        assert_eq!(nick, "ann");
        assert!(server.at_least(&founder, 'o'));
        assert!(!server.at_least(&server.split_ranks("%bob").0, 'o'));
    }

    #[test]
    fn nick_changes_are_locked_only_where_the_letter_is_known() {
        assert_eq!(server("InspIRCd-3", "CHANMODES=b,k,l,Nm").nick_lock(), Some('N'));
        assert_eq!(server("InspIRCd-3", "CHANMODES=b,k,l,m").nick_lock(), None);
        assert_eq!(server("hybrid-8", "CHANMODES=b,k,l,Nm").nick_lock(), None);
    }
}
