//! Floating origin: notices that the game has moved its whole world.

use super::context::SharedState;
use crate::{engine::singleton, math::teleport::DEFAULT_SNAP_DISTANCE, prelude::*};

/// Metres by which the moves of two nodes may differ, and be the same move.
const TOLERANCE: f32 = 0.05;

/// A node, and where it last was.
#[derive(Clone, Copy, Debug, Default)]
struct NodeSample(Option<(NodeHandle, Vec3)>);

impl NodeSample {
    /// Returns how far the last node has moved, and samples `next`.
    fn advance(&mut self, graph: &Graph, next: NodeHandle) -> Option<Vec3> {
        let position = |node| {
            hierarchy::node(graph, node).map(|_| pose::drawn_matrix(graph, node).column(3).xyz())
        };
        let now = position(next);
        let before = self.0;
        self.0 = now.map(|now| (next, now));
        let (node, last) = before?;
        Some(if node == next { now? } else { position(node)? } - last)
            .filter(|step| is_usable(*step))
    }
}

#[derive(Debug, Default)]
pub(crate) struct OriginTracker {
    announced: Option<Vec3>,
    /// Nothing moves our own node, except a move of the root or of all its children.
    singleton: NodeSample,
    /// Two nodes that the game otherwise leaves alone: static bodies, or with none, the viewer.
    landmarks: [NodeSample; 2],
    player: NodeSample,
    viewer: NodeHandle,
}

impl OriginTracker {
    pub fn announce(&mut self, offset: Vec3) {
        if is_usable(offset) {
            *self.announced.get_or_insert_default() += offset;
        }
    }

    /// How far the world has moved since the last call, if it has.
    pub fn take_shift(&mut self, graph: &Graph, shared: &SharedState) -> Option<Vec3> {
        let main = shared.views.of(0);
        let player = main.body;
        let mut bodies = shared.registry.static_bodies.values().copied().filter(|it| *it != player);
        self.viewer = NodeHandle::NONE;
        let first = bodies.next().unwrap_or_else(|| {
            if player.is_some() && !hierarchy::is_within(graph, main.viewer, player) {
                self.viewer = main.viewer;
            }
            self.viewer
        });
        let last = bodies.next_back().unwrap_or(first);

        let of_root = self.singleton.advance(graph, singleton::find(graph).unwrap_or_default());
        let steps =
            self.landmarks[0].advance(graph, first).zip(self.landmarks[1].advance(graph, last));
        let of_player = self.player.advance(graph, player);
        // A level's part that jumps without the player is being recycled, and a player who jumps
        // without the level has teleported.
        let of_level = steps
            .filter(|(a, b)| (a - b).norm() < TOLERANCE)
            .map(|(step, _)| step)
            .filter(|step| {
                step.norm() >= DEFAULT_SNAP_DISTANCE
                    && of_player.is_none_or(|it| (it - step).norm() < step.norm() / 2.0)
            });
        let is_move = |step: &Vec3| *step != Vec3::zeros();
        self.announced.take().or(of_root.filter(is_move)).or(of_level).filter(is_move)
    }

    /// Called after the cameras have moved, as our own move of a viewer is not the game's.
    pub fn note_viewer(&mut self, graph: &Graph) {
        if self.viewer.is_some() {
            for it in &mut self.landmarks {
                it.advance(graph, self.viewer);
            }
        }
    }
}
