//! What the players of a game can agree on: it takes every human who is still in it.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::game::Limit;
use crate::table::roster::{Member, Presence};
use crate::table::{Identity, Person, Settings};

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    Audience,
    NoTimer,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::table) struct Ballots {
    pub audience: Ballot,
    pub no_timer: Ballot,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::table) struct Ballot {
    voters: Vec<Identity>,
    pub carried: bool,
}

impl Session {
    fn ballot(&mut self, motion: Motion) -> &mut Ballot {
        match motion {
            Motion::Audience => &mut self.state.ballots.audience,
            Motion::NoTimer => &mut self.state.ballots.no_timer,
        }
    }

    /// A partner who has gone is never disqualified, so the one who stayed votes for both.
    fn yet_to_vote(&mut self, motion: Motion) -> Vec<Member> {
        let voters = self.ballot(motion).voters.clone();
        let has_voted = |member: &Member| voters.contains(&member.person.identity);
        let is_spoken_for = |member: &Member| {
            member.presence == Presence::Gone && self.state.roster.team(member.seat).any(has_voted)
        };
        self.players().filter(|m| !has_voted(m) && !is_spoken_for(m)).cloned().collect()
    }

    /// Returns whether the vote is new.
    pub fn vote(&mut self, motion: Motion, voter: &Person, settings: &Settings) -> bool {
        let voters = &mut self.ballot(motion).voters;
        if voters.contains(&voter.identity) {
            return false;
        }
        voters.push(voter.identity.clone());
        self.changed = true;
        let missing = self.yet_to_vote(motion);
        if !missing.is_empty() {
            let (theme, narrator) = (&settings.theme, self.narrator(settings));
            let name =
                narrator.name_in(self.seat_of(&voter.identity).unwrap_or_default(), &voter.name);
            let missing =
                theme.all_of(missing.iter().map(|m| narrator.name_in(m.seat, &m.person.name)));
            self.notes.push(match motion {
                Motion::Audience => theme.audience_vote(name, missing),
                Motion::NoTimer => theme.notimer_vote(name, missing),
            });
        }
        true
    }

    /// Carries what everyone wants, which a player's leaving can bring about too.
    pub fn count_votes(&mut self, settings: &Settings) {
        for motion in [Motion::Audience, Motion::NoTimer] {
            let ballot = self.ballot(motion);
            let open = !ballot.carried && !ballot.voters.is_empty();
            if open && !self.is_over() && self.yet_to_vote(motion).is_empty() {
                self.carry(motion, settings);
            }
        }
    }

    fn carry(&mut self, motion: Motion, settings: &Settings) {
        self.ballot(motion).carried = true;
        self.changed = true;
        let note = match motion {
            Motion::Audience => settings.theme.audience_carried(),
            Motion::NoTimer => {
                if self.game.prompt().is_some_and(|p| matches!(p.limit, Limit::Strike(_))) {
                    self.clock = None;
                }
                let relaxed = self.game.setup().format.timers.relaxed.duration();
                settings.theme.notimer_carried(self.state.pace.real(relaxed))
            }
        };
        self.notes.push(note);
    }
}
