//! Finds out why a player's camera is where it is, from each script that has a part in their view.

use super::explanation::{name_or_gone, VolumeReport};
use super::explanation::{ArmReport, BlendReport, Explanation, LensReport, NamedNode};
use super::status::ViewStatus;
use crate::extras::director::{selector::LiveReason, CameraDirector};
use crate::extras::sequence::CameraSequence;
use crate::orbit::OrbitCamera;
use crate::shake;
use crate::shake::CameraShake;
use crate::view::volumes::{ActiveVolume, VolumeBlender};
use crate::view::{context::SharedState, takeovers::Takeover};
use crate::{prelude::*, runtime::scene_cameras::SceneCameras};

/// Says why a player's camera is where it is: who has the view, the blend, the volumes, what blocks
/// the arm, the lock, the field of view and the shake. The first player is 0.
///
/// It describes the last tick, and changes nothing.
/// [`SceneCameras::set_overlay`](crate::SceneCameras::set_overlay) shows it over the game.
///
/// ```
/// # fn debug(scene: &mut fyrox::scene::Scene) {
/// let why = fyrox_camera_rig::explain(&mut scene.graph, 0);
/// println!("{why}");
/// let blocker = why.arm.and_then(|arm| arm.blocker);
/// # }
/// ```
pub fn explain(graph: &mut Graph, player: u32) -> Explanation {
    match SceneCameras::find(graph) {
        Some(cameras) => of_player(cameras, graph, player),
        None => of_view(graph, &SharedState::default(), player, Preferences::default(), None),
    }
}

pub(super) fn of_player(cameras: &SceneCameras, graph: &Graph, player: u32) -> Explanation {
    let preferences = cameras.preferences(player).usable();
    of_view(graph, cameras.shared(), player, preferences, cameras.screen())
}

fn of_view(
    graph: &Graph,
    shared: &SharedState,
    player: u32,
    preferences: Preferences,
    screen: Option<Vec2>,
) -> Explanation {
    let views = &shared.views;
    let takeover = views.takeovers.of(player);
    let viewer = views.of(player).viewer;
    let status = ViewStatus::of(graph, shared, player);
    let ViewStatus { camera, live, .. } = status;
    let explanation = Explanation { player, ..Explanation::default() };
    let mut explainer = Explainer { graph, node: viewer, preferences, explanation };
    let Some(lens) = Lens::of(graph, camera, screen) else {
        let reason = "no rig or director of theirs drove a camera in the last tick";
        return Explanation { reason: reason.to_owned(), ..explainer.explanation };
    };
    let original = lens.size.unwrap_or(lens.fov.to_degrees());
    explainer.explanation.camera = explainer.named(camera);
    explainer.explanation.lens =
        Some(LensReport { is_orthographic: !lens.is_perspective(), original, factors: Vec::new() });
    explainer.status(&status);
    explainer.explanation.reason = reason(&mut explainer, takeover, viewer);
    explain_rig(&mut explainer, shared, &status, lens);
    let steady = shared.writer.steady_lens(camera, lens).fov_or_size;
    let cause = if explainer.explanation.blend.is_some() { "the blend" } else { "zoom" };
    explainer.remaining_fov_factor(cause, steady / lens.fov_or_size());
    let seats = shared.viewers.shakes.iter().rev();
    for seat in seats.filter(|it| it.camera == camera || live.is_some() && it.viewer == live) {
        if let Some(shake) = hierarchy::script::<CameraShake>(graph, seat.node) {
            explainer.node = seat.node;
            shake.explain(&mut explainer);
        }
    }
    if let Some(built_in) = shared.built_in_shakes.of(player) {
        explainer.node = camera;
        built_in.explain(&mut explainer);
    }
    let shown = shared.writer.lens(camera, lens).fov_or_size();
    explainer.remaining_fov_factor("a wall or the bounds", shown / lens.fov_or_size());
    explainer.explanation
}

/// Why the live rig has the view.
fn reason(explainer: &mut Explainer, takeover: Option<Takeover>, viewer: NodeHandle) -> String {
    let graph = explainer.graph;
    if let Some(Takeover { node, script_index, .. }) = takeover {
        explainer.node = node;
        let script = hierarchy::node(graph, node).and_then(|it| it.script(script_index));
        match script.and_then(|it| it.cast::<CameraSequence>()) {
            Some(sequence) => sequence.reason(explainer),
            None => "it is a free camera, and is flying".to_owned(),
        }
    } else if let Some(director) = hierarchy::script::<CameraDirector>(graph, viewer) {
        director.reason(explainer)
    } else if viewer.is_none() {
        "no rig or director drives it, so the game's own code does".to_owned()
    } else {
        "the rig drives that camera, and no director or cutscene has taken it".to_owned()
    }
}

