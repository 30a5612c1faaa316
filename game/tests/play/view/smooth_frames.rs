//! What is drawn between ticks.

use crate::course::legs;
use crate::stage::display::{moves, Display, DrawnView, Evenness};
use crate::stage::{angle_between, geometry::Block, level::Colliders, v, Node, Stage, Vec3};
use crate::{changes, largest, near, seeds};
use fastrand::Rng;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox_camera_rig::SmoothFrames;

const RATES: [f64; 4] = [60.1, 75.0, 144.0, 240.0];
const STILL: [f64; 2] = [0.0; 2];
const RIGS: [fn() -> Stage; 3] = [Stage::third_person, Stage::first_person, Stage::directed];

fn walk(stage: &mut Stage, time: f32) {
    stage.walk_to(v(4.0 * time, 0.0, 0.0));
}

/// With smoothing under way.
fn started(stage: Stage, hz: f64) -> Display {
    let mut display = stage.on_display(hz);
    display.wait(0.5);
    display
}

fn steady(
    display: &mut Display,
    mouse: [f64; 2],
    game: impl Fn(&mut Stage, f32),
) -> Vec<DrawnView> {
    display.play(3.0, mouse, &game);
    display.play(1.0, mouse, &game)
}

#[test]
fn a_steady_walk_or_turn_moves_the_view_alike_in_every_frame() {
    type GameTick = fn(&mut Stage, f32);
    fn viewer(stage: &Stage) -> Node {
        [stage.director, stage.rig, stage.head].into_iter().find(|it| it.is_some()).unwrap()
    }
    let motions: [(&str, [f64; 2], GameTick); 4] = [
        ("walk", STILL, walk),
        ("mouse", [900.0, 0.0], |_, _| {}),
        ("stick", STILL, |stage, _| stage.look_of(viewer(stage)).set_stick(0.7, 0.0)),
        ("add_mouse", STILL, |stage, _| stage.look_of(viewer(stage)).add_mouse(15.0, 0.0)),
    ];
    for (rig, hz) in RIGS.into_iter().flat_map(|rig| RATES.map(|hz| (rig, hz))) {
        for (name, mouse, game) in motions {
            let evenness = |stage: Stage| {
                let frames = steady(&mut stage.on_display(hz), mouse, game);
                Evenness::of(&moves(frames.iter().map(|it| it.eye + it.forward() * 20.0)))
            };
            let (with, without) = (evenness(rig()), evenness(rig().unsmoothed()));
            assert!(with.still == 0.0 && with.error < 0.02, "{name} at {hz} Hz: {with:?}");
            assert!(hz < 70.0 || without.still > 0.15, "{name} at {hz} Hz: {without:?}");
        }
    }
}

#[test]
fn a_frame_that_waits_for_the_display_is_drawn_for_its_own_time() {
    for (rig, hz) in RIGS.into_iter().flat_map(|rig| RATES.map(|hz| (rig, hz))) {
        for (mouse, speed) in [(STILL, 4.0), ([900.0, 0.0], 0.0)] {
            let walk = |stage: &mut Stage, time: f32| stage.walk_to(v(speed * time, 0.0, 0.0));
            let frames = steady(&mut rig().on_display(hz).holding_frames(), mouse, walk);
            let evenness =
                Evenness::of(&moves(frames.iter().map(|it| it.eye + it.forward() * 20.0)));
            assert!(evenness.error < 0.02, "{speed} m/s at {hz} Hz: {evenness:?}");
        }
    }
}

#[test]
fn the_mouse_shows_in_the_next_frame_within_the_limits_and_the_ticks_get_it_once() {
    let mut display = started(Stage::first_person(), 240.0);
    for count in 1..=12 {
        display.wake(|_, _| {});
        display.mouse(-30.0, 100.0);
        let drawn = display.draw();
        near!(drawn.yaw(), 3.0 * count as f32, 1e-3);
        near!(drawn.pitch(), (10.0 * count as f32).min(85.0), 1e-2);
    }
    near!(display.wait(0.1).yaw(), 36.0, 1e-3);
    near!(display.stage.look().yaw(), 36.0, 1e-4);
}

