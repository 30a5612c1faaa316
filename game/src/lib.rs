#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod files;
mod motion;
mod registration;
mod rig;
mod scripts;
mod seam;
mod settings;
#[doc(hidden)]
pub mod tooling;

pub use files::preferences::Preferences;
pub use files::preset::{Preset, PresetResource, PresetTuning};
pub use files::text::{FileError, FileErrorKind};
pub use registration::{register, register_presets, register_property_editors, register_scripts};
pub use rig::controls::{look_of, LookControls};
pub use rig::cutscenes::{SequenceEnded, SequenceStarted};
pub use rig::host::CameraHost;
pub use rig::impulse::Impulse;
pub use rig::keeper::{SceneCameras, SceneCamerasMessage};
pub use rig::look::aim::{AimHit, AimPoint, AimRay};
pub use rig::look::calls::LookMessage;
pub use scripts::director::{
    BlendEnded, BlendStarted, CameraDirector, DirectorMessage, LiveRigChanged,
};
pub use scripts::fade::CameraFade;
pub use scripts::first_person::FirstPersonLook;
pub use scripts::fixed_shot::FixedShot;
pub use scripts::framing::{FramingCamera, FramingMessage};
pub use scripts::free_camera::{FreeCamera, FreeCameraMessage};
pub use scripts::gun::{GunKickback, GunMessage};
pub use scripts::impulse::{ImpulseMessage, ImpulseSource};
pub use scripts::lock_target::{LockTarget, LockTargetMessage};
pub use scripts::orbit::{LockChanged, OrbitCamera, OrbitMessage};
pub use scripts::rail::CameraRail;
pub use scripts::sequence::{CameraSequence, SequenceMessage};
pub use scripts::shake::{CameraShake, ShakeMessage};
pub use scripts::smooth_frames::SmoothFrames;
pub use scripts::split_screen::SplitScreen;
pub use scripts::volume::{CameraVolume, VolumeMessage};
pub use seam::late::{LateTick, Moment};
pub use seam::pose::drawn_pose;

/// The settings of every script, in metres, seconds and degrees.
///
/// Each is an `InheritableVariable`, so write it through `*`. Each group is serde, and a field
/// missing from a file takes its default. A number outside its range acts as the nearest one
/// inside it, and NaN acts as the default.
///
/// ```
/// # use fyrox_camera_rig::tuning::OrbitTuning;
/// let mut tuning: OrbitTuning = ron::from_str("(zoom: (distance: 3))")?;
/// *tuning.pivot.shoulder = -0.5;
/// # Ok::<(), ron::error::SpannedError>(())
/// ```
pub mod tuning {
    pub use crate::settings::{
        blend::*, free::*, lock::*, look::*, orbit::*, shake::*, volume::*, window::*,
    };
    pub use crate::settings::{director::*, first_person::*, fixed_shot::*, gun::*, impulse::*};
    pub use crate::settings::{framing::*, lens::*, rail::*, sequence::*};
}

/// Compiles the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../../docs/extending.md")]
#[doc = include_str!("../../docs/scene-cameras.md")]
#[doc = include_str!("../../docs/smooth-frames.md")]
#[doc = include_str!("../../docs/split-screen.md")]
#[doc = include_str!("../../docs/camera-volume.md")]
#[doc = include_str!("../../docs/lock-on.md")]
#[doc = include_str!("../../docs/camera-director.md")]
#[doc = include_str!("../../docs/free-camera.md")]
#[doc = include_str!("../../docs/framing-camera.md")]
#[doc = include_str!("../../docs/camera-sequence.md")]
#[doc = include_str!("../../docs/recipes.md")]
struct Manual;
