//! Keeps the player's preferences in the browser's `localStorage`, as there are no files.

use fyrox::core::{log::Log, reflect::prelude::*, visitor::prelude::*};
use fyrox::plugin::{error::GameResult, Plugin, PluginContext};
use fyrox_camera_rig::{Preferences, SceneCameras};

const KEY: &str = "camera-preferences";
/// Holds a text that could not be read whole, as the next change replaces that.
const BACKUP_KEY: &str = "camera-preferences.bak";

#[derive(Clone, Debug, Default, Reflect, Visit)]
pub struct StoredPreferences {
    /// Their text, or None until they are loaded.
    #[reflect(hidden)]
    #[visit(skip)]
    stored: Option<String>,
}

/// A browser may be set to refuse it.
fn storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn load() -> Option<Preferences> {
    let text = storage()?.get_item(KEY).ok()??;
    let loaded = Preferences::from_text(&text).map_err(|error| Log::warn(error.to_string())).ok();
    if loaded.is_none_or(|it| it.to_text() != text) {
        storage()?.set_item(BACKUP_KEY, &text).ok();
    }
    loaded
}

fn save(text: &str) -> Option<()> {
    storage()?.set_item(KEY, text).ok()
}

impl Plugin for StoredPreferences {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some(scene) = context.scenes.iter_mut().next() else { return Ok(()) };
        let stored = self.stored.get_or_insert_with(|| {
            let loaded = load().unwrap_or_default();
            loaded.apply(&mut scene.graph);
            loaded.to_text()
        });
        let now = SceneCameras::of(&mut scene.graph).preferences(0).to_text();
        if std::mem::replace(stored, now.clone()) != now && save(&now).is_none() {
            Log::warn("This browser doesn't let the preferences be kept.");
        }
        Ok(())
    }
}
