//! The presets that come with the crate.

use super::{preset::Preset, preset::PresetResource, text};
use crate::scripts::PresetTuning;
use std::path::Path;

macro_rules! built_in_presets {
    ($($(#[$about:meta])* $variant:ident = $name:literal,)*) => {
        /// A preset that comes with the crate, and so needs no file.
        ///
        /// ```
        /// # use fyrox_camera_rig::{BuiltInPreset, OrbitCamera};
        /// let mut orbit = OrbitCamera::default();
        /// *orbit.preset = Some(BuiltInPreset::Shoulder.resource());
        /// assert_eq!(*orbit.active_tuning().zoom.distance, 4.0);
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum BuiltInPreset {$($(#[$about])* $variant,)*}

        impl BuiltInPreset {
            /// All of them.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its name in the editor, such as `model-viewer`.
            pub fn name(self) -> &'static str {
                match self {$(Self::$variant => $name,)*}
            }

            /// Its text, with comments, to start a `.camrig` file of your own from.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$variant => include_str!(concat!("../../presets/", $name, ".camrig")),)*
                }
            }
        }
    };
}

built_in_presets! {
    /// An orbit over the right shoulder, for a shooter.
    Shoulder = "shoulder",
    /// A distant orbit, with no shoulder offset and no damping.
    Centred = "centred",
    /// An orbit that stays behind a vehicle.
    Chase = "chase",
    /// An orbit that turns about a model, by a drag.
    ModelViewer = "model-viewer",
    /// A framing camera that pans.
    Strategy = "strategy",
    /// A shot over the player's shoulder, at the one whom they speak with.
    Dialogue = "dialogue",
    /// A gun that flips about its grip.
    Pistol = "pistol",
    /// A gun whose small kicks stack, with a spray pattern.
    Rifle = "rifle",
    /// A gun with one long push.
    Shotgun = "shotgun",
    /// A gun that hangs at the top of its kick.
    Sniper = "sniper",
    /// A shake for blows.
    Hit = "hit",
    /// A shake for explosions.
    Explosion = "explosion",
    /// A shake that never stops, as of a camera in the hand.
    HandHeld = "hand-held",
}

impl BuiltInPreset {
    /// Its kind of script, and its settings.
    pub fn tuning(self) -> PresetTuning {
        let preset = text::read::<Preset>(self.text().as_bytes(), Path::new(self.name()));
        preset.expect("a test reads each of them").tuning
    }

    /// For a script's `preset` field. A scene that is saved with it holds its values.
    pub fn resource(self) -> PresetResource {
        PresetResource::new_embedded(Preset::new(self.tuning()))
    }
}
