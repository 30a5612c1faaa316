//! No setting, input or scene may cause a panic, a broken pose or a flood in the log.

use crate::extras::fading::{mesh, red};
use crate::near;
use crate::stage::fields::{each_leaf, if_a};
use crate::stage::{
    angle_between, camera, geometry::Block, saving::LogCapture, v, Node, Quat, Stage, Vec3, DT,
    GUN_REST,
};
use fastrand::Rng;
use fyrox::graph::SceneGraph;
use fyrox::scene::{camera::Projection, rigidbody::RigidBodyType, transform::Transform};
use fyrox::{event::Event, event::WindowEvent, window::WindowId};
use fyrox_camera_rig::{tuning::*, *};
use std::collections::HashSet;

const BAD: [f32; 9] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, -1e30, 1e30, f32::MAX, 0.0, 1e-30];

/// Every script, with every feature on in at least one of them. Also returns the scripts' nodes.
fn busy_stage() -> (Stage, Vec<Node>) {
    let (mut stage, mut scripted) = one_players_stage();
    let rest = add_the_rest(&mut stage, scripted[11], scripted[12]);
    scripted.extend(rest);
    (stage, scripted)
}

fn one_players_stage() -> (Stage, Vec<Node>) {
    let mut stage = Stage::directed();
    stage.add(Block::floor());
    stage.add(Block::wall_left(2.0));
    stage.gun = stage.scripted(stage.camera, GUN_REST, GunKickback::default());
    *stage.gun().tuning.recoil.pattern = vec![RecoilStep::new(0.2, -1.0)];
    let mut shot = FixedShot::default();
    (*shot.target, *shot.tuning.own_fov) = (stage.player, true);
    let shot = stage.scripted(Node::NONE, v(-4.0, 3.0, 0.0), shot);
    let source = stage.scripted(Node::NONE, v(-2.0, 1.0, 3.0), ImpulseSource::default());
    let tuning = &mut stage.orbit().tuning;
    (
        *tuning.recentre.enabled,
        *tuning.speed_fov.enabled,
        *tuning.follow.separate_vertical,
        *tuning.follow.limit_lag,
    ) = (true, true, true, true);
    *tuning.recentre.delay = 0.0;
    (*tuning.render.own_exposure, *tuning.zoom.ratio) = (true, 0.1);
    (*tuning.assist.enabled, *tuning.blend.enabled) = (true, true);
    (*tuning.heading.turn_with, *tuning.heading.limit_yaw) = (tuning::TurnWith::Carrier, true);
    (*stage.shake().tuning.walk.bob, *stage.gun().tuning.kick.fov_punch) = (0.03, 0.02);
    let mut volume = CameraVolume::default();
    let change = &mut volume.tuning.change;
    (*change.set_shoulder, *change.set_height, *change.set_pitch) = (true, true, true);
    (*change.set_fov, *change.set_heading, *volume.tuning.area.by_pitch) = (true, true, true);
    let rail = stage.rail(&[v(-4.0, 3.0, 0.0), v(-6.0, 3.0, 5.0), v(-2.0, 4.0, 9.0)], true);
    let (others, rider) =
        (vec![tuning::FramedTarget::new(source)], stage.script::<FixedShot>(shot));
    (*rider.rail, *rider.others) = (rail, others.clone());
    (*rider.tuning.composes, *rider.tuning.zoom.hold_size) = (true, true);
    let mut framing = FramingCamera::following(stage.player);
    (*framing.others, *framing.tuning.follow.landings) = (others, true);
    let (pan, render) = (&mut framing.tuning.pan, &mut framing.tuning.render);
    (*pan.enabled, *pan.ride_ground, *render.own_planes) = (true, true, true);
    framing.set_bounds(stage.room(Vec3::zeros(), Vec3::repeat(50.0)));
    let (framing, cutscene) =
        (stage.scripted(Node::NONE, Vec3::zeros(), framing), stage.cutscene());
    stage.sequence(cutscene).shots[1].rig = framing;
    let added = [
        stage.scripted(Node::NONE, Vec3::zeros(), volume),
        stage.scripted(Node::NONE, v(-1.0, 1.0, 5.0), LockTarget::default()),
        stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default()),
        framing,
        cutscene,
        rail,
    ];
    let first = [stage.rig, stage.head, shot, source, stage.director, stage.shake, stage.gun];
    (stage, [&first[..], &added].concat())
}

