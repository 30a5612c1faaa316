//! Sticks: their curve, their boost, aim assist and gamepads.

use crate::near;
use crate::orbit::lock_on::enemy;
use crate::stage::{geometry::Block, v, Stage};

fn turned(stage: &mut Stage, tilt: f32, seconds: f32, hz: f32) -> f32 {
    let before = stage.look().yaw();
    stage.look().set_stick(-tilt, 0.0);
    stage.play(seconds, hz, |_, _| {});
    stage.look().yaw() - before
}

#[test]
fn the_curve_slows_small_tilts_and_the_boost_builds_at_the_edge_alike_at_any_rate() {
    for hz in [30.0, 240.0] {
        let mut stage = Stage::first_person();
        let input = &mut stage.look().tuning.input;
        (*input.dead_zone, *input.stick_speed_x) = (0.0, 40.0);
        (*input.stick_curve, *input.stick_boost, *input.boost_time) = (2.0, 3.0, 0.45);
        near!(turned(&mut stage, 1.0, 1.0, hz), 40.0 * (0.45 * 2.0 + 0.55 * 3.0), 0.01);
        near!(turned(&mut stage, 0.5, 1.0, hz), 10.0, 0.01);
        near!(turned(&mut stage, 1.0, 0.1, hz), 4.0 * (1.0 + 0.1 / 0.45), 0.01);
    }
}

#[test]
fn assist_slows_and_draws_a_stick_near_a_visible_target_and_leaves_the_mouse_alone() {
    let scene = |is_on: bool, is_hidden: bool| {
        let mut stage = Stage::first_person();
        *stage.look().tuning.assist.enabled = is_on;
        enemy(&mut stage, v(0.0, 1.2, 15.0));
        is_hidden.then(|| stage.add(Block::post(0.0, 10.0, 2.0)));
        stage.wait(0.5);
        assert_eq!(stage.look().pitch(), 0.0, "a stick at rest is not drawn");
        stage
    };
    let [plain, hidden, helped] =
        [(false, false), (true, true), (true, false)].map(|(on, hidden)| {
            let mut stage = scene(on, hidden);
            (turned(&mut stage, 0.3, 0.1, 60.0), stage.look().pitch())
        });
    assert_eq!(plain, hidden);
    assert!(helped.0 < plain.0 * 0.6 && helped.1 < -0.1, "{helped:?} against {plain:?}");
    let mut stage = scene(true, false);
    stage.mouse(-20.0, 0.0);
    stage.wait(0.5);
    assert_eq!((stage.look().yaw(), stage.look().pitch()), (2.0, 0.0));
}

#[test]
fn what_assist_pulls_back_against_recoil_is_not_recovered_again() {
    let mut stage = Stage::first_person();
    let fyrox_camera_rig::PresetTuning::Gun(rifle) = crate::files::presets::shipped("rifle").tuning
    else {
        panic!("another kind")
    };
    stage.gun().tuning = rifle;
    *stage.look().tuning.assist.enabled = true;
    enemy(&mut stage, v(0.0, 0.8, 15.0));
    stage.wait(0.5);
    stage.play(2.0, 60.0, |stage, time| {
        if (time * 60.0).round() % 6.0 == 0.0 {
            stage.gun().fire();
        }
        let [yaw, pitch] = [stage.look().yaw(), stage.look().pitch()];
        stage.look().set_stick((yaw * 0.6).clamp(-1.0, 1.0), (pitch * 0.6).clamp(-1.0, 1.0));
    });
    stage.look().set_stick(0.0, 0.0);
    stage.wait(2.0);
    near!(stage.look().pitch(), 0.0, 0.3);
}

#[cfg(feature = "gamepad")]
mod pads {
    use super::*;
    use crate::stage::{camera, Node, Vec3};
    use fyrox_camera_rig::{tooling, tooling::hear_pad, FreeCamera, OrbitCamera};
    use gilrs::{Axis, Button, EventType};

    fn tilt(stage: &mut Stage, device: usize, axis: Axis, value: f32) {
        let code = Button::South.to_nec().unwrap();
        hear_pad(stage.graph_mut(), device, EventType::AxisChanged(axis, value, code));
    }

    fn press(stage: &mut Stage, device: usize) {
        let code = Button::South.to_nec().unwrap();
        hear_pad(stage.graph_mut(), device, EventType::ButtonPressed(Button::South, code));
    }

    #[test]
    fn in_a_menu_the_stick_is_the_menus_but_the_games_calls_still_turn_the_view() {
        for mut stage in [Stage::third_person(), Stage::first_person(), Stage::directed()] {
            let viewer = tooling::viewer_of(stage.graph(), stage.camera);
            stage.wait(0.1);
            stage.cameras().set_cursor_free(true);
            tilt(&mut stage, 0, Axis::RightStickX, 1.0);
            stage.look_of(viewer).add_look(10.0, 0.0);
            stage.wait(0.5);
            crate::near!(stage.look_of(viewer).yaw(), 10.0, 1e-3);
            stage.cameras().set_cursor_free(false);
            stage.wait(0.5);
            assert!(stage.look_of(viewer).yaw() < -60.0);
        }
    }

