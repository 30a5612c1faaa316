//! Every script but the orbit, the shake and the gun. These use the core, which never uses them.

pub(crate) mod director;
pub(crate) mod fade;
pub(crate) mod first_person;
pub(crate) mod framing;
pub(crate) mod free_camera;
pub(crate) mod group;
#[cfg(test)]
pub(crate) mod hover;
pub(crate) mod impulse_source;
pub(crate) mod rail;
pub(crate) mod sequence;
pub(crate) mod shot;
pub(crate) mod smooth_frames;
pub(crate) mod split_screen;
pub(crate) mod volume;
