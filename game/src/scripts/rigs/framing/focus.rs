//! Decides whether a framing camera follows its targets, or is panned.

use super::FramingCamera;
use crate::runtime::prelude::*;

/// Metres that a target may sway by, and still count as standing.
const STANDING: f32 = 0.1;

impl FramingCamera {
    /// The point that it is panned to, or `None` if it follows its targets.
    pub(super) fn choose_focus(
        &mut self,
        tick: &TickContext,
        input: &RigInput,
        lens: Lens,
    ) -> Option<Vec3> {
        let (graph, target) = (&*tick.graph, input.target);
        let others =
            self.others.iter().map(|it| it.node).filter(|it| hierarchy::is_enabled(graph, *it));
        let target_at = [target]
            .into_iter()
            .chain(others)
            .find_map(|it| Some(pose::drawn(graph, it)?.position));
        let (can_pan, state) = (*self.tuned().pan.enabled, &mut self.state);
        let is_new = state.last_target.replace(target).is_some_and(|last| last != target)
            && target.is_some();
        let has_set_off = state
            .pan
            .left_target_at
            .zip(target_at)
            .is_some_and(|(was, is)| (is - was).norm() > STANDING);
        if state.pan.is_wanted {
            state.pan.left_target_at = None;
        } else if is_new || has_set_off {
            state.pan.reset(None);
        }

        // A call before the first tick starts from the target, so it waits for that view.
        let shown = state.solver.shown().map(|view| view.focus);
        let is_called = state.pan.is_wanted || state.placed_notches != 0.0;
        let is_free =
            if target_at.is_some() { is_called && shown.is_some() } else { is_called || can_pan };
        if is_free && state.pan.focus.is_none() {
            state.pan.left_target_at = target_at.filter(|_| !state.pan.is_wanted);
            self.state.pan.focus = shown.or_else(|| self.designers_focus(tick, input, lens));
        }
        let state = &mut self.state;
        state.pan.is_wanted &= !is_free;
        if shown.is_some() {
            state.zoom.notches += std::mem::take(&mut state.placed_notches);
        }
        state.pan.focus
    }

    /// What the camera looks at, from where its node was put.
    fn designers_focus(&self, tick: &TickContext, input: &RigInput, lens: Lens) -> Option<Vec3> {
        let (tuning, eye) =
            (self.tuned(), pose::drawn(tick.graph, tick.node)?.then(input.camera_offset));
        let anchor = tuning.compose.screen_zones().anchor;
        let ahead = eye.apply(lens.frustum(1.0).point(anchor, tuning.zoom.distance()));
        let ground =
            self.state.rig_state.ignore_set.ground_probe(tick.graph, tuning.pan.ground_groups.0);
        let hit = tuning
            .pan
            .ride_ground
            .then(|| ground.ray(eye.position, (ahead - eye.position).normalize(), lens.far));
        Some(hit.flatten().map_or(ahead, |hit| hit.point))
    }
}