/// The features that would keep the first player's view from coming to rest go on a second player's.
fn add_the_rest(stage: &mut Stage, cutscene: Node, rail: Node) -> Vec<Node> {
    let (origin, material) = (Vec3::zeros(), red());
    let second = stage.person(RigidBodyType::KinematicPositionBased, v(-8.0, 0.0, 3.0));
    let model = mesh(stage, second, Vec3::y(), v(0.5, 1.8, 0.5), &material);
    let room = stage.room(origin, Vec3::repeat(60.0));
    let mut nodes = Vec::new();

    let head = stage.scripted(second, v(0.0, 1.6, 0.0), FirstPersonLook::default());
    let mut orbit = OrbitCamera::following(second);
    (*orbit.model, *orbit.eye_bounds, *orbit.first_person) = (model, room, head);
    (*orbit.hidden_when_close, *orbit.tuning.idle.speed) = (vec![model], 10.0);
    let orbit = stage.scripted(Node::NONE, origin, orbit);
    let mut flat = FramingCamera::following(second);
    flat.set_bounds(room);
    (*flat.tuning.follow.bounds_shape, *flat.tuning.pixels.per_metre) =
        (BoundsShape::Outline, 16.0);
    (*flat.tuning.lead.cursor, *flat.tuning.lead.ahead_x, *flat.tuning.pan.inertia) =
        (0.3, 2.0, 0.2);
    let flat = stage.scripted(Node::NONE, origin, flat);
    let director = stage.scripted(Node::NONE, origin, CameraDirector::default());
    *stage.script::<CameraDirector>(director).rigs = vec![orbit, head];
    let shake = stage.scripted(director, origin, CameraShake::default());
    let eye = stage.attach(shake, camera());
    let weapon = mesh(stage, eye, GUN_REST, v(0.1, 0.1, 0.5), &material);
    let mut gun = GunKickback::default();
    (*gun.model, *gun.tuning.recoil.pattern) = (weapon, vec![RecoilStep::new(0.2, -1.0)]);
    let gun = stage.scripted(weapon, origin, gun);
    let flat_eye = stage.attach(flat, camera());
    stage.camera_mut(flat_eye).set_projection(Projection::Orthographic(Default::default()));
    for (node, player) in [(orbit, 1), (head, 1), (director, 1), (flat, 2)] {
        with_leaves(stage, node, &mut |path, value| {
            if path == ".player" {
                if_a(value, |number: &mut u32| *number = player);
            }
        });
    }

    let mut staged = FixedShot::default();
    (*staged.target, *staged.eye_bounds) = (second, room);
    *staged.tuning.dialogue.staging = Staging::OverPartner;
    *staged.tuning.collision.keep_in_sight = KeepInSight::Rise;
    let staged = stage.scripted(Node::NONE, origin, staged);
    let mut line = SequenceShot::new(staged, 0.2, 0.5);
    (line.letterbox, line.fade_in, line.fade_out) = (0.1, 0.1, 0.1);
    stage.sequence(cutscene).shots.push(line.clone());
    let mut looping = CameraSequence::default();
    line.waits = true;
    (*looping.shots, *looping.player) = (vec![line], 1);
    let mut free = FreeCamera::default();
    *free.player = 1;
    let source = stage.scripted(second, origin, ImpulseSource::default());
    let mut volume = CameraVolume::default();
    *volume.tuning.area.fade_depth = 1.0;
    nodes.extend([orbit, head, flat, director, shake, gun, staged, source]);
    nodes.push(stage.scripted(Node::NONE, origin, looping));
    nodes.push(stage.scripted(Node::NONE, origin, free));
    nodes.push(stage.scripted(Node::NONE, v(-8.0, 0.0, 3.0), volume));
    for node in nodes.iter().copied().chain([rail]) {
        with_leaves(stage, node, &mut |_, value| if_a(value, |switch: &mut bool| *switch = true));
    }

    let mut cut_out = CameraFade::default();
    (*cut_out.whole_scene, *cut_out.tuning.mode) = (true, FadeMode::CutOut);
    let wood = stage.scripted(Node::NONE, origin, CameraFade::default());
    for place in [v(-0.5, 1.5, -1.0), v(-8.0, 1.5, 0.0), v(-3.0, 1.5, 0.0)] {
        mesh(stage, wood, place, v(1.0, 3.0, 0.2), &material);
    }
    let own_fade = stage.scripted(stage.player, origin, CameraFade::default());
    mesh(stage, own_fade, Vec3::y(), v(0.5, 1.8, 0.5), &material);
    nodes.extend([wood, own_fade, stage.scripted(Node::NONE, origin, cut_out)]);
    nodes.push(stage.scripted(Node::NONE, origin, SmoothFrames::default()));
    nodes.push(stage.scripted(Node::NONE, origin, SplitScreen::default()));
    nodes
}

