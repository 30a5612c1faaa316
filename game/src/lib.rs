//! Cameras for the [Fyrox](https://fyrox.rs) game engine. Call [`register`] from your plugin, and
//! attach a script to a node:
//!
//! - [`OrbitCamera`] is a third-person camera that stays out of walls.
//! - [`CameraShake`] tunes the shake of a view.
//! - [`GunKickback`] kicks a weapon back when it fires.
//!
//! Your own code then walks, aims and shoots by the player's [`view()`], and needs no handle:
//!
//! ```
//! use fyrox::{core::algebra::Vector3, scene::graph::Graph};
//!
//! /// Gives the direction to walk in.
//! fn play(graph: &mut Graph, fires: bool) -> Option<Vector3<f32>> {
//!     let mut view = fyrox_camera_rig::view(graph, 0)?;
//!     if fires {
//!         view.fire();
//!     }
//!     Some(view.flat_forward())
//! }
//! ```
//!
//! | For | Use |
//! |---|---|
//! | First person | [`FirstPersonLook`] |
//! | Top-down, 2D and strategy games | [`FramingCamera`] |
//! | Cutscenes and dialogue | [`CameraSequence`], [`FixedShot`], [`CameraRail`] |
//! | Several cameras | [`CameraDirector`], [`SplitScreen`], [`FreeCamera`] |
//! | A level | [`CameraVolume`], [`CameraFade`], [`LockTarget`], [`ImpulseSource`] |
//! | Menus | [`SceneCameras`], [`Preferences`] |
//! | Finding out why the camera does that | [`explain()`] |
//!
//! Every setting is in [`tuning`]. The guide is in the repository's `docs` folder. This is not an
//! official Fyrox crate.
#![forbid(unsafe_code)]
#![deny(missing_docs)]

// The scripts do no work in their own `on_update`. Each scene gets a hidden `SceneCameras`, which
// hears the window (`runtime/host.rs`) and runs them all, late in the tick (`runtime/scheduler.rs`).
//
// The core is `input`, `view`, `orbit`, `shake`, `gun` and `runtime`, with their `files`. It stands
// on `math`, `engine`, `physics` and `render`. Every other script is in `extras`, and `inspect`
// only reads. `docs/architecture.md` has an order of reading.
mod engine;
mod extras;
mod files;
mod gun;
mod input;
mod inspect;
mod look_controls;
mod math;
mod orbit;
mod physics;
mod prelude;
mod registration;
mod render;
mod runtime;
mod scripts;
mod shake;
mod view;
mod view_controls;

#[cfg(test)]
use extras::hover::HoverCamera;
#[doc(hidden)]
pub use inspect::tooling;

