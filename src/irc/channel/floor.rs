//! Brings a channel's modes into line with the floor that its table asks for.

use std::collections::BTreeSet;

use tracing::warn;

use super::ledger::{Mode, Setter};
use super::roster::{Member, Roster};
use super::{Channel, Context, Gag, Plea};
use crate::irc::config::NickLock;
use crate::irc::server::{Cap, ModeChange};
use crate::irc::wire::{Command, Source, raw};
use crate::table::{Floor, Input, Notice};

impl Channel {
    pub fn give_floor(&mut self, floor: Floor, cx: &mut Context) {
        if floor != self.floor {
            self.told_unmoderated &= floor.game_running;
            self.floor = floor;
            self.refresh(cx);
            self.look_up_players(cx);
        }
    }

    /// The bot has connected or logged in, which may open doors that were shut.
    pub fn try_afresh(&mut self, cx: &mut Context) {
        self.gag = Gag::default();
        self.knock(cx);
        self.refresh(cx);
    }

    pub fn modes_changed(&mut self, by: Source, letters: &str, params: &[&str], cx: &mut Context) {
        let setter = match by {
            _ if cx.connection.is_me(by.name) => Setter::Bot,
            _ if by.is_server() => Setter::Server,
            _ => Setter::Person,
        };
        for change in cx.server().parse_modes(letters, params) {
            match change {
                ModeChange::Rank { on, mode, nick } if !cx.connection.is_me(nick) => {
                    let Some(member) = self.roster.get_mut(&cx.server().case.fold(nick)) else {
                        continue;
                    };
                    switch(&mut member.ranks, mode, on);
                    if let ('v', Some(identity)) = (mode, member.identity.clone()) {
                        self.ledger.observe(&Mode::Voice(identity), on, setter);
                    }
                    continue;
                }
                ModeChange::Rank { on, mode, .. } => switch(&mut self.own_ranks, mode, on),
                ModeChange::Setting { on, mode } => {
                    switch(&mut self.settings, mode, on);
                    let mode = if mode == 'm' { Mode::Moderated } else { Mode::NickLock(mode) };
                    self.ledger.observe(&mode, on, setter);
                }
                ModeChange::List => {}
            }
            if setter != Setter::Bot {
                // This may be what stood in the way of the bot's lines.
                self.gag = Gag::default();
            }
        }
        self.refresh(cx);
    }

    /// A mode is set only once it is on record, so no crash can leave it behind.
    pub fn has_mode_changes(&self) -> bool {
        self.mode_changes().next().is_some()
    }

    /// As many changes as fit one command.
    pub fn next_mode_change(&mut self, cx: &mut Context) -> Option<Command> {
        let (mut letters, mut nicks, mut sent) = (String::new(), Vec::new(), Vec::new());
        for (sign, mode) in self.mode_changes() {
            let letter = match mode {
                Mode::Moderated => 'm',
                Mode::NickLock(letter) => *letter,
                Mode::Voice(_) if nicks.len() == cx.server().modes_per_line => break,
                Mode::Voice(identity) => {
                    nicks.push(self.roster.holder(identity)?.trace.nick.as_str());
                    'v'
                }
            };
            if !letters.contains(sign) {
                letters.push(sign);
            }
            letters.push(letter);
            sent.push(mode.clone());
        }
        if sent.is_empty() {
            return None;
        }
        let command = raw("MODE", [self.name.as_str(), &letters].into_iter().chain(nicks));
        sent.into_iter().for_each(|mode| self.ledger.sent(mode, cx.now));
        self.refresh(cx);
        Some(command)
    }

    fn mode_changes(&self) -> impl Iterator<Item = (char, &Mode)> {
        let to_set = Some(&self.ledger.to_set).filter(|modes| self.memo.covers(modes));
        let to_unset = self.ledger.to_unset.iter().map(|mode| ('-', mode));
        to_unset.chain(to_set.into_iter().flatten().map(|mode| ('+', mode)))
    }

    pub(super) fn reconcile(&mut self, cx: &mut Context) {
        let has_ops = self.has_ops(cx);
        let wanted = self.wanted_modes(cx);
        let wants_moderation = wanted.contains(&Mode::Moderated);
        self.ledger.reconcile(
            wanted,
            |mode| is_set(mode, &self.settings, &self.roster),
            has_ops,
            cx.now,
        );

        self.seek_ops(cx);
        let in_hand = if has_ops {
            self.settings.contains(&'m') || self.ledger.is_trying(&Mode::Moderated)
        } else {
            matches!(self.plea, Plea::Made(_))
        };
        if wants_moderation && !in_hand && self.audible && !self.told_unmoderated {
            warn!(
                "{}: the game is unmoderated; give the bot ops, or set `moderate = false`",
                self.name
            );
            self.told_unmoderated = true;
            self.tell(Input::Notice(Notice::Unmoderated), cx);
        }
    }

    fn wanted_modes(&self, cx: &Context) -> BTreeSet<Mode> {
        let (policy, server) = (cx.network.modes, cx.server());
        let mut wanted = BTreeSet::new();
        if self.closing.is_some() {
            return wanted;
        }
        let moderated = self.floor.moderated && policy.moderate;
        wanted.extend(moderated.then_some(Mode::Moderated));
        let nick_lock = match policy.nick_lock {
            NickLock::Auto => server.nick_lock(),
            NickLock::Off => None,
            NickLock::Mode(letter) => Some(letter),
        };
        wanted.extend(nick_lock.filter(|_| self.floor.game_running).map(Mode::NickLock));
        if policy.voice || moderated || self.settings.contains(&'m') {
            // Where a higher rank hides a voice, the bot could take away one that it did not give.
            let shows_voice = |member: &Member| {
                server.has(Cap::MultiPrefix) || member.ranks.iter().all(|&rank| rank == 'v')
            };
            let voiced = self
                .floor
                .voiced
                .iter()
                .filter(|&who| self.roster.holder(who).is_some_and(shows_voice));
            wanted.extend(voiced.cloned().map(Mode::Voice));
        }
        wanted
    }
}

fn is_set(mode: &Mode, settings: &BTreeSet<char>, roster: &Roster) -> bool {
    match mode {
        Mode::Moderated => settings.contains(&'m'),
        Mode::NickLock(letter) => settings.contains(letter),
        Mode::Voice(identity) => {
            roster.holder(identity).is_some_and(|member| member.ranks.contains(&'v'))
        }
    }
}

fn switch(modes: &mut BTreeSet<char>, mode: char, on: bool) {
    if on {
        modes.insert(mode);
    } else {
        modes.remove(&mode);
    }
}
