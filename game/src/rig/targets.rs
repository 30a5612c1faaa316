//! The enemies that a view can lock on to, and the help that a stick gets near them.

use super::look::input::Help;
use super::roles::Lockable;
use super::{frame::Frame, own::Own, shot::Shot};
use crate::motion::angles::{self, wrap};
use crate::motion::{blend::share_between, Quat, Vec3};
use crate::seam::{extent, hierarchy, pose, role, NodeHandle};
use crate::settings::lock::AssistSettings;
use fyrox::scene::graph::Graph;

/// The share of its half height that a target counts as wide.
const WIDTH: f32 = 0.4;

/// Where an enemy is, in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub node: NodeHandle,
    /// To aim at.
    pub point: Vec3,
    /// Of its whole body.
    pub centre: Vec3,
    pub half_height: f32,
    /// Whether it has a `LockTarget`, and whether that lets aim assist help.
    pub is_marked: bool,
    is_assisted: bool,
}

impl Mark {
    /// Any node can be one, unless it is gone, disabled or marked as dead.
    pub fn of(graph: &Graph, node: NodeHandle, up: Vec3) -> Option<Self> {
        let marker = role::get::<dyn Lockable>(graph, node);
        let is_alive = hierarchy::is_enabled(graph, node) && marker.is_none_or(Lockable::is_active);
        let at = pose::drawn(graph, node).filter(|_| is_alive)?;
        let tuning = marker.map(Lockable::settings);
        let from_collider = tuning.is_none_or(|it| *it.from_collider);
        let start = if from_collider { extent::centre(graph, node, up)? } else { at.position };
        let point = start + at.rotation * tuning.map(|it| it.offset()).unwrap_or_default();
        let body = hierarchy::whole_of(graph, node);
        let extent = pose::drawn(graph, body).and_then(|at| extent::of(graph, body, at, up));
        let alone = (point, tuning.map_or(0.0, |it| it.height() / 2.0));
        let (centre, half_height) = extent.map_or(alone, |it| (it.centre, it.half_height));
        let (is_marked, is_assisted) = (marker.is_some(), tuning.is_some_and(|it| *it.assisted));
        Some(Self { node, point, centre, half_height, is_marked, is_assisted })
    }

    /// Neither the player's own nor the enemy's hides it. `both` is only room to work in.
    pub fn is_seen(&self, from: Vec3, frame: &Frame, own: &Own, both: &mut Own) -> bool {
        let graph = &*frame.graph;
        both.clear();
        both.add_all(own);
        both.add_character(graph, &frame.commons.roster, hierarchy::whole_of(graph, self.node));
        both.probe(graph).ray_to(from, self.point).is_none()
    }
}

/// The marked enemy that a shot's last view sees with the lowest score. One with no score is out.
pub(crate) fn best(
    frame: &Frame,
    shot: &Shot,
    up: Vec3,
    both: &mut Own,
    score: impl Fn(&Mark) -> Option<f32>,
) -> Option<Mark> {
    let (graph, eye) = (&*frame.graph, shot.aim?.pose.position);
    let is_enemy = |node: &&NodeHandle| {
        role::get::<dyn Lockable>(graph, **node).is_some()
            && !shot.own.is_body(hierarchy::whole_of(graph, **node))
    };
    let marks = frame.commons.roster.cast.iter().filter(is_enemy);
    let mut best: Option<(f32, Mark)> = None;
    for mark in marks.filter_map(|node| Mark::of(graph, *node, up)) {
        let score = score(&mark).filter(|score| best.is_none_or(|(least, _)| *score < least));
        if let Some(score) = score.filter(|_| mark.is_seen(eye, frame, &shot.own, both)) {
            best = Some((score, mark));
        }
    }
    best.map(|(_, mark)| mark)
}

/// `upright` turns world up into the look's.
pub(crate) fn help(
    settings: &AssistSettings,
    frame: &Frame,
    shot: &Shot,
    upright: Quat,
    both: &mut Own,
) -> Option<Help> {
    let view = shot.aim.filter(|_| *settings.enabled && shot.is_live)?;
    // Degrees from the crosshair to the target's edge.
    let miss = |mark: &Mark| {
        let way = mark.point - view.pose.position;
        let size = (mark.half_height * WIDTH).atan2(way.norm());
        (way.angle(&view.pose.forward()) - size).to_degrees()
    };
    let mark = best(frame, shot, upright * Vec3::y(), both, |mark| {
        let is_near = (mark.point - view.anchor).norm() <= settings.max_distance();
        Some(miss(mark)).filter(|miss| mark.is_assisted && is_near && *miss < settings.angle())
    })?;
    let nearness = 1.0 - share_between(0.0, settings.angle(), miss(&mark));
    let [to, from] = [mark.point - view.pose.position, view.pose.forward()]
        .map(|way| angles::of_direction(upright.inverse() * way));
    Some(Help {
        drag: (1.0 - settings.slow_down()) * nearness,
        offset: (to - from).map(wrap),
        pull: settings.pull() * nearness,
    })
}
