//! A table as a watcher sees it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{GameId, Offer, Settings};
use crate::game::{Ask, BoardView, Format, Lives, Money, View, Wheel};
use crate::text::{Line, Theme};

/// It stays whole while play is paused, and while the table is disconnected.
#[derive(Clone, Debug)]
pub struct Scene {
    pub theme: Arc<Theme>,
    pub offer: Offer,
    /// Whether the channel may be shown to people who are not in it.
    pub listed: bool,
    /// What is being played, or else what was played last until something else begins.
    pub kind: SceneKind,
    /// The names in each seat of the lobby or the game; a free seat's is empty.
    pub seats: Vec<String>,
    /// Of a seated game or a daily puzzle.
    pub view: Option<Arc<View>>,
    /// The wheel in play, or else the one that is spun for fun.
    pub wheel: Wheel,
    /// Rises when the wheel is spun, and at no other time.
    pub spins: u32,
    /// What was said last, without boards, wheels, the prompt or the reason for a pause.
    pub news: Line,
    /// Whose move it is and what they may type. Empty in a pause.
    pub prompt: Line,
    /// Tells one prompt of a game, or one open puzzle, from every other. Otherwise it is 0.
    pub prompt_id: u64,
    /// Why nothing can be played just now.
    pub pause: Option<Line>,
    /// The prompt's clock, if it is running. While the wheel spins, it ends as the wheel stops. In
    /// an open puzzle, it ends when more letters appear.
    pub countdown: Option<Countdown>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SceneKind {
    Idle,
    Lobby,
    Game,
    Open(OpenScene),
    Daily(Lives),
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenScene {
    pub board: BoardView,
    pub letter_value: Money,
    /// What solving it now would win, or what it did win.
    pub worth: Money,
    /// This puzzle's place in its series, from 1.
    pub number: usize,
    pub count: usize,
    pub winner: Option<String>,
    /// Best first.
    pub standings: Vec<OpenStanding>,
    /// Whether the whole series has ended.
    pub is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct OpenStanding {
    pub name: String,
    pub winnings: Money,
    pub solves: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    pub ends: Instant,
    pub length: Duration,
}

impl Scene {
    pub fn empty(settings: &Settings) -> Self {
        Self {
            theme: Arc::clone(&settings.theme),
            offer: settings.offer(),
            listed: false,
            kind: SceneKind::Idle,
            seats: Vec::new(),
            view: None,
            wheel: Wheel::new(Format::fun_wheel().clone()),
            spins: 0,
            news: Line::default(),
            prompt: idle_prompt(settings),
            prompt_id: 0,
            pause: None,
            countdown: None,
        }
    }

    pub fn ask(&self) -> Option<&Ask> {
        self.view.as_ref()?.ask()
    }

    pub fn lives(&self) -> Option<Lives> {
        if let SceneKind::Daily(lives) = self.kind { Some(lives) } else { None }
    }

    pub fn board(&self) -> Option<&BoardView> {
        match &self.kind {
            SceneKind::Open(open) => Some(&open.board),
            _ => self.view.as_ref().map(|view| &view.board),
        }
    }

    /// It changes when a lobby, a game or a puzzle begins or ends.
    pub(super) fn subject(&self) -> impl PartialEq + use<> {
        let is_unsolved = self.board().is_some_and(|board| board.hidden() > 0);
        (std::mem::discriminant(&self.kind), is_unsolved)
    }

    /// A few words for the top of a screen that shows a view.
    pub fn title(&self) -> Option<Line> {
        let view = self.view.as_ref()?;
        Some(match self.kind {
            SceneKind::Daily(_) => self.theme.title_daily(),
            _ => self.theme.title(view),
        })
    }
}

/// It fits a JavaScript number: 24 bits of the game, 8 of the puzzle and 20 of the prompt.
pub(super) fn prompt_id(game: GameId, puzzle: usize, prompt: u64) -> u64 {
    (game.0 & 0xff_ffff) << 28 | (puzzle as u64 & 0xff) << 20 | prompt & 0xf_ffff
}

pub(super) fn is_same_puzzle(one: u64, other: u64) -> bool {
    one >> 20 == other >> 20
}

fn idle_prompt(settings: &Settings) -> Line {
    match settings.offer() {
        Offer { seated: true, .. } => settings.theme.idle(),
        Offer { open: true, .. } => settings.theme.help_open(),
        Offer { daily: true, .. } => settings.theme.help_daily(),
        Offer { .. } => Line::default(),
    }
}
