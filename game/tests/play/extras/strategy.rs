//! A framing camera that is panned.

use crate::stage::geometry::{hill_height, Block};
use crate::stage::{framing::Vec2, v, Node, Stage, Vec3, DT};
use crate::{files::presets::shipped, jerk, largest, near, seeds};
use fastrand::Rng;
use fyrox::event::{DeviceId, ElementState, MouseButton, TouchPhase, WindowEvent};
use fyrox::{keyboard::KeyCode, scene::rigidbody::RigidBodyType};
use fyrox_camera_rig::keys::{CameraAction, InputButton};
use fyrox_camera_rig::{tooling, tuning::PanKeys, FramingMessage, PresetTuning};

const AIMED: Vec2 = Vec2::new(0.6, -0.4);

/// The shipped preset with no target, 55° down on flat ground, and with no inertia.
pub fn strategy() -> Stage {
    let mut stage = Stage::framed(0.0, 55.0);
    stage.add(Block::between([-500.0, -1.0, -500.0], [500.0, 0.0, 500.0]));
    let PresetTuning::Framing(mut tuning) = shipped("strategy").tuning else {
        panic!("another kind")
    };
    *tuning.pan.inertia = 0.0;
    (stage.framing().tuning, *stage.framing().target) = (tuning, Node::NONE);
    stage.put(stage.rig, v(0.0, 10.0, -7.002));
    stage.wait(1.0);
    stage
}

pub fn focus(stage: &mut Stage) -> Vec3 {
    stage.framing().focus_point().unwrap()
}

fn ground_at(stage: &mut Stage, place: Vec2) -> Vec3 {
    stage.cursor_to(place);
    stage.tick(DT);
    let framing = stage.framing().clone();
    framing.cursor_ground_point(stage.graph()).unwrap()
}

#[test]
fn with_no_target_it_starts_at_what_the_designer_looked_at_and_reports_no_problem() {
    let mut stage = strategy();
    near!(focus(&mut stage).norm(), 0.0, 1e-2);
    near!(stage.eye().norm(), 25.0, 1e-2);
    assert_eq!(tooling::problems(stage.graph()), []);
}

#[test]
fn the_calls_need_no_settings_and_work_before_the_first_tick() {
    for (yaw, pitch, right, up) in
        [(90.0, 50.0, Vec3::z(), Vec3::x()), (0.0, 0.0, -Vec3::x(), Vec3::y())]
    {
        let mut stage = Stage::framed(yaw, pitch);
        *stage.framing().target = Node::NONE;
        stage.framing().pan(3.0, 2.0);
        stage.tick(DT);
        near!((stage.eye() - right * 3.0 - up * 2.0).norm(), 0.0, 1e-3);
        assert_eq!(tooling::problems(stage.graph()), []);
    }
    for is_flat in [false, true] {
        let mut stage = if is_flat { Stage::two_d() } else { Stage::framed(20.0, 50.0) };
        *stage.framing().target = Node::NONE;
        stage.remove(stage.player);
        stage.tick(DT);
        let point = stage.view() * v(-3.0, 1.0, 12.0);
        let place = stage.place(point);
        stage.send(stage.rig, FramingMessage::ZoomAt(4.0, place.x, place.y));
        let slides = stage.record(2.0, |_, _| {}, |it| (it.place(point) - place).norm());
        near!(largest(slides), 0.0, 1e-3);
        near!(stage.framing().zoom_factor(), 1.1f32.powi(-4), 1e-4);
        assert!(stage.eye().norm() > 0.5);
    }
}

#[test]
fn keys_pan_by_screens_at_any_tick_rate_and_can_be_rebound() {
    let height = 50.0 * 22.5f32.to_radians().tan();
    for hz in [20.0, 60.0, 240.0] {
        let mut stage = strategy();
        stage.play(1.0, hz, |stage, _| stage.press(KeyCode::KeyD));
        let lagging = focus(&mut stage).x;
        stage.play(2.0, hz, |_, _| {});
        near!(lagging, -height * (1.0 - 0.06 / 2f32.ln()), 1e-2, "at {hz} Hz");
        near!((focus(&mut stage) - v(-height, 0.0, 0.0)).norm(), 0.0, 2e-2, "at {hz} Hz");
    }
    let mut stage = strategy();
    *stage.framing().tuning.pan.keys = PanKeys::Arrows;
    stage.prefer(|it| it.keys.bind(CameraAction::PanDown, InputButton::Key(KeyCode::KeyK)));
    for (key, screens) in [
        (KeyCode::KeyW, 0.0),
        (KeyCode::ArrowUp, 1.0),
        (KeyCode::ArrowDown, 1.0),
        (KeyCode::KeyK, 0.0),
    ] {
        stage.play(1.0, 60.0, |stage, _| stage.press(key));
        stage.wait(2.0);
        near!(focus(&mut stage).z, screens * height, 2e-2, "after {key:?}");
    }
}

