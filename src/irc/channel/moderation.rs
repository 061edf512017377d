//! Sets and unsets +m, +N and +v so that they match the floor that the table asks for.
//!
//! Nothing here reacts to a single event. After every change, the modes that are wanted are
//! worked out afresh and compared with those that are set, and the difference is what is sent
//! when the channel's turn comes. So no MODE is out of date, and a restart needs no special case.

use std::collections::BTreeSet;
use std::time::Instant;

use tracing::debug;

use super::context::Context;
use super::identities::Identities;
use super::members::{Member, Members};
use super::modes::ChannelModes;
use super::owned_modes::{OwnedMode, OwnedModes};
use super::saved_state::{SavedChannelState, StateSaver};
use crate::irc::config::NickLock;
use crate::irc::server_info::Cap;
use crate::irc::wire::{Command, raw};
use crate::table::{Floor, Visibility};

/// What decides the modes that are wanted.
#[derive(Clone, Copy)]
pub struct ChannelView<'a> {
    pub floor: &'a Floor,
    pub modes: &'a ChannelModes,
    pub members: &'a Members,
    pub is_closing: bool,
}

/// Invariant: a mode is set only once it is saved as the bot's, so no crash can leave it behind.
#[derive(Debug, Default)]
pub struct Moderation {
    /// After a change to it, [`Self::reconcile`] must follow.
    pub owned: OwnedModes,
    pub saver: StateSaver,
}

impl Moderation {
    pub fn restore(saved: SavedChannelState) -> Self {
        Self { owned: OwnedModes::restore(saved.modes.clone()), saver: StateSaver::new(saved) }
    }

    /// Whether nothing is waiting to be sent, confirmed or saved.
    pub fn is_settled(&self) -> bool {
        self.owned.is_settled() && !self.saver.is_saving()
    }

    /// Whether a mode will be set as soon as a save has finished.
    pub fn awaits_save(&self) -> bool {
        !self.owned.to_set().is_empty() && self.saver.is_saving()
    }

    pub fn reconcile(&mut self, view: ChannelView, cx: &Context) {
        let has_ops = view.modes.has_ops(cx.server());
        self.owned.reconcile(view.wanted_modes(cx), |mode| view.is_set(mode), has_ops, cx.now);
    }

    /// Starts a save, if anything has changed.
    pub fn save(&mut self, identities: &Identities, visibility: Visibility, cx: &mut Context) {
        let modes = self.owned.modes().clone();
        let (users, public) = (identities.changed_users(), visibility == Visibility::Public);
        self.saver.save(SavedChannelState { modes, users, public }, cx);
    }

    pub fn has_changes(&self) -> bool {
        self.changes().next().is_some()
    }

    /// As many changes as fit one command.
    pub fn next_command(&mut self, members: &Members, cx: &Context) -> Option<Command> {
        let (mut letters, mut nicks, mut sent) = (String::new(), Vec::new(), Vec::new());
        for (sign, mode) in self.changes() {
            let letter = match mode {
                OwnedMode::Moderated => 'm',
                OwnedMode::NickLock(letter) => *letter,
                OwnedMode::Voice(_) if nicks.len() == cx.server().modes_per_line => break,
                OwnedMode::Voice(identity) => {
                    nicks.push(members.holder(identity)?.user.nick.as_str());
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
        debug!("{}: setting {letters} {}", cx.name, nicks.join(" "));
        sent.into_iter().for_each(|mode| self.owned.sent(mode, cx.now));
        Some(raw("MODE", [&*cx.name, &letters].into_iter().chain(nicks)))
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.owned.deadline().into_iter().chain(self.saver.retry_at).min()
    }

    fn changes(&self) -> impl Iterator<Item = (char, &OwnedMode)> {
        let to_set = Some(self.owned.to_set()).filter(|modes| self.saver.covers(modes));
        let to_unset = self.owned.to_unset().iter().map(|mode| ('-', mode));
        to_unset.chain(to_set.into_iter().flatten().map(|mode| ('+', mode)))
    }
}

impl ChannelView<'_> {
    fn wanted_modes(self, cx: &Context) -> BTreeSet<OwnedMode> {
        let (policy, server) = (cx.network.mode_policy(&cx.name), cx.server());
        let mut wanted = BTreeSet::new();
        if self.is_closing {
            return wanted;
        }
        let moderated = self.floor.moderated && policy.moderate;
        wanted.extend(moderated.then_some(OwnedMode::Moderated));
        let nick_lock = match policy.nick_lock {
            NickLock::Auto => server.nick_lock(),
            NickLock::Off => None,
            NickLock::Mode(letter) => Some(letter),
        };
        wanted.extend(nick_lock.filter(|_| self.floor.moderated).map(OwnedMode::NickLock));
        if policy.voice || moderated || self.modes.has('m') {
            // Where a higher rank hides a voice, the bot could take away one that it did not give.
            let shows_voice = |member: &Member| {
                server.has(Cap::MultiPrefix) || member.ranks.iter().all(|&rank| rank == 'v')
            };
            let can_voice = |who: &&_| self.members.holder(who).is_some_and(shows_voice);
            wanted
                .extend(self.floor.voiced.iter().filter(can_voice).cloned().map(OwnedMode::Voice));
        }
        wanted
    }

    fn is_set(self, mode: &OwnedMode) -> bool {
        match mode {
            OwnedMode::Moderated => self.modes.has('m'),
            OwnedMode::NickLock(letter) => self.modes.has(*letter),
            OwnedMode::Voice(identity) => {
                self.members.holder(identity).is_some_and(|member| member.ranks.contains(&'v'))
            }
        }
    }
}
