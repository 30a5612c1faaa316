//! The direction that a framing camera looks in: its node's, turned in steps.

use super::settings::TurnSettings;
use crate::prelude::*;

/// Loading a scene renormalises rotations, which must not count as the game turning the node.
const SAME: f32 = 1e-6;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct FramingHeading {
    /// Where it is headed, in world space. A parent that turns doesn't change it.
    goal: Quat,
    /// The node's local rotation as we wrote it. Any other value was set by the game.
    written: Option<Quat>,
    /// The zoom's tilt, which was written with it.
    tilt: Quat,
    #[visit(skip)]
    pub steps: f32,
    /// Degrees that a drag has turned it by since the last tick.
    #[visit(skip)]
    dragged: f32,
    /// Degrees that the turn still has to go.
    #[visit(skip)]
    swing: Spring<1>,
}

impl FramingHeading {
    /// Returns the node's rotation in the world.
    pub fn advance(
        &mut self,
        settings: &TurnSettings,
        graph: &Graph,
        node: NodeHandle,
        dt: f32,
    ) -> Option<Quat> {
        let local = pose::local(graph, node).rotation;
        // A body turns as it walks, which says nothing about the view.
        let is_body = hierarchy::node(graph, node).is_some_and(hierarchy::is_body);
        let is_unchanged =
            |written: Quat| is_body || (written.coords - local.coords).amax() <= SAME;
        if !self.written.is_some_and(is_unchanged) {
            self.goal = angles::yaw_rotation(-self.swing.left.x)
                * self.tilt.inverse()
                * pose::drawn(graph, node)?.rotation;
        }
        let turn = std::mem::take(&mut self.steps) * settings.step();
        let dragged = std::mem::take(&mut self.dragged);
        if turn != 0.0 || dragged != 0.0 {
            self.goal = Quat::new_normalize(*(angles::yaw_rotation(turn + dragged) * self.goal));
            self.swing.left.x -= turn;
        }
        self.swing.advance(settings.half_life(), dt);
        Some(self.shown())
    }

    /// Returns the world rotation to write to the node, and notes it.
    pub fn expect_write(&mut self, graph: &Graph, input: &RigInput, tilt: Quat) -> Quat {
        let rotation = tilt * self.shown();
        if input.viewer.moves_node {
            let turned = Pose { rotation, ..Pose::default() };
            self.written =
                pose::to_local(graph, input.authored, turned).map(|local| local.rotation);
            self.tilt = tilt;
        } else {
            self.written = Some(pose::local(graph, input.authored).rotation);
            self.tilt = Quat::identity();
        }
        rotation
    }

    /// Positive is left.
    pub fn turn_at_once(&mut self, degrees: f32) {
        self.dragged += degrees;
    }

    pub fn snap(&mut self) {
        self.swing = Spring::default();
    }

    fn shown(&self) -> Quat {
        angles::yaw_rotation(self.swing.left.x) * self.goal
    }

    pub fn flat(&self) -> Quat {
        angles::yaw_rotation(angles::of_rotation(self.shown()).x)
    }
}
