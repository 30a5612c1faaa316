//! The player's comfort settings.

use super::text::{self, FileError};
use crate::settings::Ranged;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// What an error calls text that came from no file.
const TEXT_NAME: &str = "Camera preferences";

/// What a player sets in an options menu. These scale the designer's tuning and never overwrite it.
///
/// ```
/// # use fyrox_camera_rig::Preferences;
/// # fn options_changed(scene: &mut fyrox::scene::Scene) {
/// let mut preferences = Preferences::default();
/// preferences.shake = 0.0;
/// preferences.invert_y = true;
/// preferences.apply(&mut scene.graph);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Preferences {
    /// Multiplies the look speed of mouse and stick.
    pub sensitivity: f32,
    /// Reverses looking left and right.
    pub invert_x: bool,
    /// Reverses looking up and down.
    pub invert_y: bool,
    /// Multiplies all camera shake. 0 turns it off.
    pub shake: f32,
    /// Multiplies head bob, gun bob, gun sway and the landing dip. 0 turns them off.
    pub bob: f32,
    /// Multiplies the changes that speed, shake, punches and volumes make to the field of view. The
    /// zoom of aiming is left alone, as a player needs it to aim.
    pub fov_effects: f32,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            invert_x: false,
            invert_y: false,
            shake: 1.0,
            bob: 1.0,
            fov_effects: 1.0,
        }
    }
}

impl Preferences {
    /// Reads a RON file. A missing field takes its default.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        text::load(path.as_ref())
    }

    /// Writes a RON file. If that fails, the old file is left whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        text::save(self, path.as_ref())
    }

    /// Reads what a file would hold, for where there are no files, as in a browser.
    pub fn from_text(text: &str) -> Result<Self, FileError> {
        text::read(text.as_bytes(), Path::new(TEXT_NAME))
    }

    /// What a file would hold, to keep in a browser's `localStorage` or in a game's own saves.
    pub fn to_text(&self) -> String {
        text::print(self, Path::new(TEXT_NAME)).expect("numbers and switches can always be printed")
    }

    /// With every number in its range.
    pub(crate) fn usable(self) -> Self {
        let scale = |value: f32| value.within(1.0, 0.0, 100.0);
        Self {
            sensitivity: scale(self.sensitivity),
            shake: scale(self.shake),
            bob: scale(self.bob),
            fov_effects: scale(self.fov_effects),
            ..self
        }
    }
}
