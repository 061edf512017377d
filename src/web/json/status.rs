//! How a table stands, in a word and in a title.

use serde::Serialize;

use crate::table::{Scene, SceneKind};
use crate::text::Line;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Idle,
    Lobby,
    Playing,
    Paused,
    Over,
}

impl Status {
    pub fn of(scene: &Scene) -> Self {
        let is_over = scene.view.as_ref().is_some_and(|view| view.outcome.is_some());
        match &scene.kind {
            _ if scene.pause.is_some() => Self::Paused,
            SceneKind::Idle => Self::Idle,
            SceneKind::Lobby => Self::Lobby,
            SceneKind::Game | SceneKind::Daily(_) if is_over => Self::Over,
            SceneKind::Open(open) if open.is_over => Self::Over,
            SceneKind::Game | SceneKind::Daily(_) | SceneKind::Open(_) => Self::Playing,
        }
    }
}

pub fn title(scene: &Scene) -> Line {
    let theme = &scene.theme;
    match &scene.kind {
        SceneKind::Idle if scene.pause.is_some() => theme.web_away(),
        _ if scene.pause.is_some() => theme.web_paused(),
        SceneKind::Open(open) if open.is_over => theme.web_open_over(open.count),
        SceneKind::Open(open) if open.count == 1 => theme.web_open_title(),
        SceneKind::Open(open) => theme.web_open_title_of(open.number, open.count),
        SceneKind::Lobby => theme.web_lobby(),
        SceneKind::Idle | SceneKind::Game | SceneKind::Daily(_) => {
            scene.title().unwrap_or_else(|| theme.web_idle())
        }
    }
}
