//! The scripts that a user can attach. None of them uses another.

pub(crate) mod director;
pub(crate) mod fade;
pub(crate) mod first_person;
pub(crate) mod fixed_shot;
pub(crate) mod framing;
pub(crate) mod free_camera;
pub(crate) mod gun;
pub(crate) mod impulse;
pub(crate) mod lock_target;
pub(crate) mod orbit;
pub(crate) mod rail;
pub(crate) mod sequence;
pub(crate) mod shake;
pub(crate) mod smooth_frames;
pub(crate) mod split_screen;
pub(crate) mod volume;

use crate::rig::script::Entry;

pub(crate) const ALL: &[Entry] = &[
    Entry::of::<orbit::OrbitCamera>(),
    Entry::of::<first_person::FirstPersonLook>(),
    Entry::of::<shake::CameraShake>(),
    Entry::of::<gun::GunKickback>(),
    Entry::of::<impulse::ImpulseSource>(),
    Entry::of::<fixed_shot::FixedShot>(),
    Entry::of::<director::CameraDirector>(),
    Entry::of::<split_screen::SplitScreen>(),
    Entry::of::<smooth_frames::SmoothFrames>(),
    Entry::of::<volume::CameraVolume>(),
    Entry::of::<lock_target::LockTarget>(),
    Entry::of::<fade::CameraFade>(),
    Entry::of::<free_camera::FreeCamera>(),
    Entry::of::<framing::FramingCamera>(),
    Entry::of::<rail::CameraRail>(),
    Entry::of::<sequence::CameraSequence>(),
];