#[test]
fn an_edge_pans_until_the_cursor_leaves_the_window_or_the_game_opens_a_menu() {
    let stops: [fn(&mut Stage); 5] = [
        |stage| stage.cameras().set_cursor_free(true),
        |stage| stage.cursor_to(Vec2::new(0.95, 0.0)),
        |stage| stage.window_event(WindowEvent::CursorLeft { device_id: DeviceId::dummy() }),
        |stage| stage.window_event(WindowEvent::Focused(false)),
        |stage| stage.cameras().set_paused(true),
    ];
    for stop in stops {
        let mut stage = strategy();
        stage.cursor_to(Vec2::new(0.99, 0.0));
        stage.wait(0.5);
        stop(&mut stage);
        stage.wait(2.0);
        let rest = focus(&mut stage);
        stage.wait(1.0);
        assert!(rest.x < -8.0 && rest.z.abs() < 1e-2 && focus(&mut stage) == rest, "{rest}");
    }
}

#[test]
fn a_drag_holds_the_real_ground_over_hills_and_the_view_rides_them() {
    let mut stage = strategy();
    stage.nodes_where(|it| it.is_rigid_body()).into_iter().for_each(|it| stage.remove(it));
    stage.add_hills();
    stage.wait(3.0);
    let (point, end) = (ground_at(&mut stage, AIMED), Vec2::new(-0.5, 0.3));
    near!(point.y, hill_height(point.x, point.z), 0.05);
    stage.drag(MouseButton::Middle, AIMED, end);
    let slides = stage.record(4.0, |_, _| {}, |it| (it.place(point) - end).norm());
    near!(largest(slides), 0.0, 1e-3);
    stage.button(MouseButton::Middle, ElementState::Released);
    // A unit is no ground.
    let at = focus(&mut stage);
    stage.person(RigidBodyType::KinematicPositionBased, at);
    stage.wait(3.0);
    near!(focus(&mut stage).y, hill_height(at.x, at.z), 0.05);
    assert!(at.xz().norm() > 15.0 && ground_at(&mut stage, Vec2::zeros()).y < at.y + 0.1);
}

#[test]
fn a_drag_that_is_let_go_on_the_move_glides_and_one_that_has_stopped_does_not() {
    let glide = |inertia: f32, pause: f32| {
        let mut stage = strategy();
        *stage.framing().tuning.pan.inertia = inertia;
        stage.drag(MouseButton::Middle, Vec2::zeros(), Vec2::x() * 0.5);
        stage.wait(pause);
        let start = focus(&mut stage).x;
        stage.button(MouseButton::Middle, ElementState::Released);
        stage.wait(6.0);
        (focus(&mut stage).x - start) / start
    };
    // It went at twice its length a second. The tick of the release has no motion in it.
    assert!((0.35..0.6).contains(&glide(0.2, 0.0)), "{}", glide(0.2, 0.0));
    near!(glide(0.2, 0.5), 0.0, 1e-3);
    near!(glide(0.0, 0.0), 0.0, 1e-6);
}

#[test]
fn the_wheel_holds_the_point_under_the_cursor_as_it_tilts_and_at_both_limits() {
    let mut stage = strategy();
    // The view is soon larger than these, which doesn't stop its zoom.
    let room = stage.room(Vec3::zeros(), v(70.0, 1.0, 50.0));
    stage.framing().set_bounds(room);
    let point = ground_at(&mut stage, AIMED);
    for (notches, factor, pitch) in
        [(30.0, 0.3, 35.0), (5.0, 0.3, 35.0), (-60.0, 2.5, 65.0), (-1.0, 2.5, 65.0)]
    {
        stage.wheel(notches);
        let slides = stage.record(2.0, |_, _| {}, |it| (it.place(point) - AIMED).norm());
        near!(largest(slides), 0.0, 1e-3);
        near!(stage.framing().zoom_factor(), factor, 1e-4);
        near!(-stage.forward().y.asin().to_degrees(), pitch, 0.01);
    }
    stage.framing().set_zoom_factor(1.0);
    let middle = focus(&mut stage);
    stage.wait(2.0);
    near!((stage.eye() - middle).norm(), 25.0, 1e-2);
    near!(-stage.forward().y.asin().to_degrees(), 55.0, 0.01);
}

