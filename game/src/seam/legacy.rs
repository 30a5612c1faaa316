//! A saved game may hold a loan in its script's state, and not in a receipt. These read that form.

use super::loan::{flag, Asset, Loans};
use super::NodeHandle;
use crate::motion::{Quat, Vec3};
use fyrox::core::visitor::prelude::*;
use fyrox::scene::graph::Graph;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct SavedRest {
    is_offset: bool,
    position: Vec3,
    rotation: Quat,
    written_position: Vec3,
    written_rotation: Quat,
}

impl SavedRest {
    pub fn migrate(&mut self, graph: &mut Graph, loans: &mut Loans, node: NodeHandle) {
        let saved = std::mem::take(self);
        if saved.is_offset {
            let positions = [saved.position, saved.written_position];
            loans.assume(graph, node, Asset::Position, positions.map(|at| at.push(0.0).into()));
            let rotations = [saved.rotation, saved.written_rotation];
            loans.assume(graph, node, Asset::Rotation, rotations.map(|turn| turn.coords.into()));
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct SavedLens {
    authored: f32,
    written: f32,
}

impl SavedLens {
    pub fn migrate(&mut self, graph: &mut Graph, loans: &mut Loans, camera: NodeHandle) {
        let Self { authored, written } = std::mem::take(self);
        if authored != written {
            let values = [authored, written].map(|fov| [fov, 0.0, 0.0, 0.0]);
            loans.assume(graph, camera, Asset::Fov, values);
        }
    }
}

pub(crate) fn migrate_hidden(hidden: &mut Vec<NodeHandle>, graph: &mut Graph, loans: &mut Loans) {
    for node in hidden.drain(..) {
        loans.assume(graph, node, Asset::Visibility, [flag(true), flag(false)]);
    }
}
