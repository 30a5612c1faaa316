//! Interpolation: draws the frames that fall between ticks.
//!
//! Each tick is recorded after the game's last script. `moved` finds the nodes that have moved, `tracks` takes
//! them from the tick before last to the last one, `prediction` turns the player's look ahead of the last one, and `viewer` moves a
//! rig or a director by both. No tick ever reads any of it.

pub(crate) mod moved;
pub(crate) mod prediction;
pub(crate) mod tracks;
pub(crate) mod viewer;

use self::viewer::{ViewerSample, ViewerTrack};
use self::{moved::MovedNodes, prediction::LookPrediction, tracks::NodeTracks};
use crate::render::frame_clock::{FrameClock, FrameTime};
use crate::render::frame_poses::DrawnNode;
use crate::view::{
    context::SharedState, player_views::PlayerViews, takeovers::BorrowedCamera, writer,
};
use crate::{engine::pose::Placement, input::devices::Devices, prelude::*};
use fyrox::fxhash::FxHashMap;

#[derive(Debug, Default)]
pub(crate) struct Interpolator {
    pub clock: FrameClock,
    /// Whether the last tick was recorded.
    is_on: bool,
    tracks: NodeTracks,
    moved: MovedNodes,
    /// By the node that each moves: its own, or else its camera.
    viewers: FxHashMap<NodeHandle, ViewerTrack>,
    predictions: FxHashMap<NodeHandle, LookPrediction>,
    /// Cameras that move apart from their rigs, and what stays behind of them, as the last two ticks
    /// drew them.
    borrowed: FxHashMap<NodeHandle, [Placement; 2]>,
    /// Scratch space, kept to avoid allocating.
    roots: Vec<NodeHandle>,
    cut_subjects: Vec<NodeHandle>,
    ignore_set: IgnoreSet,
}

impl Interpolator {
    /// Returns whether this tick is to be recorded.
    pub fn is_wanted(&mut self, shared: &SharedState, is_paused: bool) -> bool {
        let is_paused = is_paused && !shared.views.takeovers.is_anyone_flying();
        let is_wanted =
            shared.interpolation.snap_speed().is_some() && self.clock.is_fast() && !is_paused;
        if !is_wanted && self.is_on {
            *self = Self { clock: self.clock, ..Self::default() };
        }
        is_wanted
    }

    /// Called after all of a tick's scripts.
    pub fn record(&mut self, graph: &mut Graph, shared: &SharedState, devices: &Devices, dt: f32) {
        let reach = shared.interpolation.snap_speed().unwrap_or_default() * dt;
        self.is_on = true;
        self.roots.clone_from(&shared.interpolation.nodes);
        let has_shifted = shared.interpolation.has_origin_shifted;
        if has_shifted {
            self.viewers.clear();
        }
        self.record_viewers(graph, shared, reach, dt);
        self.record_taken(graph, shared);
        self.expect(graph, devices);
        // These may be drawn otherwise than the tick left them, even if they have not moved.
        self.roots.extend(self.viewers.keys());
        self.roots.extend(shared.views.cameras().iter().map(|view| view.camera));
        for viewer in shared.viewers.enabled() {
            let Self { ignore_set, roots, .. } = self;
            tracks::add_subject(graph, &shared.registry, viewer.node, ignore_set, roots);
        }
        if !has_shifted {
            self.moved.find(graph, &shared.registry, &mut self.roots);
        }

        // When a view cuts, its player must cut with it.
        let viewers = &self.viewers;
        self.cut_subjects.clear();
        for viewer in viewers.values().filter(|it| it.is_cut && it.now.camera.is_some()) {
            self.cut_subjects.push(shared.viewers.of(viewer.now.rig).subject);
        }
        let is_in_cut = |node| self.cut_subjects.contains(&node);
        self.tracks.record(graph, &self.roots, reach, dt, |node| {
            let of_viewer = viewers.get(&node).map(|viewer| viewer.is_cut);
            let of_camera = shared.views.takeovers.has_cut(node);
            has_shifted
                .then_some(true)
                .or(of_camera)
                .or(of_viewer)
                .or(is_in_cut(node).then_some(true))
        });
    }

