//! The one list of our scripts, and the casts from the engine's `Script` to them. The core reaches an
//! extra only through this file, as a `CameraScript` or a `Rig`.

use crate::prelude::*;
use fyrox::script::Script;
use std::any::TypeId;

/// Calls a macro with every script, as `PresetVariant(Tuning) for Script`.
///
/// Scenes store a preset's kind by its position here, so only append.
macro_rules! with_released_scripts {
    ($callback:ident $(, $($more:tt)*)?) => {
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
            $($($more)*)?
        }
    };
}

/// Unit tests have the sample rig too.
macro_rules! with_all_scripts {
    ($callback:ident) => {
        #[cfg(not(test))]
        $crate::scripts::with_released_scripts!($callback);
        #[cfg(test)]
        $crate::scripts::with_released_scripts!($callback, Hover(HoverTuning) for HoverCamera,);
    };
}
pub(crate) use {with_all_scripts, with_released_scripts};

macro_rules! casts {
    ($($variant:ident($tuning:ident) for $script:ident,)*) => {
        /// The script as one of ours, if it is.
        pub(crate) fn ours(script: &Script) -> Option<&dyn CameraScript> {
            let script = script.as_any_ref();
            let id = script.type_id();
            $(if id == TypeId::of::<crate::$script>() {
                return Some(script.downcast_ref::<crate::$script>()?);
            })*
            None
        }

        pub(crate) fn ours_mut(script: &mut Script) -> Option<&mut dyn CameraScript> {
            let script = script.as_any_ref_mut();
            let id = (*script).type_id();
            $(if id == TypeId::of::<crate::$script>() {
                return Some(script.downcast_mut::<crate::$script>()?);
            })*
            None
        }
    };
}
with_all_scripts!(casts);

pub(crate) fn has_director(node: &Node) -> bool {
    node.has_script::<crate::CameraDirector>()
}

/// Whether a node has a fade for the meshes at and below it.
pub(crate) fn has_fade(node: &Node) -> bool {
    node.try_get_script::<crate::CameraFade>().is_some_and(|fade| !*fade.whole_scene)
}

/// The `camera` link and the `player` of a node's director.
pub(crate) fn director_links(node: &Node) -> Option<(NodeHandle, u32)> {
    node.try_get_script::<crate::CameraDirector>().map(|it| (*it.camera, *it.player))
}

pub(crate) use crate::extras::director::built_in::update_built_in_directors;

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
