//! The one driver of every rig: gather its input, evaluate it, run the shared stages, and hand the
//! result to its node and to the writer.

use super::rig::{RigBinding, ViewKey};
use super::stages::{SharedStages, StageInput};
use super::viewers::Viewer;
use super::{look::sights::SightsBlender, writer::RELEASE_HALF_LIFE};
use crate::engine::lens;
use crate::engine::node_property::{flag, NodeProperty};
use crate::input::mouse::CaptureMode;
use crate::input::player_input::{InputGate, LookCalls};
use crate::prelude::*;

/// Metres beyond the eye within which a door or a lift is looked for.
const NEAR_MOVERS: f32 = 2.0;

/// A rig's result for one view.
#[derive(Clone, Copy)]
struct Evaluated {
    /// After the shared stages.
    view: CameraState,
    /// Where the rig itself put the camera.
    rigs_pose: Pose,
    node: NodeMotion,
}

/// Runs one rig for one tick.
pub(crate) fn run(rig: &mut dyn Rig, tick: &mut TickContext) {
    if is_unseen_shot(rig, tick) {
        return sleep(rig);
    }
    let camera = find_camera(rig, tick);
    collect_ignored(rig, tick);
    let input = gather_input(rig, camera, tick);
    let main_key = rig.rig_state().main_key();
    evaluate_other_views(rig, input, main_key, camera, tick);
    match evaluate(rig, input, main_key, camera, tick) {
        Some(evaluated) => show(rig.rig_state_mut(), evaluated, &input, camera, tick),
        None => hold(rig.rig_state_mut(), input.viewer, camera, tick),
    }
    rig.rig_state_mut().is_asleep = false;
}

/// Whether it is a shot that is on no screen, and moves nothing that is.
fn is_unseen_shot(rig: &dyn Rig, tick: &TickContext) -> bool {
    let graph = &*tick.graph;
    let viewer = tick.shared.viewers.of(tick.node);
    let is_shown = |binding: &RigBinding| binding.is_live || binding.is_blend_source;
    if viewer.kind != Some(RigKind::Shot) || rig.rig_state().bindings.iter().any(is_shown) {
        return false;
    }
    let has_camera_on = lens::camera(graph, viewer.camera).is_some_and(|it| it.is_enabled());
    let is_prop = |node: &Node| !node.is_camera() && !hierarchy::is_pivot(node);
    let carries_something = hierarchy::below(graph, tick.node, is_prop).is_some()
        || !viewer.carries_camera && !graph[tick.node].children().is_empty();
    // Zones go by whether their shots would see the player, from where those are.
    let rides_in_zone = viewer.has_zone && rig.info().guide.is_some();
    !has_camera_on && !carries_something && !rides_in_zone
}

fn sleep(rig: &mut dyn Rig) {
    if rig.rig_state().is_asleep {
        return;
    }
    rig.fall_asleep();
    let state = rig.rig_state_mut();
    state.is_asleep = true;
    state.is_live = false;
    state.view = None;
    state.aim = None;
    state.stages.clear();
}

/// Drops the last tick's bindings. It is called for disabled rigs too.
pub(crate) fn begin_tick(
    rig: &mut dyn Rig,
    graph: &mut Graph,
    node: NodeHandle,
    overrides: &mut Overrides,
    is_enabled: bool,
) {
    let link = rig.info().camera;
    let state = rig.rig_state_mut();
    state.bindings.clear();
    state.legacy_fov.migrate(graph, overrides, |graph| {
        hierarchy::link_or(link, || lens::camera_below(graph, node))
    });
    if !is_enabled {
        state.view = None;
        state.is_live = false;
        state.sights = SightsBlender::default();
        state.stages.clear();
    }
}

/// Finds the rig's own camera, if it has one, and whether a player looks through the rig.
fn find_camera(rig: &mut dyn Rig, tick: &TickContext) -> NodeHandle {
    let viewers = &tick.shared.viewers;
    let viewer = viewers.of(tick.node);
    let would_capture = rig.info().capture_mode == CaptureMode::Captured;
    let state = rig.rig_state_mut();
    let shown_through = viewers.of(hierarchy::link_or(state.director(), || tick.node)).camera;
    let is_in_texture = tick.shared.views.is_in_texture
        || hierarchy::node(tick.graph, shown_through).is_some_and(|it| !lens::draws_to_screen(it));
    state.is_deaf = would_capture && is_in_texture;
    state.view = None;
    if state.bindings.is_empty() {
        state.is_live =
            !hierarchy::node(tick.graph, viewer.camera).is_some_and(lens::is_switched_off);
        viewer.camera
    } else {
        state.is_live = state.is_bound_and_live();
        viewer.screen_camera(tick.graph)
    }
}

