//! A table as a watcher sees it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Settings;
use crate::game::View;
use crate::text::{Line, Theme};

#[derive(Clone, Debug)]
pub struct Scene {
    pub theme: Arc<Theme>,
    /// Whether the channel may be shown to people who are not in it.
    pub listed: bool,
    /// The names in each seat of the lobby or the game; a free seat's is empty.
    pub seats: Vec<String>,
    /// The game under way, or the last one until a lobby opens.
    pub view: Option<Arc<View>>,
    /// What was said last, without boards, wheels or the prompt.
    pub news: Line,
    /// Whose move it is and what they may type, or why play is paused.
    pub prompt: Line,
    pub paused: bool,
    /// The prompt's clock, if it is running. While the wheel spins, it ends as the wheel stops.
    pub countdown: Option<Countdown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    pub ends: Instant,
    pub length: Duration,
}

impl Scene {
    pub(super) fn empty(settings: &Settings) -> Self {
        Self {
            theme: Arc::clone(&settings.theme),
            listed: false,
            seats: Vec::new(),
            view: None,
            news: Line::default(),
            prompt: settings.theme.idle(),
            paused: false,
            countdown: None,
        }
    }
}
