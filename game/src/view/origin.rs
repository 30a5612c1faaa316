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
    /// Nodes that the game otherwise leaves alone: the first and the last static bodies, or with none,
    /// the viewer. Some may be removed or recycled in the very tick of a shift.
    landmarks: [NodeSample; 4],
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
        let [last, second, last_but_one] = [bodies.next_back(), bodies.next(), bodies.next_back()];
        let next = [Some(first), last, second, last_but_one].map(Option::unwrap_or_default);

        let of_root = self.singleton.advance(graph, singleton::find(graph).unwrap_or_default());
        let steps = std::array::from_fn(|index| self.landmarks[index].advance(graph, next[index]));
        let of_player = self.player.advance(graph, player);
        // A level's part that jumps without the player is being recycled, and a player who jumps
        // without the level has teleported.
        let of_level = step_of_most(steps).filter(|step| {
            step.norm() >= DEFAULT_SNAP_DISTANCE
                && of_player.is_none_or(|it| (it - step).norm() < step.norm() / 2.0)
        });
        let is_move = |step: &Vec3| *step != Vec3::zeros();
        self.announced.take().or(of_root.filter(is_move)).or(of_level).filter(is_move)
    }

    /// Called after the cameras have moved, as our own move of a viewer is not the game's.
    pub fn note_viewer(&mut self, graph: &Graph) {
        if self.viewer.is_some() {
            self.landmarks[0].advance(graph, self.viewer);
        }
    }
}

/// The step that most of the landmarks have made, leaving aside those that are gone.
fn step_of_most(steps: [Option<Vec3>; 4]) -> Option<Vec3> {
    let made = steps.into_iter().flatten();
    let count_like = |step: &Vec3| made.clone().filter(|it| (it - step).norm() < TOLERANCE).count();
    made.clone().find(|step| 2 * count_like(step) > made.clone().count())
}
