//! The one driver of every rig: gather its input, evaluate it, run the shared stages, and write
//! the result to its node and its camera.

use super::rig_state::{RigBinding, ViewKey};
use super::stages::{SharedStages, StageInput};
use super::{fov_factors, prelude::*, render_values::RenderValues};
use crate::engine::overrides::{flag, NodeProperty};
use crate::engine::{lens, lens::LensOverride};

/// Metres beyond the eye within which a door or a lift is looked for.
const NEAR_MOVERS: f32 = 2.0;

/// Drops the last tick's bindings. It is called for disabled rigs too.
pub(crate) fn begin_tick(
    rig: &mut dyn Rig,
    graph: &mut Graph,
    node: NodeHandle,
    overrides: &mut Overrides,
    is_enabled: bool,
) {
    let (link, state) = (rig.info().camera, rig.rig_state_mut());
    state.bindings.clear();
    state.legacy_fov.migrate(graph, overrides, |graph| wiring::camera(graph, node, link));
    if !is_enabled {
        (state.view, state.is_live) = (None, false);
        state.stages.clear();
    }
}

/// Runs one rig for one tick.
pub(crate) fn run(rig: &mut dyn Rig, tick: &mut TickContext) {
    let camera = find_camera(rig, tick);
    collect_ignored(rig, tick);
    let input = gather_input(rig, camera, tick);

    // The node follows one view, and prefers one that is live. Any others go first.
    let bindings = &rig.rig_state().bindings;
    let main = bindings.iter().find(|it| it.is_live).or(bindings.first());
    let main = main.map(|binding| binding.key).unwrap_or_default();
    for index in 0..bindings.len() {
        let bindings = &rig.rig_state().bindings;
        let key = bindings[index].key;
        let view = match bindings[..index].iter().find(|it| it.key == key) {
            _ if key == main => None,
            Some(earlier) => earlier.view,
            None => evaluate(rig, input, key, camera, tick).map(|(output, _)| output.camera),
        };
        rig.rig_state_mut().bindings[index].view = view;
    }
    if let Some(output) = evaluate(rig, input, main, camera, tick) {
        write(rig.rig_state_mut(), output, input.camera_offset, camera, tick);
    } else {
        hold_lens(rig.rig_state_mut(), camera, tick);
    }
}

/// A rig that has lost its target leaves its camera where it is, so its zoom must not jump either.
fn hold_lens(state: &mut RigState, camera: NodeHandle, tick: &mut TickContext) {
    if let Some(last) = state.aim.as_mut().filter(|_| state.bindings.is_empty()) {
        last.fov_factor = fov_factors::release(last.fov_factor, tick.input.dt);
        let factor = last.factor(Lens::of(tick.graph, camera, tick.input.screen));
        if factor != 1.0 {
            tick.shared.fov_factors.scale(camera, factor);
        }
        last.render.write(tick, camera);
    }
}

/// The stages that every rig's camera state goes through, in order. A new one goes here.
fn run_shared_stages(
    view: &mut CameraState,
    rig: &mut dyn Rig,
    input: &RigInput,
    camera: NodeHandle,
    tick: &TickContext,
) {
    apply_lens(view, rig, camera, tick);
    let mut all = std::mem::take(&mut rig.rig_state_mut().stages);
    let (info, state) = (rig.info(), rig.rig_state());
    let is_needed = info.collision.is_some() || info.eye_bounds.is_some();
    all.retain(|(key, _)| {
        is_needed && (*key == input.key || state.bindings.iter().any(|it| it.key == *key))
    });
    if is_needed && all.iter().all(|(key, _)| *key != input.key) {
        all.push((input.key, SharedStages::default()));
    }
    if let Some((_, stages)) = all.iter_mut().find(|(key, _)| *key == input.key) {
        let (probe, node, dt) = (state.ignore_set.probe(tick.graph), tick.node, tick.input.real_dt);
        stages.run(view, StageInput { info, rig: input, probe, node, dt });
    }
    rig.rig_state_mut().stages = all;
}

