//! A strategy view in a player's hands: at a limit, at the horizon, over holes, and in a menu.

use super::strategy::{focus, strategy};
use crate::stage::{framing::Vec2, geometry::Block, v, Node, Stage, Vec3, DT};
use crate::{largest, near, smallest};
use fyrox::engine::input::InputState;
use fyrox::event::{ElementState, MouseButton, TouchPhase, WindowEvent};
use fyrox::keyboard::KeyCode;

/// The preset, 10 m from the ground, with a hole of some width and 10 m deep at x = 20.
fn beside_hole(width: f32) -> Stage {
    let mut stage = strategy();
    stage.nodes_where(|it| it.is_rigid_body()).into_iter().for_each(|it| stage.remove(it));
    let half = width / 2.0;
    for (low, high) in [
        ([-99.0, -99.0], [20.0 - half, 99.0]),
        ([20.0 + half, -99.0], [99.0, 99.0]),
        ([-99.0, -99.0], [99.0, -half]),
        ([-99.0, half], [99.0, 99.0]),
    ] {
        stage.add(Block::between([low[0], -11.0, low[1]], [high[0], 0.0, high[1]]));
    }
    stage.add(Block::between([-99.0, -11.0, -99.0], [99.0, -10.0, 99.0]));
    *stage.framing().tuning.zoom.distance = 10.0;
    *stage.framing().tuning.collision.enabled = false;
    stage.wait(1.0);
    stage
}

#[test]
fn it_passes_over_a_well_and_goes_down_into_a_quarry_with_the_eye_above_the_ground() {
    for (width, lowest_eye, depth) in [(2.0, 8.1, 0.0), (8.0, 2.0, 6.1), (30.0, -1.9, 10.0)] {
        let mut stage = beside_hole(width);
        let pan = |it: &mut Stage, time: f32| {
            it.framing().pan(if time <= 2.0 { -10.0 * DT } else { 0.0 }, 0.0)
        };
        let lowest = smallest(stage.record(5.0, pan, |it| it.eye().y));
        assert!(lowest > lowest_eye, "{width} m wide: {lowest}");
        near!(focus(&mut stage).y, -depth, 0.1);
    }
}

#[test]
fn it_leaves_its_eye_bounds_as_soon_as_the_keys_turn_back() {
    let mut stage = strategy();
    *stage.framing().eye_bounds = stage.room(Vec3::zeros(), v(20.0, 100.0, 100.0));
    stage.play(6.0, 60.0, |stage, _| stage.press(KeyCode::KeyD));
    near!(stage.eye().x, -10.0, 1e-3);
    stage.play(0.25, 60.0, |stage, _| stage.press(KeyCode::KeyA));
    assert!(stage.eye().x > -9.0, "{}", stage.eye());
}

#[test]
fn a_drag_or_a_glide_piles_up_nothing_against_the_bounds() {
    let mut stage = strategy();
    let room = stage.room(Vec3::zeros(), v(10.0, 1.0, 10.0));
    stage.framing().set_bounds(room);
    stage.drag(MouseButton::Middle, Vec2::x() * -0.8, Vec2::x() * 0.8);
    near!(focus(&mut stage).x, 5.0, 1e-3);
    stage.cursor_to(Vec2::x() * 0.7);
    stage.tick(DT);
    near!(focus(&mut stage).x, 5.0 - 1.84, 0.01);

    *stage.framing().tuning.pan.inertia = 1.0;
    stage.drag(MouseButton::Middle, Vec2::x() * -0.8, Vec2::x() * 0.8);
    stage.button(MouseButton::Middle, ElementState::Released);
    stage.wait(0.1);
    stage.framing().pan(2.0, 0.0);
    stage.wait(0.5);
    near!(focus(&mut stage).x, 3.0, 1e-2);
}

#[test]
fn a_swipe_or_a_zoom_near_the_horizon_ends_within_a_few_view_lengths() {
    let tilted = || {
        let mut stage = strategy();
        let tuning = &mut stage.framing().tuning;
        (*tuning.zoom.tilt_closest, *tuning.pan.inertia) = (-35.0, 0.15);
        stage.framing().set_zoom_factor(0.3);
        stage.wait(2.0);
        stage
    };
    for start in [0.5, 0.8, 0.95] {
        let mut stage = tilted();
        stage.finger(1, TouchPhase::Started, Vec2::y() * start);
        stage.play(0.2, 60.0, |it, time| {
            it.finger(1, TouchPhase::Moved, Vec2::y() * (start - 2.0 * time))
        });
        stage.finger(1, TouchPhase::Ended, Vec2::y() * (start - 0.4));
        stage.wait(3.0);
        let lengths = focus(&mut stage).z / 7.5;
        assert!((1.0..4.5).contains(&lengths), "from {start}: {lengths}");
    }
    let mut stage = tilted();
    stage.cursor_to(Vec2::y() * 0.85);
    stage.wheel(-1.0);
    stage.wait(2.0);
    assert!(focus(&mut stage).norm() < 7.5, "{}", focus(&mut stage));
}

