//! What the target rides on: a lift, a train or a platform. The camera rides along.

use super::subject::Subject;
use crate::motion::{Pose, Vec3};
use crate::seam::{hierarchy, pose, probe::Probe, NodeHandle};

/// In heights of the pivot: how far below it a floor still carries, as in a jump.
const REACH: f32 = 2.5;

/// The body under the target, and where it was in the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carrier(Option<(NodeHandle, Pose)>);

impl Carrier {
    /// The part of the target's step that its floor made.
    pub fn advance(&mut self, probe: &Probe, subject: &Subject, up: Vec3) -> Vec3 {
        let graph = probe.graph;
        let before = subject.pivot - subject.step;
        let carried = self.0.and_then(|(body, last)| {
            let now = pose::drawn(graph, body).filter(|now| *now != last)?;
            Some(now.then(last.inverse()).apply(before) - before)
        });
        let floor = probe.ray(subject.pivot, -up, subject.height * REACH);
        let body = floor.map(|floor| hierarchy::parent(graph, floor.collider));
        self.0 = body.and_then(|body| Some((body, pose::drawn(graph, body)?)));
        // Something that only rolls by underfoot doesn't carry.
        carried.filter(|it| (subject.step - it).norm() < subject.step.norm()).unwrap_or_default()
    }
}
