//! Hides the character when it fills the view.

use crate::engine::overrides::{flag, NodeProperty};
use crate::files::migrations::{LoadOnly, SavedHidden};
use crate::runtime::prelude::*;
use crate::settings::orbit::CloseUpSettings;

/// Metres past the hiding distance before the nodes come back, so that they don't flicker.
const HYSTERESIS: f32 = 0.15;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct CloseUp {
    hidden: LoadOnly<SavedHidden>,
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
        tick: &mut TickContext,
    ) {
        let (near, far) = ordered(settings.hide_distance(), settings.fade_distance());
        self.closeness = 1.0 - inverse_lerp(near, far, distance);
        self.is_hiding = distance <= near + if self.is_hiding { HYSTERESIS } else { 0.0 };
        for node in nodes.iter().filter(|_| self.is_hiding) {
            tick.shared.overrides.set(tick.graph, *node, NodeProperty::Visibility, |_| flag(false));
        }
    }

    pub fn migrate(&mut self, graph: &mut Graph, overrides: &mut Overrides) {
        self.is_hiding |= self.hidden.migrate(graph, overrides);
    }
}
