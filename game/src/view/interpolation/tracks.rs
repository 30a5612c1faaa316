//! Which nodes must move between ticks, where each was in the last two, and so where it is
//! between them.

use super::moved::has_moved;
use crate::engine::{lens, pose::Placement};
use crate::physics::{ground, ground::MAX_GROUND_DEPTH, registry::NodeRegistry};
use crate::prelude::*;
use crate::render::frame_poses::{self, DrawnLocal, DrawnNode, FramePoses, PosedNode};

#[derive(Clone, Copy, Debug)]
struct NodeTrack {
    node: NodeHandle,
    /// `None` for a node that has only ridden along with its parent.
    motion: Option<Motion>,
    fov: Option<(f32, f32)>,
    /// It teleported, so it is drawn at its new place at once, with all that is below it.
    is_cut: bool,
}

#[derive(Clone, Copy, Debug)]
struct Motion {
    /// The node that its placements are relative to. The top of a subtree has none.
    space: NodeHandle,
    before: Placement,
    now: Placement,
    teleports: TeleportDetector,
}

#[derive(Debug, Default)]
pub(super) struct NodeTracks {
    pub poses: FramePoses,
    /// These two have an item for each entry of `poses`.
    tracks: Vec<NodeTrack>,
    pub drawn: Vec<DrawnNode>,
    /// The last tick's tracks, and their places by a node's index in the pool.
    last: Vec<NodeTrack>,
    last_places: Vec<usize>,
}

impl NodeTracks {
    /// `is_cut` decides for the nodes that it knows. Any other node is cut if it has teleported by
    /// `reach` metres.
    pub fn record(
        &mut self,
        graph: &Graph,
        roots: &[NodeHandle],
        reach: f32,
        dt: f32,
        is_cut: impl Fn(NodeHandle) -> Option<bool>,
    ) {
        std::mem::swap(&mut self.last, &mut self.tracks);
        self.tracks.clear();
        self.last_places.resize(graph.capacity() as usize, 0);
        for (place, track) in self.last.iter().enumerate() {
            if let Some(known) = self.last_places.get_mut(track.node.index() as usize) {
                *known = place;
            }
        }
        self.poses.capture(graph, roots);
        for entry in self.poses.entries() {
            let node = entry.node;
            let last =
                self.last.get(self.last_places[node.index() as usize]).filter(|it| it.node == node);
            let mut track = NodeTrack { node, motion: None, fov: None, is_cut: false };
            let mut has_teleported = false;
            if entry.above.is_none() || has_moved(graph, node) {
                let (mut motion, step) = follow(graph, entry, last.and_then(|it| it.motion));
                has_teleported = motion.teleports.check(step, reach, dt);
                track.motion = Some(motion);
            }
            if entry.is_camera {
                let last_fov = last.and_then(|last| last.fov).map(|(_, fov)| fov);
                track.fov = lens::fov(&graph[node]).map(|now| (last_fov.unwrap_or(now), now));
            }
            track.is_cut = is_cut(node).unwrap_or(has_teleported)
                || entry.above.is_some_and(|above| self.tracks[above].is_cut);
            if track.is_cut {
                track.fov = track.fov.map(|(_, now)| (now, now));
            }
            if let Some(motion) = &mut track.motion {
                if track.is_cut || !motion.before.pose.is_usable() {
                    motion.before = motion.now;
                }
            }
            self.tracks.push(track);
        }
    }

    /// Interpolates every node by a fraction of the tick. `posed` may supply a world pose instead.
    pub fn interpolate(&mut self, fraction: f32, posed: impl Fn(NodeHandle) -> Option<Pose>) {
        self.drawn.clear();
        for (track, entry) in self.tracks.iter().zip(self.poses.entries()) {
            let mut placement = track.motion.map(|it| it.before.towards(&it.now, fraction));
            let mut local = placement.map_or(DrawnLocal::AsItWas, DrawnLocal::At);
            let mut world = placement.map_or(entry.matrix, |it| it.matrix());
            if let Some(above) = entry.above {
                world = self.drawn[above].world * world;
                placement = None;
            }
            if let Some(pose) = posed(track.node) {
                local = DrawnLocal::FromWorld;
                world = Placement { pose, ..Placement::of(&world) }.matrix();
                placement = None;
            }
            let fov = track.fov.filter(|(before, now)| before != now);
            let fov = fov.map(|(before, now)| lerp(before, now, fraction));
            self.drawn.push(DrawnNode { world, placement, local, fov });
        }
    }

    pub fn drawn(&self, node: NodeHandle) -> Option<&DrawnNode> {
        self.drawn.get(self.poses.find(node)?)
    }

    /// Moves a node after `interpolate`, with all that is below it.
    pub fn shift(&mut self, node: NodeHandle, by: Vec3) {
        if let Some(index) = self.poses.find(node) {
            self.drawn[index].local = DrawnLocal::FromWorld;
            let below = &mut self.drawn[index..self.poses.entries()[index].end];
            for drawn in below.iter_mut() {
                drawn.world.append_translation_mut(&by);
                drawn.placement = None;
            }
        }
    }
}

/// Returns a node's motion, and how many metres it moved in this tick.
fn follow(graph: &Graph, entry: &PosedNode, last: Option<Motion>) -> (Motion, Vec3) {
    let node = entry.node;
    let (space, matrix) = match entry.above {
        Some(_) => (entry.parent, entry.matrix),
        None => (NodeHandle::NONE, pose::drawn_matrix(graph, entry.parent) * entry.matrix),
    };
    let now = Placement::of(&matrix);
    let origin = frame_poses::global(graph, space);
    let last = last.filter(|last| last.space == space);
    // During scripts, the global transforms are still those of the last tick.
    let seen = || Some(Placement::of(&(origin.try_inverse()? * graph[node].global_transform())));
    let before = last.map(|last| last.now).or_else(seen).unwrap_or(now);
    let step = (now.pose.position - before.pose.position) * origin.column(2).norm();
    let teleports = last.map(|last| last.teleports).unwrap_or_default();
    (Motion { space, before, now, teleports }, step)
}

/// Adds a rig's subject, with its ragdoll, what it holds and what it rides or stands on, and whom
/// else it frames. `ignore_set` is scratch space.
pub(super) fn add_subject(
    graph: &Graph,
    registry: &NodeRegistry,
    node: NodeHandle,
    ignore_set: &mut IgnoreSet,
    roots: &mut Vec<NodeHandle>,
) {
    let Some(rig) = wiring::rig(graph, node) else { return };
    let info = rig.info();
    let subject = info.subject(graph, node);
    ignore_set.clear();
    ignore_set.add_character(graph, registry, subject);
    ignore_set.add(hierarchy::whole_of(graph, info.locked_target));
    for other in info.others {
        ignore_set.add(hierarchy::whole_of(graph, other.node));
    }
    roots.extend(ignore_set.probe(graph).ignored);

    let floor = || {
        let up = wiring::look(graph, node)?.up_frame * Vec3::y();
        let probe = rig.rig_state().ignore_set.probe(graph);
        Some(ground::below(&probe, rig.rig_state().view?.anchor, up, MAX_GROUND_DEPTH)?.collider)
    };
    let carriers = [Some(subject), floor()].into_iter().flatten();
    roots.extend(carriers.filter_map(|part| highest_mover(graph, part)));
}

/// The highest node, at or above one, that has moved in this tick.
fn highest_mover(graph: &Graph, from: NodeHandle) -> Option<NodeHandle> {
    let movers = hierarchy::upward(graph, from).filter(|(node, _)| has_moved(graph, *node));
    movers.last().map(|(handle, _)| handle)
}