#[test]
fn a_glide_is_not_started_by_a_menu_or_another_window_and_a_tap_stops_one() {
    let stops: [fn(&mut Stage); 4] = [
        |stage| stage.cameras().set_cursor_free(true),
        |stage| stage.window_event(WindowEvent::Focused(false)),
        |stage| {
            stage.cameras().set_paused(true);
            stage.wait(0.1);
            stage.cameras().set_paused(false);
        },
        |stage| {
            stage.button(MouseButton::Middle, ElementState::Released);
            stage.wait(0.1);
            stage.finger(1, TouchPhase::Started, Vec2::zeros());
            stage.finger(1, TouchPhase::Ended, Vec2::zeros());
        },
    ];
    for (index, stop) in stops.into_iter().enumerate() {
        let mut stage = strategy();
        *stage.framing().tuning.pan.inertia = 0.3;
        stage.drag(MouseButton::Middle, Vec2::zeros(), Vec2::x() * 0.5);
        stop(&mut stage);
        let before = focus(&mut stage);
        stage.wait(2.0);
        near!((focus(&mut stage) - before).norm(), 0.0, 1e-3, "in case {index}");
    }
}

#[test]
fn fingers_that_land_and_lift_one_by_one_make_no_jump() {
    let mut stage = strategy();
    *stage.framing().tuning.pan.inertia = 0.3;
    let places = [Vec2::new(-0.4, 0.1), Vec2::new(0.5, -0.3), Vec2::new(0.1, 0.6)];
    let start = stage.eye();
    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        for (id, place) in (1..).zip(places) {
            stage.finger(id, phase, place);
            let moves = stage.record(0.1, |_, _| {}, |it| (it.eye() - start).norm());
            near!(largest(moves), 0.0, 1e-4);
        }
    }
}

#[test]
fn what_is_typed_in_a_chat_box_leaves_the_view_alone() {
    let mut stage = strategy();
    let before = (stage.eye(), stage.view());
    stage.cameras().set_cursor_free(true);
    for key in [KeyCode::KeyS, KeyCode::KeyE, KeyCode::KeyW] {
        stage.press(key);
        stage.wait(0.2);
    }
    assert_eq!((stage.eye(), stage.view()), before);
}

#[test]
fn a_key_that_was_down_as_the_focus_left_does_not_stick() {
    let mut stage = strategy();
    stage.press(KeyCode::KeyD);
    // The engine never learns of its release.
    let mut stale = InputState::default();
    stale.keyboard.keys.insert(KeyCode::KeyD.into(), ElementState::Pressed);
    stage.tick(DT);
    let wait =
        |stage: &mut Stage, seconds: f32| stage.play(seconds, 60.0, |it, _| it.keys(stale.clone()));
    wait(&mut stage, 0.5);
    assert!(focus(&mut stage).x < -8.0, "it must stay down while the window has the focus");
    for is_focused in [false, true] {
        stage.window_event(WindowEvent::Focused(is_focused));
        wait(&mut stage, 1.5);
        let before = focus(&mut stage);
        wait(&mut stage, 1.0);
        assert_eq!(focus(&mut stage), before);
    }
}

#[test]
fn the_player_chooses_edge_scrolling_the_speed_and_the_wheels_direction() {
    let panned = |designers_edge: f32, choice: Option<bool>, speed: f32| {
        let mut stage = strategy();
        *stage.framing().tuning.pan.edge = designers_edge;
        stage.prefer(|it| (it.edge_scrolling, it.pan_speed) = (choice, speed));
        stage.cursor_to(Vec2::x() * 0.995);
        stage.wait(1.0);
        -focus(&mut stage).x
    };
    let usual = panned(0.02, None, 1.0);
    assert!(usual > 15.0);
    near!(panned(0.0, Some(true), 0.5), usual / 2.0, 1e-2);
    near!(panned(0.02, Some(false), 1.0) + panned(0.0, None, 1.0), 0.0, 1e-2);

    let mut stage = strategy();
    stage.prefer(|it| it.invert_wheel = true);
    stage.wheel(1.0);
    stage.wait(0.1);
    near!(stage.framing().zoom_factor(), 1.15, 1e-4);
    stage.finger(1, TouchPhase::Started, Vec2::zeros());
    stage.finger(2, TouchPhase::Started, Vec2::x() * 0.2);
    stage.finger(2, TouchPhase::Moved, Vec2::x() * 0.4);
    stage.wait(0.1);
    near!(stage.framing().zoom_factor(), 1.15 / 2.0, 1e-3);
}

#[test]
fn a_drag_turns_it_freely_about_its_middle_and_a_click_does_not() {
    let mut stage = strategy();
    stage.drag(MouseButton::Right, Vec2::zeros(), Vec2::x() * 0.003);
    stage.button(MouseButton::Right, ElementState::Released);
    stage.tick(DT);
    near!((stage.framing().flat_forward() - Vec3::z()).norm(), 0.0, 1e-5);
    // It ends at an edge, which must not scroll meanwhile.
    stage.drag(MouseButton::Right, Vec2::x() / 3.0, Vec2::x());
    stage.wait(0.5);
    near!(
        (stage.framing().flat_forward() + Vec3::x()).norm() + focus(&mut stage).norm(),
        0.0,
        1e-2
    );
    stage.reload();
    stage.wait(0.5);
    near!((stage.framing().flat_forward() + Vec3::x()).norm(), 0.0, 1e-3);
    assert_eq!(*stage.framing().target, Node::NONE);
}
