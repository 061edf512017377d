//! Reads what people type, and passes each command to the file that carries it out.

mod info;
mod lobby;
mod moderation;
mod moves;
mod plain;
mod stats;

use std::sync::Arc;
use std::time::Instant;

use super::sitting::{Motion, Sitting};
use super::{Asker, Person, Rank, Table, Venue};
use crate::text::{Command, Line};

/// Longer than any line that a chat server passes on.
const MAX_LINE_BYTES: usize = 1024;
/// Beyond this many in one prompt, refusals go unexplained.
const MAX_REFUSALS: usize = 48;

/// The lines that answer a command, often none, or the reason why it was refused.
type Answer = Result<Vec<Line>, Line>;

const DONE: Answer = Ok(Vec::new());

/// One line from one person.
struct Request<'a> {
    asker: Asker,
    rank: Rank,
    /// What follows the command.
    argument: &'a str,
    now: Instant,
}

impl Request<'_> {
    fn person(&self) -> &Person {
        &self.asker.person
    }
}

impl Table {
    pub(super) fn hear(
        &mut self,
        from: Person,
        rank: Rank,
        venue: Venue,
        text: &str,
        now: Instant,
    ) {
        let text = text[..text.floor_char_boundary(MAX_LINE_BYTES)].trim();
        let theme = Arc::clone(&self.settings.theme);
        if venue == Venue::Channel {
            self.see(&from);
        }
        let parsed = match venue {
            Venue::Channel => theme.parse(text),
            Venue::Private => theme.parse(text).or_else(|| theme.parse_bare(text)),
        };
        let argument = parsed.map_or(text, |(_, argument)| argument);
        let request = Request { asker: Asker { person: from, venue }, rank, argument, now };
        let answer = match parsed {
            Some((command, _)) => self.obey(command, &request),
            None if venue == Venue::Private => DONE,
            None if theme.looks_like_command(text) => self.unknown_command(&request),
            None => self.chat(&request),
        };
        let involved = self.is_involved(request.person()) || rank > Rank::Anyone;
        match answer {
            Ok(lines) => self.reply(request.asker, involved, lines),
            Err(reason) => self.refuse(request.asker, involved, reason),
        }
    }

    fn obey(&mut self, command: Command, request: &Request) -> Answer {
        match command {
            Command::Help => self.help(request),
            Command::About => Ok(vec![self.about()]),
            Command::Stats => self.stats(request),
            Command::Top => self.top(request),
            Command::Reload => self.reload(request),
            _ if request.asker.venue == Venue::Private => Err(self.settings.theme.channel_only()),
            Command::Web => self.web_link(),
            Command::NewGame => self.open_lobby(request),
            Command::Join => self.join(request),
            Command::Unjoin => self.unjoin(request),
            Command::Start => self.start(request),
            Command::Spin if self.is_at_rest() && self.settings.fun_spin => {
                self.spin_for_fun(request)
            }
            Command::Spin | Command::Buy | Command::Solve | Command::WildCard | Command::Pass => {
                self.make_move(command, request)
            }
            Command::Resign => self.resign(request),
            Command::Audience => self.vote(Motion::Audience, request),
            Command::NoTimer => self.vote(Motion::NoTimer, request),
            Command::Puzzle => self.describe(|narrator, view| narrator.board(&view.board)),
            Command::Letters => self.describe(|narrator, view| vec![narrator.letters_left(view)]),
            Command::Scores => self.describe(|narrator, view| vec![narrator.totals(view)]),
            Command::RoundScores => {
                self.describe(|narrator, view| vec![narrator.round_scores(view)])
            }
            Command::Wheel => self.whole_wheel(),
            Command::Stop => self.moderate(request, Self::stop),
            Command::Pause => self.moderate(request, Self::pause),
            Command::Resume => self.moderate(request, Self::resume),
            Command::Skip => self.moderate(request, Self::skip),
            Command::Remove => self.moderate(request, |table| table.remove(request.argument)),
        }
    }

    /// In a game, a person is given each reason once for each prompt.
    fn refuse(&mut self, asker: Asker, involved: bool, reason: Line) {
        if let Some(session) = self.sitting.running_mut().filter(|_| asker.venue == Venue::Channel)
        {
            let refusal = (asker.person.identity.clone(), reason.clone());
            let room = if involved { MAX_REFUSALS } else { MAX_REFUSALS / 2 };
            if session.told.len() >= room || session.told.contains(&refusal) {
                return;
            }
            session.told.push(refusal);
        }
        if !reason.is_empty() {
            let line = self.settings.theme.refusal(asker.person.name.as_str(), reason);
            self.reply(asker, involved, vec![line]);
        }
    }

    fn is_involved(&self, person: &Person) -> bool {
        match &self.sitting {
            Sitting::Idle => false,
            Sitting::Lobby(lobby) => lobby.roster.member(&person.identity).is_some(),
            Sitting::Game(session) => session.seat_of(&person.identity).is_some(),
        }
    }

    /// Whether there is no lobby, and no game whose end is still to be announced.
    fn is_at_rest(&self) -> bool {
        match &self.sitting {
            Sitting::Idle => true,
            Sitting::Lobby(_) => false,
            Sitting::Game(s) => s.is_over() && s.handed_over == s.state.unsaid.len(),
        }
    }

    /// Why a command that needs a running game has none.
    fn why_no_game(&self) -> Line {
        match self.sitting {
            Sitting::Lobby(_) => self.settings.theme.not_started(),
            Sitting::Idle | Sitting::Game(_) => self.settings.theme.no_game(),
        }
    }
}
