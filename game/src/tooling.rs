//! What `fyrox-camera-rig-editor` needs, so that it runs the game's own code.
//!
//! This is not public API: that crate depends on one exact version of this one.

use crate::motion::{dice::Dice, Vec2, Vec3};
use crate::scripts::gun::kick::Kick;
use crate::scripts::look::recoil::Recoil;
use crate::scripts::orbit::subject::Subject;
use crate::scripts::part::{for_each_script, Part};
use crate::scripts::preset::slot::with_tuning;
use crate::scripts::shake::sources::Sources;
use crate::scripts::{rig, wiring};
use crate::seam::{hierarchy, late::Stage, lens, pose, probe, Frame, NodeHandle};
use crate::settings::prelude::*;
use crate::tuning::{GunTuning, RecoilSettings, ShakeTuning};
use crate::{CameraDirector, CameraShake, GunKickback, ImpulseSource, OrbitCamera, PresetTuning};
use fyrox::core::algebra::Isometry3;
use fyrox::core::color::Color;
use fyrox::graph::SceneGraph;
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph, node::Node};

/// Every wiring problem in a scene, with its node.
pub fn problems(graph: &Graph) -> Vec<(NodeHandle, String)> {
    fn collect<T: Part>(graph: &Graph, handle: NodeHandle, found: &mut Vec<(NodeHandle, String)>) {
        for script in graph[handle].try_get_scripts::<T>() {
            script.problems(graph, handle, &mut |problem| {
                found.push((handle, problem.describe(T::NAME, graph, handle)))
            });
        }
    }
    let mut found = Vec::new();
    for (handle, _) in graph.pair_iter() {
        for_each_script!(collect(graph, handle, &mut found));
    }
    found
}

/// Whether a node holds one of our scripts.
pub fn has_script(node: &Node) -> bool {
    fn check<T: Part>(node: &Node, found: &mut bool) {
        *found |= node.has_script::<T>();
    }
    let mut found = false;
    for_each_script!(check(node, &mut found));
    found
}

/// Starts our scripts in a graph that the engine runs no scripts in.
pub fn start(graph: &mut Graph) {
    fn start_all<T: Part>(graph: &mut Graph) {
        each(graph, |script: &mut T, graph, node| script.start(graph, node, None));
    }
    probe::reveal_colliders(graph);
    for_each_script!(start_all(graph));
}

/// Runs one tick of our scripts, in the game's order.
pub fn tick(graph: &mut Graph, dt: f32, screen: Option<Vec2>) {
    fn run_all<T: Part>(graph: &mut Graph, stage: Stage, dt: f32, screen: Option<Vec2>) {
        if stage as u8 <= T::LAST as u8 {
            each(graph, |script: &mut T, graph, node| {
                script.run(stage, &mut Frame { graph, node, dt, screen })
            });
        }
    }
    for stage in Stage::ALL {
        for_each_script!(run_all(graph, stage, dt, screen));
    }
}

fn each<T: Part>(graph: &mut Graph, mut run: impl FnMut(&mut T, &mut Graph, NodeHandle)) {
    for index in 0..graph.capacity() {
        let handle = graph.handle_from_index(index);
        let Some(node) =
            hierarchy::node_mut(graph, handle).filter(|node| node.is_globally_enabled())
        else {
            continue;
        };
        let Some(slot) = node.scripts().position(|script| script.cast::<T>().is_some()) else {
            continue;
        };
        // As in the game, a running script is out of its node.
        let stand_in = fyrox::script::Script::new(StandIn);
        let Some(mut script) =
            node.script_mut(slot).map(|script| std::mem::replace(script, stand_in))
        else {
            continue;
        };
        if let Some(script) = script.cast_mut() {
            run(script, graph, handle);
        }
        if let Some(place) = graph[handle].script_mut(slot) {
            *place = script;
        }
    }
}

#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-00ff-4c6e-9d1b-5f0a1c2e3aff")]
struct StandIn;

impl fyrox::script::ScriptTrait for StandIn {}

/// The camera that shows what a node's script does, after a tick.
pub fn camera_of(graph: &Graph, handle: NodeHandle) -> NodeHandle {
    let of_rig = |(handle, node): (NodeHandle, &Node)| {
        if let Some(seat) = rig::shot(node).and_then(|shot| shot.seat) {
            return Some(camera_of(graph, seat.director));
        }
        if let Some(rig) =
            node.try_get_script::<GunKickback>().map(|gun| *gun.rig).filter(|rig| rig.is_some())
        {
            return hierarchy::node(graph, rig)
                .filter(|rig| rig::aims(rig) && !rig.has_script::<GunKickback>())
                .map(|_| camera_of(graph, rig));
        }
        let director = node.try_get_script::<CameraDirector>().map(|director| *director.camera);
        Some(wiring::camera(graph, handle, director.or(rig::settings(node).map(|(_, link)| link))?))
    };
    hierarchy::upward(graph, handle).find_map(of_rig).unwrap_or_else(|| {
        hierarchy::link_or(lens::camera_below(graph, handle), || {
            hierarchy::above(graph, handle, Node::is_camera)
        })
    })
}

