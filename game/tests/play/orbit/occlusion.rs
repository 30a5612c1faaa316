use crate::stage::{geometry::Block, level::Colliders, v, Stage, Vec3, DT};
use crate::{changes, largest, near, smallest};
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};

fn on_boxes_and_meshes(test: impl Fn(Stage)) {
    for colliders in [Colliders::Boxes, Colliders::Meshes] {
        let mut stage = Stage::plain_arm();
        stage.colliders = colliders;
        test(stage);
    }
}

/// The arm's length, from a frame that must be clear.
fn clear_arm(stage: &mut Stage) -> f32 {
    assert!(
        stage.is_clear(),
        "the view at {:?} is in a wall of {:?}",
        stage.eye(),
        stage.colliders
    );
    stage.arm()
}

#[test]
fn the_first_frame_is_clear() {
    on_boxes_and_meshes(|mut stage| {
        stage.add(Block::wall_behind(-2.0));
        near!(stage.record(DT, |_, _| {}, clear_arm)[0], 1.8, 0.005);
    });
    let mut stage = Stage::plain_arm();
    let body = RigidBodyBuilder::new(crate::stage::at(v(0.0, 0.0, -4.0)))
        .with_body_type(RigidBodyType::Static);
    let body = stage.graph_mut().add_node(body.build_node());
    stage.attach(
        body,
        ColliderBuilder::new(Default::default())
            .with_shape(ColliderShape::cuboid(9.0, 9.0, 2.0))
            .build_node(),
    );
    stage.tick(DT);
    near!(stage.arm(), 1.8, 0.005, "with the collider made after its body");
}

#[test]
fn a_probe_that_starts_in_a_wall_stays_clear() {
    on_boxes_and_meshes(|mut stage| {
        stage.add(Block::wall_left(0.1));
        let arms =
            stage.record(4.0, |stage, time| stage.orbit().set_angles(90.0 * time, 0.0), clear_arm);
        near!(arms[80], 4.0, 0.05, "facing the wall");
    });
}

#[test]
fn the_shoulder_does_not_go_through_a_wall() {
    on_boxes_and_meshes(|mut stage| {
        *stage.orbit().tuning.pivot.shoulder = -0.75;
        stage.add(Block::wall_left(0.4));
        let walk = |stage: &mut Stage, time: f32| {
            stage.walk_to(v(0.0, 0.0, 3.0 * time));
            if (time * 60.0).round() % 90.0 == 0.0 {
                stage.orbit().swap_shoulder();
            }
        };
        let sides = stage.record(5.0, walk, |stage| {
            clear_arm(stage);
            let behind = stage.position(stage.player).z - stage.eye().z;
            assert!(behind > 3.95, "a wall at the side pulled the camera in to {behind} m");
            stage.eye().x
        });
        assert!(largest(sides.clone()) < 0.22, "the eye reached x = {}", largest(sides));
        near!(smallest(sides), -0.75, 0.01);
    });
}

#[test]
fn zoom_does_not_override_a_wall() {
    on_boxes_and_meshes(|mut stage| {
        *stage.orbit().tuning.zoom.distance = 2.0;
        let wall = stage.add(Block::wall_behind(-2.0));
        for notches in [-4.0, 4.0, -4.0] {
            stage.orbit().zoom(notches);
            assert!(largest(stage.record(1.0, |_, _| {}, clear_arm)) < 1.82);
        }
        stage.remove_last(wall);
        stage.wait(2.0);
        near!(stage.arm(), 6.0, 1e-3);
    });
}

#[test]
fn a_passing_pole_does_not_pull_the_camera_in() {
    for speed in [5.0, 2.0, 1.0] {
        on_boxes_and_meshes(|mut stage| {
            stage.add(Block::post(0.0, -2.0, 0.1));
            let arms = stage.record(
                8.0 / speed,
                |stage, time| stage.walk_to(v(speed * time - 4.0, 0.0, 0.0)),
                clear_arm,
            );
            assert!(
                smallest(arms.clone()) >= 3.9,
                "the arm dipped to {} m at {speed} m/s",
                smallest(arms)
            );
        });
    }
}

#[test]
fn stopping_behind_a_pole_brings_the_target_back_into_view() {
    on_boxes_and_meshes(|mut stage| {
        stage.add(Block::post(0.0, -2.0, 0.1));
        stage.play(2.0, 60.0, |stage, time| stage.walk_to(v(2.0 * time - 4.0, 0.0, 0.0)));
        let hidden = stage.record(
            2.0,
            |_, _| {},
            |stage| stage.geometry.cuts(stage.eye(), v(0.0, 1.5, 0.0)),
        );
        assert!(
            hidden.iter().filter(|is_hidden| **is_hidden).count() <= 18
                && !hidden[40..].contains(&true)
        );
        near!(clear_arm(&mut stage), 1.75, 0.01);
    });
}

