//! Interpolates a rig or a director about its pivot, so that a turn stays an arc.

use super::prediction::LookPrediction;
use crate::camera::{prelude::*, state::PixelGrid};
use crate::math::{easing::slerp, pixel_snap::PixelSnapper, teleport::TeleportDetector};

/// A viewer, as one tick left it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ViewerSample {
    pose: Pose,
    pivot: Vec3,
    /// The rig that it shows, which may be itself.
    pub rig: NodeHandle,
    /// The fraction of that rig's turn that it makes.
    weight: f32,
    pub aim: CameraState,
    /// None for a rig that a director shows.
    pub camera: NodeHandle,
}

impl ViewerSample {
    pub fn of(graph: &Graph, node: NodeHandle) -> Option<Self> {
        hierarchy::enabled_depth(graph, node)?;
        let director = role::get::<dyn Director>(graph, node);
        let (rig, weight) = director.map_or((node, 1.0), |it| (it.live(), it.weight()));
        let (aim, link) = (wiring::shown(graph, node)?, wiring::driven_camera_link(graph, node));
        let (pose, view) = (pose::drawn(graph, node)?, wiring::rig_state(graph, rig)?.view?);
        let weight = if role::get::<dyn Steerable>(graph, rig).is_some() { weight } else { 0.0 };
        let pivot = pose.position + (view.anchor - view.pose.position) * weight;
        let camera = link.map(|link| wiring::camera(graph, node, link)).unwrap_or_default();
        Some(Self { pose, pivot, rig, weight, aim, camera })
    }

    /// The offset from the pivot, in the view's axes.
    fn arm(&self) -> Vec3 {
        self.pose.rotation.inverse() * (self.pose.position - self.pivot)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ViewerTrack {
    pub node: NodeHandle,
    before: ViewerSample,
    pub now: ViewerSample,
    teleports: TeleportDetector,
    pub is_cut: bool,
    /// In the last frame.
    pub drawn: Option<DrawnViewer>,
    snapper: PixelSnapper,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DrawnViewer {
    pub pose: Pose,
    pub pivot: Vec3,
    /// From the last tick's pivot to this one.
    pub behind: Vec3,
    pub grid: Option<PixelGrid>,
    pub aim: CameraState,
}

impl ViewerTrack {
    pub fn new(node: NodeHandle, now: ViewerSample) -> Self {
        Self {
            node,
            before: now,
            now,
            teleports: TeleportDetector::default(),
            is_cut: true,
            drawn: None,
            snapper: PixelSnapper::default(),
        }
    }

    /// `prediction` is that of the rig that it showed until now.
    pub fn tick(
        &mut self,
        now: ViewerSample,
        prediction: Option<&LookPrediction>,
        reach: f32,
        dt: f32,
    ) {
        let mut before = std::mem::replace(&mut self.now, now);
        if let Some(prediction) = prediction {
            before.pose = prediction.swing(
                before.pose,
                before.pivot,
                prediction.already_drawn * before.weight,
            );
        }
        let has_teleported = self.teleports.check(now.pivot - before.pivot, reach, dt);
        let is_far = (now.pose.position - before.pose.position).norm() > reach;
        let is_same_rig = now.rig == before.rig;
        self.is_cut = now.aim.is_cut || is_same_rig && has_teleported;
        if self.is_cut {
            before = now;
        } else if is_far && is_same_rig && (now.arm() - before.arm()).norm() > reach {
            // The arm cut in past an obstacle, so its length must not be interpolated.
            before.pose.position = before.pivot + before.pose.rotation * now.arm();
        }
        if !is_same_rig && !self.is_cut {
            before.weight = 0.0;
        }
        self.before = before;
    }

    /// `prediction` is that of the rig that it shows.
    pub fn begin_frame(&mut self, prediction: Option<&LookPrediction>, fraction: f32) {
        let (before, now) = (&self.before, &self.now);
        let rotation = slerp(before.pose.rotation, now.pose.rotation, fraction);
        let pivot = before.pivot.lerp(&now.pivot, fraction);
        let position = pivot + rotation * before.arm().lerp(&now.arm(), fraction);
        let mut pose = Pose { position, rotation };
        if let Some(prediction) = prediction {
            pose = prediction.swing(
                pose,
                pivot,
                prediction.ahead * lerp(before.weight, now.weight, fraction),
            );
        }
        let grid = |tick: &ViewerSample| tick.aim.framing?.grid;
        let mut frame_grid = None;
        if let (Some(framing), Some(from), Some(to)) = (now.aim.framing, grid(before), grid(now)) {
            // The subject is drawn between its ticks too, so the pixels are found anew.
            let (eye, steady) =
                (from.eye.lerp(&to.eye, fraction), from.steady.lerp(&to.steady, fraction));
            let grid = PixelGrid { eye, steady, pixel: lerp(from.pixel, to.pixel, fraction), ..to };
            let between = before.aim.pose.position.lerp(&now.aim.pose.position, fraction);
            pose.position += framing.snapped(grid, now.aim.pose, &mut self.snapper) - between;
            frame_grid = Some(grid);
        }
        let behind = pivot - now.pivot;
        let aim = pose.then(now.pose.inverse().then(now.aim.pose));
        let aim = CameraState { pose: aim, anchor: now.aim.anchor + behind, ..now.aim };
        self.drawn = Some(DrawnViewer { pose, pivot, behind, aim, grid: frame_grid });
    }

    /// Sets its aim to that of the last frame, until the cameras next move.
    pub fn aim_as_drawn(&self, graph: &mut Graph) {
        let Some(drawn) = self.drawn else { return };
        if let Some(director) = role::get_mut::<dyn Director>(graph, self.node) {
            *director.aim_mut() = Some(drawn.aim);
        } else if let Some(rig) = role::get_mut::<dyn Rig>(graph, self.node) {
            rig.rig_state_mut().aim = Some(drawn.aim);
        }
    }
}
