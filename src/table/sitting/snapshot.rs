//! A lobby or a game as JSON. It embeds its format, puzzles and generator, and holds no instant and
//! no wording, so neither an edited file nor a restart can change it.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::session::State;
use super::{Lobby, Session, Sitting};
use crate::game::{Format, Game, Progress};
use crate::table::roster::Roster;
use crate::table::{SaveAction, SavedGame};

/// Raise this when a snapshot changes shape, and upgrade the older ones in [`Sitting::restore`].
const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error("it was saved in version {0} of the format, and this release reads up to {VERSION}")]
    Newer(u32),
    #[error("it is damaged: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("it is damaged: its parts do not agree")]
    Inconsistent,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Snapshot<'a> {
    Lobby(Cow<'a, Lobby>),
    Game { progress: Box<Cow<'a, Progress>>, table: Cow<'a, State> },
}

impl Sitting {
    /// What to keep of this sitting, with its setup unless that is stored already.
    pub fn keep(&self, setup_is_stored: bool) -> serde_json::Result<SaveAction> {
        let state = serde_json::to_string(&match self {
            Self::Idle => return Ok(SaveAction::Nothing),
            Self::Lobby(lobby) => Snapshot::Lobby(Cow::Borrowed(lobby)),
            Self::Game(session) => Snapshot::Game {
                progress: Box::new(Cow::Borrowed(session.game.progress())),
                table: Cow::Borrowed(&session.state),
            },
        })?;
        let setup = match self {
            Self::Lobby(lobby) if !setup_is_stored => serde_json::to_string(&lobby.format)?,
            Self::Game(session) if !setup_is_stored => serde_json::to_string(session.game.setup())?,
            _ => return Ok(SaveAction::State(state)),
        };
        Ok(SaveAction::Whole(SavedGame { version: VERSION, setup, state }))
    }

    pub fn restore(saved: &SavedGame) -> Result<Self, RestoreError> {
        if saved.version > VERSION {
            return Err(RestoreError::Newer(saved.version));
        }
        let sitting = match serde_json::from_str(&saved.state)? {
            Snapshot::Lobby(lobby) => {
                let format: Format = serde_json::from_str(&saved.setup)?;
                format.check().map_err(|_| RestoreError::Inconsistent)?;
                Self::Lobby(Lobby { format: Arc::new(format), ..lobby.into_owned() })
            }
            Snapshot::Game { progress, table } => {
                let game =
                    Game::restore(serde_json::from_str(&saved.setup)?, progress.into_owned())
                        .filter(|game| game.setup().seats == table.roster.controllers())
                        .ok_or(RestoreError::Inconsistent)?;
                Self::Game(Box::new(Session::resume(game, table.into_owned())))
            }
        };
        if sitting.roster().is_some_and(Roster::has_gaps) {
            return Err(RestoreError::Inconsistent);
        }
        Ok(sitting)
    }
}
