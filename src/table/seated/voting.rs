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
    let (theme, is_new) = (cx.theme, play.edit_if(|play| play.votes_mut().cast(motion, who)));
    let missing = theme.all_of(yet_to_vote(motion, play).map(|member| member.highlight(theme)));
    if let Some(voter) = play.player(who).filter(|_| is_new && !missing.is_empty()) {
        cx.note(match motion {
            Motion::Audience => theme.audience_vote(voter.name(theme), missing),
            Motion::NoTimer => theme.notimer_vote(voter.name(theme), missing),
        });
    }
    is_new
}

/// Carries a motion if everyone wants it, which a player's leaving can bring about too. Returns
/// whether it did.
pub fn count(motion: Motion, play: &mut Tracked<Play>, cx: &mut Context) -> bool {
    let carries = play.votes().is_open(motion)
        && play.voters().next().is_some()
        && yet_to_vote(motion, play).next().is_none();
    if carries {
        play.edit().votes_mut().carry(motion);
        let relaxed = play.timer_scale().real(play.format().timers.relaxed.duration());
        cx.note(match motion {
            Motion::Audience => cx.theme.audience_carried(),
            Motion::NoTimer => cx.theme.notimer_carried(relaxed),
        });
    }
    carries
}

fn yet_to_vote(motion: Motion, play: &Play) -> impl Iterator<Item = &Member> {
    play.voters().filter(move |member| !play.votes().has_voted(motion, &member.person.identity))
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