#[test]
fn a_stick_that_is_set_between_ticks_turns_the_next_frame() {
    let mut display = started(Stage::first_person(), 240.0);
    display.wake(|_, _| {});
    display.stage.look().set_stick(-1.0, 0.0);
    assert!(display.draw().yaw() > 0.0 && display.stage.look().yaw() == 0.0);
    display.wait(0.2);
    display.stage.look().set_stick(0.0, 0.0);
    near!(display.wait(0.1).yaw(), display.stage.look().yaw(), 1e-3);
}

#[test]
fn a_look_that_ignores_the_player_is_not_turned() {
    let mut display = started(Stage::directed(), 144.0);
    let (enemy, shot) =
        (display.stage.pivot(Node::NONE, v(0.0, 1.0, 9.0)), display.stage.shot(v(1.0, 2.0, 3.0)));
    display.stage.orbit().lock_on(enemy);
    for _ in 0..2 {
        let before = display.wait(3.0);
        let frames = display.play(0.2, [900.0, 0.0], |_, _| {});
        assert!(frames.iter().all(|frame| angle_between(frame.view, before.view) < 1e-2));
        display.stage.orbit().release_lock();
        display.stage.director().cut_to(shot);
    }
}

#[test]
fn the_model_the_gun_and_all_else_that_moves_keep_their_places_in_the_picture() {
    for rig in [Stage::third_person, Stage::first_person] {
        let mut stage = rig();
        let model = stage.pivot(stage.player, v(0.0, 1.0, 0.0));
        let hand = stage.pivot(model, v(0.3, 0.2, 0.0));
        let enemy = stage.person(RigidBodyType::Dynamic, v(0.0, 0.0, 5.0));
        stage.graph_mut()[enemy].cast_mut::<RigidBody>().unwrap().set_lin_vel(v(4.0, 0.0, 0.0));
        let [of_enemy, companion] = [enemy, Node::NONE].map(|it| stage.pivot(it, Vec3::zeros()));
        let game = |stage: &mut Stage, time: f32| {
            walk(stage, time);
            stage.put(companion, v(4.0 * time, 0.0, 5.0));
        };
        let gun = if stage.gun.is_some() { stage.gun } else { hand };
        let mut display = stage.on_display(144.0);
        steady(&mut display, STILL, game);
        let frames: Vec<[Vec3; 4]> = (0..60)
            .map(|_| {
                let drawn = display.frame(STILL, game);
                [hand, of_enemy, companion, gun].map(|it| drawn.sees(display.stage.position(it)))
            })
            .collect();
        let judder = [0, 1, 2, 3].map(|it| largest(moves(frames.iter().map(|frame| frame[it]))));
        assert!(largest(judder[..3].to_vec()) < 1e-3 && judder[3] < 2e-3, "{judder:?}");
    }
}

#[test]
fn shake_kick_zoom_and_blends_move_in_every_frame() {
    let mut display = started(Stage::directed(), 240.0);
    let head = display.stage.head;
    display.stage.orbit().set_aiming(true);
    let fovs: Vec<f32> = display.play(0.15, STILL, |_, _| {}).iter().map(|it| it.fov).collect();
    assert!(changes(&fovs[5..]).all(|change| change < 0.0), "{fovs:?}");
    display.wait(1.0);
    display.stage.director().blend_to(head);
    let steps = moves(display.play(1.0, STILL, |_, _| {}).iter().map(|it| it.eye));
    assert!(steps[8..135].iter().all(|step| *step > 1e-4));
    assert!(largest(changes(&steps).map(f32::abs)) < largest(steps) / 8.0);

    let mut display = started(Stage::first_person(), 240.0);
    display.stage.shake().add_trauma(1.0);
    display.stage.gun().fire();
    let frames: Vec<(Vec3, Vec3)> = (0..30)
        .map(|_| {
            let drawn = display.frame(STILL, |_, _| {});
            (drawn.eye, drawn.sees(display.stage.position(display.stage.gun)))
        })
        .collect();
    assert_eq!(Evenness::of(&moves(frames[5..].iter().map(|frame| frame.0))).still, 0.0);
    assert_eq!(Evenness::of(&moves(frames[5..].iter().map(|frame| frame.1))).still, 0.0);
}

