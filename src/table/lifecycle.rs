//! What a table needs of its activity in order to save it, speak for it and keep its time.

use std::time::Instant;

use super::context::Context;
use super::outbox::Draft;
use super::{Floor, Identity, Person, Receipt, Scene, Settings};
use crate::text::{Line, Text};

/// For each input the table calls the method that fits it, and then `settle`. If the activity has
/// changed, the table saves it. Only then does it call `draft`.
pub(super) trait Lifecycle {
    /// Whether the saved state has changed since this was last asked.
    fn take_changed(&mut self) -> bool;

    /// How things stand, with no news.
    fn scene(&self, settings: &Settings) -> Scene;

    fn floor(&self) -> Floor {
        Floor::default()
    }

    /// When `tick` is next needed.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    fn tick(&mut self, _cx: &mut Context) {}

    fn seen(&mut self, _person: &Person, _cx: &mut Context) {}

    fn left(&mut self, _who: &Identity, _cx: &mut Context) {}

    fn cut_off(&mut self, who: &Identity, cx: &mut Context) {
        self.left(who, cx);
    }

    fn connected(&mut self, _present: &[Person], _cx: &mut Context) {}

    /// Every undelivered speech is lost.
    fn disconnected(&mut self) {}

    /// Drops the credit of these puzzles, if it was dealt them. Returns whether that changed its setup.
    fn uncredit(&mut self, _texts: &[String]) -> bool {
        false
    }

    /// Works out the consequences of an input.
    fn settle(&mut self, _cx: &mut Context) {}

    /// What there is to say, beginning with the notes, in the speech that will have this receipt.
    fn draft(&mut self, notes: Vec<Line>, _speech: Receipt, cx: &mut Context) -> Option<Draft> {
        let text =
            (!notes.is_empty()).then(|| Text::of_status(notes, cx.theme, cx.settings.look))?;
        Some(Draft::new(text, self.scene(cx.settings)))
    }

    /// A speech has been delivered, and its scene is about to be shown.
    fn delivered(&mut self, _speech: Receipt, _scene: &mut Scene, _cx: &mut Context) {}
}
