use crate::near;
use crate::stage::{angle_between, v, yawed, Node, Stage, Vec3, DT};
use fyrox::dpi::PhysicalPosition;
use fyrox::event::{
    DeviceId, ElementState, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use fyrox::scene::camera::Camera;
use fyrox_camera_rig::{tuning::MouseMode, LookMessage, OrbitCamera, Preferences};

fn settled_angles(stage: &mut Stage) -> (f32, f32) {
    stage.wait(1.0);
    (stage.orbit().yaw(), stage.orbit().pitch())
}

#[test]
fn look_speed_does_not_change_with_the_frame_rate() {
    for hz in [30.0, 60.0, 240.0] {
        let mut stage = Stage::plain_arm();
        stage.play(1.0, hz, |stage, _| stage.mouse(900.0 / f64::from(hz), 0.0));
        near!(settled_angles(&mut stage).0, -90.0, 0.01, "by mouse at {hz} Hz");

        *stage.orbit().tuning.input.stick_speed_x = 90.0;
        stage.orbit().set_stick(-1.0, 0.0);
        stage.play(1.0, hz, |_, _| {});
        stage.orbit().set_stick(0.0, 0.0);
        near!(settled_angles(&mut stage).0, 0.0, 0.01, "by stick at {hz} Hz");
    }
}

#[test]
fn the_stick_has_a_dead_zone_and_no_jump_at_its_edge() {
    for (tilt, pitch) in [(0.14, 0.0), (0.16, -1.412), (0.575, -60.0)] {
        let mut stage = Stage::first_person();
        stage.look().set_stick(0.0, tilt);
        stage.wait(1.0);
        near!(stage.look().pitch(), pitch, 0.01);
    }
}

#[test]
fn every_mouse_event_of_a_tick_counts_once() {
    for events in [1, 10] {
        let mut stage = Stage::first_person();
        (0..events).for_each(|_| stage.mouse(100.0 / f64::from(events), 50.0 / f64::from(events)));
        for _ in 0..2 {
            stage.tick(DT);
            near!(stage.look().yaw(), -10.0, 1e-4);
            near!(stage.look().pitch(), 5.0, 1e-4);
        }
    }
}

#[test]
fn nothing_turns_while_the_window_is_out_of_focus() {
    for mode in [MouseMode::Captured, MouseMode::HoldRight] {
        let mut stage = Stage::plain_arm();
        *stage.orbit().tuning.input.mouse = mode;
        stage.button(MouseButton::Right, ElementState::Pressed);
        stage.mouse(100.0, 0.0);
        stage.window_event(WindowEvent::Focused(false));
        stage.mouse(500.0, 0.0);
        stage.window_event(WindowEvent::Focused(true));
        near!(settled_angles(&mut stage).0, -10.0, 1e-3);
        stage.mouse(100.0, 0.0);
        near!(
            settled_angles(&mut stage).0,
            if mode == MouseMode::Captured { -20.0 } else { -10.0 },
            1e-3,
            "in {mode:?}"
        );
    }
}

#[test]
fn a_game_can_own_the_mouse() {
    let mut stage = Stage::plain_arm();
    *stage.orbit().tuning.input.mouse = MouseMode::Off;
    stage.mouse(500.0, 0.0);
    stage.send(stage.rig, LookMessage::AddMouse(0.0, 100.0));
    assert_eq!(settled_angles(&mut stage), (0.0, 10.0));
    assert!(!stage.orbit().is_cursor_captured());
}

#[test]
fn a_click_does_not_take_the_cursor_from_a_menu() {
    let mut stage = Stage::plain_arm();
    stage.orbit().set_cursor_free(true);
    stage.button(MouseButton::Left, ElementState::Pressed);
    stage.mouse(500.0, 0.0);
    assert_eq!(settled_angles(&mut stage).0, 0.0);
    stage.orbit().set_cursor_free(false);
    stage.mouse(500.0, 0.0);
    assert_eq!(settled_angles(&mut stage).0, -50.0);
}

#[test]
fn wheels_and_touchpads_both_zoom() {
    for delta in [
        MouseScrollDelta::LineDelta(0.0, 1.0),
        MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, 50.0)),
    ] {
        let mut stage = Stage::plain_arm();
        stage.window_event(WindowEvent::MouseWheel {
            device_id: DeviceId::dummy(),
            delta,
            phase: TouchPhase::Moved,
        });
        stage.wait(2.0);
        near!(stage.arm(), 3.0, 1e-4);
    }
}

#[test]
fn preferences_scale_and_invert_without_touching_the_tuning() {
    let mut stage = Stage::plain_arm();
    *stage.orbit().tuning.input.invert_x = true;
    let tuning = stage.orbit().tuning.clone();
    let mut preferences = Preferences::default();
    (preferences.sensitivity, preferences.invert_y) = (2.0, true);
    preferences.apply(stage.graph_mut());
    assert_eq!(stage.orbit().tuning, tuning);

    let later = stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(stage.player));
    stage.tick(DT);
    stage.mouse(100.0, 100.0);
    assert_eq!(settled_angles(&mut stage), (20.0, -20.0));
    near!(stage.script::<OrbitCamera>(later).pitch(), -20.0, 1e-4, "on a rig added later");
}

