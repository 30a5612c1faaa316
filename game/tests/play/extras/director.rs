use crate::stage::{angle_between, geometry::Block, v, yawed, Node, Stage, Vec3, DT};
use crate::{largest, near};
use fyrox::graph::SceneGraph;
use fyrox::scene::{camera::Camera, rigidbody::RigidBodyType};
use fyrox_camera_rig::tuning::{Easing, MouseMode};
use fyrox_camera_rig::{CameraDirector, DirectorMessage, FixedShot, GunKickback, OrbitCamera};

fn steps(eyes: &[Vec3]) -> impl Iterator<Item = f32> + '_ {
    eyes.windows(2).map(|pair| (pair[1] - pair[0]).norm())
}

#[test]
fn priority_chooses_until_a_call_does_and_the_game_is_told() {
    let mut stage = Stage::directed();
    let (rig, head) = (stage.rig, stage.head);
    stage.gameplay();
    stage.tick(DT);
    *stage.look().priority = 1;
    stage.tick(DT);
    stage.send(stage.director, DirectorMessage::CutTo(rig));
    stage.tick(DT);
    near!((stage.eye() - v(-0.5, 1.575, -5.0)).norm(), 0.0, 1e-4);
    stage.director().release();
    stage.tick(DT);
    stage.graph_mut().remove_node(head);
    stage.wait(1.0);
    let changes: Vec<_> =
        stage.gameplay().changes.iter().map(|change| (change.from, change.to)).collect();
    assert_eq!(changes, [(Node::NONE, rig), (rig, head), (head, rig), (rig, head), (head, rig)]);
}

#[test]
fn a_blend_moves_position_rotation_and_field_of_view_by_its_easing() {
    for (easing, fraction) in [
        (Easing::Linear, 0.25),
        (Easing::InOut, 0.15625),
        (Easing::In, 0.0625),
        (Easing::Out, 0.4375),
    ] {
        let mut stage = Stage::directed();
        let fixed = stage.shot(v(7.5, 1.575, -5.0));
        stage.graph_mut()[fixed].set_rotation(yawed(80.0));
        let tuning = &mut stage.script::<FixedShot>(fixed).tuning;
        (*tuning.own_fov, *tuning.fov) = (true, 35.0);
        (*stage.director().tuning.duration, *stage.director().tuning.easing) = (1.0, easing);
        stage.tick(DT);
        stage.director().blend_to(fixed);
        for (seconds, fraction) in [(0.25, fraction), (0.75, 1.0)] {
            stage.wait(seconds);
            near!(stage.eye().x, 8.0 * fraction - 0.5, 1e-3);
            near!(angle_between(stage.view(), yawed(80.0 * fraction)), 0.0, 0.01);
            near!(stage.lens().fov.to_degrees(), 75.0 - 40.0 * fraction, 0.01);
        }
        assert!(!stage.director().is_blending());
    }
}

#[test]
fn an_interrupted_blend_goes_on_from_where_the_view_is() {
    let mut stage = Stage::directed();
    let (rig, head) = (stage.rig, stage.head);
    let play = |stage: &mut Stage, time: f32| {
        stage.walk_to(v(0.0, 0.0, 3.0 * time));
        match (time * 60.0).round() as u32 {
            60 | 90 => stage.director().blend_to(head),
            78 => stage.director().blend_to(rig),
            _ => {}
        }
    };
    let eyes = stage.record(3.0, play, |stage| stage.eye());
    assert!(largest(steps(&eyes)) < 0.3);
    near!((eyes[77] - eyes[76]).norm(), 0.05, 0.015, "as the player walks on");
    near!((eyes[179] - v(0.0, 1.6, 9.0)).norm(), 0.0, 1e-3);
}

#[test]
fn only_the_live_rig_hears_the_mouse_and_the_heading_is_handed_over() {
    let mut stage = Stage::directed();
    let (rig, head) = (stage.rig, stage.head);
    let fixed = stage.shot(v(0.0, 5.0, 5.0));
    stage.mouse(-700.0, 100.0);
    stage.wait(1.0);
    assert_eq!(stage.look().yaw(), 0.0);
    stage.director().blend_to(head);
    assert!(stage
        .record(1.0, |_, _| {}, |stage| stage.forward().x.atan2(stage.forward().z).to_degrees())
        .iter()
        .all(|yaw| (yaw - 70.0).abs() < 0.01));
    stage.mouse(-300.0, 0.0);
    stage.tick(DT);
    near!(stage.orbit().yaw(), 70.0, 0.01);
    stage.director().cut_to(fixed);
    stage.mouse(500.0, 0.0);
    stage.tick(DT);
    stage.director().cut_to(rig);
    stage.tick(DT);
    near!(stage.orbit().yaw(), 100.0, 0.01);
    near!(stage.orbit().pitch(), 10.0, 0.01);
}

