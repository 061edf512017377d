//! A format that is known to be playable.

use std::sync::Arc;

use derive_more::Deref;
use serde::{Deserialize, Serialize};

use super::Format;
use super::check::FormatError;

/// All that a saved format is held to. These never tighten, so that a release with stricter limits
/// for format files still resumes every saved game.
const MAX_SAVED_SEATS: usize = 64;
const MAX_SAVED_PICKS: usize = 1000;

/// Made by [`Format::check`], or read back from a save. Clones share it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Deref)]
#[serde(try_from = "SavedFormat")]
#[deref(forward)]
pub struct CheckedFormat(Arc<Format>);

#[derive(Deserialize)]
#[serde(transparent)]
struct SavedFormat(Format);

impl TryFrom<SavedFormat> for CheckedFormat {
    type Error = &'static str;

    fn try_from(SavedFormat(format): SavedFormat) -> Result<Self, Self::Error> {
        let is_playable = (1..=MAX_SAVED_SEATS).contains(&format.rules.seats)
            && format.bonus.consonants.max(format.bonus.vowels) <= MAX_SAVED_PICKS
            && !format.rounds.is_empty();
        is_playable.then(|| Self(Arc::new(format))).ok_or("its format cannot be played")
    }
}

impl Format {
    pub fn check(self) -> Result<CheckedFormat, FormatError> {
        self.check_limits().map(|()| CheckedFormat(Arc::new(self)))
    }
}

impl CheckedFormat {
    /// `None` if no game can have so many seats.
    pub fn with_seats(&self, seats: usize) -> Option<Self> {
        let mut format = Format::clone(self);
        format.rules.seats = seats;
        format.check().ok()
    }

    pub fn shared(&self) -> Arc<Format> {
        Arc::clone(&self.0)
    }
}
