//! An orbit that fits a model, pans, and hands over to first person.

use crate::extras::fading::{mesh, red};
use crate::stage::{framing::Vec2, geometry::Block, v, Node, Stage, Vec3, DT};
use crate::{files::presets::shipped, largest, near, smallest};
use fyrox::event::{ElementState, MouseButton, TouchPhase};
use fyrox_camera_rig::{tooling, tuning::MouseMode, tuning::PanButton, OrbitMessage};
use fyrox_camera_rig::{CameraVolume, PresetTuning};

const CENTRE: Vec3 = v(3.0, 2.0, 1.0);

fn without_target() -> Stage {
    let mut stage = Stage::third_person();
    stage.screen(1280, 720);
    *stage.orbit().target = Node::NONE;
    stage.walk_to(v(0.0, -50.0, 0.0));
    stage
}

/// Two meshes below a pivot that is not at their middle. Returns it, and the corners of their box.
fn model(stage: &mut Stage, size: f32) -> (Node, Vec<Vec3>) {
    let folder = stage.pivot(Node::NONE, CENTRE + Vec3::x() * size);
    for x in [-0.5, -1.5] {
        mesh(stage, folder, Vec3::x() * x * size, Vec3::repeat(size), &red());
    }
    let corner = |index: u8| {
        v(2.0, 1.0, 1.0).component_mul(&Vec3::from_fn(|axis, _| f32::from(index >> axis & 1) - 0.5))
    };
    (folder, (0..8).map(|index| CENTRE + corner(index) * size).collect())
}

fn viewer() -> Stage {
    let mut stage = without_target();
    let PresetTuning::Orbit(tuning) = shipped("model-viewer").tuning else {
        panic!("another kind")
    };
    (*stage.orbit().model, stage.orbit().tuning) = (model(&mut stage, 2.0).0, tuning);
    stage.wait(0.2);
    stage
}

#[test]
fn fit_holds_anything_from_a_ring_to_a_ship_from_every_side_with_the_default_tuning() {
    for (size, is_orthographic) in
        [0.01, 1.0, 2000.0].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut stage = without_target();
        if is_orthographic {
            stage.orthographic(5.0);
        }
        if size < 0.1 {
            stage.add(Block::between([0.0, 0.0, -2.0], [6.0, 1.995, 4.0]));
        }
        let (node, corners) = model(&mut stage, size);
        stage.orbit().fit(node);
        for (yaw, pitch) in [(0.0, 0.0), (50.0, 30.0), (-90.0, 70.0)] {
            stage.orbit().set_angles(yaw, pitch);
            stage.wait(1.0);
            let reach = largest(corners.iter().map(|it| stage.place(*it).amax()));
            assert!(
                (0.25..1.0).contains(&reach) && stage.place(CENTRE).norm() < 1e-2,
                "{size}: {reach}"
            );
            let lens = stage.camera_mut(stage.camera).projection().clone();
            let mut depths = corners.iter().map(|it| (it - stage.eye()).dot(&stage.forward()));
            assert!(
                depths.all(|it| (lens.z_near()..lens.z_far()).contains(&it)),
                "{size}: {lens:?}"
            );
        }
        assert_eq!(tooling::problems(stage.graph()), []);
    }
}

#[test]
fn each_notch_is_the_same_ratio_and_holds_the_point_under_the_cursor() {
    let mut stage = viewer();
    let (point, start) = (CENTRE + v(-0.8, 0.4, -1.0), stage.orbit().zoom_distance());
    let place = stage.place(point);
    stage.cursor_to(place);
    for (notches, ratio) in
        [(2.0, 1.15f32.powi(-2)), (-5.0, 1.15f32.powi(3)), (-40.0, 4.0), (-1.0, 4.0)]
    {
        stage.wheel(notches);
        let slides = stage.record(1.5, |_, _| {}, |it| (it.place(point) - place).norm());
        near!(largest(slides), 0.0, 1e-3);
        near!(stage.orbit().zoom_distance() / start, ratio, 1e-3);
    }
}

