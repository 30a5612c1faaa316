//! Takes the camera to where its momentum has carried it, round whatever is in the way.

use super::{forecast::Forecast, momentum::Momentum, Arm, ArmSurroundings};
use crate::{physics::collide_and_slide, prelude::*};

/// The fraction of a wall's push that becomes the arm's own velocity. With all of it, the camera
/// would be flung off the wall's end.
const KEPT_PUSH: f32 = 0.33;
/// Seconds at rest after which the camera only moves if that brings it nearer to its goal. In a
/// corner, the spring and the walls would otherwise undo each other for ever.
const SETTLING_TIME: f32 = 0.5;
/// Keeps a time that ends exactly on a tick on one side of it.
const TIME_SLACK: f32 = 1e-4;

impl Arm {
    /// Moves the camera on from `last_eye`. `None` if it can't get anywhere good, and must cut.
    pub(super) fn travel(
        &mut self,
        here: &ArmSurroundings,
        last_eye: Vec3,
        dt: f32,
    ) -> Option<Vec3> {
        let forecast = Forecast::new(here, -self.momentum.velocity.z);
        self.status.expected = forecast.blocker;
        let plan = self.plan(here, &forecast, last_eye, dt);
        let last_shift = self.momentum.shift;
        self.momentum.advance(&plan, here.input.settings, dt);
        self.stop_at_head(here);
        let mut eye = self.collide(here, last_eye, last_shift, dt)?;
        if self.should_stay(here, last_eye, eye) {
            eye = last_eye;
            self.momentum = Momentum::at(here.unlimited.shift_to(eye));
        }
        self.keeps_sight(here, eye, dt).then_some(eye)
    }

    fn stop_at_head(&mut self, here: &ArmSurroundings) {
        let deepest = here.unlimited.shift_to(here.root.anchor).z.max(self.full_length);
        if self.momentum.shift.z > deepest {
            self.momentum.shift.z = deepest;
            self.momentum.velocity.z = self.momentum.velocity.z.min(0.0);
        }
    }

    /// Moves the camera as far as walls let it. `None` if they drag it too far off the boom.
    fn collide(
        &mut self,
        here: &ArmSurroundings,
        last_eye: Vec3,
        last_shift: Vec3,
        dt: f32,
    ) -> Option<Vec3> {
        let ArmSurroundings { input, unlimited, ideal, root, route, .. } = here;
        let wanted = unlimited.shifted_eye(self.momentum.shift);
        // The route runs right along walls, where a ball of the full size would graze them.
        let radius = root.radius - input.radii().skin;
        let is_clear = |from: Vec3| input.probe.sweep_to(from, wanted, radius).is_none();
        self.is_snagged = !is_clear(last_eye) && !is_clear(root.anchor);
        if !self.is_snagged {
            return Some(wanted);
        }
        let eye = collide_and_slide::slide(&input.probe, last_eye, wanted, radius)?;
        self.momentum.shift = unlimited.shift_to(eye);
        if dt > 0.0 {
            let pushed = (self.momentum.shift - last_shift) / dt;
            self.momentum.velocity = self.momentum.velocity.lerp(&pushed, KEPT_PUSH);
        }
        let off_boom = project_on_plane(eye - route.point(ideal, 0.0), ideal.back).norm();
        (off_boom < input.slide).then_some(eye)
    }

    /// Whether a camera at rest has a good position, which a move to `eye` would not improve on.
    fn should_stay(&self, here: &ArmSurroundings, last_eye: Vec3, eye: Vec3) -> bool {
        let ArmSurroundings { input, ideal, root, route, .. } = here;
        if self.rest.time < SETTLING_TIME || eye == last_eye {
            return false;
        }
        let probe = &input.probe;
        let end = route.point(ideal, route.length);
        let sees_head = |from: Vec3| probe.ray_to(root.anchor, from).is_none();
        let is_better = (eye - end).norm() < (last_eye - end).norm() && sees_head(eye);
        let radius = root.radius - 2.0 * input.radii().skin;
        !is_better && sees_head(last_eye) && probe.sweep_to(last_eye, last_eye, radius).is_none()
    }

    /// Returns false once the head has been occluded for the grace time, or has fallen off the screen.
    fn keeps_sight(&mut self, here: &ArmSurroundings, eye: Vec3, dt: f32) -> bool {
        let is_hidden = here.input.probe.ray_to(here.root.anchor, eye).is_some();
        self.hidden_time = if is_hidden { self.hidden_time + dt } else { 0.0 };
        // A relocated target may be in another room, which the camera can't slide into.
        let grace = if here.input.motion.was_relocated { 0.0 } else { here.input.settings.grace() };
        let head = here.ideal.rotation().inverse() * (here.root.anchor - eye);
        let is_left_behind =
            here.input.is_player_falling() && head.y.abs() > head.z * here.input.tan_half_fov;
        !is_left_behind && (!is_hidden || self.hidden_time < grace - TIME_SLACK)
    }
}
