//! State that must be saved before anything is said of it.

use derive_more::Deref;
/// Anyone can read the value, but every way to change it says what the change means for saving.
#[derive(Debug, Default, Deref)]
pub struct Tracked<T> {
    #[deref]
    value: T,
    changed: bool,
}

impl<T> Tracked<T> {
    /// A value that the store does not have yet.
    pub fn unsaved(value: T) -> Self {
        Self { value, changed: true }
    }

    pub fn saved(value: T) -> Self {
        Self { value, changed: false }
    }

    pub fn edit(&mut self) -> &mut T {
        self.changed = true;
        &mut self.value
    }

    /// For an edit that changes nothing if it fails.
    pub fn try_edit<R, E>(&mut self, edit: impl FnOnce(&mut T) -> Result<R, E>) -> Result<R, E> {
        edit(&mut self.value).inspect(|_| self.changed = true)
    }

    /// For an edit that returns whether it changed anything that must be saved.
    pub fn edit_if(&mut self, edit: impl FnOnce(&mut T) -> bool) -> bool {
        let changed = edit(&mut self.value);
        self.changed |= changed;
        changed
    }

    /// For bookkeeping that a crash may undo at no cost, such as what has been said already. It is
    /// saved with the next change.
    pub fn edit_lazily(&mut self) -> &mut T {
        &mut self.value
    }

    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}
