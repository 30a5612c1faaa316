//! Shake for a picture that is flat, fenced in or kept on pixels.

use crate::motion::{Pose, Vec3};
use crate::rig::view::Framing;
use crate::seam::lens::Optics;

/// Narrowing a perspective view moves its edges unevenly, so it is done in steps.
const STEPS: usize = 4;

/// Turning an orthographic camera skews its layers. So pitch and yaw become the slide that they
/// would make in a usual perspective picture, and only the roll is kept.
pub(super) fn flatten(shift: Vec3, turn: Vec3, size: f32) -> (Vec3, Vec3) {
    let metres_a_degree = size / (Optics::USUAL.fov / 2.0).to_degrees();
    let slide = Vec3::new(turn.y, -turn.x, 0.0) * metres_a_degree;
    (shift.xy().push(0.0) + slide, Vec3::z() * turn.z)
}

/// A camera, and the factor of its field of view.
pub(super) type Eye = (Pose, f32);

/// The shaken eye, on whole pixels and showing no more beyond the fence than the resting one does.
pub(super) fn confine(framing: Framing, optics: Optics, rest: Eye, (mut eye, mut fov): Eye) -> Eye {
    if framing.grid.is_some() {
        (eye.rotation, fov) = (rest.0.rotation, rest.1);
    }
    if let Some(fence) = framing.fence.map(|it| it.around(rest.0, optics.frustum(rest.1))) {
        (0..STEPS).for_each(|_| fov *= fence.room_for(eye, optics.frustum(fov)).max(0.5));
        eye.position += fence.correction(eye, optics.frustum(fov));
    }
    if let Some(grid) = framing.grid {
        let axes = rest.0.rotation;
        let pixels = axes.inverse() * (eye.position - rest.0.position) / grid.pixel;
        eye.position = rest.0.position + axes * pixels.map(f32::trunc) * grid.pixel;
    }
    (eye, fov)
}
