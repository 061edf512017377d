//! What the bot does when it lacks ops: ask ChanServ, then tell people, then recreate the channel.

use std::time::{Duration, Instant};

use tracing::warn;

use super::context::Context;
use super::members::Member;
use super::moderation::{ChannelView, Moderation};
use super::owned_modes::OwnedMode;
use super::requests::{Request, Requests};
use crate::table::{Asker, Input, Notice, Venue};

/// How long ChanServ has to give ops, before a game is told that it goes without.
const CHANSERV_TIMEOUT: Duration = Duration::from_secs(8);
const CHANSERV_COOLDOWN: Duration = Duration::from_secs(60);
/// How many operators, and how many players, are told in private why the bot is silent.
const MAX_TOLD: usize = 3;

/// Invariant: each remedy is tried, and each problem reported, once and not in a loop.
#[derive(Debug, Default)]
pub struct Ops {
    has_asked: bool,
    /// Present while ChanServ's answer is awaited.
    awaited_until: Option<Instant>,
    /// When it may be asked again, if that is yet to come.
    next_at: Option<Instant>,
    /// As it was last reported.
    problem: Option<OpsProblem>,
    /// The bot has left and rejoined for ops, and has seen nobody since.
    has_cycled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OpsProblem {
    Muted,
    /// Modes that the bot set have outlived their game.
    CannotUndo,
}

impl Ops {
    pub fn awaits_chanserv(&self) -> bool {
        self.awaited_until.is_some()
    }

    pub fn problem(&self) -> Option<&'static str> {
        self.problem.map(|problem| match problem {
            OpsProblem::Muted => "the channel is +m, so the bot cannot speak; give it ops",
            OpsProblem::CannotUndo => "the bot cannot undo the modes that it set; give it ops",
        })
    }

    pub fn seek(
        &mut self,
        view: ChannelView,
        moderation: &Moderation,
        requests: &mut Requests,
        cx: &mut Context,
    ) {
        let has_ops = view.modes.has_ops(cx.server());
        let needs_ops = moderation.owned.is_in_use() || view.modes.is_muted(cx.server());
        self.awaited_until.take_if(|at| *at <= cx.now);
        self.next_at.take_if(|at| *at <= cx.now);
        let may_ask = !self.has_asked || (self.next_at.is_none() && needs_ops);
        if !has_ops && may_ask && !view.is_closing && requests.ask_chanserv("OP", cx) {
            self.has_asked = true;
            self.awaited_until = Some(cx.now + CHANSERV_TIMEOUT);
            self.next_at = Some(cx.now + CHANSERV_COOLDOWN);
        }
        if has_ops || !self.awaits_chanserv() {
            self.report_problem(view, moderation, cx);
            self.has_cycled &= view.members.is_empty();
            if self.should_cycle(view, moderation, cx) {
                requests.push(Request::Cycle);
            }
        }
    }

    /// By staying, the bot would keep alive a +m that nobody has the ops to lift. A channel that
    /// outlasts its members is tried only once.
    pub fn should_cycle(&self, view: ChannelView, moderation: &Moderation, cx: &Context) -> bool {
        let is_stuck = view.modes.is_muted(cx.server())
            || moderation.owned.modes().contains(&OwnedMode::Moderated);
        is_stuck
            && view.members.is_empty()
            && !view.modes.has_ops(cx.server())
            && !self.has_cycled
            && !view.is_closing
    }

    pub fn cycled(&mut self) {
        self.has_cycled = true;
    }

    /// The bot is out of the channel.
    pub fn reset(&mut self) {
        *self = Self { has_cycled: self.has_cycled, ..Self::default() };
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.awaited_until.or(self.next_at)
    }

    fn report_problem(&mut self, view: ChannelView, moderation: &Moderation, cx: &mut Context) {
        let problem = if view.modes.is_muted(cx.server()) {
            Some(OpsProblem::Muted)
        } else {
            let is_stuck = !view.modes.has_ops(cx.server()) && moderation.owned.has_leftovers();
            is_stuck.then_some(OpsProblem::CannotUndo)
        };
        if std::mem::replace(&mut self.problem, problem) != problem
            && let Some(explanation) = self.problem()
        {
            warn!("{}: {explanation}", cx.name);
            if problem == Some(OpsProblem::Muted) && moderation.owned.is_in_use() {
                tell_people(view, cx);
            }
        }
    }
}

/// Whoever can give ops may never read the log.
fn tell_people(view: ChannelView, cx: &mut Context) {
    let server = cx.server();
    let is_operator = |member: &&Member| server.at_least(&member.ranks, 'o');
    let operators = view.members.iter().filter(is_operator).filter(|member| !member.is_bot);
    let players = view.floor.seated.iter().filter_map(|identity| view.members.holder(identity));
    let players = players.filter(|member| !is_operator(member));
    for Member { user, .. } in operators.take(MAX_TOLD).chain(players.take(MAX_TOLD)) {
        let to =
            Asker { person: user.person(user.identity(0), server.case), venue: Venue::Private };
        cx.send(Input::Notice(Notice::Muted { to, place: cx.name.to_string() }));
    }
}
