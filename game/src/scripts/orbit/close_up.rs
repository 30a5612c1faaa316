//! Hides the character when it fills the view.

use super::tuning::CloseUpSettings;
use crate::motion::{blend::share_between, ordered};
use crate::seam::{hierarchy, NodeHandle};
use fyrox::core::visitor::prelude::*;
use fyrox::scene::graph::Graph;

/// Metres past the hiding distance before the nodes come back, so that they don't flicker.
const HYSTERESIS: f32 = 0.15;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct CloseUp {
    /// Only what this hid is shown again, after a saved game too.
    hidden: Vec<NodeHandle>,
    #[visit(skip)]
    pub closeness: f32,
}

impl CloseUp {
    pub fn advance(
        &mut self,
        settings: &CloseUpSettings,
        nodes: &[NodeHandle],
        distance: f32,
        graph: &mut Graph,
    ) {
        let (near, far) = ordered(settings.hide_distance(), settings.fade_distance());
        self.closeness = 1.0 - share_between(near, far, distance);
        if distance > near + HYSTERESIS {
            self.show(graph);
        } else if distance <= near {
            self.hidden.reserve(nodes.len().saturating_sub(self.hidden.len()));
            for handle in nodes {
                if let Some(node) =
                    hierarchy::node_mut(graph, *handle).filter(|node| node.visibility())
                {
                    node.set_visibility(false);
                    if !self.hidden.contains(handle) {
                        self.hidden.push(*handle);
                    }
                }
            }
        }
    }

    pub fn show(&mut self, graph: &mut Graph) {
        for handle in self.hidden.drain(..) {
            if let Some(node) = hierarchy::node_mut(graph, handle) {
                node.set_visibility(true);
            }
        }
    }
}
