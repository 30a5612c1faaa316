//! A rig or a director between two ticks. It moves about its pivot, so a turn stays an arc.

use super::lead::Lead;
use crate::motion::blend::{lerp, slerp};
use crate::motion::{pixels::Snapper, surprise, Pose, Vec3};
use crate::rig::roles::{Director, Rig, Steered};
use crate::rig::{
    view::{Grid, View},
    wiring,
};
use crate::seam::{hierarchy, pose, role, NodeHandle};
use fyrox::scene::graph::Graph;

/// A viewer, as one tick left it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tick {
    pose: Pose,
    pivot: Vec3,
    /// The rig that it shows, which may be itself.
    pub rig: NodeHandle,
    /// The share of that rig's turn that it makes.
    weight: f32,
    pub aim: View,
    /// None for a rig that a director shows.
    pub camera: NodeHandle,
}

impl Tick {
    pub fn of(graph: &Graph, node: NodeHandle) -> Option<Self> {
        hierarchy::enabled_depth(graph, node)?;
        let (rig, weight, aim, link) = match role::get::<dyn Director>(graph, node) {
            Some(it) => (it.live(), it.weight(), it.aim()?, Some(it.camera_link())),
            None => {
                let rig = role::get::<dyn Rig>(graph, node)?;
                (node, 1.0, rig.shot().aim?, rig.shot().seats.is_empty().then(|| rig.camera_link()))
            }
        };
        let (pose, view) =
            (pose::drawn(graph, node)?, role::get::<dyn Rig>(graph, rig)?.shot().view?);
        let weight = if role::get::<dyn Steered>(graph, rig).is_some() { weight } else { 0.0 };
        let pivot = pose.position + (view.anchor - view.pose.position) * weight;
        let camera = link.map(|link| wiring::camera(graph, node, link)).unwrap_or_default();
        Some(Self { pose, pivot, rig, weight, aim, camera })
    }

    /// From the pivot, in the view's axes.
    fn arm(&self) -> Vec3 {
        self.pose.rotation.inverse() * (self.pose.position - self.pivot)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Viewer {
    pub node: NodeHandle,
    before: Tick,
    pub now: Tick,
    /// The pivot's.
    step: Vec3,
    pub is_cut: bool,
    /// In the last frame.
    pub drawn: Option<Drawn>,
    snapper: Snapper,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Drawn {
    pub pose: Pose,
    pub pivot: Vec3,
    /// From the last tick's pivot to this one.
    pub behind: Vec3,
    pub aim: View,
}

impl Viewer {
    pub fn new(node: NodeHandle, now: Tick) -> Self {
        Self {
            node,
            before: now,
            now,
            step: Vec3::zeros(),
            is_cut: true,
            drawn: None,
            snapper: Snapper::default(),
        }
    }

    /// `lead` is that of the rig that it showed until now.
    pub fn tick(&mut self, now: Tick, lead: Option<&Lead>, reach: f32) {
        let mut before = std::mem::replace(&mut self.now, now);
        if let Some(lead) = lead {
            before.pose = lead.swing(before.pose, before.pivot, lead.taken * before.weight);
        }
        let last_step = std::mem::replace(&mut self.step, now.pivot - before.pivot);
        let is_far = (now.pose.position - before.pose.position).norm() > reach;
        let is_same_rig = now.rig == before.rig;
        self.is_cut = now.aim.is_cut || is_same_rig && surprise(self.step, last_step) > reach;
        if self.is_cut {
            before = now;
        } else if is_far && is_same_rig && (now.arm() - before.arm()).norm() > reach {
            // The arm cut in, past something.
            before.pose.position = before.pivot + before.pose.rotation * now.arm();
        }
        if !is_same_rig && !self.is_cut {
            before.weight = 0.0;
        }
        self.before = before;
    }

    /// `lead` is that of the rig that it shows.
    pub fn frame(&mut self, lead: Option<&Lead>, share: f32) {
        let (before, now) = (&self.before, &self.now);
        let rotation = slerp(before.pose.rotation, now.pose.rotation, share);
        let pivot = before.pivot.lerp(&now.pivot, share);
        let position = pivot + rotation * before.arm().lerp(&now.arm(), share);
        let mut pose = Pose { position, rotation };
        if let Some(lead) = lead {
            pose = lead.swing(pose, pivot, lead.ahead * lerp(before.weight, now.weight, share));
        }
        let grid = |tick: &Tick| tick.aim.framing?.grid;
        if let (Some(framing), Some(from), Some(to)) = (now.aim.framing, grid(before), grid(now)) {
            // The subject is drawn between its ticks too, so the pixels are found anew.
            let (eye, steady) =
                (from.eye.lerp(&to.eye, share), from.steady.lerp(&to.steady, share));
            let grid = Grid { eye, steady, pixel: lerp(from.pixel, to.pixel, share), ..to };
            let between = before.aim.pose.position.lerp(&now.aim.pose.position, share);
            pose.position += framing.snapped(grid, now.aim.pose, &mut self.snapper) - between;
        }
        let behind = pivot - now.pivot;
        let aim = pose.then(now.pose.inverse().then(now.aim.pose));
        let aim = View { pose: aim, anchor: now.aim.anchor + behind, ..now.aim };
        self.drawn = Some(Drawn { pose, pivot, behind, aim });
    }

    /// Has its aim be that of the last frame, until the cameras next move.
    pub fn aim_as_drawn(&self, graph: &mut Graph) {
        let Some(drawn) = self.drawn else { return };
        if let Some(director) = role::get_mut::<dyn Director>(graph, self.node) {
            *director.aim_mut() = Some(drawn.aim);
        } else if let Some(rig) = role::get_mut::<dyn Rig>(graph, self.node) {
            rig.shot_mut().aim = Some(drawn.aim);
        }
    }
}
