//! The authored pose under an offset.

use super::{pose, NodeHandle};
use crate::motion::{Pose, Quat, Vec3};
use fyrox::core::visitor::prelude::*;
use fyrox::scene::graph::Graph;

/// Loading a scene renormalises rotations, which must not count as someone moving the node.
const SAME_ROTATION: f32 = 1e-6;

/// Remembers what it last wrote. If the node holds something else, an animation or a script put
/// it there, and that is the new rest.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Rest {
    is_offset: bool,
    position: Vec3,
    rotation: Quat,
    written_position: Vec3,
    written_rotation: Quat,
}

impl Rest {
    /// The rest pose of a node that holds `found`.
    pub fn under(&self, found: Pose) -> Pose {
        let mut rest = found;
        if self.is_offset && found.position == self.written_position {
            rest.position = self.position;
        }
        if self.is_offset
            && (found.rotation.coords - self.written_rotation.coords).amax() < SAME_ROTATION
        {
            rest.rotation = self.rotation;
        }
        rest
    }

    pub fn write(&mut self, graph: &mut Graph, node: NodeHandle, rest: Pose, shown: Pose) {
        if shown.is_usable() {
            *self = Self {
                is_offset: shown != rest,
                position: rest.position,
                rotation: rest.rotation,
                written_position: shown.position,
                written_rotation: shown.rotation,
            };
            pose::write_local(graph, node, shown);
        }
    }
}
