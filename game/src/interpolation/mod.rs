//! Interpolation: draws the frames that fall between ticks.
//!
//! Motion is interpolated from the tick before last to the last one. The player's look is
//! extrapolated ahead of the last one. No tick ever reads any of it.

mod eye_clearance;
mod prediction;
mod subjects;
mod tracks;
mod viewer;

use self::viewer::{ViewerSample, ViewerTrack};
use self::{prediction::LookPrediction, tracks::NodeTracks};
use crate::camera::{context::SharedState, prelude::*};
use crate::engine::frame_clock::{FrameClock, FrameTime};
use crate::engine::{frame_poses::DrawnNode, placement::Placement};
use crate::input::mouse::Mouse;
use fyrox::fxhash::FxHashMap;

#[derive(Debug, Default)]
pub(crate) struct Interpolator {
    pub clock: FrameClock,
    /// Whether the last tick was recorded.
    is_on: bool,
    tracks: NodeTracks,
    viewers: FxHashMap<NodeHandle, ViewerTrack>,
    predictions: FxHashMap<NodeHandle, LookPrediction>,
    /// Cameras that move apart from their rigs, as the last two ticks drew them.
    borrowed: FxHashMap<NodeHandle, [Placement; 2]>,
    /// Scratch space, kept to avoid allocating.
    roots: Vec<NodeHandle>,
    ignore_set: IgnoreSet,
}

impl Interpolator {
    /// Returns whether this tick is to be recorded.
    pub fn is_wanted(&mut self, shared: &SharedState, is_paused: bool) -> bool {
        let is_paused = is_paused && shared.views.free_cameras().next().is_none();
        let is_wanted =
            shared.interpolation.snap_speed.is_some() && self.clock.is_fast() && !is_paused;
        if !is_wanted && self.is_on {
            *self = Self { clock: self.clock, ..Self::default() };
        }
        is_wanted
    }

    /// Called after all of a tick's scripts. `is_moved` says whether one of ours moves a node.
    pub fn record(
        &mut self,
        graph: &mut Graph,
        shared: &SharedState,
        mouse: &Mouse,
        dt: f32,
        is_moved: fn(&Node) -> bool,
    ) {
        let reach = shared.interpolation.snap_speed.unwrap_or_default() * dt;
        self.is_on = true;
        self.roots.clone_from(&shared.interpolation.nodes);
        let has_shifted = shared.interpolation.has_origin_shifted;
        if has_shifted {
            self.viewers.clear();
        }
        self.record_viewers(graph, &shared.registry.script_nodes, reach, dt);
        self.record_taken(graph, shared.views.borrowed(), has_shifted);
        self.expect(graph, mouse);
        for node in shared.registry.script_nodes.iter().copied() {
            if hierarchy::is_enabled(graph, node) && is_moved(&graph[node]) {
                self.roots.push(node);
                subjects::add_subject(
                    graph,
                    &shared.registry,
                    node,
                    &mut self.ignore_set,
                    &mut self.roots,
                );
            }
        }

        // When a view cuts, its player must cut with it.
        let viewers = &self.viewers;
        let cuts = viewers.values().filter(|it| it.is_cut && it.now.camera.is_some());
        let is_in_cut = |node| cuts.clone().any(|it| wiring::subject_of(graph, it.now.rig) == node);
        self.tracks.record(graph, &self.roots, reach, dt, |node| {
            let borrowed = shared.views.borrowed().iter().find(|(camera, _)| *camera == node);
            let of_viewer = viewers.get(&node).map(|viewer| viewer.is_cut);
            let of_camera = borrowed.map(|(_, is_cut)| *is_cut);
            has_shifted
                .then_some(true)
                .or(of_camera)
                .or(of_viewer)
                .or(is_in_cut(node).then_some(true))
        });
    }

