//! What our calls cost in a large scene, against a small one.

use crate::stage::{v, Node, Stage, Vec3, DT};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::{Impulse, OrbitCamera};
use std::time::Instant;

const ROUNDS: usize = 7;

fn crowded(nodes: usize) -> Stage {
    let mut stage = Stage::third_person();
    (0..nodes).for_each(|index| _ = stage.pivot(Node::NONE, v(index as f32, 0.0, 0.0)));
    stage.wait(0.1);
    stage
}

/// Milliseconds, at best.
fn time(nodes: usize, work: impl Fn(&mut Stage)) -> f64 {
    let round = |_| {
        let (mut stage, start) = (crowded(nodes), Instant::now());
        work(&mut stage);
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..ROUNDS).map(round).fold(f64::MAX, f64::min)
}

/// Adds a body and its rigs, and runs their first tick.
fn spawn(stage: &mut Stage, rigs: usize) {
    let player = stage.person(RigidBodyType::KinematicPositionBased, v(20.0, 0.0, 0.0));
    for _ in 0..rigs {
        let rig = stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(player));
        stage.add_camera(rig);
    }
    stage.tick(DT);
}

pub fn report() {
    println!("\n| In a large scene | Measured | Against | Ratio |\n|---|---|---|---|");
    let row = |name: &str, [cost, base]: [f64; 2]| {
        println!("| {name} | {cost:.2} ms | {base:.2} ms | {:.1} |", cost / base)
    };
    let spawns = [100, 1].map(|rigs| time(10_000, |stage| spawn(stage, rigs)));
    row("Spawning 100 rigs among 10,000 nodes, against one", spawns);
    let blast = Impulse::new(Vec3::zeros(), 0.1, 20.0);
    let blasts = |stage: &mut Stage| (0..1000).for_each(|_| blast.apply(stage.graph_mut()));
    row(
        "1,000 impulses among 10,000 nodes, against 10",
        [10_000, 10].map(|nodes| time(nodes, blasts)),
    );
}
