//! The ground under a character, and the lift or train that carries them.

use super::{extent, probe::Probe};
use crate::engine::prelude::*;
use crate::math::head_bob::{HeadBob, HeadBobParams};

/// Metres below a character that the ground still counts as theirs, as in a high jump.
pub(crate) const MAX_GROUND_DEPTH: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    /// Metres down to it.
    pub distance: f32,
    pub collider: NodeHandle,
    pub body: NodeHandle,
}

/// The nearest solid within `depth` metres below a point, in 3D or else in 2D.
pub(crate) fn below(probe: &Probe, from: Vec3, up: Vec3, depth: f32) -> Option<Ground> {
    let in_3d =
        probe.with_passers_by().ray(from, -up, depth).map(|hit| (hit.distance, hit.collider));
    let in_2d = || probe.ray_2d(from, -up.xy().try_normalize(0.5)?, depth);
    let (distance, collider) = in_3d.or_else(in_2d)?;
    Some(Ground { distance, collider, body: hierarchy::parent(probe.graph, collider) })
}

/// How far below the head a platform still carries the target, as in a jump, in heights of the
/// head.
pub(crate) const REACH: f32 = 2.5;
/// Metres above a character's origin, which may be its feet, from which the ground ray starts.
const KNEE: f32 = 0.4;
const WALKER_REACH: f32 = 4.0;
/// How far a stair or a slope may fall away below the feet, in half heights of the body.
const STEP: f32 = 0.45;

/// The body under the target, and where it was in the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlatformTracker(Option<(NodeHandle, Pose)>);

impl PlatformTracker {
    pub fn shift_origin(&mut self, by: Vec3) {
        if let Some((_, pose)) = &mut self.0 {
            pose.position += by;
        }
    }

    /// Returns the part of the target's `step` that the platform made. The platform is looked for
    /// within `depth` metres below the head.
    pub fn advance(&mut self, probe: &Probe, head: Vec3, step: Vec3, up: Vec3, depth: f32) -> Vec3 {
        let graph = probe.graph;
        let before = head - step;
        let carried = self.0.and_then(|(body, last)| {
            let now = pose::drawn(graph, body).filter(|now| *now != last)?;
            Some(now.then(last.inverse()).apply(before) - before)
        });
        let body = below(probe, head, up, depth).map(|ground| ground.body);
        self.0 = body.and_then(|body| Some((body, pose::drawn(graph, body)?)));
        // A body that only rolls by underfoot doesn't carry the target.
        carried.filter(|it| (step - it).norm() < step.norm()).unwrap_or_default()
    }
}

/// Head bob from the player's own walking, without the motion of a platform.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WalkBob {
    last: Option<Vec3>,
    carrier: PlatformTracker,
    gait: HeadBob,
}

impl WalkBob {
    pub fn shift_origin(&mut self, by: Vec3) {
        if let Some(last) = &mut self.last {
            *last += by;
        }
        self.carrier.shift_origin(by);
    }

    /// Returns a shift in metres along the view's axes. `position` is that of `body`.
    pub fn advance(
        &mut self,
        steps: &HeadBobParams,
        probe: &Probe,
        body: NodeHandle,
        position: Vec3,
        up: Vec3,
        dt: f32,
    ) -> Vec3 {
        let step = position - self.last.replace(position).unwrap_or(position);
        let carried = self.carrier.advance(probe, position + up * KNEE, step, up, WALKER_REACH);
        self.gait.advance(steps, step - carried, up, is_on_ground(probe, body, up), dt)
    }
}

/// Whether there is a floor within a step of a character's feet. `None` if that can't be told, as
/// it has no collider, or there is none far below it either.
fn is_on_ground(probe: &Probe, body: NodeHandle, up: Vec3) -> Option<bool> {
    let extent = extent::of(probe.graph, body, pose::drawn(probe.graph, body)?, up)?;
    let floor = below(probe, extent.centre, up, extent.half_height + MAX_GROUND_DEPTH)?;
    Some(floor.distance <= extent.half_height * (1.0 + STEP))
}
