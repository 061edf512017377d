//! The end of a game: what each person takes from it, and how that is announced.

use serde::{Deserialize, Serialize};

use super::play::Play;
use crate::game::{Event, Money, Outcome, Unsolved};
use crate::table::records::{Ending, GameOutcome, Participant, Player, Scoring};
use crate::table::roster::{Departure, Member, Roster};
use crate::table::{Milestone, Settings};
use crate::text::{Line, Script, Text};

/// All that is needed to announce it once the game itself is gone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameEnd {
    roster: Roster,
    /// The last of them is [`Event::Over`].
    events: Vec<Event>,
    /// Lost in a restart only if another game has begun since.
    #[serde(skip)]
    milestones: Vec<Milestone>,
}

impl GameEnd {
    pub(super) fn new(play: &Play, milestones: Vec<Milestone>) -> Self {
        let events = play.state.unsaid.new_items().to_vec();
        Self { roster: play.roster().clone(), events, milestones }
    }

    pub fn winners(&self) -> Vec<String> {
        let Some(Event::Over(Outcome::Finished { winners, .. })) = self.events.last() else {
            return Vec::new();
        };
        let members = winners.iter().flat_map(|&seat| self.roster.team(seat));
        members.map(|member| member.person.name.clone()).collect()
    }

    pub fn text(&self, notes: Vec<Line>, settings: &Settings) -> Text {
        let (theme, roster) = (&settings.theme, &self.roster);
        let narrator = roster.narrator(settings);
        let mut script = Script::new(&narrator);
        notes.into_iter().for_each(|note| script.say(note));
        // Where the game was ended around its puzzle, that is the cause, and so comes first.
        let is_effect = |event: &&Event| match self.events.last() {
            Some(Event::Over(Outcome::Abandoned | Outcome::Stopped)) => {
                matches!(
                    event,
                    Event::Unsolved { why: Unsolved::Dropped, .. }
                        | Event::EnvelopeMissed(_)
                        | Event::QuestionMissed { .. }
                )
            }
            _ => false,
        };
        let (effects, causes): (Vec<_>, Vec<_>) = self.events.iter().partition(is_effect);
        causes.into_iter().chain(effects).for_each(|event| script.tell(event));
        if let Some(Event::Over(outcome)) = self.events.last() {
            for (member, share) in shares(outcome, roster) {
                if share > Money::ZERO && roster.team(member.seat).count() > 1 {
                    script.say(theme.team_share(member.name(theme), share));
                }
            }
        }
        for milestone in &self.milestones {
            let (Milestone::PersonalBest(record) | Milestone::ChannelRecord(record)) = milestone;
            let holder = roster.members().iter().find(|m| m.person.record.as_ref() == Some(record));
            script.say(match (milestone, holder) {
                (_, None) => continue,
                (Milestone::PersonalBest(_), Some(holder)) => {
                    theme.personal_best(holder.name(theme))
                }
                (Milestone::ChannelRecord(_), Some(holder)) => {
                    theme.channel_record(holder.name(theme))
                }
            });
        }
        script.say(theme.play_again());
        script.finish(Some(Line::default()))
    }
}

/// Each finisher's part of their seat's total.
fn shares<'a>(outcome: &Outcome, roster: &'a Roster) -> Vec<(&'a Member, Money)> {
    let Outcome::Finished { totals, .. } = outcome else { return Vec::new() };
    let shares = totals.iter().flat_map(|total| {
        let team = roster.team(total.seat);
        team.clone().zip(total.amount.split(team.count()))
    });
    shares.collect()
}

/// Present once the game is over.
pub(super) fn ending(play: &Play, settings: &Settings) -> Option<Ending> {
    let (outcome, roster) = (play.game().outcome()?, play.roster());
    let (shares, nobody) = (shares(outcome, roster), Vec::new());
    let (how, winners, totals) = match outcome {
        Outcome::Finished { winners, totals } => (GameOutcome::Finished, winners, &totals[..]),
        Outcome::Abandoned => (GameOutcome::Abandoned, &nobody, &[][..]),
        Outcome::Stopped => (GameOutcome::Stopped, &nobody, &[][..]),
    };
    let people = roster.members().iter().map(|member| {
        let share = shares.iter().find(|(finisher, _)| *finisher == member);
        Participant {
            seat: member.seat,
            player: Player::from(&member.person),
            winnings: share.map_or(Money::ZERO, |&(_, share)| share),
            won: share.is_some() && winners.contains(&member.seat),
        }
    });
    let computers = roster.computer_seats().map(|(seat, _)| Participant {
        seat,
        player: roster.player(seat, None, &settings.theme),
        winnings: totals.iter().filter(|total| total.seat == seat).map(|total| total.amount).sum(),
        won: winners.contains(&seat),
    });
    let counts = how == GameOutcome::Finished || is_lost_by_resigning(play, settings);
    let scoring = if counts { scoring(roster, settings) } else { Scoring::Uncounted };
    Some(Ending { outcome: how, players: people.chain(computers).collect(), scoring })
}

/// A game counts only against an opponent: a computer, or a person who stayed.
fn scoring(roster: &Roster, settings: &Settings) -> Scoring {
    let stayers = || roster.members().iter().filter(|member| member.has_stayed);
    let are_rivals =
        |one: &Member, other: &Member| one.seat != other.seat && !one.person.is(&other.person);
    match !roster.computers.is_empty() {
        true if !settings.count_computer_games => Scoring::Uncounted,
        _ if stayers().any(|one| stayers().any(|other| are_rivals(one, other))) => {
            Scoring::AgainstPeople
        }
        true => Scoring::AgainstComputers,
        false => Scoring::Uncounted,
    }
}

/// Whether the people have left a game to its computers by resigning, which counts as their loss.
pub(super) fn is_lost_by_resigning(play: &Play, settings: &Settings) -> bool {
    let has_resigned = |member: &Member| member.departure == Some(Departure::Resigned);
    play.game().outcome() == Some(&Outcome::Abandoned)
        && play.players().next().is_none()
        && play.roster().members().iter().any(has_resigned)
        && !play.roster().computers.is_empty()
        && settings.stats
        && settings.count_computer_games
}
