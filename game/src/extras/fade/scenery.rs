//! Finds the scenery that hides a camera's subjects, and fades it or cuts a hole in it.

use super::{FadeMode, FadeTuning};
use crate::render::{mesh_effects::Hole, mesh_index::MeshIndex};
use crate::view::sight_lines::{SightLines, SightSubject};
use crate::{engine::lens, prelude::*};
use fyrox::fxhash::FxHashMap;

/// Seconds that a fade holds after the last occlusion, as a line finds gaps between leaves.
const HOLD: f32 = 0.2;
/// Metres from a mesh within which a collider is taken to be its own.
const SOLID_WITHIN: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
struct Occlusion {
    weight: EasedWeight,
    /// Seconds since it was last found, and `None` in that tick.
    age: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SceneryFade {
    pub index: MeshIndex,
    /// By a camera, and by the mesh that fades or else the subject that has a hole.
    occlusions: FxHashMap<(NodeHandle, NodeHandle), Occlusion>,
    /// Scratch space.
    near: Vec<NodeHandle>,
}

/// Fills `near` with the scenery round a line.
fn list_near(
    index: &MeshIndex,
    near: &mut Vec<NodeHandle>,
    graph: &Graph,
    sight: &SightLines,
    (line, radius): ([Vec3; 2], f32),
    is_whole_scene: bool,
) {
    near.clear();
    index.near(graph, line, radius, near);
    let player = sight.shown.body;
    near.retain(|mesh| {
        let is_own = |(above, node): (NodeHandle, &Node)| {
            let moves =
                is_whole_scene && hierarchy::is_body(node) && !hierarchy::is_static_body(node);
            moves
                || node.is_camera()
                || above == player
                || sight.subjects.iter().flatten().any(|it| it.whole == above)
        };
        !hierarchy::upward(graph, *mesh).any(is_own) && is_drawn_by(graph, *mesh, sight)
    });
}

/// Whether a camera's render mask, and the levels of detail above a mesh, let it draw that.
fn is_drawn_by(graph: &Graph, mesh: NodeHandle, sight: &SightLines) -> bool {
    let Some(camera) = lens::camera(graph, sight.shown.camera) else { return true };
    if graph[mesh].render_mask.0 & camera.render_mask.0 == 0 {
        return false;
    }
    let near = camera.projection().z_near();
    let range = camera.projection().z_far() - near;
    let groups = hierarchy::upward(graph, mesh).filter_map(|(_, node)| node.lod_group());
    let mut is_drawn = true;
    for level in groups.flat_map(|group| &group.levels) {
        // As in the renderer, the last level that lists it decides.
        for object in level.objects.iter().filter(|it| hierarchy::is_within(graph, mesh, **it)) {
            let distance = (graph[*object].global_position() - sight.view.position).norm();
            is_drawn = (level.begin()..=level.end()).contains(&((distance - near) / range));
        }
    }
    is_drawn
}

impl SceneryFade {
    pub fn find_occluders(
        &mut self,
        tick: &mut TickContext,
        sight: &SightLines,
        tuning: &FadeTuning,
        is_whole_scene: bool,
    ) {
        let graph = &*tick.graph;
        let cuts_out = *tuning.mode == FadeMode::CutOut;
        // Nothing can hide a subject that the camera is in, as in first person.
        let is_ahead = |it: &&SightSubject| {
            (it.lines[1][1] - sight.view.position).dot(&sight.view.forward())
                > tuning.hide_distance()
        };
        let mut subjects = sight.subjects.iter().flatten().filter(is_ahead).peekable();
        let has_subject = subjects.peek().is_some();
        for subject in subjects {
            list_near(
                &self.index,
                &mut self.near,
                graph,
                sight,
                (subject.lines[0], subject.half_height),
                is_whole_scene,
            );
            for mesh in self.near.iter().copied().filter(|it| cuts_out || graph[*it].is_mesh()) {
                if tick.shared.triangles.crosses(
                    &graph[mesh],
                    &pose::drawn_matrix(graph, mesh),
                    &subject.lines,
                ) {
                    let key = (sight.shown.camera, if cuts_out { subject.node } else { mesh });
                    self.occlusions.entry(key).or_default().age = None;
                }
            }
        }
        let is_outside = !hierarchy::node(graph, sight.rig).is_some_and(wiring::is_first_person);
        if has_subject && is_outside && sight.is_perspective && !cuts_out {
            self.find_at_eye(tick, sight, tuning.eye_distance() / 2.0, is_whole_scene);
        }
    }

    fn find_at_eye(
        &mut self,
        tick: &mut TickContext,
        sight: &SightLines,
        radius: f32,
        is_whole_scene: bool,
    ) {
        let graph = &*tick.graph;
        let centre = sight.view.position + sight.view.forward() * radius;
        let colliding = wiring::rig_state(graph, sight.rig)
            .filter(|it| it.view.is_some_and(|view| view.is_kept_clear));
        // A wall that the camera slides along is no more in the way than any other.
        let is_solid = |point| {
            colliding.is_some_and(|it| {
                it.ignore_set.probe(graph).sweep_to(point, point, SOLID_WITHIN).is_some()
            })
        };
        list_near(
            &self.index,
            &mut self.near,
            graph,
            sight,
            ([sight.view.position, centre], radius),
            is_whole_scene,
        );
        for mesh in self.near.iter().copied() {
            let point = tick.shared.triangles.point_within(
                &graph[mesh],
                &pose::drawn_matrix(graph, mesh),
                centre,
                radius,
            );
            if point.is_some_and(|point| !is_solid(point)) {
                self.occlusions.entry((sight.shown.camera, mesh)).or_default().age = None;
            }
        }
    }

    /// Returns the strongest fade.
    pub fn advance(
        &mut self,
        tick: &mut TickContext,
        tuning: &FadeTuning,
        is_whole_scene: bool,
        dt: f32,
    ) -> f32 {
        let Self { index, occlusions, near } = self;
        let mut strongest = 0.0f32;
        occlusions.retain(|&(camera, node), Occlusion { weight, age }| {
            let is_on = *age.insert(age.map_or(0.0, |age| age + dt)) <= HOLD;
            let mut strength = weight.advance(is_on, tuning.duration(), dt);
            let Some(sight) = tick.shared.sight_lines.iter().find(|it| it.shown.camera == camera)
            else {
                return false;
            };
            if *tuning.mode == FadeMode::WholeMesh {
                strength *= 1.0 - tuning.opacity();
                if strength > 0.0 {
                    tick.shared.mesh_effects.fade(node, camera, strength);
                }
            } else if let Some((slot, subject)) =
                sight.subjects.iter().flatten().enumerate().find(|(_, it)| it.node == node)
            {
                let radius = tuning.hole_radius();
                let softness = tuning.hole_softness();
                let hole =
                    Hole { centre: subject.middle, radius, feet: subject.half_height, strength };
                list_near(
                    index,
                    near,
                    tick.graph,
                    sight,
                    (subject.lines[0], radius),
                    is_whole_scene,
                );
                for mesh in near.iter().copied() {
                    tick.shared.mesh_effects.of(mesh, camera, |it| {
                        (it.holes[slot], it.up, it.softness) = (hole, sight.up, softness)
                    });
                }
            }
            strongest = strongest.max(strength);
            is_on || strength > 0.0
        });
        strongest
    }
}