/// Fills in what the rig left open: from the player's preference or its `lens` settings, and else from its own camera.
fn apply_lens(view: &mut CameraState, rig: &dyn Rig, camera: NodeHandle, tick: &TickContext) {
    let info = rig.info();
    let mut tuned = info.lens_for(&tick.input.preferences(info.player));
    if view.lens.fov.is_some() {
        // The rig has applied the limit already, and then its effects.
        tuned.max_horizontal_fov = None;
    }
    view.lens = view.lens.or(tuned);
    if view.render == RenderValues::default() {
        view.render = info.render;
    }
    if !rig.rig_state().bindings.is_empty() {
        let of_camera = Lens::of(tick.graph, camera, None).map(Lens::as_override);
        view.lens = view.lens.or(of_camera.unwrap_or_default());
    }
}

/// Finds the rig's own camera, if it has one, and whether a player looks through the rig.
fn find_camera(rig: &mut dyn Rig, tick: &TickContext) -> NodeHandle {
    let (link, state) = (rig.info().camera, rig.rig_state_mut());
    let find = if state.bindings.is_empty() { wiring::camera } else { wiring::screen_camera };
    let camera = find(tick.graph, tick.node, link);
    state.view = None;
    state.is_live = match state.bindings.as_slice() {
        [] => !hierarchy::node(tick.graph, camera).is_some_and(lens::is_switched_off),
        bindings => bindings.iter().any(|binding| binding.is_live),
    };
    camera
}

