//! What a player sets in an options menu.

use super::text::{self, FileError};
use crate::{input::key_map::KeyMap, prelude::*};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path};

/// What an error calls text that came from no file.
const TEXT_NAME: &str = "Camera preferences";

/// What a player sets in an options menu. These scale or override the designer's tuning, and never
/// change it. Start from `Preferences::default()`, as later releases may add fields.
///
/// A number is kept as it was given, and acts as the nearest one in its range: 1 to 170 for `fov`,
/// 0.1 to 10 for `distance`, 0 to 0.95 for `dead_zone`, and 0 to 100 for the rest.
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
    /// Multiplies head bob, gun bob, gun sway and the landing dip. 0 turns them off. Below 1, a gun's
    /// kick overshoots less.
    pub bob: f32,
    /// Multiplies the changes that speed, shake, punches and volumes make to the field of view. The
    /// zoom of aiming is left alone, as a player needs it to aim.
    pub fov_effects: f32,
    /// The vertical field of view in degrees, of every rig that the player steers. `None` is the
    /// designer's. Aiming, speed, volumes and the game's own zooms still multiply it, and
    /// `lens.max_horizontal_fov` doesn't limit it.
    pub fov: Option<f32>,
    /// Multiplies the distance of an orbit or a framing camera, or the size of an orthographic view.
    /// An orbit's aiming distance stays.
    pub distance: f32,
    /// For the mouse and a finger alone.
    pub mouse: LookPreferences,
    /// For a stick alone.
    pub stick: LookPreferences,
    /// For both, while aiming.
    pub aiming: LookPreferences,
    /// The fraction of a stick's travel that does nothing. `None` is the designer's.
    pub dead_zone: Option<f32>,
    /// Multiplies aim assist. 0 turns it off.
    pub aim_assist: f32,
    /// If false, the view follows mouse and stick at once.
    pub look_smoothing: bool,
    /// If false, the view never turns by itself: it doesn't recentre, turn when idle, or turn to a
    /// volume's heading. Lock-on, recoil and turning with a vehicle stay.
    pub auto_turn: bool,
    /// If false, shake and leaning never tilt the horizon.
    pub roll: bool,
    /// Multiplies a gamepad's rumble. 0 turns it off.
    pub rumble: f32,
    /// Reverses the wheel's zoom. A pinch is left alone.
    pub invert_wheel: bool,
    /// Multiplies the speed at which keys, a stick and the screen's edges pan a strategy camera.
    pub pan_speed: f32,
    /// Whether the cursor pans a strategy camera at the screen's edges. `None` is the designer's choice.
    pub edge_scrolling: Option<bool>,
    /// Key bindings.
    pub keys: KeyMap,
}

/// The look speed and direction for each axis. They apply on top of those for all looking.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LookPreferences {
    /// Multiplies the speed of looking left and right.
    pub sensitivity_x: f32,
    /// Multiplies the speed of looking up and down.
    pub sensitivity_y: f32,
    /// Reverses looking left and right.
    pub invert_x: bool,
    /// Reverses looking up and down.
    pub invert_y: bool,
}

impl Default for LookPreferences {
    fn default() -> Self {
        Self { sensitivity_x: 1.0, sensitivity_y: 1.0, invert_x: false, invert_y: false }
    }
}

impl LookPreferences {
    /// What yaw and pitch are multiplied by, with a weight from 0 to 1. A reversal comes half way.
    pub(crate) fn factors(self, weight: f32) -> Vec2 {
        let factor = |speed: f32, inverts: bool| {
            let sign = if inverts && weight > 0.5 { -1.0 } else { 1.0 };
            sign * (1.0 + (usable_scale(speed) - 1.0) * weight)
        };
        Vec2::new(
            factor(self.sensitivity_x, self.invert_x),
            factor(self.sensitivity_y, self.invert_y),
        )
    }
}

fn usable_scale(value: f32) -> f32 {
    value.within(1.0, 0.0, 100.0)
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
            fov: None,
            distance: 1.0,
            mouse: LookPreferences::default(),
            stick: LookPreferences::default(),
            aiming: LookPreferences::default(),
            dead_zone: None,
            aim_assist: 1.0,
            look_smoothing: true,
            auto_turn: true,
            roll: true,
            rumble: 1.0,
            invert_wheel: false,
            pan_speed: 1.0,
            edge_scrolling: None,
            keys: KeyMap::default(),
        }
    }
}

impl Preferences {
    /// These preferences with no shake, bob, roll, rumble, look smoothing, automatic turning or
    /// changes of the field of view. The rest stay as they are.
    #[must_use]
    pub fn calmest(self) -> Self {
        Self {
            shake: 0.0,
            bob: 0.0,
            fov_effects: 0.0,
            rumble: 0.0,
            look_smoothing: false,
            auto_turn: false,
            roll: false,
            ..self
        }
    }

    /// Reads a RON file. A missing field takes its default.
    ///
    /// So does one that has a slip in it, or that is from a later release: the log says what was
    /// skipped. It fails only if nothing in the file can be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        text::read_leniently(text::open(path.as_ref())?, path.as_ref())
    }

    /// Writes a RON file, and makes its folder. If that fails, the old file is left whole.
    ///
    /// A file that is there keeps its comments. One that is too broken for that is first copied
    /// to `NAME.bak`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        text::save_leniently(self, path.as_ref())
    }

    /// Reads what a file would hold, for where there are no files, as in a browser.
    pub fn from_text(text: &str) -> Result<Self, FileError> {
        text::read_leniently(text.as_bytes(), Path::new(TEXT_NAME))
    }

    /// What a file would hold, to keep in a browser's `localStorage` or in a game's own saves.
    pub fn to_text(&self) -> String {
        text::print(self, Path::new(TEXT_NAME)).expect("numbers and switches can always be printed")
    }

    /// With every number in its range.
    pub(crate) fn usable(self) -> Self {
        let chosen =
            |value: Option<f32>, min, max| Some(value.filter(|it| !it.is_nan())?.clamp(min, max));
        Self {
            sensitivity: usable_scale(self.sensitivity),
            shake: usable_scale(self.shake),
            bob: usable_scale(self.bob),
            fov_effects: usable_scale(self.fov_effects),
            fov: chosen(self.fov, 1.0, 170.0),
            distance: self.distance.within(1.0, 0.1, 10.0),
            dead_zone: chosen(self.dead_zone, 0.0, 0.95),
            aim_assist: usable_scale(self.aim_assist),
            rumble: usable_scale(self.rumble),
            pan_speed: usable_scale(self.pan_speed),
            ..self
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PlayerPreferences {
    everyone: Option<Preferences>,
    players: BTreeMap<u32, Preferences>,
    /// `None` until the game has said.
    pub has_overlay: Option<bool>,
}

impl PlayerPreferences {
    pub fn preferences(&self, player: u32) -> Preferences {
        self.players.get(&player).copied().or(self.everyone).unwrap_or_default()
    }

    pub fn set(&mut self, player: u32, preferences: Preferences) {
        self.players.insert(player, preferences);
    }

    pub fn set_for_everyone(&mut self, preferences: Preferences) {
        self.everyone = Some(preferences);
        self.players.clear();
    }

    /// Copies whatever was set in `newer`.
    pub fn adopt(&mut self, newer: &Self) {
        if let Some(preferences) = newer.everyone {
            self.set_for_everyone(preferences);
        }
        self.players.extend(&newer.players);
        self.has_overlay = newer.has_overlay.or(self.has_overlay);
    }
}
