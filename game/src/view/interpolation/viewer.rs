//! Interpolates a rig or a director about its pivot, so that a turn stays an arc. Its camera is kept
//! out of walls by a slide from the last tick's position, which is known to be clear.

use super::{prediction::LookPrediction, tracks::NodeTracks};
use crate::physics::{collide_and_slide, movers::Movers, region};
use crate::view::{context::SharedState, state::PixelGrid, viewers::Viewer};
use crate::{engine::lens, math::pixel_snap::PixelSnapper, prelude::*};

/// A viewer, as one tick left it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ViewerSample {
    /// Its own node, or else its camera. The pose is that node's.
    pub moved: NodeHandle,
    pose: Pose,
    pivot: Vec3,
    to_aim: Pose,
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
    pub fn of(graph: &Graph, shared: &SharedState, viewer: Viewer) -> Option<Self> {
        let SharedState { views, viewers, .. } = shared;
        let node = viewer.node;
        let drives_camera = views.drives_camera(graph, node);
        let is_lent = viewers.has_lent_camera(viewer);
        let moved = if viewer.carries_camera || viewer.camera.is_none() && viewer.moves_node {
            node
        } else {
            viewer.camera
        };
        // Of a rig and a director that use one camera node, the director decides.
        if is_lent && moved == viewer.camera {
            return None;
        }
        let (rig, weight) = views.directed(node).map_or((node, 1.0), |it| (it.live, it.weight));
        let aim = views.aim_of(graph, node)?;
        let pose = pose::drawn(graph, moved)?;
        let view = wiring::rig_state(graph, rig)?.view?;
        let weight = if wiring::steered_rig(graph, rig).is_some() { weight } else { 0.0 };
        let pivot = pose.position + (view.anchor - view.pose.position) * weight;
        let camera = if drives_camera { viewer.camera } else { NodeHandle::NONE };
        let to_aim = pose.inverse().then(aim.pose);
        Some(Self {
            moved,
            pose,
            pivot,
            to_aim,
            rig,
            players_rig: views.rig_of(node),
            weight,
            aim,
            camera,
        })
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
    /// Whether it has been recorded in this tick.
    pub is_renewed: bool,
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
            is_renewed: true,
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
        self.is_renewed = true;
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

    /// Moves it, and all that rides on it, in this frame.
    pub fn shift(&mut self, by: Option<Vec3>, tracks: &mut NodeTracks) {
        if let (Some(by), Some(drawn)) = (by, &mut self.drawn) {
            tracks.shift(self.now.moved, by);
            drawn.aim.pose.position += by;
        }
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
        // From the node to the aim is any shake on that node, undone.
        let to_aim = Pose {
            position: before.to_aim.position.lerp(&now.to_aim.position, fraction),
            rotation: slerp(before.to_aim.rotation, now.to_aim.rotation, fraction),
        };
        let aim = pose.then(to_aim);
        let aim = CameraState { pose: aim, anchor: now.aim.anchor + behind, ..now.aim };
        self.drawn = Some(DrawnViewer { pose, pivot, behind, aim, grid: frame_grid });
    }
}

/// How far a viewer's camera must move to stay in its rig's eye bounds, as a predicted turn may swing it out.
pub(super) fn bounds_correction(
    graph: &Graph,
    viewer: &ViewerTrack,
    tracks: &NodeTracks,
) -> Option<Vec3> {
    /// Metres.
    const ROUNDING: f32 = 1e-3;
    let bounds = wiring::rig_info(graph, viewer.now.rig)?.eye_bounds;
    let to_inside = |eye: Vec3| Some(region::nearest_point(graph, bounds, eye)? - eye);
    // A blend, or a wall, may have left it outside.
    if to_inside(viewer.now.aim.pose.position)?.norm() > ROUNDING {
        return None;
    }
    // Bounds that move are drawn between their ticks too.
    let at_tick = pose::drawn(graph, bounds)?;
    let at_frame = tracks.drawn(bounds).map_or(at_tick, |it| pose::without_scale(&it.world));
    let eye = at_tick.then(at_frame.inverse()).apply(viewer.drawn?.aim.pose.position);
    to_inside(eye).filter(|shift| *shift != Vec3::zeros())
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
    if !hierarchy::is_within(graph, camera, viewer.now.moved) {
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
    let movers = Movers::between_ticks(&probe, eye, within, &world);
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