#[test]
fn the_camera_comes_back_out_steadily_and_the_same_each_time() {
    on_boxes_and_meshes(|mut stage| {
        let returns = [(); 3].map(|()| {
            let wall = stage.add(Block::wall_behind(-1.0));
            stage.wait(1.0);
            stage.remove_last(wall);
            stage.record(2.0, |_, _| {}, clear_arm)
        });
        let top_speed = *stage.orbit().tuning.collision.max_speed;
        for arms in &returns {
            assert!(arms[0] < 1.0 && arms[119] == 4.0);
            assert!(changes(arms).all(|rise| (0.0..=top_speed * DT).contains(&rise)));
            arms.iter().zip(&returns[0]).for_each(|(arm, first)| near!(*arm, *first, 1e-3));
        }
    });
}

#[test]
fn backing_into_a_wall_is_clear_and_does_not_jitter() {
    on_boxes_and_meshes(|mut stage| {
        stage.add(Block::wall_behind(-6.5));
        let arms = stage.record(
            3.0,
            |stage, time| stage.walk_to(v(0.0, 0.0, 6.0 * ((time - 1.0).abs() - 1.0))),
            clear_arm,
        );
        let moves: Vec<f32> = changes(&arms).filter(|change| change.abs() > 2e-3).collect();
        assert_eq!(
            moves.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count(),
            1,
            "in, then out: {moves:?}"
        );
        assert!(largest(moves.iter().map(|change| change.abs())) <= 0.2001);
    });
}

#[test]
fn sliding_along_a_wall_does_not_tremble_and_rest_is_exact() {
    on_boxes_and_meshes(|mut stage| {
        stage.add(Block::wall_behind(-2.0));
        stage.orbit().set_angles(20.0, 10.0);
        let arms =
            stage.record(4.0, |stage, time| stage.walk_to(v(3.0 * time, 0.0, 0.0)), clear_arm);
        let tremble = largest(changes(&arms[60..]).map(f32::abs));
        assert!(tremble < 1e-3, "the arm trembles by {tremble} m");
        stage.wait(2.0);
        let poses = stage.record(2.0, |_, _| {}, |stage| (stage.eye(), stage.view()));
        assert!(poses.iter().all(|pose| *pose == poses[0]));
    });
}

#[test]
fn a_door_that_closes_on_the_arm_never_clips() {
    for (from, velocity) in [
        (v(-6.0, 1.5, -4.0), v(3.0, 0.0, 0.0)),
        (v(0.0, -4.0, -4.0), v(0.0, 3.0, 0.0)),
        (v(-6.0, 1.5, -2.0), v(3.0, 0.0, 0.0)),
    ] {
        on_boxes_and_meshes(|mut stage| {
            let door = stage.add(Block::new(from, v(3.0, 3.0, 0.6)));
            let push = |stage: &mut Stage, time: f32| {
                stage.geometry.blocks[0].centre = from + velocity * time;
                stage.put(door, from + velocity * time);
            };
            near!(stage.record(2.0, push, clear_arm)[119], -from.z - 0.5, 0.01);
        });
    }
}

#[test]
fn a_collider_removed_in_mid_tick_is_gone_at_once() {
    on_boxes_and_meshes(|mut stage| {
        let wall = stage.add(Block::wall_behind(-2.0));
        stage.wait(0.5);
        stage.in_tick(move |ctx| ctx.scene.graph.remove_node(wall));
        stage.tick(DT);
        assert!(stage.arm() > 1.801);
    });
}

#[test]
fn a_field_of_view_that_widens_against_a_wall_stays_clear() {
    on_boxes_and_meshes(|mut stage| {
        stage.lens().z_near = 0.3;
        stage.add(Block::wall_behind(-3.0));
        stage.orbit().set_angles(-35.0, 0.0);
        let widen = |stage: &mut Stage, time: f32| {
            stage.lens().fov = (if time < 1.0 { 30.0 } else { 120.0f32 }).to_radians()
        };
        let arms = stage.record(2.0, widen, clear_arm);
        assert!(arms[119] < arms[0] - 0.5);
    });
}

#[test]
fn a_gap_narrower_than_the_probe_stays_clear() {
    on_boxes_and_meshes(|mut stage| {
        stage.add(Block::wall_left(0.18));
        stage.add(Block::wall_left(-0.68));
        let arms = stage.record(
            4.0,
            |stage, time| stage.orbit().set_angles(90.0 * time - 1.5, 0.0),
            clear_arm,
        );
        near!(arms[0], 4.0, 1e-3);
    });
}

#[test]
fn sweeps_find_terrain_in_every_direction_even_when_level() {
    let mut stage = Stage::plain_arm();
    stage.add_hills();
    let valley = stage.geometry.stand(v(-3.5, 0.0, -2.6), 0.35);
    *stage.orbit().tuning.zoom.distance = 12.0;
    stage.walk_to(valley);
    for yaw in 0..360 {
        stage.orbit().set_angles(yaw as f32, 0.0);
        stage.orbit().snap();
        stage.tick(DT);
        assert!(clear_arm(&mut stage) < 6.0);
        assert!(
            !stage.geometry.cuts(stage.eye(), valley + Vec3::y() * 1.5),
            "a hill hides the player at yaw {yaw}"
        );
    }
}
