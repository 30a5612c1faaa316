//! Side effects of an orbit: it hides what can't dissolve as the eye nears it, and widens the view with speed.

use super::settings::{CloseUpSettings, SpeedFovSettings};
use crate::engine::node_property::{flag, NodeProperty};
use crate::files::migrations::{LoadOnly, SavedHidden};
use crate::prelude::*;
use crate::view::dissolve::DissolveRange;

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
        let range = settings.range();
        self.closeness = range.fraction_at(distance);
        self.is_hiding = distance <= range.end + if self.is_hiding { HYSTERESIS } else { 0.0 };
        // A node is hidden from all cameras or from none.
        let views = tick.shared.views.cameras();
        let is_alone = views.iter().all(|view| view.player == views[0].player);
        if self.is_hiding && is_alone {
            for node in nodes {
                hide_all_but_meshes(tick, *node);
            }
        }
    }

    pub fn migrate(&mut self, graph: &mut Graph, overrides: &mut Overrides) {
        self.is_hiding |= self.hidden.migrate(graph, overrides);
    }
}

impl CloseUpSettings {
    pub(super) fn range(&self) -> DissolveRange {
        DissolveRange::between(self.hide_distance(), self.fade_distance())
    }
}

/// Meshes dissolve instead, which a sprite or a flame can't.
fn hide_all_but_meshes(tick: &mut TickContext, node: NodeHandle) {
    if hierarchy::below(tick.graph, node, Node::is_mesh).is_none() {
        tick.shared.overrides.set(tick.graph, node, NodeProperty::Visibility, |_| flag(false));
        return;
    }
    for index in 0..tick.graph[node].children().len() {
        hide_all_but_meshes(tick, tick.graph[node].children()[index]);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpeedFov {
    fraction: f32,
}

impl SpeedFov {
    /// Returns the factor for the field of view, now and at its widest. `scale` is the player's.
    pub fn advance(
        &mut self,
        settings: &SpeedFovSettings,
        speed: f32,
        scale: f32,
        dt: f32,
    ) -> (f32, f32) {
        if !*settings.enabled && self.fraction == 0.0 {
            return (1.0, 1.0);
        }
        let (slow, fast) = ordered(settings.start_speed(), settings.full_speed());
        let goal = if *settings.enabled { inverse_lerp(slow, fast, speed) } else { 0.0 };
        self.fraction = Damping::new(settings.half_life(), dt).approach(self.fraction, goal);
        let widening = (settings.fov_factor() - 1.0) * scale;
        (1.0 + widening * self.fraction, 1.0 + widening)
    }
}
