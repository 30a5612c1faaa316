//! Interpolates a rig or a director about its pivot, so that a turn stays an arc. Its camera is kept
//! out of walls by a slide from the last tick's position, which is known to be clear.

use super::{prediction::LookPrediction, tracks::NodeTracks};
use crate::physics::{collide_and_slide, movers::Movers};
use crate::view::{player_views::PlayerViews, state::PixelGrid};
use crate::{engine::lens, math::pixel_snap::PixelSnapper, prelude::*};

/// A viewer, as one tick left it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ViewerSample {
    pose: Pose,
    pivot: Vec3,
    /// The rig that it shows, which may be itself.
    pub rig: NodeHandle,
    players_rig: NodeHandle,
    /// The fraction of that rig's turn that it makes.
    weight: f32,
    pub aim: CameraState,
    /// None for a rig that a director shows.
    pub camera: NodeHandle,
}

impl ViewerSample {
    pub fn of(graph: &Graph, views: &PlayerViews, node: NodeHandle) -> Option<Self> {
        hierarchy::enabled_depth(graph, node)?;
        let (rig, weight) = views.directed(node).map_or((node, 1.0), |it| (it.live, it.weight));
        let aim = views.aim_of(graph, node)?;
        let link = views.driven_camera_link(graph, node);
        let pose = pose::drawn(graph, node)?;
        let view = wiring::rig_state(graph, rig)?.view?;
        let weight = if wiring::steered_rig(graph, rig).is_some() { weight } else { 0.0 };
        let pivot = pose.position + (view.anchor - view.pose.position) * weight;
        let camera = link.map(|link| wiring::camera(graph, node, link)).unwrap_or_default();
        Some(Self { pose, pivot, rig, players_rig: views.rig_of(node), weight, aim, camera })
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
        let mut before = self.now;
        self.now = now;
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
        let before = &self.before;
        let now = &self.now;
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
            let eye = from.eye.lerp(&to.eye, fraction);
            let steady = from.steady.lerp(&to.steady, fraction);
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
}

/// How far a viewer's camera must move to be clear. `ignore_set` is scratch space.
pub(super) fn wall_correction(
    graph: &Graph,
    viewer: &ViewerTrack,
    tracks: &NodeTracks,
    ignore_set: &mut IgnoreSet,
    screen: Option<Vec2>,
) -> Option<Vec3> {
    let between = viewer.drawn?;
    let camera = viewer.now.camera;
    if !hierarchy::is_within(graph, camera, viewer.node) {
        return None;
    }
    let drawn = tracks.drawn(camera)?;
    let lens = Lens::of(graph, camera, screen).filter(Lens::is_perspective)?;
    let fov = drawn.fov.or(lens::fov(&graph[camera]))?;
    let eye = drawn.world.column(3).xyz();
    let radius = lens.near_radius(fov);
    let proved = graph[camera].global_position();

    wiring::ignored_by_rigs(graph, &[viewer.now.rig, viewer.now.players_rig], ignore_set);
    let probe = ignore_set.probe(graph);
    let within = (eye - proved).norm() + between.behind.norm() + 2.0 * radius;
    let world = |body| tracks.drawn(body).map(|drawn| drawn.world);
    let movers = Movers::between_ticks(graph, eye, within, probe.ignored, &world);
    let probe = Probe { movers: &movers, ..probe };

    // In a lift, the walls are interpolated back with the player, and so the known clear position
    // must be too.
    let carried = proved + between.behind;
    let is_carried =
        movers.iter().next().is_some() && probe.ray_to(between.pivot, carried).is_none();
    let start = if is_carried { carried } else { proved };
    let contact = probe.sweep_to(start, eye, radius)?;
    // If the tick itself left the camera in a wall, there is no clear position to start from.
    if contact.distance <= 0.0 && !viewer.now.aim.is_kept_clear {
        return None;
    }
    Some(collide_and_slide::slide(&probe, start, eye, radius).unwrap_or(start) - eye)
}
