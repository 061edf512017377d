//! Passes on what people say in a channel, with who they are and what they may do.

use std::time::{Duration, Instant};

use super::door::{Errand, Presence};
use super::{Channel, Context};
use crate::irc::event::Event;
use crate::irc::server::Cap;
use crate::irc::trace::Trace;
use crate::table::{Input, Rank, Venue};

/// The most lines kept while the bot learns who is in the channel.
const MOST_HELD: usize = 32;
/// History comes soon after a join. Later, an old time means that a clock has been put back.
const REPLAY_TIME: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub struct Utterance {
    /// As the message itself shows them.
    pub speaker: Trace,
    pub text: String,
    pub server_time: Option<String>,
}

impl Channel {
    /// The server says that it is about to replay the channel's history.
    pub fn history_announced(&mut self) {
        if let Presence::Entering(entering) = &mut self.presence {
            entering.replaying = true;
        }
    }

    pub fn hear(&mut self, utterance: Utterance, cx: &mut Context) {
        if self.is_history(&utterance, cx.now) {
            return;
        }
        if let Presence::Entering(entering) = &mut self.presence {
            if !entering.replaying && entering.held.len() < MOST_HELD {
                entering.held.push(utterance);
            }
            return;
        }
        let server = cx.server();
        let nick = server.case.fold(&utterance.speaker.nick);
        self.learn_from(utterance.speaker, cx);
        let Some(member) = self.roster.get_mut(&nick).filter(|member| !member.is_bot) else {
            return;
        };
        let rank = match cx.network.rank_of(&member.trace, server.case) {
            None => return,
            Some(Rank::Anyone) if server.at_least(&member.ranks, 'o') => Rank::Moderator,
            Some(rank) => rank,
        };
        let Some(from) = self.roster.person(&nick, server.case) else { return };
        let matters = rank > Rank::Anyone || self.floor.seated.contains(&from.identity);
        let line = Input::Line { from, rank, venue: Venue::Channel, text: utterance.text };
        cx.events.push_back(if matters {
            Event::Tell(self.id, line)
        } else {
            Event::Chatter(self.id, line)
        });
    }

    fn is_history(&self, utterance: &Utterance, now: Instant) -> bool {
        let has_settled =
            matches!(self.presence, Presence::Inside { since } if since + REPLAY_TIME <= now);
        // Times in the server's one format sort as text.
        !has_settled && utterance.server_time.is_some() && utterance.server_time < self.joined_at
    }

    /// A message is the latest word on its sender's address, and on some servers their account.
    fn learn_from(&mut self, mut seen: Trace, cx: &mut Context) {
        let server = cx.server();
        let Some(member) = self.roster.get_mut(&server.case.fold(&seen.nick)) else { return };
        seen.fill_in(&member.trace, server);
        if seen != member.trace {
            member.trace = seen;
            self.refresh(cx);
        }
    }

    /// Where only WHO tells accounts, asks about those who came after the bot and took a seat.
    /// Asking about everyone who joins would let a crowd flood the bot off.
    pub(super) fn look_up_players(&mut self, cx: &Context) {
        let server = cx.server();
        if !server.has_whox || server.has(Cap::AccountTag) || server.has(Cap::ExtendedJoin) {
            return;
        }
        let players = self.floor.seated.iter().filter_map(|identity| self.roster.holder(identity));
        let unknown = players.filter(|member| !member.looked_up);
        for nick in unknown.map(|member| member.trace.nick.clone()).collect::<Vec<_>>() {
            if let Some(member) = self.roster.get_mut(&server.case.fold(&nick)) {
                member.looked_up = true;
            }
            self.run_errand(Errand::AskAbout(nick));
        }
    }
}