/// Lists what must never block this rig: its subject, the guns that name it, and its own nodes.
fn collect_ignored(rig: &mut dyn Rig, tick: &TickContext) {
    let graph = &*tick.graph;
    let subject = rig.info().subject(graph, tick.node);
    note_subject(rig.rig_state_mut(), subject, graph);
    let mut set = rig.rig_state_mut().ignore_set.take();
    let info = rig.info();
    let state = rig.rig_state();
    set.clear();
    set.groups = info.blocking_groups;
    set.add_character(graph, &tick.shared.registry, subject);
    set.add_all(&state.held);
    let viewers = state.bindings.iter().map(|binding| binding.viewer);
    for viewer in viewers.chain([tick.node]) {
        set.add(tick.shared.viewers.own_nodes(viewer));
    }
    for node in info.ignored {
        set.add(*node);
    }
    if info.companion.is_some() {
        set.add(hierarchy::whole_of(graph, info.companion));
    }
    if info.collision.is_some() {
        // Nor do those whom it frames, or a player who walks through a shot.
        let others = info.others.iter().map(|other| other.node);
        let players = state.bindings.iter().map(|binding| binding.player_body);
        for node in others.chain(players).chain([state.former_subject]) {
            set.add(hierarchy::whole_of(graph, node));
        }
        if let Some(CameraState { pose, watched, .. }) = state.aim {
            let reach = watched.map_or(0.0, |subject| (subject - pose.position).norm());
            set.find_movers(graph, pose.position, reach + NEAR_MOVERS);
        }
    }
    let state = rig.rig_state_mut();
    state.ignore_set = set;
    state.held.clear();
}

/// The glide to a new subject starts inside the old one, which must not count as an obstacle then.
fn note_subject(state: &mut RigState, subject: NodeHandle, graph: &Graph) {
    /// Metres from the line of sight.
    const CLEARANCE: f32 = 1.0;
    if state.subject != subject {
        state.former_subject = state.subject;
        state.subject = subject;
    }
    if state.former_subject.is_none() {
        return;
    }
    let nothing = IgnoreSet::default();
    let only_body = Some(state.former_subject);
    let probe = Probe { only_body, groups: u32::MAX, ..nothing.probe(graph) };
    let contact = state.aim.and_then(|it| probe.sweep_to(it.watched?, it.pose.position, CLEARANCE));
    if contact.is_none() {
        state.former_subject = NodeHandle::NONE;
    }
}

fn gather_input<'a>(rig: &dyn Rig, camera: NodeHandle, tick: &TickContext<'a>) -> RigInput<'a> {
    let info = rig.info();
    let state = rig.rig_state();
    let mut player_input = PlayerInput::for_rigs(tick, info.player);
    if !state.is_live && player_input.gate == InputGate::Open {
        player_input = player_input.emptied(InputGate::OnStandby);
    }
    if state.bindings.is_empty() {
        // They were given to a director, and this rig has a view of its own.
        player_input.calls = LookCalls::default();
    }
    if state.is_deaf {
        let calls = player_input.calls;
        player_input = player_input.emptied(player_input.gate);
        player_input.calls = calls;
    }
    let of_camera = wiring::shaken_lens(tick, camera, info.player);
    let roomiest = roomiest_lens(state, of_camera);
    let own_lens = info.lens_for(&player_input.preferences, of_camera.or(roomiest));
    let lens =
        roomiest.map(|lens| Lens { near: info.render.near.over(lens.near), ..lens }.with(own_lens));
    let viewer = tick.shared.viewers.of(tick.node);
    RigInput {
        player_input,
        target: info.find_target(tick.graph, tick.node),
        viewer,
        authored: viewer.authored_node(tick.graph),
        camera_offset: if camera.is_some() {
            viewer.camera_offset(tick.graph)
        } else {
            Pose::default()
        },
        own_lens,
        lens,
        key: ViewKey::default(),
        is_live: state.bindings.is_empty() && state.is_live,
        sequence_time: None,
        letterbox: 0.0,
        player_body: NodeHandle::NONE,
    }
}