/// Lists what must never block this rig: its subject, the guns that name it, and its own nodes.
fn collect_ignored(rig: &mut dyn Rig, tick: &TickContext) {
    let subject = rig.info().subject(tick.graph, tick.node);
    note_subject(rig.rig_state_mut(), subject, tick.graph);
    let mut set = rig.rig_state_mut().ignore_set.take();
    let (info, state) = (rig.info(), rig.rig_state());
    set.clear();
    set.add_character(tick.graph, &tick.shared.registry, subject);
    set.add_all(&state.held);
    let viewers = state.bindings.iter().map(|binding| binding.viewer);
    viewers.chain([tick.node]).chain(info.ignored.iter().copied()).for_each(|node| set.add(node));
    if info.companion.is_some() {
        set.add(hierarchy::whole_of(tick.graph, info.companion));
    }
    set.groups = info.blocking_groups;
    if info.collision.is_some() {
        // Nor do those whom it frames, or a player who walks through a shot.
        let players = state.bindings.iter().map(|binding| binding.player_body);
        for node in
            info.others.iter().map(|other| other.node).chain(players).chain([state.former_subject])
        {
            set.add(hierarchy::whole_of(tick.graph, node));
        }
        if let Some(CameraState { pose, watched, .. }) = state.aim {
            let reach = watched.map_or(0.0, |subject| (subject - pose.position).norm());
            set.find_movers(tick.graph, pose.position, reach + NEAR_MOVERS);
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

fn gather_input(rig: &dyn Rig, camera: NodeHandle, tick: &TickContext) -> RigInput {
    let (info, state) = (rig.info(), rig.rig_state());
    let own = wiring::shaken_lens(tick, camera, info.player);
    let bound = state.bindings.iter().filter_map(|binding| binding.lens).map(|bound| {
        let own = own.filter(|own| own.is_perspective() == bound.is_perspective());
        bound.with(own.map(Lens::as_override).unwrap_or_default())
    });
    // Of several cameras, the one with the largest near plane needs the most room.
    let near_radius = |lens: &Lens| lens.near_radius(lens.fov * lens.widening);
    let lens = bound.max_by(|a, b| near_radius(a).total_cmp(&near_radius(b))).or(own);
    let lens = lens.map(|lens| Lens { near: info.render.near.over(lens.near), ..lens });
    RigInput {
        target: info.find_target(tick.graph, tick.node),
        camera_offset: wiring::camera_offset(tick.graph, tick.node, camera),
        lens: lens.map(|lens| lens.with(info.lens_for(&tick.input.preferences(info.player)))),
        key: ViewKey::default(),
        is_live: state.bindings.is_empty() && state.is_live,
        sequence_time: None,
        player_body: NodeHandle::NONE,
    }
}

/// Evaluates the rig for one view, with what the bindings of that view say. It also returns where the
/// rig put the camera, before the shared stages moved it.
fn evaluate(
    rig: &mut dyn Rig,
    mut input: RigInput,
    key: ViewKey,
    camera: NodeHandle,
    tick: &mut TickContext,
) -> Option<(RigOutput, Pose)> {
    (input.key, input.target) = (key, hierarchy::link_or(key.target, || input.target));
    for binding in rig.rig_state().bindings.iter().filter(|binding| binding.key == key) {
        input.is_live |= binding.is_live;
        input.sequence_time = input.sequence_time.or(binding.sequence_time);
        input.player_body = hierarchy::link_or(input.player_body, || binding.player_body);
    }
    let mut output = rig.evaluate(&input, tick)?;
    let placed = output.camera.pose;
    run_shared_stages(&mut output.camera, rig, &input, camera, tick);
    Some((output, placed))
}

fn write(
    state: &mut RigState,
    (output, placed): (RigOutput, Pose),
    offset: Pose,
    camera: NodeHandle,
    tick: &mut TickContext,
) {
    let (view, mut aim) = (output.camera, CameraState { pose: placed, ..output.camera });
    let drives_camera = state.bindings.is_empty() || tick.shared.views.shows(camera);
    match output.node {
        NodeMotion::Unchanged => {}
        NodeMotion::Turn(rotation) => pose::write_world_rotation(tick.graph, tick.node, rotation),
        NodeMotion::TurnAndMove(rotation) => {
            let position = placed.position - rotation * offset.position;
            pose::write_world(tick.graph, tick.node, Pose { position, rotation });
            // A camera that is turned below the rig turns the aim, if it is the one that is seen.
            if drives_camera {
                aim.pose.rotation = rotation * offset.rotation;
            }
        }
    }
    // It is an override, as the node's own pose is where a shot stands, and where a framing camera looks.
    if view.pose != placed {
        let moved = view.pose.then(placed.inverse());
        aim.pose = Pose { rotation: moved.rotation * aim.pose.rotation, ..view.pose };
        let world = pose::drawn(tick.graph, tick.node).map(|at| moved.then(at));
        if let Some(local) = world.and_then(|world| pose::to_local(tick.graph, tick.node, world)) {
            tick.shared.overrides.set_pose(tick.graph, tick.node, local);
        }
    }
    if drives_camera && (view.lens != LensOverride::default() || view.fov_factor != 1.0) {
        let factor = view.factor(Lens::of(tick.graph, camera, tick.input.screen));
        tick.shared.fov_factors.scale(camera, factor);
    }
    if drives_camera {
        view.render.write(tick, camera);
    }
    (state.view, state.aim) = (Some(view), Some(aim));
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
    let Some(info) = role::get::<dyn Rig>(graph, node).map(Rig::info) else { return };
    let own_camera = wiring::screen_camera(graph, node, info.camera);
    // A zone's shot that looks at one player looks at each of the others in their own view.
    let serves_players = info.kind == RigKind::Shot && info.zone.is_some();
    let subject = if serves_players { info.subject(graph, node) } else { NodeHandle::NONE };
    if info.kind != RigKind::Shot {
        binding.key = ViewKey::default();
    }
    let Some(rig) = role::get_mut::<dyn Rig>(graph, node) else { return };
    let bindings = &mut rig.rig_state_mut().bindings;
    bindings.push(binding);
    if subject.is_some() && bindings.iter().any(|it| it.player_body == subject) {
        let others = bindings.iter_mut().filter(|it| it.player_body != subject);
        others.for_each(|it| it.key.target = it.player_body);
    }

    // Some other director may hang below the rig.
    let is_a_directors = hierarchy::upward(graph, own_camera)
        .take_while(|(above, _)| *above != node)
        .any(|(_, above)| role::has::<dyn Director>(above));
    if own_camera != shown_camera && !is_a_directors {
        tick.shared.overrides.set(graph, own_camera, NodeProperty::CameraOn, |_| flag(false));
    }
}