#[test]
fn a_snap_a_cut_or_a_teleport_is_drawn_at_once() {
    type Jump = fn(&mut Stage);
    let jumps: [(usize, Jump); 7] = [
        (0, |stage| stage.walk_to(v(50.0, 0.0, 0.0))),
        (1, |stage| stage.walk_to(v(2.0, 0.0, 0.0))),
        (2, |stage| stage.walk_to(v(50.0, 0.0, 0.0))),
        (0, |stage| {
            stage.walk_to(v(0.2, 0.0, 0.0));
            stage.orbit().snap();
        }),
        (1, |stage| {
            stage.look().set_angles(90.0, 0.0);
            stage.look().snap();
        }),
        (2, |stage| {
            let head = stage.head;
            stage.director().cut_to(head);
        }),
        (2, |stage| {
            *stage.director().tuning.duration = 0.0;
            let shot = stage.shot(v(0.0, 2.0, -4.8));
            stage.director().blend_to(shot);
        }),
    ];
    for (index, (rig, jump)) in jumps.into_iter().enumerate() {
        let mut stage = RIGS[rig]();
        let model = stage.pivot(stage.player, Vec3::zeros());
        let mut display = started(stage, 240.0);
        let mut shown = |jumps: bool| {
            jumps.then(|| jump(&mut display.stage));
            let drawn = display.frame(STILL, |_, _| {});
            [drawn.eye + drawn.forward(), display.stage.position(model)]
        };
        let frames: Vec<[Vec3; 2]> = (0..20).map(|frame| shown(frame == 1)).collect();
        let steps = [0, 1].map(|it| moves(frames.iter().map(|frame| frame[it])));
        let counts = steps.map(|steps| steps.into_iter().filter(|step| *step > 1e-4).count());
        assert!(counts[0] == 1 && counts[1] <= 1, "jump {index} took {counts:?} frames");
    }
}

#[test]
fn a_shot_goes_where_the_crosshair_was_drawn_when_the_button_went_down() {
    for (rig, offset) in RIGS.into_iter().flat_map(|rig| (0..4).map(move |it| (rig, it))) {
        let mut display = started(rig(), 240.0);
        let stage = &display.stage;
        let viewer = [stage.director, stage.rig, stage.head].into_iter().find(|it| it.is_some());
        let drawn = (0..40 + offset).map(|_| display.frame([4000.0, 0.0], walk)).last().unwrap();
        display.click();
        let mut shots = Vec::new();
        display.play(0.05, [4000.0, 0.0], |stage, _| {
            shots.push(stage.look_of(viewer.unwrap()).aim_ray().unwrap())
        });
        near!((shots[0].direction - drawn.forward()).norm(), 0.0, 1e-4);
        near!((shots[0].origin - drawn.eye).norm(), 0.0, 1e-4);
        assert!((shots[2].direction - drawn.forward()).norm() > 0.05);
    }
}

#[test]
fn no_frame_clips_in_random_rooms() {
    for seed in seeds(10) {
        let rng = &mut Rng::with_seed(seed);
        let leg = legs::random_room(2000 + seed, 10.0);
        let colliders = if rng.bool() { Colliders::Boxes } else { Colliders::Meshes };
        let stage = if seed % 2 == 0 { Stage::third_person() } else { Stage::directed() };
        let mut display = stage.with_level(&leg, colliders).on_display(144.0);
        let (mut mouse, mut steps) = (STILL, leg.steps.iter());
        while steps.len() > 0 {
            match rng.u32(..60) {
                0 | 1 => mouse = [(rng.f64() - 0.5) * 12_000.0, (rng.f64() - 0.5) * 2000.0],
                2 => display.stage.shake().add_trauma(0.5),
                3 => display.stage.orbit().set_aiming(rng.u32(..4) == 0),
                _ => {}
            }
            let DrawnView { eye, view, fov } = display.frame(mouse, |stage, _| {
                steps.next().into_iter().for_each(|step| stage.walk_to(step.feet))
            });
            let is_clear = display.ticks == 0 || leg.geometry.is_clear(eye, view, fov, 0.1);
            assert!(is_clear, "seed {seed}, tick {}, at {eye:?}", display.ticks);
        }
    }
}

