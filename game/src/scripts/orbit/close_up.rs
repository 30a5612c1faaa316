//! Hides the character when it fills the view.

use crate::motion::{blend::share_between, ordered};
use crate::rig::frame::Frame;
use crate::seam::loan::{flag, Asset, Loans};
use crate::seam::{legacy, NodeHandle};
use crate::settings::orbit::CloseUpSettings;
use fyrox::core::visitor::prelude::*;
use fyrox::scene::graph::Graph;

/// Metres past the hiding distance before the nodes come back, so that they don't flicker.
const HYSTERESIS: f32 = 0.15;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct CloseUp {
    /// Only read, from a saved game that has no receipts.
    hidden: Vec<NodeHandle>,
    is_hiding: bool,
    #[visit(skip)]
    pub closeness: f32,
}

impl CloseUp {
    pub fn advance(
        &mut self,
        settings: &CloseUpSettings,
        nodes: &[NodeHandle],
        distance: f32,
        frame: &mut Frame,
    ) {
        let (near, far) = ordered(settings.hide_distance(), settings.fade_distance());
        self.closeness = 1.0 - share_between(near, far, distance);
        self.is_hiding = distance <= near + if self.is_hiding { HYSTERESIS } else { 0.0 };
        for node in nodes.iter().filter(|_| self.is_hiding) {
            frame.commons.loans.borrow(frame.graph, *node, Asset::Visibility, |_| flag(false));
        }
    }

    pub fn migrate(&mut self, graph: &mut Graph, loans: &mut Loans) {
        self.is_hiding |= !self.hidden.is_empty();
        legacy::migrate_hidden(&mut self.hidden, graph, loans);
    }
}
