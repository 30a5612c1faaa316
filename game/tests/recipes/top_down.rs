//! A top-down game: a top-down rig, with the level's floor in its Bounds. Aim at `cursor_point()`.

use fyrox::core::algebra::Vector3;
use fyrox_camera_rig::{FramingCamera, View};

pub fn tune(rig: &mut FramingCamera) {
    let tuning = &mut rig.tuning;
    (*tuning.zoom.distance, *tuning.lens.own_fov, *tuning.lens.fov) = (16.0, true, 40.0);
    (*tuning.lead.cursor, *tuning.turn.keys) = (0.15, true);
}

/// The way to walk for a stick's tilt, however the view has been turned.
pub fn way(view: &View, right: f32, up: f32) -> Vector3<f32> {
    view.flat_right() * right + view.flat_forward() * up
}