#[test]
fn a_blend_goes_round_a_pillar_and_cuts_through_a_wall() {
    for (obstacle, cuts) in [(Block::post(4.0, -5.0, 1.0), false), (Block::wall_left(4.0), true)] {
        let mut stage = Stage::directed();
        stage.add(obstacle);
        let fixed = stage.shot(v(8.0, 1.575, -5.0));
        stage.tick(DT);
        let start = stage.eye();
        stage.director().blend_to(fixed);
        let read = |stage: &mut Stage| {
            stage.is_clear().then(|| stage.eye()).expect("the view is in a wall")
        };
        let eyes = [vec![start], stage.record(1.0, |_, _| {}, read)].concat();
        near!(eyes[60].x, 8.0, 1e-4);
        if cuts {
            assert_eq!(eyes[1], eyes[60]);
        } else {
            assert!(
                largest(steps(&eyes)) < 0.45
                    && !eyes.windows(2).any(|pair| obstacle.cuts(pair[0], pair[1]))
            );
        }
    }
}

#[test]
fn a_zone_makes_its_shot_live_and_the_shot_watches_the_player() {
    let mut stage = Stage::directed();
    let (head, player) = (stage.head, stage.player);
    let zone = stage.sensor(Block::between([-3.0, 0.0, 5.0], [3.0, 3.0, 11.0]));
    stage.wait(0.1);
    let fixed = stage.shot(v(3.0, 4.0, 11.0));
    let script = stage.script::<FixedShot>(fixed);
    (*script.zone, *script.target, *script.priority) = (zone, player, 9);
    stage.director().blend_to(head);
    let live_at = |stage: &mut Stage, z: f32| {
        stage.walk_to(v(0.0, 0.0, z));
        stage.wait(1.5);
        stage.director().live_rig().unwrap()
    };
    assert_eq!(
        [4.9, 5.1, 4.9, 4.6, 8.0].map(|z| live_at(&mut stage, z)),
        [head, fixed, fixed, head, fixed]
    );
    near!(stage.forward().angle(&(v(0.0, 0.9, 8.0) - stage.eye())), 0.0, 2e-3);
    stage.director().blend_to(head);
    assert_eq!(
        [8.0, 0.0, 8.0].map(|z| live_at(&mut stage, z)),
        [head, head, fixed],
        "after a call from inside"
    );
}

#[test]
fn shake_and_recoil_apply_on_top_of_a_blend() {
    let [calm, shaken] = [false, true].map(|fires| {
        let mut stage = Stage::directed();
        let head = stage.head;
        stage.gun = stage.scripted(head, Vec3::zeros(), GunKickback::default());
        stage.tick(DT);
        stage.director().blend_to(head);
        stage.wait(0.2);
        if fires {
            stage.gun().fire();
        }
        stage.wait(0.05);
        assert!(stage.director().is_blending());
        (stage.eye(), stage.view())
    });
    assert_eq!(calm.0, shaken.0);
    near!(angle_between(calm.1, shaken.1), 0.8, 0.1);
}

#[test]
fn a_rig_with_its_own_camera_lends_its_field_of_view_and_is_switched_off() {
    let mut stage = Stage::directed();
    let directors = stage.camera;
    stage.add_camera(stage.rig);
    stage.lens().fov = 1.0;
    let own = std::mem::replace(&mut stage.camera, directors);
    stage.wait(0.1);
    near!(stage.lens().fov, 1.0, 1e-5);
    assert!(!stage.graph()[own].cast::<Camera>().unwrap().is_enabled());
}

#[test]
fn two_directors_give_split_screen() {
    let mut stage = Stage::directed();
    *stage.director().rigs = vec![stage.rig, stage.head];
    let first = stage.camera;
    let guest = stage.person(RigidBodyType::Static, v(20.0, 0.0, 0.0));
    let mut orbit = OrbitCamera::following(guest);
    *orbit.tuning.input.mouse = MouseMode::Off;
    let guests_rig = stage.scripted(Node::NONE, Vec3::zeros(), orbit);
    let mut director = CameraDirector::default();
    *director.rigs = vec![guests_rig];
    let second = stage.scripted(Node::NONE, Vec3::zeros(), director);
    stage.add_camera(second);
    stage.mouse(900.0, 0.0);
    stage.wait(1.0);
    near!((stage.position(first) - v(5.0, 1.575, -0.5)).norm(), 0.0, 1e-3);
    near!((stage.eye() - v(19.5, 1.575, -5.0)).norm(), 0.0, 1e-3);
}
