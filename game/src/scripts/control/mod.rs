//! Scripts that decide what a player sees, and where in the window.

pub(crate) mod director;
pub(crate) mod free_camera;
pub(crate) mod sequence;
pub(crate) mod smooth_frames;
pub(crate) mod split_screen;