#[test]
fn the_busy_stage_has_every_script_and_every_switch() {
    let (mut stage, scripted) = busy_stage();
    let mut switched_on = HashSet::new();
    for node in scripted {
        let id = stage.graph()[node].script(0).unwrap().id();
        switched_on.insert((id, String::new()));
        with_leaves(&mut stage, node, &mut |path, value| {
            if_a(value, |switch: &mut bool| {
                switched_on.extend(switch.then(|| (id, path.to_owned())))
            });
        });
    }
    let mut scripts = stage.engine.serialization_context.script_constructors.map();
    let automatic = <SceneCameras as fyrox::core::TypeUuidProvider>::type_uuid();
    for (id, script) in scripts.iter_mut().filter(|(id, _)| **id != automatic) {
        assert!(switched_on.contains(&(*id, String::new())), "it has no {}", script.name);
        each_leaf(&mut (script.constructor)(), "", &mut |path, value| {
            let is_on = switched_on.contains(&(*id, path.to_owned()));
            if_a(value, |_: &mut bool| assert!(is_on, "{}{path} is never on", script.name));
        });
    }
}

fn try_script<T: fyrox::script::ScriptTrait>(
    stage: &mut Stage,
    node: Node,
    call: impl FnOnce(&mut T),
) {
    stage
        .graph_mut()
        .try_get_node_mut(node)
        .ok()
        .and_then(|node| node.try_get_script_mut())
        .map(call);
}

