//! Casts and counts votes, and says how they stand.

use super::play::Play;
use super::votes::Motion;
use crate::table::context::Context;
use crate::table::roster::Member;
use crate::table::tracked::Tracked;
use crate::table::{Identity, Person};
use crate::text::Line;

/// Returns whether the vote is new.
pub fn cast(motion: Motion, who: &Identity, play: &mut Tracked<Play>, cx: &mut Context) -> bool {
    if play.state.votes.on(motion).voters.contains(who) {
        return false;
    }
    play.edit().state.votes.on_mut(motion).voters.push(who.clone());
    let theme = cx.theme;
    let missing = theme.all_of(yet_to_vote(motion, play).map(|member| member.highlight(theme)));
    if let Some(voter) = play.player(who).filter(|_| !missing.is_empty()) {
        cx.note(match motion {
            Motion::Audience => theme.audience_vote(voter.name(theme), missing),
            Motion::NoTimer => theme.notimer_vote(voter.name(theme), missing),
        });
    }
    true
}

/// Carries a motion if everyone wants it, which a player's leaving can bring about too. Returns
/// whether it did.
pub fn count(motion: Motion, play: &mut Tracked<Play>, cx: &mut Context) -> bool {
    let carries = !play.state.votes.on(motion).carried
        && play.voters().next().is_some()
        && yet_to_vote(motion, play).next().is_none();
    if carries {
        play.edit().state.votes.on_mut(motion).carried = true;
        let relaxed = play.real(play.format().timers.relaxed.duration());
        cx.note(match motion {
            Motion::Audience => cx.theme.audience_carried(),
            Motion::NoTimer => cx.theme.notimer_carried(relaxed),
        });
    }
    carries
}

fn yet_to_vote(motion: Motion, play: &Play) -> impl Iterator<Item = &Member> {
    let voters = &play.state.votes.on(motion).voters;
    play.voters().filter(|member| !voters.contains(&member.person.identity))
}

/// The players' votes to give one person's seat to another. A different proposal starts afresh.
#[derive(Debug, Default)]
pub struct Handover {
    proposal: Option<(Identity, Identity)>,
    voters: Vec<Identity>,
}

impl Handover {
    /// Returns the names of the players whose votes are still needed.
    pub fn vote(
        &mut self,
        voter: &Identity,
        old: &Identity,
        new: &Person,
        play: &Play,
        cx: &Context,
    ) -> Line {
        let proposal = Some((old.clone(), new.identity.clone()));
        if self.proposal != proposal {
            *self = Self { proposal, voters: Vec::new() };
        }
        if !self.voters.contains(voter) {
            self.voters.push(voter.clone());
        }
        let missing = play.voters().filter(|member| {
            member.person.identity != *old && !self.voters.contains(&member.person.identity)
        });
        cx.theme.all_of(missing.map(|member| member.highlight(cx.theme)))
    }
}
