//! Older saved games hold overridden values in a script's state, and not in the node's properties.
//! These types read that form.

use super::overrides::{flag, NodeProperty};
use super::prelude::*;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct LegacyPose {
    is_offset: bool,
    position: Vec3,
    rotation: Quat,
    written_position: Vec3,
    written_rotation: Quat,
}

impl LegacyPose {
    pub fn migrate(&mut self, graph: &mut Graph, overrides: &mut Overrides, node: NodeHandle) {
        let saved = std::mem::take(self);
        if saved.is_offset {
            let positions = [saved.position, saved.written_position];
            overrides.adopt_legacy(
                graph,
                node,
                NodeProperty::Position,
                positions.map(|at| at.push(0.0).into()),
            );
            let rotations = [saved.rotation, saved.written_rotation];
            overrides.adopt_legacy(
                graph,
                node,
                NodeProperty::Rotation,
                rotations.map(|turn| turn.coords.into()),
            );
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct LegacyFov {
    authored: f32,
    written: f32,
}

impl LegacyFov {
    pub fn migrate(
        &mut self,
        graph: &mut Graph,
        overrides: &mut Overrides,
        find_camera: impl FnOnce(&Graph) -> NodeHandle,
    ) {
        let Self { authored, written } = std::mem::take(self);
        if authored != written {
            let values = [authored, written].map(|fov| [fov, 0.0, 0.0, 0.0]);
            overrides.adopt_legacy(graph, find_camera(graph), NodeProperty::Fov, values);
        }
    }
}

pub(crate) fn migrate_hidden(
    hidden: &mut Vec<NodeHandle>,
    graph: &mut Graph,
    overrides: &mut Overrides,
) {
    for node in hidden.drain(..) {
        overrides.adopt_legacy(graph, node, NodeProperty::Visibility, [flag(true), flag(false)]);
    }
}