/// Makes one call at random. `number` supplies its arguments.
fn meddle(
    stage: &mut Stage,
    scripted: &[Node],
    rng: &mut Rng,
    number: &mut dyn FnMut(&mut Rng) -> f32,
) {
    let (a, b, flag, some_rig) = (number(rng), number(rng), rng.bool(), scripted[rng.usize(..3)]);
    match rng.u32(..14) {
        12 => {
            let cameras = stage.cameras();
            cameras.fade_to(rng.u32(..2), fyrox::core::color::Color::BLACK, a);
            cameras.set_letterbox(rng.u32(..2), a, b);
            cameras.fade_in(rng.u32(..2), b);
        }
        13 if scripted.len() > 13 => {
            try_script(stage, scripted[13], |orbit: &mut OrbitCamera| {
                orbit.zoom(a);
                orbit.add_look(a, b);
            });
            try_script(stage, scripted[15], |flat: &mut FramingCamera| flat.zoom(b));
            try_script(stage, scripted[18], GunKickback::fire);
            try_script(
                stage,
                scripted[21],
                |it: &mut CameraSequence| if flag { it.seek(a) } else { it.skip() },
            );
        }
        10 => try_script(stage, scripted[10], |framing: &mut FramingCamera| {
            framing.zoom(a);
            framing.rotate(b);
            framing.set_lead(a, b);
            if flag {
                framing.pan(a, b);
                framing.zoom_at(a, b, a);
            } else {
                framing.set_zoom_factor(b);
                framing.jump_to(v(a, b, a));
            }
            framing.others[0].weight = a;
            framing.others[0].radius = b;
        }),
        11 => try_script(stage, scripted[11], |sequence: &mut CameraSequence| {
            (sequence.shots[0].blend, sequence.shots[1].hold) = (a, b);
            sequence.seek(if flag { b } else { 1.5 });
        }),
        0..=2 => try_script(stage, scripted[0], |orbit: &mut OrbitCamera| match rng.u32(..14) {
            0 => orbit.set_angles(a, b),
            1 => orbit.add_look(a, b),
            2 => orbit.add_mouse(a, b),
            3 => orbit.set_stick(a, b),
            4 => orbit.zoom(a),
            5 => orbit.teleport(v(a, 2.0, b), Quat::from_euler_angles(a, b, 0.0)),
            6 => orbit.set_aiming(flag),
            7 => orbit.swap_shoulder(),
            8 => orbit.lock_on(scripted[3]),
            9 => orbit.lock_on_best(),
            10 => orbit.switch_lock(a, b),
            11 => orbit.set_looking_back(flag),
            12 => orbit.recentre(),
            _ => orbit.release_lock(),
        }),
        3 => try_script(stage, scripted[1], |look: &mut FirstPersonLook| look.add_look(a, b)),
        4 => try_script(stage, scripted[4], |director: &mut CameraDirector| {
            if flag {
                director.blend_to(some_rig)
            } else {
                director.blend_over(some_rig, a)
            }
        }),
        5 => try_script(stage, scripted[5], |shake: &mut CameraShake| {
            shake.kick();
            shake.kick_by(a);
            shake.add_trauma(b);
            shake.set_sustained(flag);
            shake.kick_from(v(a, 1.0, b), b);
            shake.punch_fov(a);
        }),
        6 => try_script(stage, scripted[6], |gun: &mut GunKickback| {
            gun.fire();
            gun.set_aiming(flag);
        }),
        7 => try_script(stage, scripted[7], |volume: &mut CameraVolume| volume.set_weight(a)),
        8 => try_script(stage, scripted[9], |free: &mut FreeCamera| {
            free.set_flying(flag && rng.bool());
            free.set_move(a, b, a);
            free.set_stick(a, b);
            free.add_mouse(a, b);
            free.set_roll(a);
            free.zoom(b);
        }),
        _ => {
            Impulse::new(v(a, 0.0, 0.0), b, number(rng)).apply(stage.graph_mut());
            try_script(stage, scripted[3], ImpulseSource::emit);
        }
    }
}

/// A tick, and a frame that is drawn half way to the next.
fn tick_and_draw(stage: &mut Stage, dt: f32) {
    stage.tick(dt);
    let frame =
        Event::WindowEvent { window_id: WindowId::dummy(), event: WindowEvent::RedrawRequested };
    let time = f64::from(stage.engine.elapsed_time());
    for (event, delay) in
        [(&Event::AboutToWait, 0.0), (&frame, 0.004), (&frame, 0.008), (&Event::AboutToWait, 0.008)]
    {
        tooling::hear(stage.graph_mut(), event, time + delay, DT);
    }
}

fn tick_finitely(stage: &mut Stage, rng: &mut Rng, what: &str) {
    let dt = [0.0, 1e-9, DT, DT, DT, DT, 0.3, 10.0][rng.usize(..8)];
    match rng.u32(..8) {
        0 => tick_and_draw(stage, dt),
        _ => stage.tick(dt),
    }
    for node in stage.graph().linear_iter() {
        let fov = node
            .cast::<fyrox::scene::camera::Camera>()
            .map_or(0.0, |camera| camera.projection_matrix().sum());
        assert!((node.global_transform().sum() + fov).is_finite(), "{what} broke a pose");
    }
}

fn assert_recovers(stage: &mut Stage, what: &str) {
    let rig = stage.rig;
    Preferences::default().apply(stage.graph_mut());
    stage.walk_to(Vec3::zeros());
    stage.gun().set_aiming(false);
    stage.shake().set_sustained(false);
    for node in stage.graph_mut().linear_iter_mut() {
        node.try_get_scripts_mut().for_each(|it: &mut CameraVolume| it.set_weight(0.0));
        node.try_get_scripts_mut().for_each(|it: &mut FreeCamera| it.set_flying(false));
        node.try_get_scripts_mut().for_each(CameraSequence::skip);
    }
    stage.director().cut_to(rig);
    stage.orbit().set_looking_back(false);
    stage.orbit().set_aiming(false);
    stage.orbit().release_lock();
    stage.orbit().set_stick(0.0, 0.0);
    stage.play(4.0, 5.0, |_, _| {});
    stage.orbit().zoom(1000.0);
    stage.orbit().set_angles(0.0, 0.0);
    stage.play(8.0, 5.0, |_, _| {});
    let eye = stage.eye();
    near!((v(eye.x.abs(), eye.y, eye.z) - v(0.5, 1.575, -2.0)).norm(), 0.0, 1e-3, "after {what}");
    near!(angle_between(stage.view(), Quat::identity()), 0.0, 1e-2, "after {what}");
    near!((stage.local(stage.gun).0 - GUN_REST).norm(), 0.0, 1e-4, "after {what}");
    near!(stage.lens().fov.to_degrees(), 75.0, 1e-3, "after {what}");
}

