//! What `fyrox-camera-rig-editor` and the benchmark need, so that they run the game's own code.
//!
//! This is not public API: that crate depends on one exact version of this one.

use crate::motion::{dice::Dice, picture::CORNERS, Vec2, Vec3};
use crate::rig::keeper::events::Outside;
use crate::rig::look::{recoil::Recoil, spray::Spray};
use crate::rig::part::{self, Part};
use crate::rig::roles::{Director, Rig, Sequence, Steered};
use crate::rig::{check::Check, problem::Problem, sketch, wiring};
use crate::scripts::{gun::kick::Kick, orbit::subject::Subject, shake::sources::Sources};
use crate::seam::{extent, hierarchy, lens, probe, role, NodeHandle};
use crate::tuning::{GunTuning, RecoilSettings, ShakeTuning};
use crate::{GunKickback, PresetTuning, SceneCameras};
use fyrox::event::Event;
use fyrox::graph::SceneGraph;
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph, node::Node};

/// Every wiring problem in a scene, with its node.
pub fn problems(graph: &Graph) -> Vec<(NodeHandle, String)> {
    let scripted = graph.pair_iter().filter(|(_, node)| has_script(node));
    let cast: Vec<NodeHandle> = scripted.map(|(handle, _)| handle).collect();
    let mut found = Vec::new();
    for node in cast.iter().copied() {
        for slot in 0..graph[node].script_count() {
            let name = part::at(&graph[node], slot).map_or("", |part| part.name());
            let report =
                &mut |problem: Problem| found.push((node, problem.describe(name, graph, node)));
            part::check(slot, &mut Check { graph, node, cast: &cast, report });
        }
    }
    found
}

/// Whether a node holds one of our scripts.
pub fn has_script(node: &Node) -> bool {
    part::is_on(node)
}

/// Readies a graph that the engine runs no scripts in.
pub fn start(graph: &mut Graph) {
    probe::reveal_colliders(graph);
}

/// Runs one tick of our scripts, in the game's order.
pub fn tick(graph: &mut Graph, dt: f32, screen: Option<Vec2>) {
    SceneCameras::with(graph, |keeper, graph| keeper.tick(graph, dt, screen));
}

/// Gives a scene's cameras an event at a made-up time, as a headless engine can't. A tick is `step`
/// seconds long.
pub fn hear(graph: &mut Graph, event: &Event<()>, seconds: f64, step: f32) {
    let outside = Outside { step, time: Some(seconds), screen: None, is_on_ui: &|_| false };
    SceneCameras::with(graph, |keeper, graph| keeper.hear(event, graph, &outside));
}

/// Gives a scene's cameras an event of a made-up gamepad.
#[cfg(feature = "gamepad")]
pub fn hear_pad(graph: &mut Graph, device: usize, event: gilrs::EventType) {
    SceneCameras::of(graph).pads().hear(device, event);
}

/// The camera that shows what a node's script does, after a tick.
pub fn camera_of(graph: &Graph, handle: NodeHandle) -> NodeHandle {
    let of_rig = |(handle, node): (NodeHandle, &Node)| {
        if let Some(sequence) = role::of_node::<dyn Sequence>(node) {
            return Some(sequence.camera());
        }
        let rig = role::of_node::<dyn Rig>(node);
        if let Some(director) = rig.map(|rig| rig.shot().director()).filter(|it| it.is_some()) {
            return Some(camera_of(graph, director));
        }
        if let Some(rig) =
            node.try_get_script::<GunKickback>().map(|gun| *gun.rig).filter(|rig| rig.is_some())
        {
            return hierarchy::node(graph, rig)
                .filter(|rig| wiring::aims(rig) && !rig.has_script::<GunKickback>())
                .map(|_| camera_of(graph, rig));
        }
        let link = role::of_node::<dyn Director>(node).map(Director::camera_link);
        Some(wiring::camera(graph, handle, link.or(rig.map(Rig::camera_link))?))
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

/// The middle of a node's collider, or else where it is.
pub fn middle_of(graph: &Graph, node: NodeHandle) -> Option<Vec3> {
    extent::centre(graph, node, Vec3::y())
}

/// Turns whichever rig looks through the camera of a node, with no smoothing.
pub fn add_look(graph: &mut Graph, node: NodeHandle, yaw: f32, pitch: f32) {
    let rig = hierarchy::link_or(hierarchy::above(graph, node, wiring::aims), || {
        hierarchy::above(graph, camera_of(graph, node), wiring::aims)
    });
    let rig = wiring::rig_of(graph, rig);
    if let Some(look) = role::get_mut::<dyn Steered>(graph, rig).map(Steered::look_mut) {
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
    let scripts = hierarchy::node(graph, node).into_iter().flat_map(|node| node.scripts());
    scripts
        .filter_map(role::of_script::<dyn Part>)
        .for_each(|part| part.sketch(graph, node, lines));
    let view = role::get::<dyn Rig>(graph, node).and_then(|rig| rig.shot().view);
    if let Some((view, optics)) = view.zip(lens::Optics::of(graph, camera_of(graph, node), screen))
    {
        let frustum = optics.frustum(view.factor(Some(optics)));
        let place = |place: Vec2, depth: f32| view.pose.apply(frustum.point(place, depth));
        sketch::rectangle(
            lines,
            (CORNERS[0], CORNERS[2]),
            |it| place(it, FRUSTUM_DEPTH),
            sketch::PICTURE,
        );
        for corner in CORNERS {
            sketch::polyline(
                lines,
                [0.0, FRUSTUM_DEPTH].map(|depth| place(corner, depth)),
                sketch::PICTURE,
            );
        }
    }
}

/// The tuning in force of a node's first script of ours.
pub fn active_tuning(node: &Node) -> Option<PresetTuning> {
    role::of_node::<dyn Part>(node).map(|part| part.to_preset())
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
    let (mut recoil, mut spray) = (Recoil::default(), Spray::default());
    std::iter::successors(Some(Vec2::zeros()), move |aim| {
        recoil.shoot(spray.shoot(settings), settings, 0);
        Some(aim + recoil.take_pending())
    })
}