#[test]
fn a_rig_whose_camera_is_off_does_not_hear_the_mouse() {
    let mut stage = Stage::plain_arm();
    let camera = stage.camera;
    stage.graph_mut()[camera].cast_mut::<Camera>().unwrap().set_enabled(false);
    stage.mouse(500.0, 0.0);
    assert_eq!(settled_angles(&mut stage).0, 0.0);
}

#[test]
fn movement_axes_are_flat_and_the_aim_ray_is_free_of_shake() {
    let mut stage = Stage::plain_arm();
    stage.orbit().set_angles(90.0, 30.0);
    stage.shake().kick_by(10.0);
    stage.wait(0.05);
    near!((stage.orbit().flat_forward() - Vec3::x()).norm(), 0.0, 1e-5);
    near!((stage.orbit().flat_right() - Vec3::z()).norm(), 0.0, 1e-5);
    let ray = stage.orbit().aim_ray().unwrap();
    near!((ray.origin + ray.direction * 4.0 - v(0.0, 1.5, 0.0)).norm(), 0.0, 1e-4);
    assert!(stage.forward().angle(&ray.direction).to_degrees() > 1.0);
}

#[test]
fn a_head_keeps_to_its_pitch_limits_and_may_turn_its_body() {
    for turns_body in [false, true] {
        let mut stage = Stage::first_person();
        *stage.look().tuning.rotation.turn_body = turns_body;
        stage.look().add_look(70.0, 200.0);
        stage.wait(0.2);
        near!(stage.forward().y, -85f32.to_radians().sin(), 1e-5);
        near!((stage.view() * Vec3::x()).dot(&(yawed(70.0) * Vec3::x())), 1.0, 1e-5);
        near!(
            angle_between(stage.local(stage.player).1, yawed(if turns_body { 70.0 } else { 0.0 })),
            0.0,
            0.01
        );
    }
}

#[test]
fn a_rig_starts_the_way_that_its_node_is_turned() {
    let mut stage = Stage::plain_arm();
    let rig = stage.rig;
    stage.graph_mut()[rig].set_rotation(yawed(40.0));
    stage.orbit().add_look(5.0, 0.0);
    stage.tick(DT);
    near!(stage.orbit().yaw(), 45.0, 1e-3);
}

fn touch(stage: &mut Stage, id: u64, phase: TouchPhase, x: f64) {
    let (device_id, location) = (DeviceId::dummy(), PhysicalPosition::new(x, 300.0));
    stage.window_event(WindowEvent::Touch(Touch { device_id, phase, location, force: None, id }));
}

#[test]
fn one_finger_turns_and_two_zoom() {
    let mut stage = Stage::plain_arm();
    touch(&mut stage, 1, TouchPhase::Started, 100.0);
    touch(&mut stage, 1, TouchPhase::Moved, 200.0);
    near!(settled_angles(&mut stage).0, -25.0, 1e-3);
    touch(&mut stage, 2, TouchPhase::Started, 300.0);
    touch(&mut stage, 2, TouchPhase::Moved, 330.0);
    touch(&mut stage, 2, TouchPhase::Ended, 330.0);
    touch(&mut stage, 1, TouchPhase::Ended, 200.0);
    touch(&mut stage, 3, TouchPhase::Started, 900.0);
    near!(settled_angles(&mut stage).0, -25.0, 1e-3);
    near!(stage.orbit().zoom_distance(), 4.0 - 4.0 * 1.3f32.ln(), 1e-3);
}

#[test]
fn a_pointer_that_reports_where_it_is_does_not_spin_the_view() {
    let mut stage = Stage::first_person();
    let yaws = stage.record(
        1.0,
        |stage, time| stage.mouse(30_000.0 + f64::from(time) * 6000.0, 20_000.0),
        |stage| stage.look().yaw(),
    );
    assert!(crate::changes(&yaws).all(|turn| (-1.0..=0.0).contains(&turn)) && yaws[59] < -5.0);
    assert_eq!(stage.look().pitch(), 0.0);
}

#[test]
fn a_finger_that_is_reported_as_a_mouse_too_turns_the_view_once() {
    let mut stage = Stage::plain_arm();
    touch(&mut stage, 1, TouchPhase::Started, 100.0);
    touch(&mut stage, 1, TouchPhase::Moved, 200.0);
    stage.mouse(1090.0, 0.0);
    touch(&mut stage, 1, TouchPhase::Ended, 200.0);
    near!(settled_angles(&mut stage).0, -25.0, 1e-3);
    stage.mouse(100.0, 0.0);
    near!(settled_angles(&mut stage).0, -35.0, 1e-3);
}

#[test]
fn a_click_or_a_tap_skips_only_the_cutscene_that_it_is_made_in() {
    let presses: [fn(&mut Stage); 2] = [
        |stage| stage.button(MouseButton::Left, ElementState::Pressed),
        |stage| touch(stage, 1, TouchPhase::Started, 100.0),
    ];
    for press in presses {
        let mut stage = Stage::third_person();
        let cutscene = stage.cutscene();
        *stage.sequence(cutscene).tuning.any_key_skips = true;
        for _ in 0..2 {
            stage.sequence(cutscene).play();
            stage.wait(0.5);
            assert!(stage.sequence(cutscene).is_playing());
            press(&mut stage);
            stage.wait(0.05);
            assert!(!stage.sequence(cutscene).is_playing());
        }
    }
}
