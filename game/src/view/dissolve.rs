//! The player's model dissolves as their own camera comes close, so that it is never seen from inside.
//! So do passers-by, and also while they hide the player.
//!
//! Every view does that. An orbit's `close_up` settings tune it, and so does a `CameraFade` on the model.

use super::context::SharedState;
use super::sight_lines::{SightLines, SightSubject};
use crate::physics::{passers_by, region::WorldBox};
use crate::render::mesh_effects::MeshEffects;
use crate::{prelude::*, scripts};

/// In heights of the character: a small one starts to dissolve no further off than this.
const FURTHEST: f32 = 0.75;
/// In heights of the player: a passer-by starts to dissolve this far from the eye, or from a line of
/// sight.
const NEAR_EYE: f32 = 0.4;
const NEAR_SIGHT_LINE: f32 = 0.2;
/// The fraction of its pixels that a passer-by loses while it hides the player.
const MOST_FOR_HIDING: f32 = 0.6;
/// A dialogue's shot may come this many times nearer to the player, as it is there to show them.
const NEARER_IN_DIALOGUE: f32 = 3.0;

/// Metres from the head, at which a model starts to dissolve, and at which it is gone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DissolveRange {
    pub start: f32,
    pub end: f32,
}

impl DissolveRange {
    pub const USUAL: Self = Self { start: 1.3, end: 0.7 };

    pub fn between(a: f32, b: f32) -> Self {
        let (end, start) = ordered(a, b);
        Self { start, end }
    }

    /// From 0 to 1.
    pub fn fraction_at(self, metres: f32) -> f32 {
        if self.start == 0.0 {
            return 0.0;
        }
        1.0 - inverse_lerp(self.end, self.start, metres)
    }
}

/// How close one camera is to its player.
pub(crate) struct CloseUp {
    camera: NodeHandle,
    head: Vec3,
    distance: f32,
}

impl CloseUp {
    pub fn of(graph: &Graph, sight: &SightLines) -> Option<Self> {
        let view = sight.shown;
        let head = match wiring::steered_rig(graph, view.rig) {
            Some(steered) => steered.rig_state().view?.anchor,
            None => extent::centre(graph, view.body, Vec3::y())?,
        };
        let mut distance = (sight.view.position - head).norm();
        if sight.is_dialogue {
            distance *= NEARER_IN_DIALOGUE;
        }
        Some(Self { camera: view.camera, head, distance })
    }

    /// Dissolves the meshes at and below a node, and returns by how much.
    pub fn dissolve(
        &self,
        graph: &Graph,
        top: NodeHandle,
        range: DissolveRange,
        effects: &mut MeshEffects,
    ) -> f32 {
        let fraction = range.fraction_at(self.distance);
        if fraction > 0.0 {
            hierarchy::each_mesh(graph, top, &mut |mesh, _| {
                effects.fade(mesh, self.camera, fraction)
            });
        }
        fraction
    }
}

/// Finds each view's lines of sight, and dissolves all of each player's model that no `CameraFade`
/// sees to.
pub(crate) fn run(graph: &Graph, shared: &mut SharedState) {
    let SharedState { views, sight_lines, mesh_effects, .. } = shared;
    sight_lines.clear();
    sight_lines.extend(views.cameras().iter().filter_map(|it| SightLines::of(graph, views, *it)));
    for sight in sight_lines.iter() {
        let view = sight.shown;
        dissolve_passers_by(graph, sight, mesh_effects);
        let Some(info) = wiring::rig_info(graph, view.rig) else { continue };
        let Some(close_up) = CloseUp::of(graph, sight) else { continue };
        for listed in info.hidden_when_close {
            if !hierarchy::upward(graph, *listed).any(|(_, it)| scripts::has_fade(it)) {
                close_up.dissolve(graph, *listed, info.dissolve_range, mesh_effects);
            }
        }
        let is_scenery = hierarchy::node(graph, view.body).is_none_or(hierarchy::is_static_body);
        if !info.is_model_viewer && !is_scenery && sight.is_perspective {
            dissolve_character(graph, view.body, &info, &close_up, mesh_effects);
        }
    }
}

