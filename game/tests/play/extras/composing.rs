//! A fixed shot that composes, holds a group and zooms.

use crate::stage::framing::{Vec2, MIDDLE};
use crate::stage::{angle_between, v, Node, Stage, Vec3, DT};
use crate::{jerk, near, seeds};
use fastrand::Rng;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::{tuning::FramedTarget, FixedShot};

fn watched() -> Stage {
    let mut stage = Stage::empty();
    stage.player = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
    stage.rig = stage.shot(v(0.0, 4.0, -12.0));
    stage.add_camera(stage.rig);
    stage.screen(1280, 720);
    let player = stage.player;
    let it = shot(&mut stage);
    (*it.target, *it.tuning.composes) = (player, true);
    stage
}

fn shot(stage: &mut Stage) -> &mut FixedShot {
    stage.script(stage.rig)
}

fn subject(stage: &Stage) -> Vec2 {
    stage.place(stage.position(stage.player) + MIDDLE)
}

#[test]
fn it_turns_only_for_a_subject_that_leaves_the_dead_zone_and_keeps_its_horizon_level() {
    let mut stage = watched();
    let compose = &mut shot(&mut stage).tuning.compose;
    (*compose.screen_x, *compose.screen_y, *compose.dead_width) = (0.3, 0.4, 0.2);
    stage.tick(DT);
    near!((subject(&stage) - Vec2::new(-0.4, -0.2)).norm(), 0.0, 1e-3);
    let view = stage.view();
    stage.play(1.0, 60.0, |stage, time| stage.walk_to(v(-2.0 * time, 0.0, 0.0)));
    near!(angle_between(stage.view(), view), 0.0, 0.01);
    stage.play(4.0, 60.0, |stage, time| stage.walk_to(v(-2.0 - 6.0 * time.min(1.0), 0.0, 0.0)));
    near!(subject(&stage).x, -0.2, 2e-3);
    near!((stage.view() * Vec3::x()).y, 0.0, 1e-4);
    near!((stage.eye() - v(0.0, 4.0, -12.0)).norm(), 0.0, 1e-4);
}

#[test]
fn at_random_speeds_the_subject_never_crosses_the_hard_edge() {
    let mut touched = 0;
    for seed in seeds(12) {
        let (mut stage, rng) = (watched(), &mut Rng::with_seed(seed));
        let (edge, compose) = (0.3 + rng.f32() * 0.6, &mut shot(&mut stage).tuning.compose);
        (*compose.soft_width, *compose.soft_height, *compose.half_life_x) = (edge, edge, 2.0);
        let (mut feet, mut goal) = (Vec3::zeros(), Vec3::zeros());
        for tick in 0..300 {
            if tick % 20 == 0 {
                goal = v(rng.f32() - 0.5, rng.f32() * 0.2, rng.f32() - 0.7) * 40.0;
            }
            feet += (goal - feet).cap_magnitude(2.0);
            stage.walk_to(feet);
            stage.tick(DT);
            let off = subject(&stage).amax();
            assert!(off < edge + 2e-3, "{off} is past {edge} in tick {tick} of seed {seed}");
            touched += usize::from(off > edge - 0.01);
        }
    }
    assert!(touched > 100, "the edge was reached only {touched} times");
}

#[test]
fn it_zooms_to_hold_its_subjects_size() {
    let mut stage = watched();
    let tuning = &mut shot(&mut stage).tuning;
    (*tuning.zoom.hold_size, *tuning.group.fill) = (true, 0.5);
    for depth in [-4.0, 4.0, 12.0] {
        stage.walk_to(v(0.0, 3.1, depth));
        stage.wait(4.0);
        near!(stage.place(v(0.0, 5.0, depth)).y - stage.place(v(0.0, 4.0, depth)).y, 0.5, 0.01);
    }
    stage.walk_to(v(0.0, 3.1, 500.0));
    stage.wait(1.0);
    near!(stage.fov(), 5.0, 1e-3);
}

#[test]
fn it_widens_to_hold_a_group_and_one_that_comes_or_goes_makes_no_jump() {
    let mut stage = watched();
    stage.lens().fov = 30f32.to_radians();
    let other = stage.pivot(Node::NONE, v(14.0, 1.0, 0.0));
    let read = |stage: &mut Stage| subject(stage).push(0.0);
    let mut path = stage.record(0.1, |_, _| {}, read);
    shot(&mut stage).others.push(FramedTarget::new(other));
    path.extend(stage.record(4.0, |_, _| {}, read));
    assert!(subject(&stage).amax() < 0.8 && stage.place(stage.position(other)).amax() < 0.8);
    assert!(stage.fov() > 40.0);
    stage.enable(other, false);
    path.extend(stage.record(5.0, |_, _| {}, read));
    assert!(jerk(&path) < 0.01, "it jumped by {}", jerk(&path));
    near!(stage.fov(), 30.0, 0.01);
}

#[test]
fn an_orthographic_shot_zooms_out_to_hold_its_targets() {
    let mut stage = Stage::empty();
    let [left, right] = [15.0, -15.0].map(|x| stage.pivot(Node::NONE, v(x, 0.0, 0.0)));
    let mut shot = FixedShot::default();
    (*shot.target, *shot.others) = (left, vec![fyrox_camera_rig::tuning::FramedTarget::new(right)]);
    stage.rig = stage.scripted(Node::NONE, v(0.0, 0.0, -10.0), shot);
    stage.add_camera(stage.rig);
    stage.orthographic(5.0);
    stage.screen(1280, 720);
    stage.wait(3.0);
    near!(stage.place(v(-16.0, 0.0, 0.0)).x, 0.7, 1e-2);
    near!(stage.place(v(16.0, 0.0, 0.0)).x, -0.7, 1e-2);
}
