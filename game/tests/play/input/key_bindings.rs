//! Every key and button can be rebound or unbound. The mouse's own tests have Escape.

use crate::near;
use crate::stage::{Node, Stage, Vec3, DT};
use fyrox::event::{ElementState, MouseButton};
use fyrox::keyboard::KeyCode;
use fyrox_camera_rig::keys::{CameraAction, InputButton};
use fyrox_camera_rig::{tuning::FlightKey, tuning::MouseMode, FreeCamera};

impl Stage {
    fn bind(&mut self, action: CameraAction, button: InputButton) {
        self.prefer(|it| it.keys.bind(action, button));
    }

    fn hold(&mut self, key: KeyCode, seconds: f32) {
        self.play(seconds, 60.0, |stage, _| stage.press(key));
        self.wait(2.0);
    }
}

#[test]
fn a_framing_cameras_turn_moves_to_another_key_or_a_mouse_button() {
    let mut stage = Stage::framed(0.0, 50.0);
    *stage.framing().tuning.turn.keys = true;
    let yaw = |stage: &mut Stage| stage.framing().flat_forward().x.asin().to_degrees().round();
    stage.bind(CameraAction::TurnLeft, InputButton::Key(KeyCode::KeyJ));
    stage.bind(CameraAction::TurnRight, InputButton::Mouse(MouseButton::Back));
    for (key, expected) in [(KeyCode::KeyQ, 0.0), (KeyCode::KeyJ, 45.0), (KeyCode::KeyE, 45.0)] {
        stage.hold(key, DT);
        assert_eq!(yaw(&mut stage), expected, "{key:?}");
    }
    stage.button(MouseButton::Back, ElementState::Pressed);
    stage.prefer(|it| it.keys.unbind(CameraAction::TurnLeft));
    stage.hold(KeyCode::KeyJ, DT);
    assert_eq!(yaw(&mut stage), 0.0);
    stage.prefer(|it| it.keys.reset(CameraAction::TurnLeft));
    stage.hold(KeyCode::KeyQ, DT);
    assert_eq!(yaw(&mut stage), 45.0);
}

#[test]
fn each_of_a_free_cameras_keys_moves_to_another() {
    use CameraAction::*;
    let usual = [
        (FlyForward, KeyCode::KeyW),
        (FlyBack, KeyCode::KeyS),
        (FlyLeft, KeyCode::KeyA),
        (FlyRight, KeyCode::KeyD),
        (FlyUp, KeyCode::KeyE),
        (FlyDown, KeyCode::KeyQ),
        (RollLeft, KeyCode::KeyZ),
        (RollRight, KeyCode::KeyC),
        (ZoomIn, KeyCode::F24),
    ];
    for (action, key) in usual {
        let fly = |key: KeyCode, is_rebound: bool| {
            let mut stage = Stage::third_person();
            stage.free_camera_on_f8();
            if is_rebound {
                stage.bind(action, InputButton::Key(KeyCode::KeyP));
            }
            stage.hold(KeyCode::F8, DT);
            stage.hold(key, 0.2);
            (stage.eye(), stage.view(), stage.fov())
        };
        let still = fly(KeyCode::KeyP, false);
        assert!(fly(KeyCode::KeyP, true) != still && fly(key, true) == still, "{action:?}");
        assert!(action == ZoomIn || fly(KeyCode::KeyP, true) == fly(key, false), "{action:?}");
    }
}

#[test]
fn the_flights_key_is_the_players_unless_the_designer_has_given_it_none() {
    for (designers, flies) in [(FlightKey::F9, true), (FlightKey::None, false)] {
        let (mut stage, mut free) = (Stage::third_person(), FreeCamera::default());
        *free.tuning.flight.key = designers;
        let free = stage.scripted(Node::NONE, Vec3::zeros(), free);
        stage.bind(CameraAction::ToggleFlight, InputButton::Key(KeyCode::KeyP));
        for (key, expected) in [(KeyCode::F9, false), (KeyCode::KeyP, flies)] {
            stage.hold(key, DT);
            assert_eq!(stage.script::<FreeCamera>(free).is_flying(), expected);
        }
    }
}

#[test]
fn the_button_that_is_held_to_look_moves_to_another() {
    let mut stage = Stage::third_person();
    *stage.orbit().tuning.input.mouse = MouseMode::HoldRight;
    stage.bind(CameraAction::HoldToLook, InputButton::Mouse(MouseButton::Left));
    for (button, yaw) in [(MouseButton::Right, 0.0), (MouseButton::Left, 10.0)] {
        stage.button(button, ElementState::Pressed);
        stage.mouse(-100.0, 0.0);
        stage.button(button, ElementState::Released);
        stage.wait(1.0);
        near!(stage.orbit().yaw(), yaw, 1e-3);
    }
}

#[test]
fn a_menu_learns_what_was_pressed_in_a_pause() {
    let mut stage = Stage::third_person();
    stage.cameras().set_paused(true);
    stage.wait(0.1);
    stage.press(KeyCode::KeyJ);
    stage.tick(DT);
    assert_eq!(
        [0, 1].map(|it| stage.cameras().pressed_button(it)),
        [Some(InputButton::Key(KeyCode::KeyJ)), None]
    );
    stage.button(MouseButton::Middle, ElementState::Pressed);
    let pressed = stage.record(2.0 * DT, |_, _| {}, |it| it.cameras().pressed_button(0));
    assert_eq!(pressed, [Some(InputButton::Mouse(MouseButton::Middle)), None]);
}

#[cfg(feature = "gamepad")]
#[test]
fn a_gamepads_buttons_are_rebound_too() {
    use fyrox_camera_rig::{keys::PadButton, tooling::hear_pad};
    use gilrs::{Button, EventType};
    let push = |stage: &mut Stage, button: Button| {
        let code = button.to_nec().unwrap();
        hear_pad(stage.graph_mut(), 0, EventType::ButtonPressed(button, code));
        hear_pad(stage.graph_mut(), 0, EventType::ButtonChanged(button, 1.0, code));
        stage.tick(DT);
        let pressed = stage.cameras().pressed_button(0);
        stage.wait(0.5 - DT);
        hear_pad(stage.graph_mut(), 0, EventType::ButtonChanged(button, 0.0, code));
        stage.wait(2.0);
        pressed
    };
    let mut stage = Stage::third_person();
    stage.bind(CameraAction::ZoomOut, InputButton::Pad(PadButton::LeftBumper));
    stage.bind(CameraAction::FreeCursor, InputButton::Pad(PadButton::Select));
    push(&mut stage, Button::DPadDown);
    assert_eq!(stage.arm(), 5.0);
    assert_eq!(
        push(&mut stage, Button::LeftTrigger),
        Some(InputButton::Pad(PadButton::LeftBumper))
    );
    near!(stage.arm(), 8.0, 1e-2);
    assert!(stage.cameras().is_cursor_captured());
    push(&mut stage, Button::Select);
    assert!(!stage.cameras().is_cursor_captured());
}

#[test]
fn a_title_scene_with_none_of_our_scripts_learns_of_keys_too() {
    use fyrox_camera_rig::{Moment, SceneCameras};
    let mut stage = Stage::empty();
    stage.cameras();
    let (sender, pressed) = std::sync::mpsc::channel();
    stage.at_moment(Moment::AfterCamera, move |ctx| {
        _ = sender.send(SceneCameras::of(&mut ctx.scene.graph).pressed_button(0));
    });
    stage.wait(0.1);
    stage.press(KeyCode::KeyJ);
    stage.tick(DT);
    assert!(pressed.try_iter().any(|it| it == Some(InputButton::Key(KeyCode::KeyJ))));
}
