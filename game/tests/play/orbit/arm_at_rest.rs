//! The arm comes to rest wherever the player stops, and an idle animation doesn't pump it.

use crate::course::legs::{between, clutter};
use crate::stage::{geometry::Block, level::Colliders, v, yawed, Stage, Vec3, DT};
use crate::{largest, near, seeds};
use fastrand::Rng;
use std::f32::consts::TAU;

const STOPS_IN_A_LEVEL: usize = 6;

fn stairs(rng: &mut Rng) -> Vec<Block> {
    let (rise, run) = (between(rng, 0.15, 0.25), between(rng, 0.25, 0.4));
    let step = |index: u32| {
        let (y, z) = (rise * index as f32, run * index as f32 - 2.0);
        [
            Block::between([-1.0, 0.0, z], [1.0, y + rise, z + run]),
            Block::between([-1.0, y + 2.8, z], [1.0, y + 3.0, z + run]),
        ]
    };
    (0..14).flat_map(step).chain([Block::wall_left(1.0)]).collect()
}

/// A room, a corner, a stairwell or clutter by turns, and half the width in which the player stops.
fn level(seed: u64, rng: &mut Rng) -> (Stage, f32) {
    let (blocks, reach) = match seed % 4 {
        0 => {
            let half = between(rng, 1.2, 4.0);
            (Block::room(Vec3::zeros(), 2.0 * half, between(rng, 2.1, 3.2)).to_vec(), half)
        }
        1 => {
            let rotation = yawed(between(rng, -40.0, 40.0));
            let turned = |wall: Block| Block { centre: rotation * wall.centre, rotation, ..wall };
            (vec![Block::wall_left(0.9), turned(Block::wall_behind(-1.3))], 0.9)
        }
        2 => (stairs(rng), 0.9),
        _ => (clutter(rng, 40, 18.0), 7.0),
    };
    let mut stage = Stage::third_person();
    stage.colliders = if rng.bool() { Colliders::Boxes } else { Colliders::Meshes };
    blocks.into_iter().chain([Block::floor()]).for_each(|block| _ = stage.add(block));
    (stage, reach)
}

/// Where a player stands who tries for `feet`: on the stairs, or else clear of the walls.
fn footing(stage: &Stage, seed: u64, feet: Vec3) -> Vec3 {
    if seed % 4 != 2 {
        return stage.geometry.stand(feet, 0.35);
    }
    let is_tread =
        |it: &&Block| it.centre.y == it.half.y && (it.centre.z - feet.z).abs() <= it.half.z + 0.1;
    let treads = stage.geometry.blocks.iter().filter(is_tread);
    v(feet.x.min(0.65), largest(treads.map(|it| 2.0 * it.half.y)), feet.z)
}

/// Walks and turns to random stops, and lists those at which `check` finds a fault.
fn faults_at_stops(check: impl Fn(&mut Stage, &mut Rng) -> Option<String>) -> Vec<String> {
    let mut faults = Vec::new();
    for seed in seeds(24) {
        let rng = &mut Rng::with_seed(seed);
        let (mut stage, reach) = level(seed, rng);
        let mut feet = Vec3::zeros();
        for stop in 0..STOPS_IN_A_LEVEL {
            let goal = v(between(rng, -reach, reach), 0.0, between(rng, -reach, reach));
            let (yaw, turn) = (stage.orbit().yaw(), between(rng, -180.0, 180.0));
            let pitch = between(rng, -25.0, 50.0);
            stage.orbit().set_aiming(rng.u8(..5) == 0);
            stage.play(1.5, 60.0, |stage, time| {
                let step = v(goal.x - feet.x, 0.0, goal.z - feet.z).cap_magnitude(4.0 * DT);
                feet = footing(stage, seed, feet + step);
                stage.walk_to(feet);
                stage.orbit().set_angles(yaw + turn * time / 1.5, pitch);
            });
            faults
                .extend(check(&mut stage, rng).map(|it| format!("seed {seed}, stop {stop}: {it}")));
        }
    }
    faults
}

