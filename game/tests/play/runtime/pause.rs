//! Pauses, menus, slow motion and changes of level.

use crate::near;
use crate::stage::{angle_between, rolled, v, Node, Quat, Stage, Vec3, DT, GUN_REST};
use fyrox::core::algebra::Vector2;
use fyrox::dpi::PhysicalPosition;
use fyrox::event::{DeviceId, ElementState, MouseButton, WindowEvent};
use fyrox::gui::{border::BorderBuilder, widget::WidgetBuilder, UserInterface};
use fyrox_camera_rig::{tuning::MouseMode, *};

fn drawn(stage: &mut Stage) -> (Vec3, Quat, f32, (Vec3, Quat)) {
    (stage.eye(), stage.view(), stage.fov(), stage.local(stage.gun))
}

fn inverted() -> Preferences {
    let mut preferences = Preferences::default();
    (preferences.invert_y, preferences.shake) = (true, 0.0);
    preferences
}

/// Whether a rig has the preferences above, and a cursor that was set free.
fn assert_choices_hold(stage: &mut Stage) {
    stage.mouse(500.0, 0.0);
    stage.orbit().add_mouse(0.0, 100.0);
    stage.shake().add_trauma(1.0);
    stage.wait(0.5);
    near!(stage.orbit().yaw().abs(), 0.0, 1e-3);
    near!((stage.orbit().pitch() + 10.0).abs(), 0.0, 1e-3);
    assert_eq!(stage.local(stage.shake), (Vec3::zeros(), Quat::identity()));
    assert!(!stage.orbit().is_cursor_captured());
}

fn add_rig(stage: &mut Stage) {
    stage.player = stage.pivot(Node::NONE, Vec3::zeros());
    stage.rig = stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(stage.player));
    stage.add_camera(stage.rig);
}

#[test]
fn a_pause_holds_the_picture_and_play_goes_on_as_if_there_had_been_none() {
    let [straight, paused] = [false, true].map(|pauses| {
        let mut stage = Stage::directed();
        stage.gun = stage.scripted(stage.camera, GUN_REST, GunKickback::default());
        let head = stage.head;
        let lean = |stage: &mut Stage, _| stage.shake().add_offset(v(0.1, 0.0, 0.0), rolled(4.0));
        stage.tick(DT);
        stage.director().blend_to(head);
        stage.look().set_stick(0.5, 0.0);
        stage.shake().add_trauma(1.0);
        stage.gun().fire();
        stage.play(0.1, 60.0, lean);
        if pauses {
            let held = drawn(&mut stage);
            stage.cameras().set_paused(true);
            for _ in 0..30 {
                stage.mouse(40.0, 10.0);
                stage.wheel(1.0);
                stage.look().add_look(3.0, 0.0);
                stage.gun().fire();
                stage.tick(DT);
                let now = drawn(&mut stage);
                near!((now.0 - held.0).norm(), 0.0, 1e-4);
                near!(angle_between(now.1, held.1), 0.0, 1e-4);
                assert_eq!((now.2, now.3), (held.2, held.3));
                assert!(
                    !stage.look().is_cursor_captured() && !stage.cameras().is_cursor_captured()
                );
            }
            stage.cameras().set_paused(false);
        }
        let frames = stage.record(1.0, lean, drawn);
        assert!(stage.cameras().is_cursor_captured());
        frames
    });
    for (a, b) in straight.into_iter().zip(paused) {
        near!((a.0 - b.0).norm(), 0.0, 1e-3);
        near!(angle_between(a.1, b.1), 0.0, 1e-3);
        near!((a.3 .0 - b.3 .0).norm(), 0.0, 1e-3);
    }
}

#[test]
fn slow_motion_slows_shake_and_blends_but_not_the_look() {
    let mut stage = Stage::directed();
    let head = stage.head;
    stage.tick(DT);
    stage.cameras().set_time_scale(0.25);
    stage.director().blend_to(head);
    stage.shake().add_trauma(1.0);
    stage.look().set_stick(-1.0, 0.0);
    stage.wait(0.5);
    near!(stage.look().yaw(), 90.0, 0.01);
    near!(stage.shake().trauma(), 0.875, 1e-4);
    stage.wait(1.8);
    assert!(stage.director().is_blending());
    stage.wait(0.2);
    assert!(!stage.director().is_blending());
}

#[test]
fn the_player_can_look_round_a_wall_while_time_stands_still() {
    let mut stage = Stage::third_person();
    stage.add(crate::stage::geometry::Block::wall_left(1.5));
    stage.cameras().set_time_scale(0.0);
    stage.orbit().set_stick(1.0, 0.0);
    let arms = stage.record(2.0, |_, _| {}, |stage| (stage.is_clear(), stage.arm()));
    assert!(arms.iter().all(|(is_clear, _)| *is_clear) && arms[30].1 < 2.0 && arms[119].1 > 2.5);
}

#[test]
fn a_button_let_go_while_the_scene_was_disabled_is_not_held() {
    let mut stage = Stage::plain_arm();
    *stage.orbit().tuning.input.mouse = MouseMode::HoldRight;
    stage.button(MouseButton::Right, ElementState::Pressed);
    stage.mouse(100.0, 0.0);
    stage.wait(1.0);
    for is_enabled in [false, true] {
        *stage.engine.scenes[stage.scene].enabled = is_enabled;
        stage.mouse(100.0, 0.0);
        stage.wait(1.0);
    }
    near!(stage.orbit().yaw(), -10.0, 1e-3);
}

#[test]
fn a_click_or_a_notch_on_the_games_ui_does_not_reach_the_rig() {
    for (x, reaches) in [(50.0, false), (500.0, true)] {
        let mut stage = Stage::plain_arm();
        *stage.orbit().tuning.input.mouse = MouseMode::HoldLeft;
        let size = Vector2::new(800.0, 600.0);
        let mut ui = UserInterface::new(size);
        BorderBuilder::new(WidgetBuilder::new().with_width(100.0).with_height(100.0))
            .build(&mut ui.build_ctx());
        ui.update(size, DT, &Default::default());
        stage.engine.user_interfaces.add(ui);
        let position = PhysicalPosition::new(x, 50.0);
        stage.window_event(WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position });
        stage.wheel(1.0);
        stage.button(MouseButton::Left, ElementState::Pressed);
        stage.mouse(100.0, 0.0);
        stage.wait(2.0);
        assert_eq!(
            (stage.arm(), stage.orbit().yaw()),
            if reaches { (3.0, -10.0) } else { (4.0, 0.0) }
        );
    }
}

#[test]
fn what_the_player_set_outlives_the_rig_and_even_a_cleared_scene() {
    for clears in [false, true] {
        let mut stage = Stage::third_person();
        stage.gameplay();
        stage.tick(DT);
        inverted().apply(stage.graph_mut());
        stage.orbit().set_cursor_free(true);
        let graph = stage.graph();
        let top = graph[graph.get_root()].children().iter().copied();
        let is_doomed = |node: &Node| {
            *node == stage.rig || (clears && graph[*node].has_script::<SceneCameras>())
        };
        top.filter(is_doomed).collect::<Vec<_>>().into_iter().for_each(|node| stage.remove(node));
        add_rig(&mut stage);
        stage.tick(DT);
        assert_choices_hold(&mut stage);
    }
}