/// A camera that is kept out of obstacles goes through passers-by, so they must give way.
fn dissolve_passers_by(graph: &Graph, sight: &SightLines, effects: &mut MeshEffects) {
    let Some(state) = wiring::rig_state(graph, sight.rig) else { return };
    if !state.view_for(sight.shown.viewer).is_some_and(|view| view.collides) {
        return;
    }
    let eye = sight.view.position;
    let player_height = state.ignore_set.player_height();
    let ignored = state.ignore_set.probe(graph).ignored;
    let subject = sight.subjects[0];
    let end = subject.map_or(eye, |it| it.middle);
    passers_by::each_near(graph, [eye, end], player_height, &mut |body| {
        if hierarchy::upward(graph, body).any(|(above, _)| ignored.contains(&above)) {
            return;
        }
        let Some(solid) = passers_by::drawn_box(graph, body) else { return };
        let near = NEAR_EYE * player_height;
        let at_eye = 1.0 - inverse_lerp(near / 3.0, near, solid.distance_to(eye));
        let seen = sight.subjects.iter().take(if sight.is_dialogue { 2 } else { 1 }).flatten();
        let hiding = seen.map(|it| fraction_hiding(solid, it, player_height)).fold(0.0, f32::max);
        let fraction = at_eye.max(hiding * MOST_FOR_HIDING);
        if fraction > 0.0 {
            each_own_mesh(graph, body, &mut |mesh, _| {
                effects.fade(mesh, sight.shown.camera, fraction)
            });
        }
    });
}

/// From 0 for a box that is clear of the lines to a subject, to 1 for one that stands across one.
fn fraction_hiding(solid: WorldBox, subject: &SightSubject, player_height: f32) -> f32 {
    let margin = NEAR_SIGHT_LINE * player_height;
    let of_line = |[from, to]: [Vec3; 2]| {
        let back = (from - to).try_normalize(1e-6).unwrap_or_default();
        let in_front = (solid.pose.position - to).dot(&back);
        let nearest = to + back * in_front.clamp(0.0, (from - to).norm());
        let across = 1.0 - inverse_lerp(0.0, margin, solid.distance_to(nearest));
        across * inverse_lerp(0.0, margin, in_front)
    };
    // The lines to its middle and to its head.
    of_line(subject.lines[0]).max(of_line(subject.lines[1]))
}

fn dissolve_character(
    graph: &Graph,
    body: NodeHandle,
    info: &RigInfo,
    close_up: &CloseUp,
    effects: &mut MeshEffects,
) {
    if effects.is_new_character(body) {
        each_own_mesh(graph, body, &mut |mesh, _| effects.expect(mesh));
    }
    let range = info.dissolve_range;
    if close_up.distance >= range.start {
        return;
    }
    let scale =
        height(graph, body).map_or(1.0, |height| (height * FURTHEST / range.start).min(1.0));
    let fraction = range.fraction_at(close_up.distance / scale.max(1e-6));
    if fraction == 0.0 {
        return;
    }
    each_own_mesh(graph, body, &mut |handle, mesh| {
        // In first person, hands and legs are meant to be seen.
        let holds_eye = || {
            let bounds = mesh.local_bounding_box().transform(&pose::drawn_matrix(graph, handle));
            bounds.is_contains_point(close_up.head)
        };
        if info.kind != RigKind::FirstPerson || holds_eye() {
            effects.fade(handle, close_up.camera, fraction);
        }
    });
}

fn height(graph: &Graph, body: NodeHandle) -> Option<f32> {
    let of_meshes = || Some(extent::mesh_bounds(graph, body)?.half_extents().y * 2.0);
    extent::height(graph, body).or_else(of_meshes)
}

/// Visits a character's meshes, but for what is held in view, and what has a fade of its own.
fn each_own_mesh(graph: &Graph, handle: NodeHandle, visit: &mut dyn FnMut(NodeHandle, &Node)) {
    let Some(node) = hierarchy::node(graph, handle) else { return };
    let is_head = wiring::is_first_person(node) && !hierarchy::is_body(node);
    if !node.is_enabled() || node.is_camera() || is_head || scripts::has_fade(node) {
        return;
    }
    if node.is_mesh() {
        visit(handle, node);
    }
    for child in node.children() {
        each_own_mesh(graph, *child, visit);
    }
}