#[test]
fn a_lift_that_carries_the_player_holds_still_in_the_picture() {
    for (speed, rig) in [(-12.0, 0), (12.0, 0), (-12.0, 1)] {
        let mut stage = RIGS[rig]();
        let lift = stage.pivot(Node::NONE, Vec3::zeros());
        let sides = [
            Block::between([-2.0, -0.2, -2.0], [2.0, 0.0, 2.0]),
            Block::between([-2.0, 1.9, -2.0], [2.0, 2.1, 2.0]),
            Block::between([-2.0, 0.0, -2.2], [2.0, 2.0, -2.0]),
        ];
        let bodies = sides.map(|side| stage.add(side));
        bodies.into_iter().for_each(|body| stage.link(body, lift));
        let model = stage.pivot(bodies[1], Vec3::zeros());
        if stage.rig.is_some() {
            stage.orbit().set_angles(0.0, 20.0);
        }
        let ride = |stage: &mut Stage, time: f32| {
            [lift, stage.player].into_iter().for_each(|it| stage.put(it, Vec3::y() * speed * time))
        };
        let mut display = stage.on_display(144.0);
        steady(&mut display, STILL, ride);
        let seen = (0..40).map(|_| display.frame(STILL, ride).sees(display.stage.position(model)));
        near!(largest(moves(seen)), 0.0, 2e-3, "at {speed} m/s");
    }
}

#[test]
fn it_does_nothing_when_off_paused_or_slow_and_two_act_as_one() {
    type Change = fn(&mut Stage, Node);
    let cases: [(f64, bool, Change); 8] = [
        (144.0, true, |_, _| {}),
        (144.0, true, |stage, node| _ = stage.copy(node)),
        (144.0, true, |stage, _| stage.reload()),
        (50.0, false, |_, _| {}),
        (144.0, true, |stage, node| stage.remove(node)),
        (144.0, true, |stage, node| stage.enable(node, false)),
        (144.0, false, |stage, node| *stage.script::<SmoothFrames>(node).tuning.enabled = false),
        (144.0, false, |stage, _| stage.cameras().set_paused(true)),
    ];
    let mut smooth_ends = Vec::new();
    for (index, (hz, is_smooth, change)) in cases.into_iter().enumerate() {
        let mut stage = Stage::first_person();
        let node = stage.scripted(Node::NONE, Vec3::zeros(), SmoothFrames::default());
        let mut display = stage.on_display(hz);
        display.play(0.5, STILL, walk);
        change(&mut display.stage, node);
        display.play(0.5, STILL, walk);
        let mut differing = 0;
        for _ in 0..30 {
            display.wake(walk);
            let (eye, view) = (display.stage.eye(), display.stage.view());
            display.mouse(9.0, 0.0);
            display.draw();
            differing += u32::from((display.stage.eye(), display.stage.view()) != (eye, view));
        }
        assert_eq!(differing, if is_smooth { 30 } else { 0 }, "in case {index}");
        smooth_ends.extend(is_smooth.then(|| display.stage.eye()));
    }
    assert_eq!(smooth_ends[0], smooth_ends[1]);
}

#[test]
fn in_a_large_scene_a_body_is_smooth_at_once_and_a_plain_node_soon_after_it_starts() {
    let mut stage = Stage::first_person();
    let scenery: Vec<Node> = (0..5000).map(|_| stage.pivot(Node::NONE, Vec3::zeros())).collect();
    let body = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
    let model = stage.pivot(body, Vec3::zeros());
    let (plain, listed) = (scenery[2500], scenery[4000]);
    let mut smooth = SmoothFrames::default();
    smooth.nodes.push(listed);
    stage.scripted(Node::NONE, Vec3::zeros(), smooth);
    let mut display = started(stage, 144.0);
    let start = display.ticks as f32 / 60.0;
    let game = |stage: &mut Stage, time: f32| {
        for node in [body, plain, listed] {
            stage.put(node, v(4.0 * (time - start), 0.0, 5.0));
        }
    };
    let frames: Vec<[Vec3; 3]> = (0..72)
        .map(|_| {
            display.frame(STILL, game);
            [model, listed, plain].map(|it| display.stage.position(it))
        })
        .collect();
    // The search goes round 5,000 nodes in twenty ticks.
    for (index, first_frame) in [(0, 8), (1, 8), (2, 54)] {
        let evenness = Evenness::of(&moves(frames[first_frame..].iter().map(|it| it[index])));
        assert!(evenness.error < 0.01, "node {index}: {evenness:?}");
    }
}
