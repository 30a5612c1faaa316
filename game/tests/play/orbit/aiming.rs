//! An over-the-shoulder aim can be trusted beside walls and in doorways.

use crate::stage::{angle_between, geometry::Block, level::Colliders, v, Stage, Vec3, DT};
use crate::{largest, near, smallest};
use fyrox::scene::rigidbody::RigidBodyType;

/// The face of the wall that is aimed at.
const FAR_WALL: f32 = 12.0;

fn aiming(max_correction: f32) -> Stage {
    let mut stage = Stage::third_person();
    stage.add(Block::between([-40.0, -9.0, FAR_WALL], [40.0, 20.0, FAR_WALL + 1.0]));
    *stage.orbit().tuning.aim.max_correction = max_correction;
    stage.orbit().set_aiming(true);
    stage
}

/// A wall across the origin, with a door in it.
fn add_door(stage: &mut Stage, width: f32) {
    for side in [-1.0, 1.0] {
        stage.add(Block::between([side * width / 2.0, 0.0, 0.0], [side * 9.0, 4.0, 0.2]));
    }
    stage.add(Block::between([-9.0, 2.1, 0.0], [9.0, 4.0, 0.2]));
}

/// Where the middle of the picture meets the far wall. The aim ray must agree.
fn crosshair(stage: &mut Stage) -> Vec3 {
    let (ray, eye, forward) = (stage.orbit().aim_ray().unwrap(), stage.eye(), stage.forward());
    assert!(stage.is_clear(), "the view at {eye:?} is in a wall");
    near!((ray.origin - eye).norm(), 0.0, 1e-5);
    near!((ray.direction - forward).norm(), 0.0, 1e-5);
    eye + forward * (FAR_WALL - eye.z) / forward.z
}

fn largest_step(points: &[Vec3]) -> f32 {
    largest(points.windows(2).map(|pair| (pair[1] - pair[0]).norm()))
}

#[test]
fn a_doorway_moves_the_crosshair_by_under_a_tenth_of_a_metre_in_a_tick() {
    for colliders in [Colliders::Boxes, Colliders::Meshes] {
        for (width, x) in [(0.9, 0.0), (0.9, 0.1), (0.9, -0.1), (0.75, 0.0), (1.4, -0.3)] {
            for speed in [-4.0f32, -2.0, -0.7, 0.7, 2.0, 4.0] {
                let mut stage = aiming(0.0);
                stage.colliders = colliders;
                add_door(&mut stage, width);
                let walk = |stage: &mut Stage, time: f32| {
                    stage.walk_to(v(x, 0.0, speed * time - 4.0 * speed.signum()))
                };
                let step = largest_step(&stage.record(8.0 / speed.abs(), walk, crosshair));
                assert!(
                    step < 0.1,
                    "{step} m at {speed} m/s and X = {x}, in {width} m of {colliders:?}"
                );
            }
        }
    }
}

#[test]
fn a_few_degrees_towards_a_wall_keep_the_arm() {
    for wall in [0.36, 0.6, 0.85] {
        let mut stage = aiming(0.0);
        stage.add(Block::wall_left(-wall - 0.5));
        let turn =
            |stage: &mut Stage, time: f32| stage.orbit().set_angles(4.0 * time.min(2.0), 0.0);
        let arms = stage.record(4.0, turn, |stage| (crosshair(stage), stage.arm()).1);
        assert!(smallest(arms.clone()) > 1.9, "{} m, by a wall {wall} m away", smallest(arms));
    }
}

/// Backs through a door, and then beside a wall that the shoulder must be tucked in for.
fn back_into_a_corridor(stage: &mut Stage) -> Vec<Vec3> {
    add_door(stage, 0.9);
    stage.add(Block::between([-0.65, 0.0, -9.0], [-0.45, 4.0, 0.0]));
    stage.walk_to(v(0.0, 0.0, 4.0));
    stage.wait(2.0);
    stage.record(4.0, |stage, time| stage.walk_to(v(0.0, 0.0, 4.0 - 2.0 * time)), crosshair)
}

#[test]
fn a_small_turn_holds_the_crosshair_on_its_point_up_to_the_tuned_angle() {
    let drifts = [0.0, 0.5, 5.0].map(|most| {
        let mut stage = aiming(most);
        let points = back_into_a_corridor(&mut stage);
        assert!(angle_between(stage.view(), Default::default()) <= most + 1e-3);
        stage.orbit().set_aiming(false);
        stage.wait(0.4);
        near!(angle_between(stage.view(), Default::default()), 0.0, 1e-4, "once the aim ends");
        largest(points.iter().map(|point| (point - points[0]).norm()))
    });
    assert!(drifts[0] > 0.4 && drifts[1] > 0.2 && drifts[2] < 0.02, "{drifts:?}");
}

#[test]
fn a_corrected_view_passes_a_doorway_as_calmly_and_ends_straight() {
    for x in [-0.1, 0.0, 0.13, 0.17] {
        for speed in [-4.0f32, -2.0, 0.7, 2.0, 4.0] {
            let mut stage = aiming(5.0);
            add_door(&mut stage, 1.0);
            let walk = |stage: &mut Stage, time: f32| {
                stage.walk_to(v(x, 0.0, (speed * time).clamp(-10.0, 10.0) - 5.0 * speed.signum()))
            };
            walk(&mut stage, 0.0);
            stage.wait(2.0);
            let step = largest_step(&stage.record(10.0 / speed.abs() + 3.0, walk, crosshair));
            let turn = angle_between(stage.view(), Default::default());
            assert!(step < 0.1 && turn < 1e-3, "{step} m and {turn}° at {speed} m/s and X = {x}");
        }
    }
}

#[test]
fn a_short_teleport_leaves_no_turn_from_the_place_before() {
    let mut stage = aiming(5.0);
    back_into_a_corridor(&mut stage);
    for block in Block::room(v(20.0, 0.0, -4.0), 3.0, 2.5) {
        stage.add(block);
    }
    for feet in [v(8.0, 0.0, -4.0), v(14.0, 0.0, -4.0), v(20.0, 0.0, -4.0)] {
        stage.walk_to(feet);
        let turn = |stage: &mut Stage| angle_between(stage.view(), Default::default());
        near!(largest(stage.record(1.0, |_, _| {}, turn)), 0.0, 1e-3, "at {feet:?}");
    }
}

#[test]
fn the_correction_holds_in_a_pause_and_gives_way_to_a_lock() {
    let mut stage = aiming(5.0);
    back_into_a_corridor(&mut stage);
    stage.wait(1.0);
    let before = crosshair(&mut stage);
    fyrox_camera_rig::SceneCameras::of(stage.graph_mut()).set_paused(true);
    stage.wait(0.5);
    near!((crosshair(&mut stage) - before).norm(), 0.0, 1e-4);
    fyrox_camera_rig::SceneCameras::of(stage.graph_mut()).set_paused(false);

    let enemy = stage.person(RigidBodyType::Static, v(0.0, 0.5, 10.0));
    stage.tick(DT);
    stage.orbit().lock_on(enemy);
    stage.wait(2.0);
    let point = stage.orbit().lock_point().unwrap();
    near!((point - stage.eye()).cross(&stage.forward()).norm(), 0.0, 0.01);
}