fn explain_rig(explainer: &mut Explainer, shared: &SharedState, status: &ViewStatus, lens: Lens) {
    let ViewStatus { live: node, camera, .. } = *status;
    let graph = explainer.graph;
    let Some(rig) = wiring::rig(graph, node) else { return };
    let info = rig.info();
    let state = rig.rig_state();
    let viewer = shared.viewers.of_camera(camera);
    let Some(view) = state.view_for(viewer) else {
        return explainer.explanation.reason += ". It has no target, so the view holds still";
    };
    let of_its_camera = Lens::of(graph, shared.viewers.of(node).camera, None);
    let own = info.lens_for(&explainer.preferences, of_its_camera.or(Some(lens)));
    let its_lens = lens.with(own.or(of_its_camera.map(Lens::as_override).unwrap_or_default()));
    let cause = match info.chosen_fov(&explainer.preferences) {
        Some(_) => "the player's preference".to_owned(),
        None => format!("the lens of {}", explainer.name(node)),
    };
    explainer.fov_factor(&cause, its_lens.fov_or_size() / lens.fov_or_size());
    explainer.explanation.lock = explainer.named(info.locked_target);
    explainer.node = node;
    if let Some(volumes) = status.volumes {
        explainer.volumes(volumes);
    }
    let orbit = hierarchy::script::<OrbitCamera>(graph, node);
    if let Some(factors) = orbit.and_then(|orbit| orbit.state.solver.fov_factors) {
        explainer.fov_factor("speed", factors.speed);
        explainer.fov_factor("aiming", factors.aiming);
    } else if info.kind == RigKind::FirstPerson {
        explainer.fov_factor("aiming", view.fov_factor);
    }
    if state.stages_for(viewer).is_some_and(|stages| stages.is_confined) {
        explainer.explanation.confined_by = explainer.named(info.eye_bounds);
    }
    explainer
        .remaining_fov_factor("zoom", view.shown_through(lens).fov_or_size / lens.fov_or_size());
}

/// A factor this near to 1 is rounding.
const NO_EFFECT: f32 = 1e-4;

/// Gathers an explanation.
struct Explainer<'a> {
    graph: &'a Graph,
    /// The node of the script that is asked.
    node: NodeHandle,
    preferences: Preferences,
    explanation: Explanation,
}

impl Explainer<'_> {
    fn named(&self, handle: NodeHandle) -> Option<NamedNode> {
        NamedNode::of(self.graph, handle)
    }

    fn name(&self, handle: NodeHandle) -> String {
        name_or_gone(&self.named(handle))
    }

    fn own_name(&self) -> String {
        self.name(self.node)
    }

    fn status(&mut self, status: &ViewStatus) {
        self.explanation.live = self.named(status.live);
        self.explanation.has_cut = status.has_cut;
        self.explanation.hidden_by = self.named(status.hidden_by);
        self.explanation.blend =
            status.blend.map(|it| BlendReport { from: self.named(it.from), weight: it.weight });
        self.explanation.arm = status.arm.map(|arm| ArmReport {
            length: arm.length,
            full_length: arm.full_length,
            action: arm.action,
            blocker: self.named(arm.blocker),
        });
    }

    fn volumes(&mut self, volumes: &VolumeBlender) {
        let report = |(volume, weight): (&ActiveVolume, f32)| VolumeReport {
            volume: self.named(volume.id.0),
            weight,
            changes: changes(volume),
        };
        self.explanation.volumes = volumes.in_force().map(report).collect();
        self.fov_factor("volumes", volumes.fov_factor(self.preferences.fov_effects));
    }

    fn fov_factor(&mut self, cause: &str, factor: f32) {
        if let Some(lens) =
            self.explanation.lens.as_mut().filter(|_| (factor - 1.0).abs() > NO_EFFECT)
        {
            lens.factors.push((cause.to_owned(), factor));
        }
    }

    /// Puts down to one cause whatever the factors so far lack of `product`.
    fn remaining_fov_factor(&mut self, cause: &str, product: f32) {
        let so_far = self.explanation.lens.as_ref().map_or(1.0, |it| it.shown() / it.original);
        self.fov_factor(cause, product / so_far);
    }
}

