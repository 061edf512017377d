//! Results. They outlast the activity that produced them, and stay in the save until they are said.

use serde::{Deserialize, Serialize};

use super::Settings;
use super::seated::GameEnd;
use crate::text::{Line, Text};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Announcement {
    GameEnd(GameEnd),
}

impl Announcement {
    /// Its words, beginning with the notes.
    pub fn text(&self, notes: Vec<Line>, settings: &Settings) -> Text {
        match self {
            Self::GameEnd(end) => end.text(notes, settings),
        }
    }
}