#[test]
fn one_button_turns_another_or_two_fingers_pan_and_a_fit_undoes_it() {
    let mut stage = viewer();
    let (eye, end) = (stage.eye(), Vec2::new(0.5, -0.3));
    stage.drag(MouseButton::Right, Vec2::zeros(), end);
    near!((stage.place(CENTRE) - end).norm(), 0.0, 1e-3);
    stage.button(MouseButton::Right, ElementState::Released);
    for (phase, shift) in
        [(TouchPhase::Started, 0.0), (TouchPhase::Moved, -0.2), (TouchPhase::Ended, -0.2)]
    {
        [(1, 0.0), (2, 0.3)]
            .into_iter()
            .for_each(|(id, y)| stage.finger(id, phase, Vec2::new(shift, y)));
        stage.tick(DT);
    }
    stage.wait(1.0);
    near!((stage.place(CENTRE) - Vec2::new(0.3, -0.3)).norm() + stage.orbit().yaw(), 0.0, 1e-3);

    let panned = stage.eye();
    stage.reload();
    stage.screen(1280, 720);
    stage.wait(0.5);
    near!((stage.eye() - panned).norm(), 0.0, 1e-3);
    let node = *stage.orbit().model;
    stage.send(stage.rig, OrbitMessage::Fit(node));
    stage.wait(2.0);
    near!((stage.eye() - eye).norm(), 0.0, 1e-2);
    stage.button(MouseButton::Left, ElementState::Pressed);
    stage.mouse(100.0, 0.0);
    stage.wait(0.5);
    near!(stage.orbit().yaw() + stage.place(CENTRE).norm(), -25.0, 1e-2);
}

#[test]
fn left_alone_it_turns_at_any_tick_rate_unless_paused_or_the_player_has_switched_that_off() {
    for hz in [20.0, 144.0] {
        let mut stage = viewer();
        stage.play(4.8, hz, |_, _| {});
        near!(stage.orbit().yaw(), 20.0 - 10.0 * 0.028 / 2f32.ln(), 0.05, "at {hz} Hz");
    }
    let stops: [fn(&mut Stage); 3] = [
        |it| it.wheel(1.0),
        |it| it.cameras().set_paused(true),
        |it| it.prefer(|it| it.auto_turn = false),
    ];
    for stop in stops {
        let mut stage = viewer();
        stage.wait(2.5);
        stop(&mut stage);
        stage.wait(2.5);
        assert_eq!(stage.orbit().yaw(), 0.0);
    }
}

#[test]
fn a_fitted_model_moves_with_the_target_and_a_new_target_or_no_model_gives_the_tuning_back() {
    for clears_link in [false, true] {
        let mut stage = Stage::third_person();
        stage.screen(1280, 720);
        stage.wait(0.2);
        let (eye, player, (node, _)) = (stage.eye(), stage.player, model(&mut stage, 0.1));
        stage.link(node, player);
        stage.orbit().fit(node);
        stage.wait(1.0);
        stage.walk_to(v(2.0, 0.0, 0.0));
        stage.wait(4.0);
        near!(stage.place(CENTRE + v(2.0, 0.0, 0.0)).norm(), 0.0, 1e-2);
        if clears_link {
            *stage.orbit().model = Node::NONE
        } else {
            stage.orbit().set_target(player)
        }
        stage.wait(4.0);
        near!((stage.eye() - eye - v(2.0, 0.0, 0.0)).norm() + stage.lens().z_near, 0.1, 1e-2);
    }
}

#[test]
fn it_pans_with_no_model_and_bad_wiring_is_named() {
    let mut stage = without_target();
    *stage.orbit().tuning.pan.enabled = true;
    stage.wait(0.5);
    near!(stage.eye().norm(), 0.0, 1e-3);
    let says = |stage: &Stage, words: &str| {
        tooling::problems(stage.graph()).iter().any(|it| it.1.contains(words))
    };
    assert!(says(&stage, "cursor is captured") && !says(&stage, "no target"));
    *stage.orbit().tuning.pan.drag = PanButton::Off;
    (*stage.orbit().model, *stage.orbit().first_person) = (stage.player, stage.player);
    assert!(!says(&stage, "cursor") && says(&stage, "no mesh") && says(&stage, "can't hand over"));
}

#[test]
fn the_wheel_can_stay_on_while_mouse_look_is_off() {
    for (is_always, distance) in [(false, 5.0), (true, 4.0)] {
        let mut stage = Stage::third_person();
        let tuning = &mut stage.orbit().tuning;
        (*tuning.input.mouse, *tuning.zoom.wheel_always) = (MouseMode::Off, is_always);
        stage.wheel(1.0);
        stage.mouse(100.0, 0.0);
        stage.wait(1.0);
        assert_eq!((stage.orbit().zoom_distance(), stage.orbit().yaw()), (distance, 0.0));
    }
}

