//! The end of a game: what each person takes from it, and how that is announced.

use serde::{Deserialize, Serialize};

use super::play::Play;
use crate::game::{Event, Money, Outcome};
use crate::table::roster::{Member, Roster};
use crate::table::{GameResult, Milestone, PlayerResult, Settings};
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
        let events = play.unsaid().new_items().to_vec();
        Self { roster: play.roster().clone(), events, milestones }
    }

    pub fn text(&self, notes: Vec<Line>, settings: &Settings) -> Text {
        let (theme, roster) = (&settings.theme, &self.roster);
        let narrator = roster.narrator(settings);
        let mut script = Script::new(&narrator);
        notes.into_iter().for_each(|note| script.say(note));
        self.events.iter().for_each(|event| script.tell(event));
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

/// Present if the game has finished and counts for stats.
pub(super) fn result(play: &Play, settings: &Settings) -> Option<GameResult> {
    let (outcome, roster) = (play.game().outcome()?, play.roster());
    let Outcome::Finished { winners, .. } = outcome else { return None };
    let counts = settings.stats
        && play.game().setup().seats.len() > 1
        && (settings.count_computer_games || !roster.has_computers());
    let shares = shares(outcome, roster);
    let mut players: Vec<PlayerResult> = Vec::new();
    for member in roster.members() {
        let Some(record) = member.person.record.clone() else { continue };
        let share = shares.iter().find(|(finisher, _)| *finisher == member);
        let winnings = share.map_or(Money::ZERO, |&(_, share)| share);
        let won = share.is_some() && winners.contains(&member.seat);
        // Two seats can turn out to be one person, by logging in during the game.
        let is_same = |other: &&mut PlayerResult| {
            (other.record.kind, &other.record.key) == (record.kind, &record.key)
        };
        match players.iter_mut().find(is_same) {
            Some(same) if (same.won, same.winnings) >= (won, winnings) => {}
            Some(same) => (same.won, same.winnings) = (won, winnings),
            None => players.push(PlayerResult { record, winnings, won }),
        }
    }
    let format = play.format_name().to_owned();
    (counts && !players.is_empty()).then_some(GameResult { id: play.id(), format, players })
}
