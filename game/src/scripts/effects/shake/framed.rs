//! Shake for a view that is orthographic, confined to bounds or snapped to pixels.

use crate::camera::state::FramedView;
use crate::{math::easing::slerp, runtime::prelude::*};

/// Narrowing a perspective view moves its edges unevenly, so it is done in steps.
const STEPS: usize = 4;

/// Turning an orthographic camera skews its layers. So pitch and yaw become the slide that they
/// would make in a usual perspective view, and only the roll is kept.
pub(super) fn flatten(shift: Vec3, turn: Vec3, size: f32) -> (Vec3, Vec3) {
    let metres_a_degree = size / (Lens::USUAL.fov / 2.0).to_degrees();
    let slide = Vec3::new(turn.y, -turn.x, 0.0) * metres_a_degree;
    (shift.xy().push(0.0) + slide, Vec3::z() * turn.z)
}

/// A camera's pose, and the factor of its field of view.
pub(super) type PoseAndFov = (Pose, f32);

/// Limits a shaken camera to whole pixels, and to showing no more outside the confiner than the
/// resting one does.
pub(super) fn confine(
    framing: FramedView,
    lens: Lens,
    rest: PoseAndFov,
    (mut eye, mut fov): PoseAndFov,
) -> PoseAndFov {
    if framing.grid.is_some() {
        (eye.rotation, fov) = (rest.0.rotation, rest.1);
    }
    if let Some(confiner) = framing.confiner.map(|it| it.grown_around(rest.0, lens.frustum(rest.1)))
    {
        // Near the horizon, a slight tip moves the screen's edge by metres. The shake is weakened
        // there, so that the move back inside is no larger than the shake itself.
        let distance = (framing.subject - rest.0.position).norm();
        let reach = (eye.position - rest.0.position).norm()
            + distance * (eye.rotation.angle_to(&rest.0.rotation) + (fov / rest.1 - 1.0).abs());
        let correction = confiner.correction(eye, lens.frustum(fov)).norm();
        if lens.is_perspective() && correction > reach {
            let fraction = reach / correction;
            eye = Pose {
                position: rest.0.position.lerp(&eye.position, fraction),
                rotation: slerp(rest.0.rotation, eye.rotation, fraction),
            };
            fov = lerp(rest.1, fov, fraction);
        }
        (0..STEPS).for_each(|_| fov *= confiner.room_for(eye, lens.frustum(fov)).clamp(0.5, 1.0));
        eye.position += confiner.correction(eye, lens.frustum(fov));
    }
    if let Some(grid) = framing.grid {
        let axes = rest.0.rotation;
        let pixels = axes.inverse() * (eye.position - rest.0.position) / grid.pixel;
        eye.position = rest.0.position + axes * pixels.map(f32::trunc) * grid.pixel;
    }
    (eye, fov)
}
