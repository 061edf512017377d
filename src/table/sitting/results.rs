//! What each person takes from a finished game.

use super::Session;
use crate::game::{Money, Outcome};
use crate::table::roster::Member;
use crate::table::{GameResult, Milestone, PlayerResult, Settings};
use crate::text::Line;

impl Session {
    /// Each finisher's part of their seat's total.
    fn shares(&self) -> Vec<(&Member, Money)> {
        let Some(Outcome::Finished { totals, .. }) = self.game.outcome() else { return Vec::new() };
        let shares = totals.iter().flat_map(|total| {
            let team = self.state.roster.team(total.seat);
            team.clone().zip(total.amount.split(team.count()))
        });
        shares.collect()
    }

    /// Present if the game has finished and counts for stats.
    pub fn result(&self, settings: &Settings) -> Option<GameResult> {
        let Outcome::Finished { winners, .. } = self.game.outcome()? else { return None };
        let roster = &self.state.roster;
        let counts = settings.stats
            && self.game.setup().seats.len() > 1
            && (settings.count_computer_games || roster.computers.is_empty());
        let shares = self.shares();
        let mut players: Vec<PlayerResult> = Vec::new();
        for member in &roster.members {
            let Some(record) = member.person.record.clone() else { continue };
            let share = shares.iter().find(|(finisher, _)| *finisher == member);
            let winnings = share.map_or(Money::ZERO, |&(_, share)| share);
            let won = share.is_some() && winners.contains(&member.seat);
            // Two seats can turn out to be one person, by logging in during the game.
            match players
                .iter_mut()
                .find(|p| (p.record.kind, &p.record.key) == (record.kind, &record.key))
            {
                Some(same) if (same.won, same.winnings) >= (won, winnings) => {}
                Some(same) => (same.won, same.winnings) = (won, winnings),
                None => players.push(PlayerResult { record, winnings, won }),
            }
        }
        let format = self.state.format_name.clone();
        (counts && !players.is_empty()).then_some(GameResult { id: self.state.id, format, players })
    }

    /// The sentences that follow the announcement of the winner.
    pub fn epilogue(&self, settings: &Settings) -> Vec<Line> {
        let (theme, narrator, roster) =
            (&settings.theme, self.narrator(settings), &self.state.roster);
        let name = |member: &Member| narrator.name_in(member.seat, &member.person.name);
        let shares = self.shares().into_iter();
        let split =
            shares.filter(|&(m, share)| share > Money::ZERO && roster.team(m.seat).count() > 1);
        let split = split.map(|(member, share)| theme.team_share(name(member), share));
        let milestones = self.milestones.iter().filter_map(|milestone| {
            let (Milestone::PersonalBest(record) | Milestone::ChannelRecord(record)) = milestone;
            let holder =
                roster.members.iter().find(|m| m.person.record.as_ref() == Some(record))?;
            Some(match milestone {
                Milestone::PersonalBest(_) => theme.personal_best(name(holder)),
                Milestone::ChannelRecord(_) => theme.channel_record(name(holder)),
            })
        });
        split.chain(milestones).chain([theme.play_again()]).collect()
    }
}