/// Of the cameras that may show a rig, the lens of the one whose near plane needs the most room.
fn roomiest_lens(state: &RigState, own: Option<Lens>) -> Option<Lens> {
    let with_own_fov = |bound: Lens| match own {
        Some(own) if own.is_perspective() == bound.is_perspective() => {
            bound.with(own.as_override())
        }
        _ => bound,
    };
    let near_radius = |lens: &Lens| lens.near_radius(lens.fov * lens.widening);
    let bound = state.bindings.iter().filter_map(|binding| binding.lens).map(with_own_fov);
    bound.max_by(|a, b| near_radius(a).total_cmp(&near_radius(b))).or(own)
}

/// In split screen, a shot has a view for each player. Its node follows the main one alone.
fn evaluate_other_views(
    rig: &mut dyn Rig,
    input: RigInput,
    main_key: ViewKey,
    camera: NodeHandle,
    tick: &mut TickContext,
) {
    for index in 0..rig.rig_state().bindings.len() {
        let bindings = &rig.rig_state().bindings;
        let key = bindings[index].key;
        if key == main_key {
            continue;
        }
        let view = match bindings[..index].iter().find(|earlier| earlier.key == key) {
            Some(earlier) => earlier.view,
            None => evaluate(rig, input, key, camera, tick).map(|evaluated| evaluated.view),
        };
        rig.rig_state_mut().bindings[index].view = view;
    }
}

/// Evaluates the rig for one view, with what the bindings of that view say. Then come the stages that
/// every rig goes through: a new one goes here.
fn evaluate(
    rig: &mut dyn Rig,
    mut input: RigInput,
    key: ViewKey,
    camera: NodeHandle,
    tick: &mut TickContext,
) -> Option<Evaluated> {
    input.key = key;
    input.target = hierarchy::link_or(key.target, || input.target);
    for binding in rig.rig_state().bindings.iter().filter(|binding| binding.key == key) {
        input.is_live |= binding.is_live;
        input.sequence_time = input.sequence_time.or(binding.sequence_time);
        input.letterbox = input.letterbox.max(binding.letterbox);
        input.player_body = hierarchy::link_or(input.player_body, || binding.player_body);
    }
    let RigOutput { camera: mut view, node } = rig.evaluate(&input, tick)?;
    let rigs_pose = view.pose;
    complete_lens(&mut view, rig, &input, camera, tick.graph);
    confine_and_collide(&mut view, rig, &input, tick);
    // A shot that has just woken was nowhere before, so a blend to it has seen no jump.
    view.is_cut &= !rig.rig_state().is_asleep || rig.rig_state().bindings.is_empty();
    Some(Evaluated { view, rigs_pose, node })
}

/// Fills in what the rig left open: from the player's preference or its `lens` settings, and else
/// from its own camera.
fn complete_lens(
    view: &mut CameraState,
    rig: &dyn Rig,
    input: &RigInput,
    camera: NodeHandle,
    graph: &Graph,
) {
    let info = rig.info();
    let mut tuned = input.own_lens;
    if view.lens.fov.is_some() {
        // The rig has applied the limit already, and then its effects.
        tuned.max_horizontal_fov = None;
    }
    view.lens = view.lens.or(tuned);
    if view.render == RenderValues::default() {
        view.render = info.render;
    }
    if !rig.rig_state().bindings.is_empty() {
        let of_camera = Lens::of(graph, camera, None).map(Lens::as_override);
        view.lens = view.lens.or(of_camera.unwrap_or_default());
    }
}

/// Runs the [`SharedStages`] of one view, for a rig that has eye bounds or asks for collision.
fn confine_and_collide(
    view: &mut CameraState,
    rig: &mut dyn Rig,
    input: &RigInput,
    tick: &TickContext,
) {
    let info = rig.info();
    if info.collision.is_none() && info.eye_bounds.is_none() {
        rig.rig_state_mut().stages.clear();
        return;
    }
    let mut all = std::mem::take(&mut rig.rig_state_mut().stages);
    let state = rig.rig_state();
    all.retain(|(key, _)| *key == input.key || state.bindings.iter().any(|it| it.key == *key));
    let index = all.iter().position(|(key, _)| *key == input.key).unwrap_or(all.len());
    if index == all.len() {
        all.push((input.key, SharedStages::default()));
    }
    let (_, stages) = &mut all[index];
    let probe = state.ignore_set.probe(tick.graph);
    let dt = tick.time.real_dt;
    stages.run(view, StageInput { info: rig.info(), rig: input, probe, dt });
    rig.rig_state_mut().stages = all;
}