    #[test]
    fn the_left_stick_pans_a_strategy_camera_by_its_tilt_past_the_dead_zone() {
        for (is_on, amount, screens) in [(true, 1.0, 1.0), (true, 0.575, 0.5), (false, 1.0, 0.0)] {
            let mut stage = Stage::two_d();
            let pan = &mut stage.framing().tuning.pan;
            (*pan.enabled, *pan.gamepad) = (true, is_on);
            stage.wait(0.1);
            for value in [amount, 0.0] {
                tilt(&mut stage, 0, Axis::LeftStickY, value);
                stage.wait(1.0);
            }
            crate::near!(stage.eye().y, 10.0 * screens, 1e-2);
        }
    }

    #[test]
    fn a_press_skips_a_cutscene_unless_it_was_made_in_a_pause_or_ended_one() {
        let pauses: [fn(&mut Stage, bool); 2] = [
            |stage, is_paused| stage.cameras().set_paused(is_paused),
            |stage, is_paused| *stage.engine.scenes[stage.scene].enabled = !is_paused,
        ];
        for set_paused in pauses {
            let mut stage = Stage::third_person();
            let cutscene = stage.cutscene();
            *stage.sequence(cutscene).tuning.any_key_skips = true;
            stage.sequence(cutscene).play();
            stage.wait(0.5);
            set_paused(&mut stage, true);
            press(&mut stage, 0);
            stage.wait(0.2);
            press(&mut stage, 0);
            set_paused(&mut stage, false);
            stage.wait(0.2);
            assert!(stage.sequence(cutscene).is_playing());
            press(&mut stage, 0);
            stage.wait(0.05);
            assert!(!stage.sequence(cutscene).is_playing());
        }
    }

    #[test]
    fn each_pad_steers_its_players_rig_and_keeps_its_number_as_others_come_and_go() {
        let (mut stage, mut orbit) = (Stage::third_person(), OrbitCamera::default());
        (*orbit.target, *orbit.player) = (stage.player, 1);
        let second = stage.scripted(Node::NONE, Vec3::zeros(), orbit);
        stage.attach(second, camera());
        let turning = |stage: &mut Stage| {
            stage.wait(0.5);
            let yaws = |stage: &mut Stage| [stage.rig, second].map(|rig| stage.look_of(rig).yaw());
            let before = yaws(stage);
            stage.wait(0.1);
            let after = yaws(stage);
            [0, 1].map(|rig| ((after[rig] - before[rig] + 540.0) % 360.0 - 180.0).round())
        };
        // A wheel that is plugged in first, and whose pedal rests at one end, is nobody's.
        [1, 3, 7].into_iter().for_each(|id| hear_pad(stage.graph_mut(), id, EventType::Connected));
        tilt(&mut stage, 1, Axis::LeftZ, -1.0);
        tilt(&mut stage, 1, Axis::LeftStickX, 0.05);
        press(&mut stage, 7);
        tilt(&mut stage, 3, Axis::RightStickX, -1.0);
        assert_eq!(turning(&mut stage), [0.0, 18.0]);
        tilt(&mut stage, 7, Axis::RightStickX, 1.0);
        assert_eq!(turning(&mut stage), [-18.0, 18.0]);
        hear_pad(stage.graph_mut(), 7, EventType::Disconnected);
        assert_eq!(turning(&mut stage), [0.0, 18.0]);
        tilt(&mut stage, 9, Axis::RightStickX, -1.0);
        *stage.script::<OrbitCamera>(second).tuning.input.gamepad = false;
        assert_eq!(turning(&mut stage), [18.0, 0.0]);
    }

    #[test]
    fn a_pad_looks_up_zooms_and_flies() {
        let mut stage = Stage::third_person();
        let zoom = |value| {
            EventType::ButtonChanged(Button::DPadDown, value, Button::DPadDown.to_nec().unwrap())
        };
        hear_pad(stage.graph_mut(), 0, zoom(1.0));
        tilt(&mut stage, 0, Axis::RightStickY, 1.0);
        stage.wait(0.5);
        hear_pad(stage.graph_mut(), 0, zoom(0.0));
        tilt(&mut stage, 0, Axis::RightStickY, 0.0);
        stage.wait(1.5);
        near!(stage.arm(), 8.0, 1e-2);
        assert_eq!(stage.orbit().pitch(), -30.0);

        let (free, eye) =
            (stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default()), stage.eye());
        stage.script::<FreeCamera>(free).set_flying(true);
        tilt(&mut stage, 0, Axis::LeftStickX, 1.0);
        stage.wait(1.0);
        near!((stage.eye() - eye - v(-3.54, 0.0, 0.0)).norm(), 0.0, 0.01);
    }
}
