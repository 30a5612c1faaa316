//! Finds the enemies that can be locked on to, and computes aim assist.

use super::target::{AssistSettings, LockTarget};
use crate::{math::angles::wrap, prelude::*, view::look::input::AimAssist};

/// A target's radius, as a fraction of its half height.
const WIDTH: f32 = 0.4;

/// Where an enemy is, in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LockCandidate {
    pub node: NodeHandle,
    /// The aim point.
    pub point: Vec3,
    /// The centre of its whole body.
    pub centre: Vec3,
    pub half_height: f32,
    /// Whether it has a `LockTarget`, and whether that lets aim assist help.
    pub is_marked: bool,
    is_assisted: bool,
    /// Degrees.
    pub priority: f32,
}

impl LockCandidate {
    /// Any node can be one, unless it is gone, disabled or marked as dead.
    pub fn of(graph: &Graph, node: NodeHandle, up: Vec3) -> Option<Self> {
        let marker = hierarchy::script::<LockTarget>(graph, node);
        let is_alive =
            hierarchy::is_enabled(graph, node) && marker.is_none_or(LockTarget::is_active);
        if !is_alive {
            return None;
        }
        let at = pose::drawn(graph, node)?;
        let tuning = marker.map(LockTarget::aim_settings);
        let from_collider = tuning.is_none_or(|it| it.from_collider);
        let start = if from_collider { extent::centre(graph, node, up)? } else { at.position };
        let point = start + at.rotation * tuning.map(|it| it.offset).unwrap_or_default();
        let body = hierarchy::whole_of(graph, node);
        let extent = pose::drawn(graph, body).and_then(|at| extent::of(graph, body, at, up));
        let alone = (point, tuning.map_or(0.0, |it| it.height / 2.0));
        let (centre, half_height) = extent.map_or(alone, |it| (it.centre, it.half_height));
        let is_marked = marker.is_some();
        let is_assisted = tuning.is_some_and(|it| it.assisted);
        Some(Self {
            node,
            point,
            centre,
            half_height,
            is_marked,
            is_assisted,
            priority: tuning.map_or(0.0, |it| it.priority),
        })
    }

    /// Whether it is visible from a point. Neither the player nor the enemy's own body occludes it.
    pub fn is_seen(
        &self,
        from: Vec3,
        tick: &TickContext,
        ignore_set: &IgnoreSet,
        scratch: &mut IgnoreSet,
    ) -> bool {
        let graph = &*tick.graph;
        scratch.clear();
        scratch.add_all(ignore_set);
        scratch.add_character(graph, &tick.shared.registry, hierarchy::whole_of(graph, self.node));
        scratch.probe(graph).ray_to(from, self.point).is_none()
    }
}

/// The visible `LockTarget` with the lowest score. One whose score is `None` is left out.
pub(crate) fn best(
    tick: &TickContext,
    rig_state: &RigState,
    up: Vec3,
    scratch: &mut IgnoreSet,
    score: impl Fn(&LockCandidate) -> Option<f32>,
) -> Option<LockCandidate> {
    let graph = &*tick.graph;
    let eye = rig_state.aim?.pose.position;
    let is_enemy = |node: &&NodeHandle| {
        hierarchy::script::<LockTarget>(graph, **node).is_some()
            && !rig_state.ignore_set.is_body(hierarchy::whole_of(graph, **node))
    };
    let candidates = tick.shared.registry.script_nodes.iter().filter(is_enemy);
    let mut best: Option<(f32, LockCandidate)> = None;
    for candidate in candidates.filter_map(|node| LockCandidate::of(graph, *node, up)) {
        let Some(score) = score(&candidate) else { continue };
        let is_better = best.is_none_or(|(least, _)| score < least);
        if is_better && candidate.is_seen(eye, tick, &rig_state.ignore_set, scratch) {
            best = Some((score, candidate));
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// The aim assist for this tick. `up_frame` is the rotation from world up to the look's up.
pub(crate) fn aim_assist(
    settings: &AssistSettings,
    tick: &TickContext,
    rig_state: &RigState,
    up_frame: Quat,
    scratch: &mut IgnoreSet,
) -> Option<AimAssist> {
    if !*settings.enabled || !rig_state.is_live {
        return None;
    }
    let view = rig_state.aim?;
    // Degrees from the crosshair to the target's edge.
    let miss = |candidate: &LockCandidate| {
        let direction = candidate.point - view.pose.position;
        let size = (candidate.half_height * WIDTH).atan2(direction.norm());
        (direction.angle(&view.pose.forward()) - size).to_degrees()
    };
    let candidate = best(tick, rig_state, up_frame * Vec3::y(), scratch, |candidate| {
        let is_near = (candidate.point - view.anchor).norm() <= settings.max_distance();
        Some(miss(candidate))
            .filter(|miss| candidate.is_assisted && is_near && *miss < settings.angle())
    })?;
    let nearness = 1.0 - inverse_lerp(0.0, settings.angle(), miss(&candidate));
    let [to, from] = [candidate.point - view.pose.position, view.pose.forward()]
        .map(|direction| angles::of_direction(up_frame.inverse() * direction));
    Some(AimAssist {
        drag: (1.0 - settings.slow_down()) * nearness,
        offset: (to - from).map(wrap),
        pull: settings.pull() * nearness,
    })
}