pub use engine::late_tick::{LateTick, Moment};
pub use engine::pose::drawn_pose;
pub use extras::director::{CameraDirector, DirectorMessage};
pub use extras::fade::CameraFade;
pub use extras::first_person::FirstPersonLook;
pub use extras::framing::{FramingCamera, FramingMessage};
pub use extras::free_camera::{FreeCamera, FreeCameraMessage};
pub use extras::impulse_source::{ImpulseMessage, ImpulseSource};
pub use extras::rail::CameraRail;
pub use extras::sequence::{CameraSequence, SequenceMessage};
pub use extras::shot::{FixedShot, ShotMessage};
pub use extras::smooth_frames::SmoothFrames;
pub use extras::split_screen::SplitScreen;
pub use extras::volume::{CameraVolume, VolumeMessage};
pub use files::built_in_presets::BuiltInPreset;
pub use files::preferences::{LookPreferences, Preferences};
pub use files::preset::{Preset, PresetResource};
pub use files::text::{FileError, FileErrorKind};
pub use gun::{GunKickback, GunMessage};
pub use input::gamepads::Rumble;
pub use inspect::explain::explain;
pub use inspect::explanation::Explanation;
pub use look_controls::{look_of, LookControls};
pub use orbit::lock_on::target::{LockTarget, LockTargetMessage};
pub use orbit::{OrbitCamera, OrbitMessage};
pub use registration::{register, register_presets, register_property_editors, register_scripts};
pub use runtime::scene_cameras::{SceneCameras, SceneCamerasMessage};
pub use runtime::screen::screen_position;
pub use scripts::PresetTuning;
pub use shake::impulse::Impulse;
pub use shake::{CameraShake, ShakeMessage};
pub use view::events::{
    BlendEnded, BlendStarted, LiveRigChanged, LockChanged, SequenceEnded, SequenceStarted,
    ShotStarted,
};
pub use view::look::aim::{AimHit, AimPoint, AimRay};
pub use view::look::calls::LookMessage;
pub use view_controls::{view, View};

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
    pub use crate::extras::director::settings::{BlendRule, DirectorTuning, StateRule};
    pub use crate::extras::fade::{FadeMode, FadeTuning};
    pub use crate::extras::first_person::{FirstPersonTuning, HeadSettings};
    pub use crate::extras::framing::settings::{
        BoundsShape, ComposeSettings, FramingTuning, GroupSettings, LeadSettings, PanKeys,
        PanSettings, PixelSettings, RangeSettings, TrackSettings, TurnSettings,
    };
    pub use crate::extras::free_camera::{FlightKey, FlightSettings, FreeCameraTuning};
    #[cfg(test)]
    pub(crate) use crate::extras::hover::HoverTuning;
    pub use crate::extras::impulse_source::ImpulseTuning;
    pub use crate::extras::rail::{RailTuning, RideBy, RideFacing, RideSettings};
    pub use crate::extras::sequence::settings::{SequenceShot, SequenceTuning, SkipKey};
    pub use crate::extras::shot::settings::{
        AutoZoomSettings, DialogueSettings, FixedShotTuning, LineSide, ShotAimSettings, Staging,
    };
    pub use crate::extras::smooth_frames::SmoothFramesTuning;
    pub use crate::extras::split_screen::{SplitLayout, SplitScreenTuning};
    pub use crate::extras::volume::{AreaSettings, ChangeSettings, VolumeTuning};
    pub use crate::gun::settings::{
        CarrySettings, GunKickSettings, GunTuning, PoseSettings, SightsSettings, ViewModelSettings,
        WallSettings,
    };
    pub use crate::input::pointer::PanButton;
    pub use crate::orbit::lock_on::target::{AssistSettings, LockTargetTuning};
    pub use crate::orbit::settings::{
        AimSettings, CloseUpSettings, CollisionSettings, Facing, FollowSettings, IdleSettings,
        LockOnSettings, OrbitPanSettings, OrbitTuning, PivotSettings, ProbeShape, RecentreOn,
        RecentreSettings, RotationSettings, SpeedFovSettings, ZoomSettings,
    };
    pub use crate::shake::settings::{
        RumbleSettings, ShakeKickSettings, ShakeLimitSettings, ShakeTuning, Stacking,
        SustainedSettings, TraumaSettings, WalkSettings,
    };
    pub use crate::view::blend::settings::{BlendSettings, Easing};
    pub use crate::view::look::settings::{
        HeadingSettings, InputSettings, MouseMode, PatternEnd, RecoilSettings, RecoilStep, TurnWith,
    };
    pub use crate::view::settings::{
        FramedTarget, KeepInSight, LensSettings, RenderSettings, RigCollisionSettings,
        ShotCollisionSettings,
    };
    pub use crate::view::volumes::VolumeShape;
}

/// Key bindings, for [`Preferences::keys`].
pub mod keys {
    pub use crate::input::key_map::{CameraAction, InputButton, KeyMap, PadButton};
}

/// The parts of an [`Explanation`].
pub mod report {
    pub use crate::inspect::explanation::{ArmAction, ArmReport, BlendReport};
    pub use crate::inspect::explanation::{LensReport, NamedNode, VolumeReport};
}

/// Compiles the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/camera-shake.md")]
#[doc = include_str!("../../docs/cutscenes.md")]
#[doc = include_str!("../../docs/extending.md")]
#[doc = include_str!("../../docs/fast-displays.md")]
#[doc = include_str!("../../docs/lock-on.md")]
#[doc = include_str!("../../docs/options-menu.md")]
#[doc = include_str!("../../docs/orbit-camera.md")]
#[doc = include_str!("../../docs/pause-and-menus.md")]
#[doc = include_str!("../../docs/presets.md")]
#[doc = include_str!("../../docs/view.md")]
struct Manual;
