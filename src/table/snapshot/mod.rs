//! The save format: a table as two JSON documents.
//!
//! The setup is what never changes, such as the format and the puzzles. The state is written at
//! each move. Neither holds an instant or any wording, so neither a restart nor an edited file can
//! change a saved game.
//!
//! The stored names are those of the types that [`Snapshot`] reaches. `tests/fixtures/saves` pins
//! them all: changing one fails a test until [`VERSION`] is raised and [`upgrade`] has a step for it.

mod upgrade;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::activity::Activity;
use super::carryover::Carryover;
use super::lobby::{Lobby, LobbyState};
use super::open::{OpenGame, Series};
use super::seated::{Play, PlayState, SeatedGame};
use super::state::TableState;
use super::{SaveAction, SavedGame};
use crate::game::{Game, Progress};

pub(super) const VERSION: u32 = 3;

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
pub(super) struct Snapshot<'a> {
    activity: SavedActivity<'a>,
    carryover: Cow<'a, Carryover>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedActivity<'a> {
    /// It has no setup.
    Idle,
    /// Its setup is a format.
    Lobby(Cow<'a, LobbyState>),
    /// Its setup is a [`crate::game::Setup`].
    Game { progress: Box<Cow<'a, Progress>>, table: Cow<'a, PlayState> },
    /// Its setup is a `SeriesSetup`.
    Open(Box<Cow<'a, Series>>),
}

pub(super) fn save(state: &TableState, has_setup: bool) -> serde_json::Result<SaveAction> {
    let carryover = Cow::Borrowed(&*state.carryover);
    let activity = match &state.activity {
        Activity::Idle(_) if carryover.is_empty() => return Ok(SaveAction::Nothing),
        Activity::Idle(_) => SavedActivity::Idle,
        Activity::Lobby(lobby) => SavedActivity::Lobby(Cow::Borrowed(lobby.state())),
        Activity::Game(game) => SavedActivity::Game {
            progress: Box::new(Cow::Borrowed(game.play().game().progress())),
            table: Cow::Borrowed(&game.play().state),
        },
        Activity::Open(open) => SavedActivity::Open(Box::new(Cow::Borrowed(open.series()))),
    };
    let is_idle = matches!(activity, SavedActivity::Idle);
    let snapshot = serde_json::to_string(&Snapshot { activity, carryover })?;
    if has_setup && !is_idle {
        return Ok(SaveAction::State(snapshot));
    }
    let setup = match &state.activity {
        Activity::Idle(_) => serde_json::to_string(&()),
        Activity::Lobby(lobby) => serde_json::to_string(lobby.format()),
        Activity::Game(game) => serde_json::to_string(game.play().game().setup()),
        Activity::Open(open) => serde_json::to_string(open.setup()),
    }?;
    Ok(SaveAction::Whole(SavedGame { version: VERSION, setup, state: snapshot }))
}

pub(super) fn restore(saved: &SavedGame, seed: u64) -> Result<TableState, RestoreError> {
    let Snapshot { activity, carryover } = match saved.version {
        VERSION => serde_json::from_str(&saved.state)?,
        newer if newer > VERSION => return Err(RestoreError::Newer(newer)),
        older => {
            let state = upgrade::upgrade(older, serde_json::from_str(&saved.state)?);
            // `from_value` would compile every saved type's reader a second time.
            serde_json::from_str(&state.ok_or(RestoreError::Inconsistent)?.to_string())?
        }
    };
    let activity = match activity {
        SavedActivity::Idle => Some(Activity::IDLE),
        SavedActivity::Lobby(lobby) => {
            let lobby = Lobby::restore(serde_json::from_str(&saved.setup)?, lobby.into_owned());
            (!lobby.roster().has_gaps()).then_some(Activity::Lobby(lobby))
        }
        SavedActivity::Game { progress, table } => {
            let game = Game::restore(serde_json::from_str(&saved.setup)?, progress.into_owned());
            let play = game.and_then(|game| Play::restore(game, table.into_owned()));
            play.map(|play| Activity::Game(Box::new(SeatedGame::restore(play))))
        }
        SavedActivity::Open(series) => {
            let open = OpenGame::restore(serde_json::from_str(&saved.setup)?, series.into_owned());
            open.map(|open| Activity::Open(Box::new(open)))
        }
    };
    let activity = activity.ok_or(RestoreError::Inconsistent)?;
    Ok(TableState::new(activity, carryover.into_owned(), seed))
}
