//! Keeps the eye of a shot that watches nothing out of solids, and above terrain.

use super::StageInput;
use crate::physics::collide_and_slide::{push_clear, slide, SKIN};
use crate::{prelude::*, view::settings::RigCollision};
use fyrox::scene::collider::{Collider, ColliderShape};

/// Metres above the eye within which terrain counts as burying it.
const DEEPEST: f32 = 1000.0;
/// In multiples of the look-ahead.
const TIMES: [f32; 3] = [0.0, 0.5, 1.0];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EyeSlide {
    /// Where it was shown in the last tick, and where the rig had put it.
    pub eye: Option<Vec3>,
    wanted: Vec3,
    /// Metres that terrain needs it to be raised by, and what is left of easing to that.
    lift: f32,
    lift_left: Spring<1>,
    /// How far an obstacle has pushed it from there.
    pushed: Vec3,
    /// Seconds for which it has been behind an obstacle that its path has come out of.
    stuck_time: f32,
}

/// Metres that a sphere must rise to be above the terrain. A heightfield has no inside for a sweep to find.
fn depth_in_terrain(probe: &Probe, point: Vec3, radius: f32) -> f32 {
    let is_terrain = |collider: NodeHandle| {
        let collider = hierarchy::node(probe.graph, collider).and_then(Node::cast::<Collider>);
        collider.is_some_and(|it| matches!(it.shape(), ColliderShape::Heightfield(_)))
    };
    let hit = probe.ray(point - Vec3::y() * radius, Vec3::y(), DEEPEST);
    // On a slope, a sphere touches beside the point that is below it.
    hit.filter(|hit| is_terrain(hit.collider))
        .map_or(0.0, |hit| hit.distance + radius * (1.0 / hit.normal.y.abs().max(0.2) - 0.9))
}

/// Whether `point` is in the open, beyond an obstacle. A mesh is hollow, so it must be past two surfaces.
fn is_through(probe: &Probe, eye: Vec3, point: Vec3, radius: f32) -> bool {
    let Some(near) = probe.ray_to(eye, point) else { return false };
    let far = probe.ray_to(point, eye).filter(|far| far.distance > 0.0);
    far.is_some_and(|far| (near.point - far.point).norm() > 1e-3)
        && probe.sweep_to(point, point, radius).is_none()
}

impl EyeSlide {
    /// So that the camera glides back if its subject is removed.
    pub fn left_by_arm(wanted: Vec3, eye: Vec3) -> Self {
        Self { eye: Some(eye), wanted, pushed: eye - wanted, ..Self::default() }
    }

    pub fn advance(
        &mut self,
        wanted: Vec3,
        settings: &RigCollision,
        near_radius: f32,
        input: StageInput,
    ) -> Vec3 {
        let StageInput { probe, dt, .. } = input;
        let radius = settings.radius.max(near_radius * (1.0 + 2.0 * SKIN));
        let step = wanted - self.wanted;
        self.wanted = wanted;
        let last = if step.norm() < input.info.snap_distance { self.eye } else { None };
        let ahead = if last.is_some() && dt > 0.0 {
            step * (settings.look_ahead / dt)
        } else {
            Vec3::zeros()
        };
        let lift = TIMES
            .map(|time| depth_in_terrain(&probe, wanted + ahead * time, radius))
            .into_iter()
            .fold(0.0, f32::max);
        self.lift_left.left.x += self.lift - lift;
        self.lift = lift;
        let half_life = if last.is_some() { settings.return_half_life } else { 0.0 };
        let path = wanted + Vec3::y() * (lift + self.lift_left.advance(half_life, dt).x);

        let returned = self.pushed - (self.pushed * Damping::new(half_life, dt).keep).map(settle);
        let goal = path + self.pushed - returned.cap_magnitude(settings.max_speed * dt);
        let slid = last.and_then(|last| slide(&probe, last, goal, radius));
        let is_stuck = slid.is_some_and(|eye| is_through(&probe, eye, path, radius));
        self.stuck_time = if is_stuck { self.stuck_time + dt } else { 0.0 };
        let eye = match slid {
            Some(eye) if !is_stuck || self.stuck_time < settings.grace => eye,
            _ => push_clear(&probe, path, radius).or(slid).unwrap_or(path),
        };
        self.pushed = eye - path;
        eye
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        if let Some(eye) = &mut self.eye {
            *eye += by;
        }
        self.wanted += by;
    }
}
