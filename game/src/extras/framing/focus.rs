//! What a framing camera is centred on: its targets, or a point that it has been panned to.

use super::{pan::FramingPan, FramingCamera};
use crate::prelude::*;

/// Metres that a target may sway by, and still count as standing.
const STANDING: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Focus {
    #[default]
    Targets,
    /// It stays off its targets until it is given a new one.
    Panned(Vec3),
    /// A zoom at a screen position has taken it off its target. It follows again once that moves.
    ZoomedAside { point: Vec3, target_at: Vec3 },
}

impl Focus {
    /// `None` while it follows its targets.
    pub fn point(self) -> Option<Vec3> {
        match self {
            Self::Targets => None,
            Self::Panned(point) | Self::ZoomedAside { point, .. } => Some(point),
        }
    }

    pub fn move_to(&mut self, to: Vec3) {
        if let Self::Panned(point) | Self::ZoomedAside { point, .. } = self {
            *point = to;
        }
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        match self {
            Self::Targets => {}
            Self::Panned(point) => *point += by,
            Self::ZoomedAside { point, target_at } => {
                *point += by;
                *target_at += by;
            }
        }
    }
}

/// A saved game keeps only the focus, as two optional points.
impl Visit for FramingPan {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let mut point = self.focus.point();
        let mut target_at = match self.focus {
            Focus::ZoomedAside { target_at, .. } => Some(target_at),
            _ => None,
        };
        _ = point.visit("Focus", &mut region);
        _ = target_at.visit("LeftTargetAt", &mut region);
        self.focus = match (point, target_at) {
            (None, _) => Focus::Targets,
            (Some(point), None) => Focus::Panned(point),
            (Some(point), Some(target_at)) => Focus::ZoomedAside { point, target_at },
        };
        Ok(())
    }
}

impl FramingCamera {
    /// Goes from one focus to another, as the player and the game ask.
    pub(super) fn choose_focus(&mut self, tick: &TickContext, input: &RigInput, lens: Lens) {
        let target_at = self.first_targets_position(tick.graph, input.target);
        let is_new_target = input.target.is_some()
            && self.state.last_target.is_some_and(|last| last != input.target);
        self.state.last_target = Some(input.target);
        self.state.pan.return_to_targets_if_due(is_new_target, target_at);

        let shown = self.state.solver.shown().map(|view| view.focus);
        let is_pan_asked_for = self.state.pan.is_asked_for;
        let is_called = is_pan_asked_for || self.state.waiting_notches != 0.0;
        let leaves_targets = match target_at {
            // A call before the first tick starts from the target, so it waits for that view.
            Some(_) => is_called && shown.is_some(),
            None => is_called || *tuned!(self).pan.enabled,
        };
        if leaves_targets {
            self.state.pan.is_asked_for = false;
            if let Focus::Targets = self.state.pan.focus {
                let point = shown.or_else(|| self.designers_focus(tick, input, lens));
                self.state.pan.focus = match (point, target_at) {
                    (None, _) => Focus::Targets,
                    (Some(point), Some(target_at)) if !is_pan_asked_for => {
                        Focus::ZoomedAside { point, target_at }
                    }
                    (Some(point), _) => Focus::Panned(point),
                };
            }
        }
        if shown.is_some() {
            self.state.zoom.notches += self.state.waiting_notches;
            self.state.waiting_notches = 0.0;
        }
    }

    fn first_targets_position(&self, graph: &Graph, target: NodeHandle) -> Option<Vec3> {
        let others =
            self.others.iter().map(|it| it.node).filter(|it| hierarchy::is_enabled(graph, *it));
        [target].into_iter().chain(others).find_map(|it| Some(pose::drawn(graph, it)?.position))
    }

    /// What the camera looks at, from where its node was put.
    fn designers_focus(&self, tick: &TickContext, input: &RigInput, lens: Lens) -> Option<Vec3> {
        let tuning = tuned!(self);
        let eye = pose::drawn(tick.graph, input.authored)?.then(input.camera_offset);
        let anchor = tuning.compose.screen_zones().anchor;
        let ahead = eye.apply(lens.frustum(1.0).point(anchor, tuning.zoom.distance()));
        if !*tuning.pan.ride_ground {
            return Some(ahead);
        }
        let ground =
            self.state.rig_state.ignore_set.ground_probe(tick.graph, tuning.pan.ground_groups.0);
        let hit = ground.ray(eye.position, (ahead - eye.position).normalize(), lens.far);
        Some(hit.map_or(ahead, |hit| hit.point))
    }
}

impl FramingPan {
    /// A new target ends a pan, and a target that sets off ends a zoom aside. A pan comes first.
    fn return_to_targets_if_due(&mut self, is_new_target: bool, target_now: Option<Vec3>) {
        let has_set_off = |from: Vec3| target_now.is_some_and(|now| (now - from).norm() > STANDING);
        match self.focus {
            Focus::ZoomedAside { point, .. } if self.is_asked_for => {
                self.focus = Focus::Panned(point)
            }
            _ if self.is_asked_for => {}
            Focus::ZoomedAside { target_at, .. } if has_set_off(target_at) => {
                self.reset(Focus::Targets)
            }
            _ if is_new_target => self.reset(Focus::Targets),
            _ => {}
        }
    }
}
