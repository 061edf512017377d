//! What is going on at a table: nothing, a lobby, or a game.

mod clock;
mod lobby;
mod pause;
mod results;
mod session;
mod snapshot;
mod timing;
mod votes;

pub(super) use lobby::{Lobby, Seating};
pub(super) use pause::Pause;
pub(super) use session::{Departure, Session};
pub use snapshot::RestoreError;
pub(super) use votes::Motion;

use super::Floor;
use super::roster::Roster;

#[derive(Debug, Default)]
pub(super) enum Sitting {
    #[default]
    Idle,
    Lobby(Lobby),
    /// Until its end has been announced.
    Game(Box<Session>),
}

impl Sitting {
    pub fn roster(&self) -> Option<&Roster> {
        match self {
            Self::Idle => None,
            Self::Lobby(lobby) => Some(&lobby.roster),
            Self::Game(session) => Some(&session.state.roster),
        }
    }

    pub fn session(&self) -> Option<&Session> {
        if let Self::Game(session) = self { Some(session) } else { None }
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        if let Self::Game(session) = self { Some(session) } else { None }
    }

    /// The game, unless it is over.
    pub fn running(&self) -> Option<&Session> {
        self.session().filter(|session| !session.is_over())
    }

    pub fn running_mut(&mut self) -> Option<&mut Session> {
        self.session_mut().filter(|session| !session.is_over())
    }

    pub fn floor(&self) -> Floor {
        match self {
            Self::Lobby(lobby) => Floor { seated: lobby.roster.identities(), ..Floor::default() },
            Self::Idle | Self::Game(_) => self.running().map(Session::floor).unwrap_or_default(),
        }
    }
}
