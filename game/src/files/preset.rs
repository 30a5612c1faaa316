//! Tunings kept in files.

use super::text::{self, FileError};
use crate::settings::prelude::*;
use crate::settings::window::{FadeTuning, SmoothFramesTuning, SplitScreenTuning};
use crate::settings::{director::DirectorTuning, first_person::FirstPersonTuning};
use crate::settings::{fixed_shot::FixedShotTuning, free::FreeCameraTuning, gun::GunTuning};
use crate::settings::{framing::FramingTuning, rail::RailTuning, sequence::SequenceTuning};
use crate::settings::{impulse::ImpulseTuning, lock::LockTargetTuning, orbit::OrbitTuning};
use crate::settings::{shake::ShakeTuning, volume::VolumeTuning};
use fyrox::asset::{Resource, ResourceData};
use serde::{Deserialize, Serialize};
use std::error::Error;
use std::path::Path;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The newest format that this release reads, and the one that it writes.
const VERSION: u32 = 1;

/// A [`Preset`], as a script holds it.
pub type PresetResource = Resource<Preset>;

/// A tuning in a `.camrig` file, which a script can use in place of its own.
///
/// ```
/// # use fyrox::asset::manager::ResourceManager;
/// # use fyrox_camera_rig::{GunKickback, Preset};
/// # fn swap_weapon(gun: &mut GunKickback, resources: &ResourceManager) {
/// *gun.preset = Some(resources.request::<Preset>("data/presets/rifle.camrig"));
/// # }
/// ```
#[derive(
    Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider, Serialize, Deserialize,
)]
#[type_uuid(id = "ca3e7a00-0201-4c6e-9d1b-5f0a1c2e3c01")]
#[serde(deny_unknown_fields)]
pub struct Preset {
    #[reflect(hidden)]
    #[visit(skip)]
    version: Version,
    /// The kind of script that this is for, and its settings.
    pub tuning: PresetTuning,
}

/// The tuning in a [`Preset`].
#[derive(
    Clone,
    Debug,
    PartialEq,
    Reflect,
    Visit,
    TypeUuidProvider,
    Serialize,
    Deserialize,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "ca3e7a00-0202-4c6e-9d1b-5f0a1c2e3c02")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "its variants are public, and hold no boxes")]
pub enum PresetTuning {
    /// For an [`OrbitCamera`](crate::OrbitCamera).
    Orbit(OrbitTuning),
    /// For a [`CameraShake`](crate::CameraShake).
    Shake(ShakeTuning),
    /// For a [`GunKickback`](crate::GunKickback).
    Gun(GunTuning),
    /// For a [`FirstPersonLook`](crate::FirstPersonLook).
    FirstPerson(FirstPersonTuning),
    /// For an [`ImpulseSource`](crate::ImpulseSource).
    Impulse(ImpulseTuning),
    /// For a [`FixedShot`](crate::FixedShot).
    FixedShot(FixedShotTuning),
    /// For a [`CameraDirector`](crate::CameraDirector).
    Director(DirectorTuning),
    /// For a [`SplitScreen`](crate::SplitScreen).
    SplitScreen(SplitScreenTuning),
    /// For a [`SmoothFrames`](crate::SmoothFrames).
    SmoothFrames(SmoothFramesTuning),
    /// For a [`CameraVolume`](crate::CameraVolume).
    Volume(VolumeTuning),
    /// For a [`LockTarget`](crate::LockTarget).
    LockTarget(LockTargetTuning),
    /// For a [`CameraFade`](crate::CameraFade).
    Fade(FadeTuning),
    /// For a [`FreeCamera`](crate::FreeCamera).
    FreeCamera(FreeCameraTuning),
    /// For a [`FramingCamera`](crate::FramingCamera).
    Framing(FramingTuning),
    /// For a [`CameraRail`](crate::CameraRail).
    Rail(RailTuning),
    /// For a [`CameraSequence`](crate::CameraSequence).
    Sequence(SequenceTuning),
}

impl Default for PresetTuning {
    fn default() -> Self {
        Self::Orbit(OrbitTuning::default())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            VERSION => Ok(Self),
            _ => Err(format!("`version` is {version}, and this release reads version {VERSION}")),
        }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl Preset {
    /// The extension of preset files.
    pub const EXTENSION: &'static str = "camrig";

    /// A preset that holds `tuning`.
    pub fn new(tuning: PresetTuning) -> Self {
        Self { version: Version, tuning }
    }

    /// Reads a file without the resource manager.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        text::load(path.as_ref())
    }

    /// Writes a file. One that is there keeps its comments, and is left whole if this fails.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        text::save(self, path.as_ref())
    }
}

impl ResourceData for Preset {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        Ok(text::save(self, path)?)
    }

    fn can_be_saved(&self) -> bool {
        true
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}