#[test]
fn one_finger_holds_its_point_and_a_pinch_holds_its_middle_even_at_the_limit() {
    let mut stage = strategy();
    let point = ground_at(&mut stage, AIMED);
    stage.finger(1, TouchPhase::Started, AIMED);
    stage.finger(1, TouchPhase::Moved, Vec2::new(0.1, 0.0));
    stage.tick(DT);
    near!((stage.place(point) - Vec2::new(0.1, 0.0)).norm(), 0.0, 1e-3);
    let middle = ground_at(&mut stage, Vec2::new(0.2, 0.0));
    stage.finger(2, TouchPhase::Started, Vec2::new(0.3, 0.0));
    for (spread, factor) in [(0.2, 0.5), (0.6, 0.3), (0.7, 0.3)] {
        stage.finger(1, TouchPhase::Moved, Vec2::new(0.1 - spread, 0.2));
        stage.finger(2, TouchPhase::Moved, Vec2::new(0.1 + spread, 0.2));
        stage.tick(DT);
        near!((stage.place(middle) - Vec2::new(0.1, 0.2)).norm(), 0.0, 1e-3);
        near!((stage.eye() - focus(&mut stage)).norm(), 25.0 * factor, 1e-2);
    }
}

#[test]
fn it_glides_to_a_unit_follows_it_until_a_pan_and_jumps_to_a_point() {
    let mut stage = strategy();
    let unit = stage.player;
    stage.walk_to(v(40.0, 0.0, 10.0));
    stage.framing().set_target(unit);
    let eyes = stage.record(4.0, |it, time| it.walk_to(v(40.0 + time, 0.0, 10.0)), |it| it.eye());
    assert!(jerk(&eyes) < 1.0 && !stage.framing().is_panned(), "{}", jerk(&eyes));
    assert!(stage.place(stage.position(unit)).amax() < 0.2);
    // A click is no pan.
    stage.drag(MouseButton::Middle, Vec2::zeros(), Vec2::x() * 0.003);
    stage.button(MouseButton::Middle, ElementState::Released);
    stage.wait(3.0);
    assert!(!stage.framing().is_panned());

    let before = stage.eye();
    stage.framing().pan(1.0, 0.0);
    stage.tick(DT);
    near!((stage.eye() - before + Vec3::x()).norm(), 0.0, 0.06);
    stage.walk_to(v(48.0, 0.0, 10.0));
    stage.wait(2.0);
    near!(stage.eye().x, before.x - 1.0, 1e-3);
    stage.send(stage.rig, FramingMessage::JumpTo(v(-70.0, 9.0, 5.0)));
    stage.tick(DT);
    near!((focus(&mut stage) - v(-70.0, 0.0, 5.0)).norm(), 0.0, 1e-3);
    // A link that is written counts as a call.
    *stage.framing().target = stage.pivot(Node::NONE, v(5.0, 0.0, 5.0));
    stage.wait(3.0);
    near!((focus(&mut stage) - v(5.0, 0.0, 5.0)).norm(), 0.0, 1e-2);
}