fn path_length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|pair| (pair[1] - pair[0]).norm()).sum()
}

fn clear_eye(stage: &mut Stage) -> Vec3 {
    assert!(stage.is_clear(), "the view at {:?} is in a wall", stage.eye());
    stage.eye()
}

/// The most metres that the eye moves in a second, from the fourth second on.
fn unrest(stage: &mut Stage) -> f32 {
    stage.wait(3.0);
    largest(stage.record(2.0, |_, _| {}, clear_eye).chunks(60).map(path_length))
}

#[test]
fn it_does_not_tremble_in_the_corner_of_a_low_room() {
    let mut stage = Stage::third_person();
    Block::room(Vec3::zeros(), 6.0, 2.4).into_iter().for_each(|wall| _ = stage.add(wall));
    stage.play(1.0, 60.0, |stage, time| {
        stage.walk_to(v(2.566, 0.0, 2.640) * time);
        stage.orbit().set_angles(193.0 * time, 19.0 * time);
    });
    near!(unrest(&mut stage), 0.0, 1e-3);
}

#[test]
fn wherever_the_player_stops_the_camera_comes_to_rest_and_sees_them() {
    let faults = faults_at_stops(|stage, _| {
        let metres = unrest(stage);
        let is_hidden =
            stage.geometry.cuts(stage.eye(), stage.position(stage.player) + v(0.0, 1.575, 0.0));
        (metres >= 1e-3 || is_hidden).then(|| format!("{metres} m a second, hidden: {is_hidden}"))
    });
    assert!(faults.is_empty(), "{} faults: {faults:#?}", faults.len());
}

#[test]
fn a_swaying_target_moves_the_camera_no_further_than_it_sways() {
    let faults = faults_at_stops(|stage, rng| {
        let feet = stage.position(stage.player);
        // The three seconds that count hold whole periods, so the camera's lag doesn't matter.
        let (size, hz) = (between(rng, 0.01, 0.05), rng.u8(1..=6) as f32 / 3.0);
        let across = yawed(between(rng, 0.0, 360.0)) * v(size, 0.0, 0.0);
        let rise = v(0.0, size * rng.f32() / 2.0, 0.0);
        let sway = |stage: &mut Stage, time: f32| {
            let (sine, cosine) = (TAU * hz * time).sin_cos();
            stage.walk_to(feet + across * sine + rise * (cosine - 1.0));
        };
        let frames =
            stage.record(7.0, sway, |stage| (clear_eye(stage), stage.position(stage.player)));
        let (eyes, targets): (Vec<Vec3>, Vec<Vec3>) = frames[239..].iter().copied().unzip();
        let (moved, swayed) = (path_length(&eyes), path_length(&targets));
        (moved > swayed).then(|| format!("the eye moves {moved} m, and the target {swayed} m"))
    });
    assert!(faults.is_empty(), "{} faults: {faults:#?}", faults.len());
}

#[test]
fn a_camera_at_rest_still_gives_way_to_a_wall_and_comes_back_when_it_goes() {
    let mut stage = Stage::plain_arm();
    let sway = |stage: &mut Stage, time: f32| stage.walk_to(v(0.03 * (TAU * time).sin(), 0.0, 0.0));
    stage.play(3.0, 60.0, sway);
    let wall = stage.add(Block::wall_behind(-2.0));
    stage.play(2.0, 60.0, sway);
    near!(stage.arm(), 1.8, 0.01);
    stage.remove_last(wall);
    stage.play(2.0, 60.0, sway);
    near!(stage.arm(), 4.0, 1e-3);
}

#[test]
fn creeping_away_from_a_wall_lengthens_the_arm_evenly() {
    let mut stage = Stage::plain_arm();
    stage.add(Block::wall_behind(-1.0));
    let eyes = stage.record(10.0, |stage, time| stage.walk_to(v(0.0, 0.0, 0.08 * time)), clear_eye);
    near!(largest(eyes[60..].iter().map(|eye| eye.z)), -0.8, 0.02);
}
