//! What watchers see of a table.

use std::sync::Arc;

use super::{Scene, Settings, Visibility};

/// The activity's latest scene, to which it adds what only the table knows.
#[derive(Debug)]
pub(super) struct Screen {
    scene: Scene,
    visibility: Visibility,
    spins: u32,
    /// Whether watchers have yet to be shown a change.
    is_stale: bool,
}

impl Screen {
    pub fn new(scene: Scene) -> Self {
        Self { scene, visibility: Visibility::default(), spins: 0, is_stale: true }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn show(&mut self, scene: Scene) {
        let spin = |scene: &Scene| (scene.wheel.spins, scene.wheel.pointer);
        let was_spun = scene.wheel.spins > 0 && spin(&scene) != spin(&self.scene);
        self.spins = self.spins.wrapping_add(was_spun.into());
        self.scene = scene;
        self.refresh();
    }

    pub fn refresh(&mut self) {
        self.is_stale = true;
    }

    pub fn set_visibility(&mut self, visibility: Visibility) {
        self.visibility = visibility;
        self.refresh();
    }

    pub fn is_listed(&self, settings: &Settings) -> bool {
        self.visibility == Visibility::Public || settings.list_if_secret
    }

    /// What watchers should be shown, if that has changed since this was last asked.
    pub fn take(&mut self, is_connected: bool, settings: &Settings) -> Option<Arc<Scene>> {
        let mut scene = std::mem::take(&mut self.is_stale).then(|| self.scene.clone())?;
        if !is_connected {
            scene.pause.get_or_insert_with(|| settings.theme.bot_is_away());
            scene.countdown = None;
        }
        let (theme, listed) = (Arc::clone(&settings.theme), self.is_listed(settings));
        Some(Arc::new(Scene { theme, listed, offer: settings.offer(), spins: self.spins, ..scene }))
    }
}
