//! Finds the meshes and terrains below a node that are near a line, however many there are.
//!
//! No event tells of a node that has moved. So a part of the tree is looked over in each tick, and a
//! mesh that is found to have moved is tested by itself until it is found at rest.

use super::triangles;
use crate::engine::prelude::*;
use fyrox::{core::algebra::Matrix4, fxhash::FxHashMap};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::RayCast;

/// A tree of no more nodes than this is never out of date.
const NODES_IN_A_TICK: usize = 256;
/// Even a small search tree is built anew only after this many meshes have left it.
const FEWEST_REMOVALS: usize = 32;

#[derive(Clone, Copy, Debug)]
struct IndexedMesh {
    node: NodeHandle,
    /// In the axes of the top node, so that all can move together.
    bounds: Aabb,
    is_moving: bool,
    /// The last walk that found it.
    walk: u32,
}

/// A node whose children are being looked over.
#[derive(Clone, Copy, Debug)]
struct WalkStep {
    node: NodeHandle,
    to_top: Matrix4<f32>,
    next_child: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MeshIndex {
    top: NodeHandle,
    /// By their index in the scene's pool, which is their id in the search tree too.
    meshes: FxHashMap<u32, IndexedMesh>,
    at_rest: Bvh,
    /// How many meshes have left the search tree since it was built. It never frees their branches.
    removals: usize,
    moving: Vec<NodeHandle>,
    steps: Vec<WalkStep>,
    walk: u32,
}

impl MeshIndex {
    /// `added` are the meshes that are new in the scene.
    pub fn update(&mut self, graph: &Graph, top: NodeHandle, added: &[NodeHandle]) {
        if self.top != top {
            *self = Self { top, ..Self::default() };
            self.walk_on(graph, usize::MAX, true);
            self.rebuild_tree();
        } else if !self.walk_on(graph, NODES_IN_A_TICK, false) {
            for node in added.iter().copied().filter(|it| hierarchy::is_within(graph, *it, top)) {
                self.note(graph, node, self.to_top(graph, node), false);
            }
        }
        if self.removals > self.meshes.len().max(FEWEST_REMOVALS) {
            self.rebuild_tree();
        }
    }

    fn rebuild_tree(&mut self) {
        let at_rest = self.meshes.iter().filter(|(_, mesh)| !mesh.is_moving);
        let leaves = at_rest.map(|(id, mesh)| (*id as usize, mesh.bounds));
        self.removals = 0;
        // With one or two leaves, parry's bulk build takes their ids to be 0 and 1.
        if leaves.clone().count() > 2 {
            self.at_rest = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        } else {
            self.at_rest = Bvh::new();
            for (id, bounds) in leaves {
                self.at_rest.insert(bounds, id as u32);
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        self.meshes.values().map(|mesh| mesh.node)
    }

    /// Adds the visible meshes whose boxes may be within `radius` of a line.
    pub fn near(&self, graph: &Graph, line: [Vec3; 2], radius: f32, found: &mut Vec<NodeHandle>) {
        let Some(inward) = pose::drawn_matrix(graph, self.top).try_inverse() else { return };
        let (ray, radius) =
            (triangles::ray(line, &inward), radius * inward.fixed_view::<3, 3>(0, 0).norm());
        // A broken transform gives numbers that the search would panic on.
        if !radius.is_finite() {
            return;
        }
        let is_near = |bounds: Aabb| bounds.loosened(radius).intersects_local_ray(&ray, 1.0);
        let at_rest =
            self.at_rest.leaves(|branch| is_near(branch.aabb())).map(|id| self.meshes[&id].node);
        let is_shown = |node: &NodeHandle| {
            hierarchy::is_within(graph, *node, self.top)
                && hierarchy::upward(graph, *node).all(|(_, it)| it.is_enabled() && it.visibility())
        };
        found.extend(at_rest.chain(self.moving.iter().copied()).filter(is_shown));
    }

    fn to_top(&self, graph: &Graph, node: NodeHandle) -> Matrix4<f32> {
        let below_top = hierarchy::upward(graph, node).take_while(|(it, _)| *it != self.top);
        below_top.fold(Matrix4::identity(), |below, (_, it)| it.local_transform().matrix() * below)
    }

    /// Returns whether it has looked over the whole tree in this one call.
    fn walk_on(&mut self, graph: &Graph, nodes: usize, is_first: bool) -> bool {
        let is_from_top = self.steps.is_empty();
        if is_from_top {
            self.walk = self.walk.wrapping_add(1);
            self.enter(graph, self.top, Matrix4::identity(), is_first);
        }
        let mut left = nodes;
        while let Some(step) = self.steps.last_mut() {
            let next =
                hierarchy::node(graph, step.node).and_then(|it| it.children().get(step.next_child));
            let Some(child) = next.copied() else {
                self.steps.pop();
                continue;
            };
            let Some(fewer) = left.checked_sub(1) else { return false };
            left = fewer;
            step.next_child += 1;
            let to_top = step.to_top
                * hierarchy::node(graph, child)
                    .map(|it| it.local_transform().matrix())
                    .unwrap_or_default();
            self.enter(graph, child, to_top, is_first);
        }
        self.forget_unseen(graph);
        is_from_top
    }

    fn enter(&mut self, graph: &Graph, node: NodeHandle, to_top: Matrix4<f32>, is_first: bool) {
        self.note(graph, node, to_top, is_first);
        self.steps.push(WalkStep { node, to_top, next_child: 0 });
    }

    fn note(&mut self, graph: &Graph, node: NodeHandle, to_top: Matrix4<f32>, is_first: bool) {
        let Some(found) = hierarchy::node(graph, node).filter(|it| hierarchy::is_drawn_solid(it))
        else {
            return;
        };
        let id = node.index();
        let bounds = triangles::to_aabb(found.local_bounding_box().transform(&to_top));
        if !bounds.extents().to_array().iter().all(|side| (0.0..1e9).contains(side)) {
            return;
        }
        let last = self.meshes.get(&id).copied();
        let is_moving =
            !is_first && last.is_none_or(|last| (last.node, last.bounds) != (node, bounds));
        self.meshes.insert(id, IndexedMesh { node, bounds, is_moving, walk: self.walk });
        if !is_first && last.is_none_or(|last| (last.node, last.is_moving) != (node, is_moving)) {
            if let Some(last) = last {
                self.take_out(last);
            }
            if is_moving {
                self.moving.push(node)
            } else {
                self.at_rest.insert(bounds, id)
            }
        }
    }

    fn take_out(&mut self, mesh: IndexedMesh) {
        if mesh.is_moving {
            self.moving.retain(|it| *it != mesh.node);
        } else {
            self.at_rest.remove(mesh.node.index());
            self.removals += 1;
        }
    }

    /// A walk misses a child whose earlier sibling was removed meanwhile, so each is checked.
    fn forget_unseen(&mut self, graph: &Graph) {
        let is_gone = |mesh: &IndexedMesh| {
            mesh.walk != self.walk && !hierarchy::is_within(graph, mesh.node, self.top)
        };
        let gone: Vec<IndexedMesh> = self.meshes.values().copied().filter(is_gone).collect();
        for mesh in gone {
            self.meshes.remove(&mesh.node.index());
            self.take_out(mesh);
        }
    }
}
