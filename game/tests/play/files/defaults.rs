//! A script that is added from the inspector's list, with nothing else set, gets our best behaviour.

use crate::near;
use crate::stage::{fields::each_leaf, geometry::Block, v, Node, Stage, Vec3, DT};
use fyrox::{keyboard::KeyCode, scene::rigidbody::RigidBodyType, script::Script};
use fyrox_camera_rig::{tuning::*, *};

#[test]
fn lock_on_takes_the_near_enemy_and_keeps_one_past_its_range() {
    let mut stage = Stage::third_person();
    let near = stage.scripted(Node::NONE, v(0.6, 1.0, 2.1), LockTarget::default());
    stage.scripted(Node::NONE, v(-0.5, 1.5, 25.0), LockTarget::default());
    stage.wait(0.1);
    stage.orbit().lock_on_best();
    stage.wait(0.1);
    assert_eq!(stage.orbit().locked_on(), Some(near));
    stage.play(6.0, 60.0, |stage, time| stage.walk_to(v(0.0, 0.0, -5.0 * time)));
    assert_eq!(stage.orbit().locked_on(), Some(near));
}

#[test]
fn a_staged_shot_keeps_out_of_a_wall_and_one_that_was_placed_by_hand_stays_put() {
    for staging in [Staging::Off, Staging::OverPartner] {
        let mut stage = Stage::third_person();
        stage.add(Block::wall_behind(-0.8));
        let mut shot = FixedShot::default();
        *shot.target = stage.person(RigidBodyType::KinematicPositionBased, v(0.0, 0.0, 2.0));
        *shot.tuning.dialogue.staging = staging;
        let placed = v(0.0, 2.0, -4.0);
        let mut sequence = CameraSequence::default();
        sequence.shots.push(SequenceShot::new(stage.scripted(Node::NONE, placed, shot), 0.0, 9.0));
        sequence.play();
        stage.scripted(Node::NONE, Vec3::zeros(), sequence);
        stage.wait(2.0);
        match staging {
            Staging::Off => near!((stage.eye() - placed).norm(), 0.0, 1e-4),
            _ => assert!(stage.eye().z > -0.8 && stage.is_clear(), "{:?}", stage.eye()),
        }
    }
}

#[test]
fn a_key_goes_on_from_a_shot_that_waits_and_leaves_a_timed_one_alone() {
    let mut stage = Stage::third_person();
    let mut sequence = CameraSequence::default();
    for (hold, waits) in [(1.0, false), (0.0, true), (9.0, false)] {
        let mut shot = SequenceShot::new(stage.shot(v(0.0, 2.0, -4.0)), 0.0, hold);
        shot.waits = waits;
        sequence.shots.push(shot);
    }
    sequence.play();
    let sequence = stage.scripted(Node::NONE, Vec3::zeros(), sequence);
    let after_a_key = [0.5, 2.0].map(|seconds| {
        stage.wait(seconds);
        stage.press(KeyCode::KeyW);
        stage.wait(0.1);
        stage.sequence(sequence).current_shot()
    });
    assert_eq!(after_a_key, [Some(0), Some(2)]);
}

#[test]
fn a_free_camera_has_no_key_until_one_is_chosen() {
    let mut stage = Stage::third_person();
    let free = stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default());
    let flies = [(); 2].map(|()| {
        stage.tick(DT);
        stage.press(KeyCode::F8);
        stage.wait(0.1);
        let free = stage.script::<FreeCamera>(free);
        *free.tuning.flight.key = FlightKey::F8;
        free.is_flying()
    });
    assert_eq!(flies, [false, true]);
}

#[test]
fn in_pixel_art_each_notch_goes_to_the_next_whole_number_of_pixels() {
    let mut stage = Stage::two_d();
    *stage.framing().tuning.pixels.per_metre = 16.0;
    let scale = |stage: &mut Stage| {
        stage.wait(4.0);
        720.0 / (2.0 * stage.size()) / 16.0
    };
    let notches = [
        (0.0, 5.0),
        (1.0, 6.0),
        (-2.0, 4.0),
        (0.3, 4.0),
        (0.3, 5.0),
        (50.0, 10.0),
        (-50.0, 2.0),
        (1.0, 3.0),
    ];
    for (notches, pixels) in notches {
        stage.framing().zoom(notches);
        near!(scale(&mut stage), pixels, 1e-3, "after {notches} notches");
    }
    stage.framing().set_zoom_factor(1.0);
    let mut preferences = Preferences::default();
    preferences.distance = 1.2;
    preferences.apply(stage.graph_mut());
    near!(scale(&mut stage), 4.0, 1e-3);
}

#[test]
fn the_prefabs_set_only_what_is_particular_to_their_kind_of_game() {
    let settings = |script: &mut Script| {
        let mut settings = Vec::new();
        each_leaf(script, "", &mut |path, value| {
            if path.starts_with(".tuning") {
                value.as_inheritable_variable(&mut |setting| {
                    let value = setting.unwrap().inner_value_ref();
                    settings.push(format!("{path} = {value:?}"));
                });
            }
        });
        settings
    };
    let mut own = Vec::new();
    for name in ["first_person_rig", "third_person_rig"] {
        let mut stage = Stage::empty();
        stage.load(&std::fs::read_to_string(format!("../data/prefabs/{name}.rgs")).unwrap());
        for node in stage.nodes_where(|node| node.script_count() > 0) {
            let mut stored = stage.graph()[node].script(0).unwrap().clone();
            let constructors = &stage.engine.serialization_context.script_constructors;
            let defaults = settings(&mut constructors.try_create(&stored.id()).unwrap());
            assert!(!defaults.is_empty());
            own.extend(settings(&mut stored).into_iter().filter(|it| !defaults.contains(it)));
        }
    }
    own.retain(|it| !tooling::MODEL_SETTINGS.iter().any(|of_model| it.contains(of_model)));
    assert_eq!(own, [""; 0]);
}
