//! What is going on at a table.

use super::lifecycle::Lifecycle;
use super::lobby::Lobby;
use super::open::OpenGame;
use super::seated::SeatedGame;
use super::{Scene, Settings};

#[derive(Debug)]
pub(super) enum Activity {
    Idle(Idle),
    Lobby(Lobby),
    /// Until its end has been saved.
    Game(Box<SeatedGame>),
    Open(Box<OpenGame>),
}

impl Activity {
    pub const IDLE: Self = Self::Idle(Idle { last_scene: None });

    /// An idle table that keeps showing how this ended.
    pub fn idle_after(&self, settings: &Settings) -> Self {
        Self::Idle(Idle { last_scene: Some(Box::new(self.lifecycle().scene(settings))) })
    }

    pub fn lifecycle(&self) -> &dyn Lifecycle {
        match self {
            Self::Idle(idle) => idle,
            Self::Lobby(lobby) => lobby,
            Self::Game(game) => &**game,
            Self::Open(open) => &**open,
        }
    }

    pub fn lifecycle_mut(&mut self) -> &mut dyn Lifecycle {
        match self {
            Self::Idle(idle) => idle,
            Self::Lobby(lobby) => lobby,
            Self::Game(game) => &mut **game,
            Self::Open(open) => &mut **open,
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
