//! Asks each script that has a part in a player's view what it is doing.

use super::{scene_cameras::SceneCameras, script, script::CameraScript};
use crate::camera::player_views::{ShownCamera, TakeoverKind};
use crate::camera::{context::SharedState, prelude::*};
use crate::diagnostics::explainer::Explainer;
use crate::diagnostics::explanation::{Explanation, LensReport};
use crate::files::preferences::Preferences;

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
        Some(cameras) => cameras.explain(graph, player),
        None => of_view(graph, &SharedState::default(), player, Preferences::default(), None),
    }
}

pub(crate) fn of_view(
    graph: &Graph,
    shared: &SharedState,
    player: u32,
    preferences: Preferences,
    screen: Option<Vec2>,
) -> Explanation {
    let takeover = shared.views.takeover(player);
    let ShownCamera { camera, viewer, .. } =
        shared.views.main(player, takeover.map(|it| it.camera).unwrap_or_default());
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

    match takeover {
        Some(sequence) if sequence.kind == TakeoverKind::Sequence => {
            let node = hierarchy::node(graph, sequence.node);
            ask(
                &mut explainer,
                sequence.node,
                node.and_then(|it| script::at(it, sequence.script_index)),
            );
        }
        Some(free) => explainer.live(free.node, "it is a free camera, and is flying".to_owned()),
        None if role::get::<dyn Director>(graph, viewer).is_some() => {
            ask_mover(&mut explainer, viewer)
        }
        None => explainer.live(
            viewer,
            "the rig drives that camera, and no director or cutscene has taken it".to_owned(),
        ),
    }
    let borrowed = shared.views.borrowed().iter().find(|(it, _)| *it == camera);
    explainer.explanation.has_cut = borrowed.map_or_else(
        || wiring::shown(graph, viewer).is_some_and(|it| it.is_cut),
        |(_, is_cut)| *is_cut,
    );

    let live = explainer.explanation.live.as_ref().map(|it| it.handle).unwrap_or_default();
    explain_rig(&mut explainer, live, lens, camera);
    let (steady, shaken) = shared.fov_factors.written(camera);
    let is_blending = explainer.explanation.blend.is_some();
    explainer.remaining_fov_factor(if is_blending { "the blend" } else { "zoom" }, steady);
    for (shake, _) in
        hierarchy::upward(graph, camera).filter(|it| role::has::<dyn ShakeReceiver>(it.1))
    {
        ask_mover(&mut explainer, shake);
    }
    explainer.remaining_fov_factor("a wall or the bounds", steady * shaken);
    explainer.explanation
}

fn explain_rig(explainer: &mut Explainer, node: NodeHandle, lens: Lens, camera: NodeHandle) {
    let graph = explainer.graph;
    let Some(rig) = role::get::<dyn Rig>(graph, node) else { return };
    let (info, state) = (rig.info(), rig.rig_state());
    let viewer = wiring::viewer_above(graph, camera);
    let Some(view) = state.view_for(viewer) else {
        return explainer.explanation.reason += ". It has no target, so the view holds still";
    };
    let of_its_camera = Lens::of(graph, wiring::camera(graph, node, info.camera), None);
    let own = info.lens_for(&explainer.preferences);
    let its_lens = lens.with(own.or(of_its_camera.map(Lens::as_override).unwrap_or_default()));
    let cause = match info.chosen_fov(&explainer.preferences) {
        Some(_) => "the player's preference".to_owned(),
        None => format!("the lens of {}", explainer.name(node)),
    };
    explainer.fov_factor(&cause, its_lens.opening() / lens.opening());
    explainer.explanation.lock = explainer.named(info.locked_target);
    ask_mover(explainer, node);
    if let Some(stages) = state.stages_for(viewer) {
        explainer.stages(stages, info.eye_bounds, &state.ignore_set.probe(graph));
    }
    explainer.remaining_fov_factor("zoom", view.factor(Some(lens)));
}

/// Asks the script that moves a node: its rig, its director or its shake.
fn ask_mover(explainer: &mut Explainer, node: NodeHandle) {
    let scripts = hierarchy::node(explainer.graph, node).into_iter().flat_map(|it| it.scripts());
    let mut ours = scripts.filter_map(role::of_script::<dyn CameraScript>);
    ask(explainer, node, ours.find(|script| script.moves_its_node()));
}

fn ask(explainer: &mut Explainer, node: NodeHandle, script: Option<&(dyn CameraScript + 'static)>) {
    explainer.node = node;
    script.into_iter().for_each(|script| script.explain(explainer));
}
