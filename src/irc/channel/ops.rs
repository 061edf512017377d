//! What the bot does for want of ops.

use std::time::{Duration, Instant};

use tracing::warn;

use super::door::Errand;
use super::ledger::Mode;
use super::roster::Member;
use super::{Channel, Context};
use crate::table::{Asker, Input, Notice, Venue};

/// How long ChanServ has to give ops, before a game is told that it goes without.
const PATIENCE: Duration = Duration::from_secs(8);
const PLEA_INTERVAL: Duration = Duration::from_secs(60);
/// How many operators, and how many players, are told in private why the bot is silent.
const MOST_TOLD: usize = 3;

/// The bot's request to ChanServ for ops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plea {
    #[default]
    NotMade,
    Made(Instant),
    /// Too recent to repeat.
    Resting(Instant),
    /// To be repeated when ops are needed.
    Old,
}

impl Plea {
    pub fn deadline(self) -> Option<Instant> {
        match self {
            Self::Made(at) => Some(at + PATIENCE),
            Self::Resting(at) => Some(at + PLEA_INTERVAL),
            Self::NotMade | Self::Old => None,
        }
    }

    pub fn tick(&mut self, now: Instant) {
        if self.deadline().is_some_and(|at| at <= now) {
            *self = if let Self::Made(at) = *self { Self::Resting(at) } else { Self::Old };
        }
    }
}

/// What only somebody else can put right, by giving the bot ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plight {
    Muted,
    /// Modes that it set have outlived their game.
    CannotUndo,
}

impl Channel {
    pub(super) fn has_ops(&self, cx: &Context) -> bool {
        ['o', 'h'].into_iter().any(|rank| cx.server().at_least(&self.own_ranks, rank))
    }

    /// Tries ChanServ first, and then whatever is left.
    pub(super) fn seek_ops(&mut self, cx: &mut Context) {
        let needs_ops = self.ledger.is_in_use() || self.is_muted(cx);
        let may_plead = self.plea == Plea::NotMade || (self.plea == Plea::Old && needs_ops);
        if !self.has_ops(cx) && may_plead && self.ask_chanserv("OP", cx) {
            self.plea = Plea::Made(cx.now);
        }
        if self.has_ops(cx) || !matches!(self.plea, Plea::Made(_)) {
            self.report_plight(cx);
            self.has_cycled &= self.roster.is_empty();
            if self.should_cycle(cx) {
                self.run_errand(Errand::Cycle);
            }
        }
    }

    /// By staying, the bot would keep alive a +m that nobody has the ops to lift. A channel that
    /// outlasts its members is tried only once.
    pub(super) fn should_cycle(&self, cx: &Context) -> bool {
        let is_stuck = self.is_muted(cx) || self.ledger.owned().contains(&Mode::Moderated);
        is_stuck
            && self.roster.is_empty()
            && !self.has_ops(cx)
            && !self.has_cycled
            && self.closing.is_none()
    }

    fn report_plight(&mut self, cx: &mut Context) {
        let plight = if self.is_muted(cx) {
            Some(Plight::Muted)
        } else {
            (!self.has_ops(cx) && self.ledger.has_leftovers()).then_some(Plight::CannotUndo)
        };
        match plight {
            _ if std::mem::replace(&mut self.plight, plight) == plight => {}
            Some(Plight::Muted) => {
                warn!("{}: the channel is +m, so the bot cannot speak; give it ops", self.name);
                if self.ledger.is_in_use() {
                    self.ask_people(cx);
                }
            }
            Some(Plight::CannotUndo) => {
                warn!("{}: the bot cannot undo the modes that it set; give it ops", self.name);
            }
            None => {}
        }
    }

    /// Whoever can give ops may never read the log.
    fn ask_people(&self, cx: &mut Context) {
        let server = cx.server();
        let is_operator = |member: &&Member| server.at_least(&member.ranks, 'o');
        let operators = self.roster.members().filter(is_operator).filter(|member| !member.is_bot);
        let players = self.floor.seated.iter().filter_map(|identity| self.roster.holder(identity));
        let players = players.filter(|member| !is_operator(member));
        for Member { trace, .. } in operators.take(MOST_TOLD).chain(players.take(MOST_TOLD)) {
            let person = trace.person(trace.identity(0), server.case);
            let to = Asker { person, venue: Venue::Private };
            self.tell(Input::Notice(Notice::Muted { to, place: self.name.clone() }), cx);
        }
    }
}