/// Where an orbit with the default tuning would pivot on a node.
pub fn head_of(graph: &Graph, node: NodeHandle) -> Option<Vec3> {
    Subject::find(graph, node, &Default::default(), Vec3::y()).map(|subject| subject.pivot)
}

/// Turns whichever rig looks through the camera of a node, with no smoothing.
pub fn add_look(graph: &mut Graph, node: NodeHandle, yaw: f32, pitch: f32) {
    let rig = hierarchy::link_or(hierarchy::above(graph, node, rig::aims), || {
        hierarchy::above(graph, camera_of(graph, node), rig::aims)
    });
    if let Some((look, _)) = rig::look_mut(graph, rig) {
        look.add_look(yaw, pitch);
        look.snap();
    }
}

/// Draws the gizmos of a node, after a tick.
pub fn sketch(
    graph: &Graph,
    node: NodeHandle,
    screen: Option<Vec2>,
    lines: &mut SceneDrawingContext,
) {
    /// Metres.
    const FRUSTUM_DEPTH: f32 = 1.2;
    if let Some(orbit) = hierarchy::script::<OrbitCamera>(graph, node) {
        orbit.sketch(lines);
    }
    if let Some((source, at)) =
        hierarchy::script::<ImpulseSource>(graph, node).zip(pose::drawn(graph, node))
    {
        lines.draw_wire_sphere(at.position, source.tuning.radius(), 48, Color::ORANGE);
    }
    if let Some((view, optics)) =
        rig::view(graph, node).zip(lens::Optics::of(graph, camera_of(graph, node), screen))
    {
        let height = (view.fov.unwrap_or(optics.fov) / 2.0).tan();
        let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| Vec3::new(x * height * optics.aspect, y * height, 1.0) * FRUSTUM_DEPTH);
        let to_world =
            Isometry3::from_parts(view.pose.position.into(), view.pose.rotation).to_homogeneous();
        lines.draw_pyramid(Default::default(), a, b, c, d, Color::opaque(0, 110, 255), to_world);
    }
}

/// The tuning in force on a node, if it is of a kind that a preset can hold.
pub fn active_tuning(node: &Node) -> Option<PresetTuning> {
    let gun = node
        .try_get_script::<GunKickback>()
        .map(|gun| PresetTuning::Gun(with_tuning(&gun.preset, &gun.tuning, Clone::clone)));
    let shake = || {
        node.try_get_script::<CameraShake>().map(|shake| {
            PresetTuning::Shake(with_tuning(&shake.preset, &shake.tuning, Clone::clone))
        })
    };
    let orbit = || {
        node.try_get_script::<OrbitCamera>().map(|orbit| {
            PresetTuning::Orbit(with_tuning(&orbit.preset, &orbit.tuning, Clone::clone))
        })
    };
    gun.or_else(shake).or_else(orbit)
}

/// One shot's push in metres and turn in degrees, at each step of `dt`.
pub fn gun_response(tuning: &GunTuning, dt: f32) -> impl Iterator<Item = (f32, f32)> + '_ {
    let mut kick = Kick::default();
    kick.fire(tuning, 0.0, &mut Dice::default(), 0);
    std::iter::repeat_with(move || {
        let shown = (kick.push.shown.norm(), kick.turn.shown.norm());
        kick.advance(tuning, dt);
        shown
    })
}

/// The turn in degrees of the largest tuned kick, at each step of `dt`.
pub fn shake_response(tuning: &ShakeTuning, dt: f32) -> impl Iterator<Item = f32> + '_ {
    let mut sources = Sources::default();
    sources.kick(tuning, tuning.kick.min().abs().sup(&tuning.kick.max().abs()));
    std::iter::once(0.0)
        .chain(std::iter::repeat_with(move || sources.advance(tuning, false, 0, dt).turn.norm()))
}

/// Where each shot of an unbroken burst goes, as yaw and pitch from the first.
pub fn spray(settings: &RecoilSettings) -> impl Iterator<Item = Vec2> + '_ {
    let mut recoil = Recoil::default();
    std::iter::successors(Some(Vec2::zeros()), move |aim| {
        recoil.shoot(settings, 0);
        Some(aim + recoil.take_pending())
    })
}