fn with_leaves(
    stage: &mut Stage,
    node: Node,
    visit: &mut dyn FnMut(&str, &mut dyn fyrox::core::reflect::Reflect),
) {
    each_leaf(stage.graph_mut()[node].script_mut(0).unwrap(), "", visit);
}

#[test]
fn every_number_may_be_bad_and_the_rig_recovers() {
    let ((mut stage, scripted), rng) = (busy_stage(), &mut Rng::with_seed(1));
    let mut tried = 0;
    for node in scripted.clone() {
        let mut numbers = Vec::new();
        with_leaves(&mut stage, node, &mut |path, value| {
            if_a(value, |number: &mut f32| numbers.push((path.to_owned(), Vec3::repeat(*number))));
            if_a(value, |vector: &mut Vec3| numbers.push((path.to_owned(), *vector)));
            if_a(value, |steps: &mut Vec<RecoilStep>| {
                numbers.push((path.to_owned(), v(steps[0].yaw, steps[0].pitch, 0.0)))
            });
        });
        for (path, good) in numbers {
            let set = |stage: &mut Stage, to: Vec3| {
                with_leaves(stage, node, &mut |leaf, value| {
                    if leaf == path {
                        if_a(value, |number: &mut f32| *number = to.x);
                        if_a(value, |vector: &mut Vec3| *vector = to);
                        if_a(value, |steps: &mut Vec<RecoilStep>| {
                            steps[0] = RecoilStep::new(to.x, to.y)
                        });
                    }
                })
            };
            for bad in BAD {
                let what = format!("{path} = {bad}");
                set(&mut stage, Vec3::repeat(bad));
                for _ in 0..8 {
                    (0..3).for_each(|_| {
                        meddle(&mut stage, &scripted, rng, &mut |rng| rng.f32() * 4.0 - 2.0)
                    });
                    stage.walk_to(v(-rng.f32(), rng.f32(), rng.f32()));
                    tick_finitely(&mut stage, rng, &what);
                }
                tried += 1;
            }
            set(&mut stage, good);
            assert_recovers(&mut stage, &path);
        }
    }
    assert!(tried > 100 * BAD.len(), "only {tried} values were tried");
}

#[test]
fn every_argument_may_be_bad_and_the_rig_recovers() {
    for seed in 0..40 {
        let ((mut stage, scripted), rng) = (busy_stage(), &mut Rng::with_seed(seed));
        let mut preferences = Preferences::default();
        [preferences.sensitivity, preferences.shake, preferences.bob, preferences.fov_effects] =
            [(); 4].map(|()| BAD[rng.usize(..9)]);
        preferences.apply(stage.graph_mut());
        for _ in 0..200 {
            meddle(&mut stage, &scripted, rng, &mut |rng| {
                if rng.bool() {
                    BAD[rng.usize(..9)]
                } else {
                    rng.f32()
                }
            });
            tick_finitely(&mut stage, rng, &format!("seed {seed}"));
        }
        assert_recovers(&mut stage, &format!("seed {seed}"));
    }
}

