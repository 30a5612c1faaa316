//! A 2D platformer: a 2D rig, with a scaled pivot for each room in its Bounds.

use fyrox_camera_rig::FramingCamera;

pub fn tune(rig: &mut FramingCamera) {
    let tuning = &mut rig.tuning;
    (*tuning.follow.landings, *tuning.lead.ahead_x, *tuning.compose.screen_y) = (true, 2.5, 0.4);
    (*tuning.pixels.snap, *tuning.pixels.per_metre, *tuning.zoom.step) = (true, 16.0, 0.0);
}
