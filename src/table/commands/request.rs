//! One line from one person, and what every command needs in order to answer it.

use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::seated::SeatedGame;
use crate::table::state::TableState;
use crate::table::{Asker, Person, Priority, Rank, Reply, Venue};
use crate::text::{Addressee, Line, Theme};

/// The lines that answer a command, often none, or the reason why it was refused.
pub type Answer = Result<Vec<Line>, Line>;

pub const DONE: Answer = Ok(Vec::new());

pub struct Request<'a> {
    pub asker: Asker,
    pub rank: Rank,
    pub to: Addressee,
    /// What follows the command, or the whole line if there is none.
    pub argument: &'a str,
}

impl Request<'_> {
    /// What was done shows in the channel, so only a private request needs an answer.
    pub fn done(&self, theme: &Theme) -> Answer {
        if self.asker.venue == Venue::Private { Ok(vec![theme.done()]) } else { DONE }
    }

    pub fn person(&self) -> &Person {
        &self.asker.person
    }
}

pub fn respond(to: Asker, rank: Rank, answer: Answer, state: &mut TableState, cx: &mut Context) {
    let reply = reply(to, rank, answer, state, cx);
    cx.send_reply(reply);
}

/// In a game, a person is given each reason for a refusal once for each prompt.
pub fn reply(to: Asker, rank: Rank, answer: Answer, state: &mut TableState, cx: &Context) -> Reply {
    let is_player = has_seat(state, &to.person) || rank > Rank::Anyone;
    let priority = if is_player { Priority::Player } else { Priority::Onlooker };
    let lines = answer.unwrap_or_else(|reason| {
        let game = state.game_mut().filter(|_| to.venue == Venue::Channel);
        let is_wanted = !reason.is_empty()
            && game.is_none_or(|game| game.should_explain(&to.person.identity, priority, &reason));
        Vec::from_iter(is_wanted.then(|| cx.theme.refusal(Line::quiet(&to.person.name), reason)))
    });
    Reply::new(to, priority, lines)
}

pub fn has_seat(state: &TableState, person: &Person) -> bool {
    match &state.activity {
        Activity::Idle(_) | Activity::Open(_) => false,
        Activity::Lobby(lobby) => lobby.roster().member(&person.identity).is_some(),
        Activity::Game(game) => game.play().player(&person.identity).is_some(),
    }
}

/// The running game, or why there is none.
pub fn game<'a>(state: &'a mut TableState, theme: &Theme) -> Result<&'a mut SeatedGame, Line> {
    let why_not = match &state.activity {
        Activity::Lobby(_) => Theme::not_started,
        Activity::Open(_) => Theme::open_is_on,
        Activity::Idle(_) | Activity::Game(_) => Theme::no_game,
    };
    state.game_mut().ok_or_else(|| why_not(theme))
}