#[test]
fn a_pan_outlasts_a_save_a_copy_a_spell_disabled_and_a_shift_of_the_origin() {
    let upsets: [fn(&mut Stage) -> Vec3; 4] = [
        |stage| {
            stage.reload();
            Vec3::zeros()
        },
        |stage| {
            let (old, copy) = (stage.rig, stage.copy(stage.rig));
            stage.remove(old);
            stage.rig = copy;
            stage.camera = stage.showing()[0];
            Vec3::zeros()
        },
        |stage| {
            for is_enabled in [false, true] {
                stage.enable(stage.rig, is_enabled);
                stage.wait(0.2);
            }
            Vec3::zeros()
        },
        |stage| {
            let by = v(512.0, 0.0, 0.0);
            stage.top_nodes().into_iter().for_each(|it| stage.move_by(it, by));
            stage.cameras().shift_origin(by);
            by
        },
    ];
    for (index, upset) in upsets.into_iter().enumerate() {
        let mut stage = strategy();
        let unit = stage.player;
        stage.framing().set_target(unit);
        stage.framing().zoom(4.0);
        stage.tick(DT);
        stage.framing().pan(20.0, 5.0);
        stage.wait(4.0);
        let (eye, view) = (stage.eye(), stage.view());
        let by = upset(&mut stage);
        stage.wait(1.0);
        near!(
            (stage.eye() - eye - by).norm() + stage.view().angle_to(&view),
            0.0,
            5e-3,
            "in case {index}"
        );
    }
}

#[test]
fn a_cutscene_keeps_the_keys_from_it_and_gives_the_same_view_back() {
    let mut stage = strategy();
    let (cutscene, eye) = (stage.cutscene(), stage.eye());
    stage.sequence(cutscene).play();
    stage.play(4.0, 60.0, |stage, _| stage.press(KeyCode::KeyW));
    stage.wait(2.0);
    near!((stage.eye() - eye).norm(), 0.0, 1e-3);
}

#[test]
fn whatever_the_player_does_it_stays_in_bounds_and_leaves_an_edge_at_once() {
    for seed in seeds(12) {
        let (rng, is_flat) = (&mut Rng::with_seed(seed), seed % 2 == 0);
        let mut stage = if is_flat { Stage::two_d() } else { strategy() };
        let room = stage
            .room(Vec3::zeros(), if is_flat { v(60.0, 40.0, 1.0) } else { v(60.0, 1.0, 40.0) });
        stage.framing().set_bounds(room);
        (*stage.framing().tuning.pan.enabled, *stage.framing().tuning.pan.inertia) = (true, 0.3);
        stage.framing().jump_to(Vec3::zeros());
        for _ in 0..20 {
            let [a, b] = [(); 2].map(|()| Vec2::new(rng.f32() * 1.8 - 0.9, rng.f32() * 1.8 - 0.9));
            match rng.u8(..4) {
                0 => stage.framing().pan(60.0 * a.x, 60.0 * a.y),
                1 => stage.framing().zoom_at(12.0 * b.x, a.x, a.y),
                2 => stage.framing().rotate(f32::from(!is_flat)),
                _ => {
                    stage.drag(MouseButton::Middle, a, b);
                    stage.button(MouseButton::Middle, ElementState::Released);
                }
            }
            // A view that faces its bounds keeps its edges in, and a tilted one its middle.
            let beyond = |it: &mut Stage| match is_flat {
                true => largest(it.corners(2).map(|at| (at.x.abs() - 30.0).max(at.y.abs() - 20.0))),
                false => (focus(it).x.abs() - 30.0).max(focus(it).z.abs() - 20.0),
            };
            let worst = largest(stage.record(0.3, |_, _| {}, beyond));
            assert!(worst < 1e-2, "seed {seed}: {worst}");
        }
        stage.wait(8.0);
        let [pushed, back] = [500.0, -1.0].map(|metres| {
            stage.framing().pan(metres, 0.0);
            stage.tick(DT);
            stage.eye()
        });
        assert!(is_flat && stage.size() > 14.0 || (back - pushed).norm() > 0.7, "seed {seed}");
    }
}

#[test]
fn a_zoom_at_a_point_leaves_a_target_only_while_that_stands() {
    for is_panned_too in [false, true] {
        let mut stage = Stage::framed(0.0, 55.0);
        stage.wait(0.1);
        let point = v(-4.0, 0.0, 2.0);
        let place = stage.place(point);
        stage.framing().zoom_at(3.0, place.x, place.y);
        stage.wait(3.0);
        near!((stage.place(point) - place).norm(), 0.0, 1e-3);
        stage.framing().pan(f32::from(is_panned_too), 0.0);
        let eyes = stage.record(3.0, |it, time| it.walk_to(v(3.0 * time, 0.0, 0.0)), |it| it.eye());
        assert!(jerk(&eyes) < 0.1, "{}", jerk(&eyes));
        assert_eq!(
            (stage.framing().is_panned(), stage.eye().x < 0.0),
            (is_panned_too, is_panned_too)
        );
    }
}
