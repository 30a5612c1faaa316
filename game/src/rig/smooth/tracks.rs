//! Where each node was in the last two ticks, and so where it is between them.

use crate::motion::{blend::lerp, surprise, Pose, Vec3};
use crate::seam::overlay::{self, Drawn, Entry, Local, Overlay};
use crate::seam::{lens, placement::Placement, pose, NodeHandle};
use fyrox::fxhash::FxHashMap;
use fyrox::scene::graph::Graph;

#[derive(Clone, Copy, Debug)]
struct Track {
    node: NodeHandle,
    /// The node that its placements are relative to. The top of a subtree has none.
    space: NodeHandle,
    before: Placement,
    now: Placement,
    /// In metres.
    step: Vec3,
    fov: Option<(f32, f32)>,
    /// It was put there, so it is drawn there at once, with all that is below it.
    is_cut: bool,
}

#[derive(Debug, Default)]
pub(super) struct Tracks {
    pub overlay: Overlay,
    /// These two have an item for each of the overlay's entries.
    tracks: Vec<Track>,
    pub drawn: Vec<Drawn>,
    last: FxHashMap<NodeHandle, Track>,
}

impl Tracks {
    /// `is_cut` has the last word on the nodes that it knows. Any other is cut if it has jumped by
    /// over `reach` metres.
    pub fn record(
        &mut self,
        graph: &Graph,
        roots: &[NodeHandle],
        reach: f32,
        is_cut: impl Fn(NodeHandle) -> Option<bool>,
    ) {
        self.last.clear();
        self.last.extend(self.tracks.drain(..).map(|track| (track.node, track)));
        self.overlay.capture(graph, roots);
        for entry in self.overlay.entries() {
            let (mut track, last_step) = self.follow(graph, entry);
            track.is_cut = is_cut(entry.node)
                .unwrap_or_else(|| surprise(track.step, last_step) > reach)
                || entry.above.is_some_and(|above| self.tracks[above].is_cut);
            if track.is_cut || !track.before.pose.is_usable() {
                (track.before, track.fov) = (track.now, track.fov.map(|(_, now)| (now, now)));
            }
            self.tracks.push(track);
        }
    }

    fn follow(&self, graph: &Graph, entry: &Entry) -> (Track, Vec3) {
        let node = entry.node;
        let (space, matrix) = match entry.above {
            Some(_) => (entry.parent, entry.transform.matrix()),
            None => (NodeHandle::NONE, pose::drawn_matrix(graph, node)),
        };
        let (now, origin) = (Placement::of(&matrix), overlay::global(graph, space));
        let last = self.last.get(&node).filter(|last| last.space == space);
        // During scripts, the global transforms are still those of the last tick.
        let seen =
            || Some(Placement::of(&(origin.try_inverse()? * graph[node].global_transform())));
        let before = last.map(|last| last.now).or_else(seen).unwrap_or(now);
        let step = (now.pose.position - before.pose.position) * origin.column(2).norm();
        let last_fov = last.and_then(|last| last.fov).map(|(_, fov)| fov);
        let fov = lens::fov(&graph[node]).map(|now| (last_fov.unwrap_or(now), now));
        let track = Track { node, space, before, now, step, fov, is_cut: false };
        (track, last.map(|last| last.step).unwrap_or_default())
    }

    /// Finds every node's place, a share of the way to the last tick. `posed` may give a world pose.
    pub fn place(&mut self, share: f32, posed: impl Fn(NodeHandle) -> Option<Pose>) {
        self.drawn.clear();
        for (track, entry) in self.tracks.iter().zip(self.overlay.entries()) {
            let (mut local, mut world) = if track.before == track.now && entry.above.is_some() {
                (Local::AsItWas, entry.transform.matrix())
            } else {
                let between = track.before.towards(&track.now, share);
                (Local::At(between), between.matrix())
            };
            if let Some(above) = entry.above {
                world = self.drawn[above].world * world;
            }
            if let Some(pose) = posed(track.node) {
                (local, world) =
                    (Local::FromWorld, Placement { pose, ..Placement::of(&world) }.matrix());
            }
            let fov = track.fov.filter(|(before, now)| before != now);
            let fov = fov.map(|(before, now)| lerp(before, now, share));
            self.drawn.push(Drawn { world, local, fov });
        }
    }

    pub fn drawn(&self, node: NodeHandle) -> Option<&Drawn> {
        self.drawn.get(self.overlay.find(node)?)
    }

    /// Moves a node that `place` was given a pose for, with all that is below it.
    pub fn shift(&mut self, node: NodeHandle, by: Vec3) {
        if let Some(index) = self.overlay.find(node) {
            let below = &mut self.drawn[index..self.overlay.entries()[index].end];
            below.iter_mut().for_each(|drawn| drawn.world.append_translation_mut(&by));
        }
    }
}