#[test]
fn scrolling_past_the_closest_hands_over_to_first_person_and_back() {
    let mut stage = Stage::directed();
    let (rig, head) = (stage.rig, stage.head);
    *stage.orbit().first_person = head;
    stage.wait(0.2);
    // The scroll that reaches the limit stops there, and a touchpad's small steps add up.
    for (notches, live) in [
        (9.0, rig),
        (0.6, rig),
        (0.6, head),
        (3.0, head),
        (-1.0, rig),
        (-1.0, rig),
        (1.0, rig),
        (1.0, head),
    ] {
        stage.wheel(notches);
        stage.wait(1.5);
        assert_eq!(stage.director().live_rig(), Some(live), "after {notches}");
    }
    stage.reload();
    stage.wait(0.2);
    stage.wheel(-1.0);
    stage.wait(1.5);
    assert_eq!((stage.director().live_rig(), stage.orbit().zoom_distance()), (Some(rig), 2.0));
    // No call is left behind, so priorities count again.
    *stage.look().priority = 5;
    stage.wait(0.2);
    assert_eq!(
        (stage.director().live_rig(), tooling::problems(stage.graph())),
        (Some(head), vec![])
    );
}

#[test]
fn the_wheel_stops_outside_the_model_from_every_side_and_has_no_slack() {
    let mut stage = viewer();
    let outside = |it: &mut Stage| ((it.eye() - CENTRE).abs() - v(2.0, 1.0, 1.0)).max();
    stage.cursor_to(Vec2::new(0.2, 0.1));
    stage.wheel(40.0);
    assert!(smallest(stage.record(1.0, |_, _| {}, outside)) > 0.1 && outside(&mut stage) < 0.3);
    let turn = |it: &mut Stage, time: f32| it.orbit().set_angles(180.0 * time, 40.0 * time);
    assert!(smallest(stage.record(2.0, turn, outside)) > 0.1);
    stage.wait(0.5);
    let before = outside(&mut stage);
    stage.wheel(-1.0);
    stage.wait(1.0);
    assert!(outside(&mut stage) > before + 0.1);
}

#[test]
fn a_model_stays_whole_when_the_screen_is_turned_upright_and_back() {
    let mut stage = viewer();
    let corners = [-1.0, 1.0].map(|side| CENTRE + v(2.0 * side, 1.0, -1.0));
    let distance = stage.orbit().zoom_distance();
    for (width, height) in [(720, 1280), (1280, 720)] {
        stage.screen(width, height);
        stage.tick(DT);
        assert!(largest(corners.map(|it| stage.place(it).amax())) < 1.0);
    }
    near!(stage.orbit().zoom_distance(), distance, 1e-3);
}

#[test]
fn a_ring_that_is_fitted_after_a_statue_stays_in_view_on_the_way() {
    let mut stage = viewer();
    let place = CENTRE + v(1.5, 1.2, 0.0);
    let ring = mesh(&mut stage, Node::NONE, place, Vec3::repeat(0.02), &red());
    stage.orbit().fit(ring);
    let frames = stage.record(2.5, |_, _| {}, |it| (it.place(place).amax(), it.eye()));
    assert!(largest(frames.iter().map(|it| it.0)) < 0.5);
    assert!(largest(frames.windows(2).map(|it| (it[1].1 - it[0].1).norm())) < 0.7);
    assert!((stage.eye() - place).norm() < 0.1);
}

#[test]
fn a_pinch_zooms_by_as_much_as_the_fingers_spread() {
    let mut stage = viewer();
    let distance = stage.orbit().zoom_distance();
    stage.finger(1, TouchPhase::Started, Vec2::zeros());
    stage.finger(2, TouchPhase::Started, Vec2::x() * 0.2);
    stage.finger(2, TouchPhase::Moved, Vec2::x() * 0.4);
    stage.wait(0.5);
    near!(stage.orbit().zoom_distance(), distance / 2.0, 1e-2);
}

#[test]
fn in_a_volume_it_hands_over_from_the_closest_view_too() {
    // A volume that is closer than the zoom's limit is at its closest already.
    for (held, notches) in [(2.5, 2), (9.0, 8), (0.8, 1)] {
        let mut stage = Stage::directed();
        let (mut volume, head) = (CameraVolume::default(), stage.head);
        *volume.tuning.change.distance = held;
        stage.scripted(Node::NONE, Vec3::zeros(), volume);
        *stage.orbit().first_person = head;
        stage.wait(1.5);
        let taken = (1..20).find(|_| {
            stage.wheel(1.0);
            stage.wait(0.2);
            stage.director().live_rig() == Some(head)
        });
        assert_eq!(taken, Some(notches), "at {held} m");
    }
}
