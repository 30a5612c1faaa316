//! Keeps shake and leans out of walls, inside a framing camera's bounds, and on its pixels.

use crate::math::bisect;
use crate::{prelude::*, view::state::FramedView};

/// Metres kept between the near plane and a wall.
const MARGIN: f32 = 0.01;
const HALVINGS: usize = 6;

/// The space around a shaken camera.
pub(crate) struct ShakeClearance<'a> {
    pub probe: Probe<'a>,
    pub lens: Lens,
}

impl ShakeClearance<'_> {
    fn radius(&self, fov_factor: f32) -> f32 {
        self.lens.near_radius(self.lens.fov * fov_factor) + MARGIN
    }

    /// A wider view has a larger near plane. Returns as much of `wanted` as fits.
    pub fn widen(&self, eye: Pose, wanted: f32) -> f32 {
        let at = eye.position;
        let fits = |factor: f32| self.probe.sweep_to(at, at, self.radius(factor)).is_none();
        if wanted <= 1.0 || fits(wanted) {
            return wanted;
        }
        bisect(1.0, wanted, HALVINGS, fits).0
    }

    /// An offset that stops short of any wall, and whether there was any room at all. It keeps its whole
    /// turn, as that stays inside the sphere.
    pub fn limit(&self, eye: Pose, offset: Pose, fov_factor: f32) -> (Pose, bool) {
        let to = eye.apply(offset.position);
        let fraction = self.probe.clear_fraction(eye.position, to, self.radius(fov_factor));
        (Pose { position: offset.position * fraction, ..offset }, fraction > 0.0)
    }
}

/// Narrowing a perspective view moves its edges unevenly, so it is done in steps.
const STEPS: usize = 4;

/// Turning an orthographic camera skews its layers. So pitch and yaw become the slide that they
/// would make in a usual perspective view, and only the roll is kept.
pub(super) fn flatten(shift: Vec3, turn: Vec3, size: f32) -> (Vec3, Vec3) {
    let metres_a_degree = size / (Lens::USUAL.fov / 2.0).to_degrees();
    let slide = Vec3::new(turn.y, -turn.x, 0.0) * metres_a_degree;
    (shift.xy().push(0.0) + slide, Vec3::z() * turn.z)
}

/// Limits a shaken camera to whole pixels, and to showing no more outside the confiner than the
/// resting one does. `fov` is the factor of its field of view.
pub(super) fn confine(
    framing: FramedView,
    lens: Lens,
    rest: Pose,
    mut eye: Pose,
    mut fov: f32,
) -> (Pose, f32) {
    if framing.grid.is_some() {
        eye.rotation = rest.rotation;
        fov = 1.0;
    }
    if let Some(confiner) = framing.confiner.map(|it| it.grown_around(rest, lens.frustum(1.0))) {
        // Near the horizon, a slight tip moves the screen's edge by metres. The shake is weakened
        // there, so that the move back inside is no larger than the shake itself.
        let distance = (framing.subject - rest.position).norm();
        let reach = (eye.position - rest.position).norm()
            + distance * (eye.rotation.angle_to(&rest.rotation) + (fov - 1.0).abs());
        let correction = confiner.correction(eye, lens.frustum(fov)).norm();
        if lens.is_perspective() && correction > reach {
            let fraction = reach / correction;
            eye = Pose {
                position: rest.position.lerp(&eye.position, fraction),
                rotation: slerp(rest.rotation, eye.rotation, fraction),
            };
            fov = lerp(1.0, fov, fraction);
        }
        for _ in 0..STEPS {
            fov *= confiner.room_for(eye, lens.frustum(fov)).clamp(0.5, 1.0);
        }
        eye.position += confiner.correction(eye, lens.frustum(fov));
    }
    if let Some(grid) = framing.grid {
        let axes = rest.rotation;
        let pixels = axes.inverse() * (eye.position - rest.position) / grid.pixel;
        eye.position = rest.position + axes * pixels.map(f32::trunc) * grid.pixel;
    }
    (eye, fov)
}
