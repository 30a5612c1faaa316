#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod camera;
mod collision;
mod diagnostics;
mod engine;
mod files;
mod input;
mod interpolation;
mod math;
mod registration;
mod runtime;
mod scripts;
mod settings;
#[doc(hidden)]
pub mod tooling;

pub use camera::events::{BlendEnded, BlendStarted, LiveRigChanged, LockChanged};
pub use camera::events::{SequenceEnded, SequenceStarted, ShotStarted};
pub use camera::impulse::Impulse;
pub use camera::look::aim::{AimHit, AimPoint, AimRay};
pub use camera::look::calls::LookMessage;
pub use diagnostics::explanation::Explanation;
pub use engine::late_tick::{LateTick, Moment};
pub use engine::pose::drawn_pose;
pub use files::preset::{Preset, PresetResource};
pub use files::text::{FileError, FileErrorKind};
pub use files::{kinds::PresetTuning, preferences::LookPreferences, preferences::Preferences};
pub use input::gamepads::Rumble;
pub use registration::{register, register_presets, register_property_editors, register_scripts};
pub use runtime::explain::explain;
pub use runtime::look_controls::{look_of, LookControls};
pub use runtime::scene_cameras::{screen::screen_position, SceneCameras, SceneCamerasMessage};
pub use scripts::control::director::{CameraDirector, DirectorMessage};
pub use scripts::control::free_camera::{FreeCamera, FreeCameraMessage};
pub use scripts::control::sequence::{CameraSequence, SequenceMessage};
pub use scripts::control::{smooth_frames::SmoothFrames, split_screen::SplitScreen};
pub use scripts::effects::fade::CameraFade;
pub use scripts::effects::gun::{GunKickback, GunMessage};
pub use scripts::effects::impulse::{ImpulseMessage, ImpulseSource};
pub use scripts::effects::shake::{CameraShake, ShakeMessage};
pub use scripts::markers::lock_target::{LockTarget, LockTargetMessage};
pub use scripts::markers::rail::CameraRail;
pub use scripts::markers::volume::{CameraVolume, VolumeMessage};
pub use scripts::rigs::framing::{FramingCamera, FramingMessage};
pub use scripts::rigs::orbit::{OrbitCamera, OrbitMessage};
pub use scripts::rigs::{
    first_person::FirstPersonLook, fixed_shot::FixedShot, fixed_shot::ShotMessage,
};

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
    pub use crate::settings::{
        collision::*, dialogue::*, framing::*, lens::*, pan::*, rail::*, sequence::*,
    };
    pub use crate::settings::{director::*, first_person::*, fixed_shot::*, gun::*, impulse::*};
}

/// Key bindings, for [`Preferences::keys`].
pub mod keys {
    pub use crate::input::key_map::{CameraAction, InputButton, KeyMap, PadButton};
}

/// The parts of an [`Explanation`].
pub mod report {
    pub use crate::diagnostics::explanation::{ArmAction, ArmReport, BlendReport};
    pub use crate::diagnostics::explanation::{LensReport, NamedNode, VolumeReport};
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
#[doc = include_str!("../../docs/web.md")]
#[doc = include_str!("../../docs/options-menu.md")]
#[doc = include_str!("../../docs/gun-feel.md")]
#[doc = include_str!("../../docs/debugging.md")]
#[doc = include_str!("../../docs/replacing-your-camera.md")]
#[doc = include_str!("../../docs/strategy-camera.md")]
#[doc = include_str!("../../docs/model-viewer.md")]
#[doc = include_str!("../../docs/dialogue.md")]
struct Manual;
