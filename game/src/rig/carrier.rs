//! What the target rides on: a lift, a train or a platform. The camera rides along.

use crate::motion::gait::{Gait, Steps};
use crate::motion::{Pose, Vec3};
use crate::seam::{hierarchy, pose, probe::Probe, NodeHandle};

/// In heights of the head: how far below it a floor still carries, as in a jump.
pub(crate) const REACH: f32 = 2.5;
/// Metres. A walker's floor is looked for from this far above its origin, which may be its feet.
const KNEE: f32 = 0.4;
const WALKER_REACH: f32 = 4.0;

/// The body under the target, and where it was in the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carrier(Option<(NodeHandle, Pose)>);

impl Carrier {
    /// The part of the target's step that its floor made. That is looked for along `down`.
    pub fn advance(&mut self, probe: &Probe, head: Vec3, step: Vec3, down: Vec3) -> Vec3 {
        let graph = probe.graph;
        let before = head - step;
        let carried = self.0.and_then(|(body, last)| {
            let now = pose::drawn(graph, body).filter(|now| *now != last)?;
            Some(now.then(last.inverse()).apply(before) - before)
        });
        let floor = probe.ray_to(head, head + down);
        let body = floor.map(|floor| hierarchy::parent(graph, floor.collider));
        self.0 = body.and_then(|body| Some((body, pose::drawn(graph, body)?)));
        // Something that only rolls by underfoot doesn't carry.
        carried.filter(|it| (step - it).norm() < step.norm()).unwrap_or_default()
    }
}

/// Bobs with the player's own steps, and not with a ride.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walker {
    last: Option<Vec3>,
    carrier: Carrier,
    gait: Gait,
}

impl Walker {
    /// Gives a shift in metres along the view's axes.
    pub fn advance(
        &mut self,
        steps: &Steps,
        probe: &Probe,
        position: Vec3,
        up: Vec3,
        dt: f32,
    ) -> Vec3 {
        let step = position - self.last.replace(position).unwrap_or(position);
        let carried = self.carrier.advance(probe, position + up * KNEE, step, -up * WALKER_REACH);
        self.gait.advance(steps, step - carried, up, dt)
    }
}
