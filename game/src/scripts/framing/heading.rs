//! The direction that a framing camera looks in: its node's, turned in steps.

use crate::motion::{angles, damp::Spring, Quat};
use crate::seam::{pose, NodeHandle};
use crate::settings::framing::TurnSettings;
use fyrox::core::visitor::prelude::*;
use fyrox::scene::graph::Graph;

/// Loading a scene renormalises rotations, which must not count as the game turning the node.
const SAME: f32 = 1e-6;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Heading {
    /// Where it is headed, in world space. A parent that turns doesn't change it.
    goal: Quat,
    /// The node's local rotation, as it was left. Any other is the game's doing.
    written: Option<Quat>,
    #[visit(skip)]
    pub steps: f32,
    /// In degrees.
    #[visit(skip)]
    swing: Spring<1>,
}

impl Heading {
    /// Gives the node's rotation in the world.
    pub fn advance(
        &mut self,
        settings: &TurnSettings,
        graph: &Graph,
        node: NodeHandle,
        dt: f32,
    ) -> Option<Quat> {
        let local = pose::local(graph, node).rotation;
        if !self.written.is_some_and(|it| (it.coords - local.coords).amax() <= SAME) {
            self.goal = angles::turn(-self.swing.left.x) * pose::drawn(graph, node)?.rotation;
        }
        let turn = std::mem::take(&mut self.steps) * settings.step();
        if turn != 0.0 {
            self.goal = Quat::new_normalize(*(angles::turn(turn) * self.goal));
            self.swing.left.x -= turn;
        }
        self.swing.advance(settings.half_life(), dt);
        Some(self.shown())
    }

    pub fn note_written(&mut self, graph: &Graph, node: NodeHandle) {
        self.written = Some(pose::local(graph, node).rotation);
    }

    pub fn snap(&mut self) {
        self.swing = Spring::default();
    }

    fn shown(&self) -> Quat {
        angles::turn(self.swing.left.x) * self.goal
    }

    pub fn flat(&self) -> Quat {
        angles::turn(angles::of_rotation(self.shown()).x)
    }
}