    fn record_taken(&mut self, graph: &Graph, borrowed: &[(NodeHandle, bool)], has_shifted: bool) {
        self.borrowed.retain(|known, _| borrowed.iter().any(|(camera, _)| camera == known));
        for (camera, is_cut) in borrowed.iter().copied() {
            let Some(node) = hierarchy::node(graph, camera) else { continue };
            let now = Placement::of(&pose::drawn_matrix(graph, camera));
            // During scripts, the global transform is still that of the last tick.
            let before =
                if is_cut || has_shifted { now } else { Placement::of(&node.global_transform()) };
            self.borrowed.insert(camera, [before, now]);
            self.roots.push(camera);
        }
    }

    fn record_viewers(&mut self, graph: &Graph, script_nodes: &[NodeHandle], reach: f32, dt: f32) {
        let steered = |node: NodeHandle| role::get::<dyn Steerable>(graph, node);
        self.predictions.retain(|node, _| steered(*node).is_some());
        for (node, rig) in script_nodes.iter().filter_map(|node| Some((*node, steered(*node)?))) {
            self.predictions.entry(node).or_default().tick(rig.look(), dt);
        }
        self.viewers.retain(|node, _| hierarchy::node(graph, *node).is_some());
        for node in script_nodes.iter().copied() {
            match (ViewerSample::of(graph, node), self.viewers.get_mut(&node)) {
                (Some(now), Some(it)) => it.tick(now, self.predictions.get(&it.now.rig), reach, dt),
                (Some(now), None) => _ = self.viewers.insert(node, ViewerTrack::new(node, now)),
                (None, _) => _ = self.viewers.remove(&node),
            }
        }
    }

    /// Takes note of the input that the next tick will get.
    pub fn expect(&mut self, graph: &mut Graph, mouse: &Mouse) {
        for (rig, prediction) in &mut self.predictions {
            prediction.expect(prediction::asked(graph, *rig, mouse, self.clock.step));
        }
    }

    /// Called just before a frame is drawn.
    pub fn draw(
        &mut self,
        graph: &mut Graph,
        mouse: &Mouse,
        screen: Option<Vec2>,
        time: FrameTime,
    ) {
        let FrameTime { since_frame: dt, since_tick: seconds } = time;
        if !self.is_on {
            return;
        }
        let fraction = seconds / self.clock.step;
        for (rig, prediction) in &mut self.predictions {
            let asked = prediction::asked(graph, *rig, mouse, seconds);
            if let Some(rig) = role::get::<dyn Steerable>(graph, *rig) {
                prediction.begin_frame(rig.look(), asked, fraction, dt);
            }
        }
        let Self { viewers, predictions, tracks, ignore_set, borrowed, .. } = self;
        viewers
            .values_mut()
            .for_each(|viewer| viewer.begin_frame(predictions.get(&viewer.now.rig), fraction));
        tracks.place(fraction, |node| match borrowed.get(&node) {
            Some([before, now]) => Some(before.towards(now, fraction).pose),
            None => Some(viewers.get(&node)?.drawn?.pose),
        });
        for viewer in viewers.values_mut().filter(|it| !borrowed.contains_key(&it.now.camera)) {
            if let Some(shift) =
                eye_clearance::correction(graph, viewer, tracks, ignore_set, screen)
            {
                tracks.shift(viewer.node, shift);
                viewer.drawn.iter_mut().for_each(|drawn| drawn.aim.pose.position += shift);
            }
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
        self.tracks.drawn(node).filter(|_| self.tracks.poses.is_shown)
    }

    pub fn put_back(&mut self, graph: &mut Graph, screen: Option<Vec2>) {
        self.tracks.poses.put_back(graph, screen);
    }

    /// After a click, sets each aim to that of the last frame, so that the shot goes where the
    /// player saw the crosshair.
    pub fn aim_as_drawn(&self, graph: &mut Graph) {
        self.viewers.values().for_each(|viewer| viewer.aim_as_drawn(graph));
    }
}