#[test]
fn every_node_may_have_a_bad_transform_for_a_while_and_the_rig_recovers() {
    type Spoiler = fn(&mut Transform, f32);
    let spoilers: [(&str, Spoiler); 3] = [
        ("position", |it, bad| _ = it.set_position(Vec3::repeat(bad))),
        ("scale", |it, bad| _ = it.set_scale(Vec3::repeat(bad))),
        ("rotation", |it, bad| _ = it.set_rotation(Quat::new_unchecked([bad; 4].into()))),
    ];
    let nodes = busy_stage().0.nodes_where(|_| true);
    assert!(nodes.len() > 50);
    for (node, (part, spoil)) in
        nodes.into_iter().flat_map(|it| spoilers.map(|spoiler| (it, spoiler)))
    {
        let ((mut stage, scripted), rng) = (busy_stage(), &mut Rng::with_seed(node.index().into()));
        let good = stage.graph()[node].local_transform().clone();
        // The engine's own physics panics on such a body, so only our scripts get to see it.
        let is_physical =
            stage.graph().traverse_iter(node).any(|(_, it)| it.is_rigid_body() || it.is_collider());
        stage.wait(0.1);
        for bad in [f32::NAN, f32::INFINITY, 1e30, 0.0] {
            let what = format!("the {part} {bad} of node {}", node.index());
            for _ in 0..3 {
                meddle(&mut stage, &scripted, rng, &mut |rng| rng.f32());
                spoil(stage.graph_mut()[node].local_transform_mut(), bad);
                if is_physical {
                    tooling::tick(stage.graph_mut(), DT, None);
                } else {
                    tick_and_draw(&mut stage, DT);
                }
            }
            stage.graph_mut()[node].set_local_transform(good.clone());
            tick_and_draw(&mut stage, DT);
            assert_recovers(&mut stage, &what);
            tick_finitely(&mut stage, rng, &what);
        }
    }
}

#[test]
fn nodes_may_be_deleted_disabled_and_moved_at_any_time() {
    for seed in 0..150 {
        let ((mut stage, scripted), rng, log) =
            (busy_stage(), &mut Rng::with_seed(seed), LogCapture::open());
        let name = format!("Churned {seed}.");
        let nodes = [scripted.as_slice(), &[stage.player, stage.camera]].concat();
        nodes.iter().for_each(|node| stage.graph_mut()[*node].set_name(&name));
        for _ in 0..200 {
            meddle(&mut stage, &scripted, rng, &mut |rng| rng.f32());
            let ([node, other], graph) =
                ([(); 2].map(|()| nodes[rng.usize(..nodes.len())]), stage.graph_mut());
            if graph.is_valid_handle(node) && graph.is_valid_handle(other) {
                match rng.u32(..60) {
                    0 => graph.remove_node(node),
                    1..=4 => _ = graph[node].set_enabled(rng.bool()),
                    5..=8 if !graph.traverse_handle_iter(node).any(|below| below == other) => {
                        graph.link_nodes(node, other)
                    }
                    _ => {}
                }
            }
            tick_finitely(&mut stage, rng, &format!("seed {seed}"));
        }
        let lines = log.lines_with(&name);
        assert!(lines.len() <= scripted.len(), "{lines:#?}");
    }
}

#[test]
fn a_million_ticks_bring_no_drift_and_no_growth() {
    assert_steady(one_players_stage(), 1_000_000);
}

#[test]
fn every_script_at_once_brings_no_drift_and_no_growth() {
    assert_steady(busy_stage(), 50_000);
}

fn assert_steady((mut stage, scripted): (Stage, Vec<Node>), ticks: u32) {
    let rng = &mut Rng::with_seed(5);
    let mut play = |stage: &mut Stage, ticks: u32| {
        for tick in 0..ticks {
            if tick % 8 == 0 {
                meddle(stage, &scripted, rng, &mut |rng| rng.f32() * 2.0 - 0.5);
            }
            let angle = (tick % 600) as f32 * std::f32::consts::TAU / 600.0;
            stage.walk_to(v(5.0 * angle.cos() - 5.0, 0.0, 5.0 * angle.sin()));
            stage.tick(DT);
            // The engine does this only for a game that has plugins.
            for ui in stage.engine.user_interfaces.iter_mut() {
                while ui.poll_message().is_some() {}
            }
        }
    };
    play(&mut stage, 6000);
    let growth = allocation_counter::measure(|| play(&mut stage, ticks)).bytes_current;
    assert!(growth < 16_384, "the heap grew by {growth} bytes");
    assert_recovers(&mut stage, "a long run");
    assert_eq!(stage.local(stage.shake), (Vec3::zeros(), Quat::identity()));
}
