//! What is going on at a table.

use super::lifecycle::Lifecycle;
use super::lobby::Lobby;
use super::seated::SeatedGame;
use super::{Scene, Settings};

#[derive(Debug)]
pub(super) enum Activity {
    Idle(Idle),
    Lobby(Lobby),
    /// Until its end has been saved.
    Game(Box<SeatedGame>),
}

impl Activity {
    pub const IDLE: Self = Self::Idle(Idle { last_scene: None });

    pub fn lifecycle(&self) -> &dyn Lifecycle {
        match self {
            Self::Idle(idle) => idle,
            Self::Lobby(lobby) => lobby,
            Self::Game(game) => &**game,
        }
    }

    pub fn lifecycle_mut(&mut self) -> &mut dyn Lifecycle {
        match self {
            Self::Idle(idle) => idle,
            Self::Lobby(lobby) => lobby,
            Self::Game(game) => &mut **game,
        }
    }
}

#[derive(Debug)]
pub(super) struct Idle {
    /// The end of what was last played, which stays on show.
    pub last_scene: Option<Box<Scene>>,
}

impl Lifecycle for Idle {
    fn take_changed(&mut self) -> bool {
        false
    }

    fn scene(&self, settings: &Settings) -> Scene {
        self.last_scene.as_deref().cloned().unwrap_or_else(|| Scene::empty(settings))
    }
}
