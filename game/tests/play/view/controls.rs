//! `view(graph, player)`, for every kind of rig.

use crate::near;
use crate::stage::{
    angle_between, camera, geometry::Block, v, yawed, Node, Stage, Vec3, DT, GUN_REST,
};
use fyrox::core::color::Color;
use fyrox_camera_rig::*;

/// Each kind of view, facing +X.
fn views() -> Vec<Stage> {
    let mut all = vec![Stage::third_person(), Stage::first_person(), Stage::directed()];
    for stage in &mut all {
        view(stage.graph_mut(), 0).unwrap().look().unwrap().set_angles(90.0, 0.0);
    }
    let mut own = Stage::empty();
    own.camera = own.attach(Node::NONE, camera());
    let mut shot = Stage::empty();
    shot.rig = shot.shot(Vec3::zeros());
    shot.add_camera(shot.rig);
    for (node, stage) in [(own.camera, &mut own), (shot.rig, &mut shot)] {
        stage.graph_mut()[node].set_rotation(yawed(90.0));
    }
    all.extend([own, shot, Stage::framed(90.0, 50.0)]);
    all
}

#[test]
fn it_walks_and_aims_before_the_first_tick_and_after() {
    for (index, mut stage) in views().into_iter().enumerate() {
        stage.add(Block::between([9.0, -50.0, -50.0], [10.0, 50.0, 50.0]));
        for _ in 0..2 {
            assert!(view(stage.graph_mut(), 1).is_none());
            let camera = stage.camera;
            let view = view(stage.graph_mut(), 0).unwrap();
            assert_eq!(view.camera(), camera);
            near!((view.flat_forward() - Vec3::x()).norm(), 0.0, 1e-4, "in view {index}");
            near!((view.flat_right() - Vec3::z()).norm(), 0.0, 1e-4, "in view {index}");
            stage.wait(0.5);
        }
        let (eye, forward) = (stage.eye(), stage.forward());
        let view = view(stage.graph_mut(), 0).unwrap();
        let ray = view.aim_ray().unwrap();
        near!((ray.origin - eye).norm() + (ray.direction - forward).norm(), 0.0, 1e-4);
        near!(view.aim_point(eye, 100.0).unwrap().hit.unwrap().position.x, 9.0, 1e-3);
    }
    assert!(view(Stage::empty().graph_mut(), 0).is_none());
}

#[test]
fn it_shakes_without_moving_the_aim_and_stops_at_once() {
    for (index, mut stage) in views().into_iter().enumerate() {
        stage.wait(0.5);
        let (eye, rest) = (stage.eye(), stage.view());
        view(stage.graph_mut(), 0).unwrap().add_trauma(1.0);
        view(stage.graph_mut(), 0).unwrap().shake().kick();
        let mut slow = Impulse::new(eye + v(9.0, 0.0, 0.0), 1.0, 50.0);
        slow.speed = 20.0;
        slow.apply(stage.graph_mut());
        stage.wait(0.1);
        assert!(angle_between(stage.view(), rest) > 0.3, "in view {index}");
        let aim = view(stage.graph_mut(), 0).unwrap().aim_ray().unwrap();
        near!((aim.direction - rest * Vec3::z()).norm(), 0.0, 1e-4, "in view {index}");
        view(stage.graph_mut(), 0).unwrap().stop_shake();
        for _ in 0..60 {
            stage.tick(DT);
            near!(
                angle_between(stage.view(), rest) + (stage.eye() - eye).norm(),
                0.0,
                1e-3,
                "in view {index}"
            );
        }
    }
}

#[test]
fn it_knows_of_a_cutscene_from_the_call_that_plays_it_and_keeps_the_walking_direction() {
    for (index, mut stage) in views().into_iter().enumerate() {
        let cutscene = stage.cutscene();
        stage.wait(0.5);
        assert!(!view(stage.graph_mut(), 0).unwrap().is_in_cutscene());
        stage.sequence(cutscene).play();
        for _ in 0..2 {
            let view = view(stage.graph_mut(), 0).unwrap();
            assert!(view.is_in_cutscene() && !view.is_flying());
            near!((view.flat_forward() - Vec3::x()).norm(), 0.0, 1e-4, "in view {index}");
            stage.wait(1.5);
        }
        stage.wait(9.0);
        let mut view = view(stage.graph_mut(), 0).unwrap();
        assert!(!view.is_in_cutscene() && !view.is_fading());
        view.fade_to(Color::BLACK, 1.0);
        assert!(view.is_fading());
    }
}

#[test]
fn it_fires_the_gun_that_is_visible() {
    let mut stage = Stage::first_person();
    let guns = [stage.gun, stage.scripted(stage.camera, GUN_REST, GunKickback::default())];
    for shown in guns {
        for gun in guns {
            stage.graph_mut()[gun].set_visibility(gun == shown);
        }
        view(stage.graph_mut(), 0).unwrap().fire();
        stage.wait(0.04);
        assert_eq!(
            guns.map(|gun| stage.local(gun).0.z < GUN_REST.z - 0.01),
            guns.map(|gun| gun == shown)
        );
        stage.wait(2.0);
    }
}