fn changes(volume: &ActiveVolume) -> String {
    let all = [
        volume.distance.map(|it| format!("the distance to {it} m")),
        volume.shoulder.map(|it| format!("the shoulder to {it} m")),
        volume.height.map(|it| format!("the height by {it} m")),
        volume.pitch_limits.map(|(low, high)| format!("the pitch within {low}° to {high}°")),
        volume.fov_factor.map(|it| format!("the field of view × {it}")),
        volume.drift.map(|_| "the heading".to_owned()),
    ];
    let set: Vec<String> = all.into_iter().flatten().collect();
    if set.is_empty() {
        "nothing".to_owned()
    } else {
        set.join(", ")
    }
}

/// Degrees, and millimetres, below which nobody sees a shake.
const UNSEEN: f32 = 0.01;

impl CameraShake {
    fn explain(&self, explainer: &mut Explainer) {
        let shake::State { sources, offset, steady, last_gun, last_impulse, .. } = &self.state;
        let kicker =
            explainer.named(*last_gun).map_or("a call".to_owned(), |it| format!("the gun {it}"));
        let trauma_source = last_impulse.map_or("a call".to_owned(), |origin| {
            let [x, y, z]: [f32; 3] = origin.impulse.position.into();
            let place = format!("an impulse at ({x:.1}, {y:.1}, {z:.1})");
            explainer.named(origin.source).map_or(place, |it| format!("the impulse of {it}"))
        });
        let kick = sources.kick.shown.norm();
        let hit = offset.tip.norm();
        let trauma = sources.trauma;
        let sustained = sources.sustain.weight();
        let bob = offset.steps.norm() * 1e3;
        let lean = steady.offset.position.norm() * 1e3;
        let turn = steady.offset.rotation.angle().to_degrees();
        let all = [
            (kick, format!("a kick of {kick:.1}° from {kicker}")),
            (hit, format!("a hit of {hit:.1}° from kick_from")),
            (trauma, format!("trauma of {trauma:.2} from {trauma_source}")),
            (sustained, format!("the sustained shake of {}", explainer.own_name())),
            (bob, format!("bob of {bob:.0} mm from walking")),
            (lean + turn, format!("{lean:.0} mm and {turn:.1}° from add_offset")),
        ];
        let seen = all.into_iter().filter(|(size, _)| *size >= UNSEEN);
        explainer.explanation.shakes.extend(seen.map(|(_, words)| words));

        let (punch, of_trauma) = offset.fov_factors(&explainer.preferences);
        explainer.fov_factor("scale_fov", steady.fov_factor);
        explainer.fov_factor("a punch", punch);
        explainer.fov_factor("trauma", of_trauma);
    }
}

impl CameraDirector {
    fn reason(&self, explainer: &Explainer) -> String {
        let live = self.live_rig().unwrap_or_default();
        let reason =
            match (wiring::rig_info(explainer.graph, live), self.state.selector.reason(live)) {
                (None, _) => "it has no rig to show".to_owned(),
                (Some(info), LiveReason::Zone) => {
                    format!("the player is in the zone {}", explainer.name(info.zone))
                }
                (_, LiveReason::Call) => {
                    "the game's code or the player's zoom asked for it".to_owned()
                }
                (_, LiveReason::AnimationState(rule)) => {
                    let states =
                        self.animation_states.get(rule).map_or("", |rule| rule.states.trim());
                    format!("the animation state is {states}")
                }
                (Some(info), LiveReason::Priority) => {
                    format!("it comes first by priority, which is {}", info.priority)
                }
            };
        format!("the director {} chose it: {reason}", explainer.own_name())
    }
}

impl CameraSequence {
    fn reason(&self, explainer: &Explainer) -> String {
        let part = match self.current_shot() {
            Some(index) => format!("shot {} of {}", index + 1, self.shots.len()),
            None => "the way back".to_owned(),
        };
        let name = explainer.own_name();
        let time = self.time();
        let duration = self.duration();
        let waiting = if self.is_waiting() { ", and waits to go on" } else { "" };
        format!("the cutscene {name} is at {part}, {time:.1} of {duration:.1} s{waiting}")
    }
}
