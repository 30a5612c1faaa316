//! Looks that turn with what they ride, that are limited, that look back and that recentre.

use crate::near;
use crate::stage::{angle_between, geometry::Block, v, yawed, Node, Quat, Stage, Vec3, DT};
use fyrox_camera_rig::tuning::{HeadingSettings, TurnWith};
use fyrox_camera_rig::{LookMessage, Preset, PresetTuning};

fn both(change: fn(&mut HeadingSettings)) -> [(Stage, Node); 2] {
    let (mut third, mut first) = (Stage::third_person(), Stage::first_person());
    change(&mut third.orbit().tuning.heading);
    change(&mut first.look().tuning.heading);
    let rigs = (third.rig, first.head);
    [(third, rigs.0), (first, rigs.1)]
}

fn spin(stage: &mut Stage, node: Node) {
    stage.wait(0.1);
    stage.play(1.0, 60.0, |stage, time| stage.graph_mut()[node].set_rotation(yawed(100.0 * time)));
}

#[test]
fn the_heading_turns_with_a_floor_a_vehicle_or_the_body_and_the_player_still_looks_about() {
    for way in 0..4 {
        let change: fn(&mut HeadingSettings) = match way {
            0 | 1 => |it| *it.turn_with = TurnWith::Carrier,
            2 => |it| *it.turn_with = TurnWith::Body,
            _ => |_| {},
        };
        for (mut stage, rig) in both(change) {
            let deck = stage
                .add(Block::new(v(0.0, if way == 1 { -9.0 } else { -0.5 }, 0.0), v(4.0, 1.0, 4.0)));
            let player = stage.player;
            (way == 1).then(|| stage.link(player, deck));
            (way == 1).then(|| stage.walk_to(v(0.0, 9.0, 0.0)));
            stage.look_of(rig).add_look(20.0, 0.0);
            spin(&mut stage, if way == 2 { player } else { deck });
            near!(
                stage.look_of(rig).yaw(),
                if way == 3 { 20.0 } else { 120.0 },
                0.01,
                "in way {way}"
            );
        }
    }
}

#[test]
fn the_yaw_is_limited_about_the_front_of_what_is_ridden_or_is_locked() {
    for (mut stage, rig) in
        both(|it| (*it.turn_with, *it.limit_yaw, *it.min_yaw) = (TurnWith::Body, true, -20.0))
    {
        let player = stage.player;
        spin(&mut stage, player);
        for (turn, yaw) in [(700.0, 160.0), (-30.0, 130.0), (-340.0, 80.0)] {
            stage.look_of(rig).add_look(turn, 0.0);
            stage.wait(0.6);
            near!(stage.look_of(rig).yaw(), yaw, 0.01);
        }
    }
    for (stage, rig) in both(|it| (*it.limit_yaw, *it.min_yaw, *it.max_yaw) = (true, 45.0, 45.0)) {
        let mut display = stage.on_display(144.0);
        display.wait(0.5);
        display
            .play(0.3, [900.0, 0.0], |_, _| {})
            .iter()
            .for_each(|it| near!(it.yaw(), 45.0, 1e-3));
        assert_eq!(display.stage.look_of(rig).yaw(), 45.0);
    }
}

#[test]
fn a_look_back_is_at_once_is_clear_and_leaves_the_way_to_walk_alone() {
    for (mut stage, rig) in both(|_| {}) {
        stage.add(Block::between([-9.0, 0.0, 2.0], [9.0, 9.0, 3.0]));
        stage.wait(0.1);
        let eye = stage.eye();
        for (is_back, yaw) in [(true, 180.0), (false, 0.0)] {
            stage.send(rig, LookMessage::SetLookingBack(is_back));
            stage.tick(DT);
            near!(angle_between(stage.view(), yawed(yaw)), 0.0, 1e-3);
            assert!(stage.is_clear() && stage.look_of(rig).flat_forward() == Vec3::z());
        }
        assert_eq!(stage.eye(), eye);
    }
}

#[test]
fn a_call_recentres_now_unless_the_player_objects() {
    for ((mut stage, rig), pitch) in both(|_| {}).into_iter().zip([12.0, 0.0]) {
        let player = stage.player;
        spin(&mut stage, player);
        stage.look_of(rig).set_angles(-40.0, 50.0);
        stage.send(rig, LookMessage::Recentre);
        stage.wait(1.2);
        near!((stage.look_of(rig).yaw() - 100.0).abs(), 0.0, 0.01);
        near!((stage.look_of(rig).pitch() - pitch).abs(), 0.0, 0.01);
        stage.look_of(rig).set_angles(0.0, 0.0);
        stage.look_of(rig).recentre();
        stage.tick(DT);
        stage.look_of(rig).add_look(1.0, 0.0);
        stage.wait(1.0);
        assert!((10.0..25.0).contains(&stage.look_of(rig).yaw()));
    }
}

#[test]
fn the_chase_preset_pitches_with_a_slope_and_looks_into_a_turn() {
    let drive = |climb: f32, turn_rate: f32| {
        let mut stage = Stage::third_person();
        let PresetTuning::Orbit(tuning) =
            Preset::load("../data/presets/chase.camrig").unwrap().tuning
        else {
            panic!()
        };
        stage.orbit().tuning = tuning;
        let (car, mut at) = (stage.player, Vec3::zeros());
        stage.play(4.0, 60.0, |stage, time| {
            let rotation = yawed(turn_rate * time)
                * Quat::from_axis_angle(&Vec3::x_axis(), -climb.to_radians());
            at += rotation * Vec3::z() * 20.0 * DT;
            stage.graph_mut()[car].local_transform_mut().set_position(at).set_rotation(rotation);
        });
        (stage.orbit().yaw() - turn_rate * 4.0, stage.orbit().pitch())
    };
    near!(drive(0.0, 0.0).1 - drive(20.0, 0.0).1, 16.0, 0.1);
    assert!(
        (3.0..20.0).contains(&drive(0.0, 30.0).0) && drive(0.0, -30.0).0 < -3.0,
        "{:?}",
        drive(0.0, 30.0)
    );
}

#[test]
fn a_blend_starts_from_a_look_back_which_a_director_holds_across_it() {
    for is_through_director in [true, false] {
        let mut stage = Stage::directed();
        let (head, given) =
            (stage.head, if is_through_director { stage.director } else { stage.rig });
        stage.look_of(given).set_looking_back(true);
        stage.wait(0.5);
        let eye = stage.eye();
        stage.director().blend_to(head);
        stage.tick(DT);
        assert!((stage.eye() - eye).norm() < 0.05 && stage.forward().z < -0.99);
        stage.wait(1.0);
        assert_eq!(stage.forward().z < 0.0, is_through_director);
    }
}
