use crate::near;
use crate::stage::{angle_between, geometry::Block, v, yawed, Node, Stage, DT};
use fyrox::graph::SceneGraph;
use fyrox_camera_rig::tuning::RecoilStep;

#[test]
fn a_saved_game_bakes_in_neither_the_wall_nor_the_shake() {
    let mut stage = Stage::plain_arm();
    let (shake, wall) = (stage.shake, stage.add(Block::wall_behind(-2.0)));
    stage.graph_mut()[shake]
        .local_transform_mut()
        .set_position(v(0.0, 0.1, 0.0))
        .set_rotation(yawed(3.0));
    stage.orbit().set_angles(20.0, 10.0);
    stage.orbit().zoom(-2.0);
    stage.wait(1.0);
    stage.shake().kick_by(5.0);
    stage.shake().add_trauma(1.0);
    stage.wait(0.05);
    assert!(stage.arm() < 2.0 && angle_between(stage.local(shake).1, yawed(3.0)) > 1.0);

    let saved = stage.save();
    stage.load(&saved);
    stage.tick(DT);
    assert!(stage.arm() < 2.0);
    stage.graph_mut().remove_node(wall);
    stage.wait(3.0);
    assert_eq!((stage.orbit().yaw(), stage.orbit().pitch(), stage.arm()), (20.0, 10.0, 6.0));
    near!((stage.local(shake).0 - v(0.0, 0.1, 0.0)).norm(), 0.0, 1e-5);
    near!(angle_between(stage.local(shake).1, yawed(3.0)), 0.0, 1e-5);
    near!(stage.lens().fov.to_degrees(), 75.0, 1e-4);
    assert_eq!(*stage.orbit().tuning.zoom.distance, 4.0);
}

#[test]
fn a_saved_game_goes_on_with_the_same_random_numbers_and_the_same_rig() {
    let [straight, reloaded] = [false, true].map(|reloads| {
        let mut stage = Stage::directed();
        let head = stage.head;
        stage.director().cut_to(head);
        stage.shake().kick();
        stage.wait(3.0);
        if reloads {
            let saved = stage.save();
            stage.load(&saved);
        }
        stage.shake().kick();
        stage.tick(DT);
        (stage.director().live_rig(), stage.eye(), stage.local(stage.shake))
    });
    assert_eq!(straight, reloaded);
}

#[test]
fn a_scene_that_lacks_a_field_or_a_group_loads_with_its_default() {
    let mut stage = Stage::plain_arm();
    *stage.orbit().tuning.collision.radius = 0.3;
    let saved = stage.save();
    assert!(saved.contains("Shoulder[") && saved.contains("Collision["));
    stage.load(&saved.replace("Shoulder[", "Retired[").replace("Collision[", "Removed["));
    let tuning = &stage.orbit().tuning;
    assert_eq!(
        (*tuning.pivot.shoulder, *tuning.collision.radius, *tuning.zoom.distance),
        (0.5, 0.2, 4.0)
    );
}

#[test]
fn a_saved_game_resumes_aiming_and_a_lock() {
    let mut stage = Stage::third_person();
    let enemy = stage.pivot(Node::NONE, v(6.0, 1.0, 6.0));
    stage.orbit().lock_on(enemy);
    stage.orbit().set_aiming(true);
    stage.wait(3.0);
    let (eye, view, fov) = (stage.eye(), stage.view(), stage.fov());
    stage.reload();
    stage.tick(DT);
    near!((stage.eye() - eye).norm(), 0.0, 0.01);
    near!(angle_between(stage.view(), view), 0.0, 0.01);
    assert_eq!((stage.fov(), stage.orbit().locked_on()), (fov, Some(enemy)));
}

#[test]
fn a_saved_game_resumes_the_sights_the_spray_and_the_recoil_that_is_owed() {
    let mut stage = Stage::first_person();
    let pattern = (1..=5).map(|step| RecoilStep::new(0.0, -(step as f32)));
    *stage.gun().tuning.recoil.pattern = pattern.collect();
    stage.gun().set_aiming(true);
    stage.wait(0.5);
    (0..3).for_each(|_| stage.gun().fire());
    stage.tick(DT);
    stage.reload();
    stage.gun().fire();
    stage.wait(0.14);
    near!(stage.look().pitch(), -10.0, 0.02);
    stage.wait(3.0);
    near!(stage.look().pitch(), 0.0, 1e-3);
    near!(stage.fov(), 56.25, 1e-3);
}
