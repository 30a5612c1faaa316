//! What costs next to nothing, as it isn't shown or hasn't changed: at the usual size, and at ten times it.

use crate::stage::{at, geometry::Block, v, Node, Stage, Vec3, DT};
use fyrox::core::algebra::Matrix4;
use fyrox::graph::SceneGraph;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox::scene::{collider::ColliderShape, mesh::MeshBuilder};
use fyrox_camera_rig::tuning::{BoundsShape, SequenceShot, Staging};
use fyrox_camera_rig::{CameraSequence, FixedShot, ImpulseSource};
use std::time::Instant;

const ROUNDS: usize = 5;
const TICKS: usize = 130;

/// Builds a scene of some size, with our scripts or without them.
type Build = fn(usize, bool) -> Stage;

/// The whole engine's mean tick and its longest, in milliseconds. Each tick counts at its best.
fn ticks(build: impl Fn() -> Stage) -> [f64; 2] {
    let mut best = [f64::MAX; TICKS];
    for _ in 0..ROUNDS {
        let mut stage = build();
        stage.wait(0.2);
        for best in &mut best {
            let start = Instant::now();
            stage.tick(DT);
            *best = best.min(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    [best.iter().sum::<f64>() / TICKS as f64, best.into_iter().fold(0.0, f64::max)]
}

/// A place on a square grid, away from the player.
fn place(index: usize, count: usize, height: f32) -> Vec3 {
    let side = count.isqrt() + 1;
    v((index % side) as f32, 0.0, (index / side) as f32) * (50.0 / side as f32)
        + v(6.0, height, 6.0)
}

fn town(people: usize, has_scripts: bool) -> Stage {
    let mut stage = Stage::third_person();
    stage.add_hills();
    stage.walk_to(v(0.0, 0.2, 0.0));
    for index in 0..people {
        let feet = place(index, people, 2.5);
        let speaker = stage.person(RigidBodyType::Static, feet);
        let mut sequence = CameraSequence::default();
        *sequence.zone = stage.sensor(Block::new(feet, Vec3::repeat(2.0)));
        for staging in [Staging::TwoShot, Staging::OverPartner, Staging::OverTarget] {
            let mut shot = FixedShot::default();
            (*shot.target, *shot.tuning.dialogue.staging) = (speaker, staging);
            let node = add(&mut stage, Node::NONE, feet, has_scripts.then_some(shot));
            sequence.shots.push(SequenceShot::new(node, 0.0, 1.0));
        }
        add(&mut stage, Node::NONE, feet, has_scripts.then_some(sequence));
    }
    stage
}

fn add(
    stage: &mut Stage,
    parent: Node,
    at: Vec3,
    script: Option<impl fyrox::script::ScriptTrait>,
) -> Node {
    match script {
        Some(script) => stage.scripted(parent, at, script),
        None => stage.pivot(parent, at),
    }
}

fn zones(count: usize, has_scripts: bool) -> Stage {
    let mut stage = Stage::directed();
    for index in 0..count {
        let mut shot = FixedShot::default();
        *shot.target = stage.player;
        *shot.zone = stage.sensor(Block::new(place(index, count, 1.0), Vec3::repeat(2.0)));
        add(&mut stage, Node::NONE, place(index, count, 4.0), has_scripts.then_some(shot));
    }
    stage
}

fn outline(triangles: usize, has_scripts: bool) -> Stage {
    let mut stage = Stage::two_d();
    let slices = (triangles / 2).isqrt();
    let ball = SurfaceData::make_sphere(slices, slices, 40.0, &Matrix4::identity());
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(ball)).build();
    let mesh = MeshBuilder::new(at(Vec3::zeros())).with_surfaces(vec![surface]);
    let mesh = stage.attach(Node::NONE, mesh.build_node());
    if has_scripts {
        stage.framing().set_bounds(mesh);
        *stage.framing().tuning.follow.bounds_shape = BoundsShape::Outline;
    }
    stage
}

fn falling_crates(count: usize, has_scripts: bool) -> Stage {
    let mut stage = Stage::third_person();
    stage.add(Block::floor());
    for index in 0..count {
        let shape = ColliderShape::cuboid(0.3, 0.3, 0.3);
        let body = stage.body(RigidBodyType::Dynamic, place(index, count, 3.0), shape, false);
        stage.graph_mut().try_get_mut_of_type::<RigidBody>(body).unwrap().set_gravity_scale(1.0);
        let mut source = ImpulseSource::default();
        *source.tuning.on_collision = true;
        add(&mut stage, body, Vec3::zeros(), has_scripts.then_some(source));
    }
    stage
}

pub fn report() {
    println!(
        "\n| Idle things | Mean tick | Without | Longest tick | Without |\n|---|---|---|---|---|"
    );
    let cases: [(&str, usize, Build); 4] = [
        ("dialogues in a town on terrain, and none plays", 50, town),
        ("shots with zones, and the player is in none", 50, zones),
        ("triangles in a still outline", 5000, outline),
        ("crates with `on_collision` land together", 100, falling_crates),
    ];
    for (name, usual, build) in cases {
        for size in [usual, 10 * usual] {
            let [[mean, longest], [bare_mean, bare_longest]] =
                [true, false].map(|it| ticks(|| build(size, it)));
            println!("| {size} {name} | {mean:.2} ms | {bare_mean:.2} ms | {longest:.2} ms | {bare_longest:.2} ms |");
        }
    }
}
