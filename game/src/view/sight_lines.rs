//! Whom each camera must see, and the lines to them. Every fade goes by the same ones.

use super::player_views::{PlayerView, PlayerViews};
use super::takeovers::TakeoverKind;
use crate::{prelude::*, render::mesh_effects::HOLES};

/// The points that must be seen, in half heights from a subject's middle: sideways, and up.
const POINTS: [[f32; 2]; 5] = [[0.0, 0.0], [0.0, 0.75], [0.0, -0.4], [0.22, 0.35], [-0.22, 0.35]];

#[derive(Clone, Copy, Debug)]
pub(crate) struct SightSubject {
    pub node: NodeHandle,
    /// The meshes at and below this node are its own.
    pub whole: NodeHandle,
    pub middle: Vec3,
    pub half_height: f32,
    /// From the camera to points on it. The first is to its middle.
    pub lines: [[Vec3; 2]; POINTS.len()],
}

/// One camera's view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SightLines {
    pub shown: PlayerView,
    pub view: Pose,
    pub up: Vec3,
    pub is_perspective: bool,
    /// The rig that is live in it.
    pub rig: NodeHandle,
    /// Whether that is a dialogue's shot.
    pub is_dialogue: bool,
    /// The main one is first. Only those ahead of the camera are here.
    pub subjects: [Option<SightSubject>; HOLES],
}

impl SightLines {
    /// `None` while its player flies with fading off.
    pub fn of(graph: &Graph, views: &PlayerViews, shown: PlayerView) -> Option<Self> {
        let takeover =
            views.takeovers.of(shown.player).filter(|it| it.request.camera == shown.camera);
        let kind = takeover.map(|it| it.request.kind);
        let of_cutscene = match kind {
            Some(TakeoverKind::Sequence { shot }) => shot,
            Some(TakeoverKind::FreeCamera { is_fading: false, .. }) => return None,
            _ => None,
        };
        let rig = of_cutscene.unwrap_or(shown.live);
        let view = pose::drawn(graph, shown.camera)?;
        let mut sight = Self {
            shown,
            view,
            up: wiring::up_frame(graph, rig) * Vec3::y(),
            is_perspective: Lens::of(graph, shown.camera, None)?.is_perspective(),
            rig,
            is_dialogue: false,
            subjects: [None; HOLES],
        };
        let Some(info) = wiring::rig_info(graph, rig) else { return Some(sight) };
        let state = wiring::rig_state(graph, rig)?;
        let binding = state.bindings.iter().find(|it| it.viewer == shown.viewer);
        let target =
            hierarchy::link_or(binding.map(|it| it.key.target).unwrap_or_default(), || {
                info.find_target(graph, rig)
            });
        // A director's shot with no target is still there to show the player, and so is a flight.
        let is_flying = matches!(kind, Some(TakeoverKind::FreeCamera { .. }));
        let main = match of_cutscene {
            _ if is_flying => shown.body,
            None => hierarchy::link_or(target, || shown.body),
            Some(_) => target,
        };
        let others = info.others.iter().filter(|it| it.weight > 0.0).map(|it| it.node);
        let viewer = takeover.map_or(shown.viewer, |it| it.node);
        let speakers = state.view_for(viewer).and_then(|it| it.speakers).filter(|_| !is_flying);
        sight.is_dialogue = speakers.is_some();
        let nodes = speakers
            .unwrap_or([main, info.locked_target])
            .into_iter()
            .chain(others)
            .filter(|it| hierarchy::is_enabled(graph, *it));
        let mut subjects = nodes.filter_map(|node| sight.subject(graph, node));
        let subjects = std::array::from_fn(|_| subjects.next());
        sight.subjects = subjects;
        Some(sight)
    }

    fn subject(&self, graph: &Graph, node: NodeHandle) -> Option<SightSubject> {
        let at = pose::drawn(graph, node)?;
        let forward = self.view.forward();
        let extent = extent::of(graph, node, at, self.up);
        // With no collider to measure, an orbit's pivot is its head.
        let pivot = wiring::steered_rig(graph, self.rig).and_then(|it| it.rig_state().view);
        let is_target = wiring::rig_info(graph, self.rig)
            .is_some_and(|it| it.find_target(graph, self.rig) == node);
        let height = pivot
            .filter(|_| is_target)
            .map_or(0.0, |it| (it.anchor - at.position).dot(&self.up).max(0.0));
        let half_height = extent.map_or(height / (1.0 + POINTS[1][1]), |it| it.half_height);
        let middle = extent.map_or(at.position + self.up * half_height, |it| it.centre);

        let side = self.view.rotation * Vec3::x();
        let lines = POINTS.map(|[across, up]| {
            let point = middle + (side * across + self.up * up) * half_height;
            let depth = (point - self.view.position).dot(&forward);
            [if self.is_perspective { self.view.position } else { point - forward * depth }, point]
        });
        // A marker in a model that has no body stands for that model.
        let parent = hierarchy::parent(graph, node);
        let is_marker = hierarchy::body_above(graph, node).is_none()
            && hierarchy::node(graph, parent).is_some_and(Node::is_mesh);
        let whole = if is_marker { parent } else { hierarchy::whole_of(graph, node) };
        ((lines[1][1] - self.view.position).dot(&forward) > 0.0).then_some(SightSubject {
            node,
            whole,
            middle,
            half_height,
            lines,
        })
    }
}