    fn record_taken(&mut self, graph: &Graph, shared: &SharedState) {
        let has_shifted = shared.interpolation.has_origin_shifted;
        self.borrowed.clear();
        let mut record = |handle: NodeHandle, is_cut: bool| {
            let Some(node) = hierarchy::node(graph, handle) else { return };
            let now = Placement::of(&pose::drawn_matrix(graph, handle));
            // During scripts, the global transform is still that of the last tick.
            let before =
                if is_cut || has_shifted { now } else { Placement::of(&node.global_transform()) };
            self.borrowed.insert(handle, [before, now]);
            self.roots.push(handle);
        };
        for BorrowedCamera { camera, is_cut } in shared.views.takeovers.borrowed.iter().copied() {
            record(camera, is_cut);
        }
        for camera in shared.writer.taken_over() {
            for child in writer::left_behind(graph, camera) {
                record(child, false);
            }
        }
    }

    fn record_viewers(&mut self, graph: &Graph, shared: &SharedState, reach: f32, dt: f32) {
        let script_nodes = &shared.registry.script_nodes;
        self.predictions.retain(|node, _| wiring::look(graph, *node).is_some());
        for node in script_nodes {
            if let Some(look) = wiring::look(graph, *node) {
                self.predictions.entry(*node).or_default().tick(look, dt);
            }
        }
        for track in self.viewers.values_mut() {
            track.is_renewed = false;
        }
        for viewer in shared.viewers.enabled() {
            let Some(now) = ViewerSample::of(graph, shared, viewer) else { continue };
            match self.viewers.get_mut(&now.moved) {
                Some(track) if track.node == viewer.node => {
                    track.tick(now, self.predictions.get(&track.now.rig), reach, dt)
                }
                _ => _ = self.viewers.insert(now.moved, ViewerTrack::new(viewer.node, now)),
            }
        }
        self.viewers.retain(|_, track| track.is_renewed);
    }

    /// Takes note of the input that the next tick will get.
    pub fn expect(&mut self, graph: &Graph, devices: &Devices) {
        for (rig, prediction) in &mut self.predictions {
            prediction.expect(prediction::asked(graph, *rig, devices, self.clock.step));
        }
    }

    /// Called just before a frame is drawn.
    pub fn draw(
        &mut self,
        graph: &mut Graph,
        devices: &Devices,
        screen: Option<Vec2>,
        time: FrameTime,
    ) {
        let FrameTime { since_frame: dt, since_tick: seconds } = time;
        if !self.is_on {
            return;
        }
        let fraction = seconds / self.clock.step;
        for (rig, prediction) in &mut self.predictions {
            let asked = prediction::asked(graph, *rig, devices, seconds);
            if let Some(look) = wiring::look(graph, *rig) {
                prediction.begin_frame(look, asked, fraction, dt);
            }
        }
        let Self { viewers, predictions, tracks, ignore_set, borrowed, .. } = self;
        for viewer in viewers.values_mut() {
            viewer.begin_frame(predictions.get(&viewer.now.rig), fraction);
        }
        tracks.interpolate(fraction, |node| match borrowed.get(&node) {
            Some([before, now]) => Some(before.towards(now, fraction).pose),
            None => Some(viewers.get(&node)?.drawn?.pose),
        });
        for viewer in viewers.values_mut().filter(|it| !borrowed.contains_key(&it.now.camera)) {
            viewer.shift(viewer::bounds_correction(graph, viewer, tracks), tracks);
            viewer
                .shift(viewer::wall_correction(graph, viewer, tracks, ignore_set, screen), tracks);
            // Shake is interpolated too, which takes the camera off its pixels.
            let camera = tracks.drawn(viewer.now.camera).map(|it| pose::without_scale(&it.world));
            if let Some((grid, camera)) = viewer.drawn.and_then(|it| it.grid).zip(camera) {
                tracks.shift(viewer.now.camera, grid.to_nearest_pixel(camera));
            }
        }
        tracks.poses.show(graph, &tracks.drawn, screen);
    }

    /// How a node is drawn, if it is interpolated and a frame is being drawn now.
    pub fn shown(&self, node: NodeHandle) -> Option<&DrawnNode> {
        if self.tracks.poses.is_shown {
            self.tracks.drawn(node)
        } else {
            None
        }
    }

    pub fn put_back(&mut self, graph: &mut Graph, screen: Option<Vec2>) {
        self.tracks.poses.put_back(graph, screen);
    }

    /// After a click, sets each aim to that of the last frame, so that the shot goes where the
    /// player saw the crosshair.
    pub fn aim_as_drawn(&self, graph: &mut Graph, views: &mut PlayerViews) {
        for viewer in self.viewers.values() {
            if let Some(drawn) = viewer.drawn {
                views.set_aim(graph, viewer.node, drawn.aim);
            }
        }
    }
}