/// Moves the rig's node, and gives its camera to the writer.
fn show(
    state: &mut RigState,
    evaluated: Evaluated,
    input: &RigInput,
    camera: NodeHandle,
    tick: &mut TickContext,
) {
    let view = evaluated.view;
    let drives_camera = state.bindings.is_empty() || tick.shared.views.shows(camera);
    let mut aim = view;
    if input.viewer.moves_node {
        aim.pose = move_node(evaluated, input.camera_offset, drives_camera, tick);
    }
    if !input.viewer.carries_camera {
        tick.shared.writer.place(camera, view.pose, state.is_live);
    }
    if drives_camera {
        show_lens(&view, camera, tick);
    }
    state.view = Some(view);
    state.aim = Some(aim);
}

/// Returns the pose of the aim.
fn move_node(
    evaluated: Evaluated,
    camera_offset: Pose,
    drives_camera: bool,
    tick: &mut TickContext,
) -> Pose {
    let Evaluated { view, rigs_pose, node } = evaluated;
    let mut aim = rigs_pose;
    match node {
        NodeMotion::Unchanged => {}
        NodeMotion::Turn(rotation) => pose::write_world_rotation(tick.graph, tick.node, rotation),
        NodeMotion::TurnAndMove(rotation) => {
            let position = rigs_pose.position - rotation * camera_offset.position;
            pose::write_world(tick.graph, tick.node, Pose { position, rotation });
            // A camera that is turned below the rig turns the aim, if it is the one that is seen.
            if drives_camera {
                aim.rotation = rotation * camera_offset.rotation;
            }
        }
    }
    if view.pose != rigs_pose {
        // The move in world space from where the rig put the camera, to where the stages did.
        let by_stages = view.pose.then(rigs_pose.inverse());
        aim = Pose { rotation: by_stages.rotation * aim.rotation, ..view.pose };
        offset_node(tick, by_stages);
    }
    aim
}

/// Moves the rig's node for this tick alone, as its own pose is where a shot stands, and where a
/// framing camera looks.
fn offset_node(tick: &mut TickContext, by: Pose) {
    let Some(at) = pose::drawn(tick.graph, tick.node) else { return };
    if let Some(local) = pose::to_local(tick.graph, tick.node, by.then(at)) {
        tick.shared.overrides.set_pose(tick.graph, tick.node, local);
    }
}

fn show_lens(view: &CameraState, camera: NodeHandle, tick: &mut TickContext) {
    if let Some(own) = Lens::of(tick.graph, camera, tick.screen) {
        tick.shared.writer.show(camera, view.shown_through(own));
    }
}

/// A rig that has lost its target leaves its camera where it is, and its zoom eases out.
fn hold(state: &mut RigState, viewer: Viewer, camera: NodeHandle, tick: &mut TickContext) {
    let Some(last) = &mut state.aim else { return };
    if !viewer.carries_camera {
        tick.shared.writer.place(camera, last.pose, false);
    }
    if state.bindings.is_empty() {
        last.fov_factor =
            Damping::new(RELEASE_HALF_LIFE, tick.time.dt).approach(last.fov_factor, 1.0);
        show_lens(last, camera, tick);
    }
}

/// Binds a rig to the running director or sequence. The rig's own camera would draw over theirs,
/// so it is switched off, unless it is `shown_camera`.
pub(crate) fn bind(
    tick: &mut TickContext,
    node: NodeHandle,
    mut binding: RigBinding,
    shown_camera: NodeHandle,
) {
    let graph = &mut *tick.graph;
    let viewer = tick.shared.viewers.of(node);
    let own_camera = viewer.screen_camera(graph);
    let is_shot = viewer.kind == Some(RigKind::Shot);
    let subject = if is_shot && viewer.has_zone { viewer.subject } else { NodeHandle::NONE };
    if !is_shot {
        binding.key = ViewKey::default();
    }
    let Some(rig) = wiring::rig_mut(graph, node) else { return };
    let bindings = &mut rig.rig_state_mut().bindings;
    bindings.push(binding);
    // A zone's shot that looks at one player looks at each of the others in their own view.
    if subject.is_some() && bindings.iter().any(|it| it.player_body == subject) {
        for other in bindings.iter_mut().filter(|it| it.player_body != subject) {
            other.key.target = other.player_body;
        }
    }

    if own_camera.is_none() || own_camera == shown_camera {
        return;
    }
    // Some other director may use that camera.
    let viewers = &tick.shared.viewers;
    if !viewers.of(viewers.of_camera(own_camera)).is_director() {
        tick.shared.overrides.set(graph, own_camera, NodeProperty::CameraOn, |_| flag(false));
    }
}
