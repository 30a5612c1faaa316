//! The one list of our scripts. Each has a kind of preset.

use crate::settings::prelude::*;

/// Calls a macro with every script, as `PresetVariant(Tuning) for Script`.
///
/// Scenes store a preset's kind by its position here, so only append.
macro_rules! with_all_scripts {
    ($callback:ident) => {
        $callback! {
            Orbit(OrbitTuning) for OrbitCamera,
            Shake(ShakeTuning) for CameraShake,
            Gun(GunTuning) for GunKickback,
            FirstPerson(FirstPersonTuning) for FirstPersonLook,
            Impulse(ImpulseTuning) for ImpulseSource,
            FixedShot(FixedShotTuning) for FixedShot,
            Director(DirectorTuning) for CameraDirector,
            SplitScreen(SplitScreenTuning) for SplitScreen,
            SmoothFrames(SmoothFramesTuning) for SmoothFrames,
            Volume(VolumeTuning) for CameraVolume,
            LockTarget(LockTargetTuning) for LockTarget,
            Fade(FadeTuning) for CameraFade,
            FreeCamera(FreeCameraTuning) for FreeCamera,
            Framing(FramingTuning) for FramingCamera,
            Rail(RailTuning) for CameraRail,
            Sequence(SequenceTuning) for CameraSequence,
        }
    };
}
pub(crate) use with_all_scripts;

/// A script's tuning, which a preset can hold.
pub(crate) trait PresetKind: Clone + Default + PartialEq {
    /// `None` if the preset is for another script.
    fn of(tuning: &PresetTuning) -> Option<&Self>;
    fn into_preset(self) -> PresetTuning;
}

macro_rules! preset_kinds {
    ($($variant:ident($tuning:ident) for $script:ident,)*) => {
        /// The tuning in a [`Preset`](crate::Preset): one variant for each script.
        #[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[derive(strum_macros::AsRefStr, strum_macros::EnumString, strum_macros::VariantNames)]
        #[type_uuid(id = "ca3e7a00-0202-4c6e-9d1b-5f0a1c2e3c02")]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "its variants are public, and hold no boxes")]
        pub enum PresetTuning {$(
            #[doc = concat!("For [`", stringify!($script), "`](crate::", stringify!($script), ").")]
            $variant(crate::tuning::$tuning),
        )*}

        $(impl PresetKind for crate::tuning::$tuning {
            fn of(tuning: &PresetTuning) -> Option<&Self> {
                let PresetTuning::$variant(tuning) = tuning else { return None };
                Some(tuning)
            }

            fn into_preset(self) -> PresetTuning {
                PresetTuning::$variant(self)
            }
        })*
    };
}
with_all_scripts!(preset_kinds);

impl Default for PresetTuning {
    fn default() -> Self {
        Self::Orbit(Default::default())
    }
}
