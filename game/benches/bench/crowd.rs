//! What our calls cost in a large scene, against a small one.

use crate::stage::{v, Node, Stage, Vec3, DT};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::{
    base::BaseBuilder, joint::JointBuilder, mesh::MeshBuilder, rigidbody::RigidBodyType,
};
use fyrox::{core::algebra::Matrix4, graph::SceneGraph};
use fyrox_camera_rig::{
    tooling, tuning::RideBy, CameraFade, CameraRail, FixedShot, Impulse, OrbitCamera,
};
use std::{hint::black_box, time::Instant};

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

/// Milliseconds that `work` adds to a second of ticks and frames, in a scene that `build` makes.
fn added_time(build: impl Fn(&mut Stage), work: impl Fn(&mut Stage)) -> f64 {
    let [with, without] = [true, false].map(|has_work| {
        let mut stage = Stage::plain_arm();
        build(&mut stage);
        if has_work {
            work(&mut stage);
        }
        let mut display = stage.on_display(60.1);
        display.wait(0.5);
        let round = |_| {
            let start = Instant::now();
            for _ in 0..60 {
                display.frame([0.0; 2], |_, _| {});
                // The renderer reads each mesh's box.
                black_box(
                    display
                        .stage
                        .graph()
                        .try_get_node(display.stage.gun)
                        .ok()
                        .map(|it| it.local_bounding_box()),
                );
            }
            start.elapsed().as_secs_f64() * 1e3
        };
        (0..5 * ROUNDS).map(round).fold(f64::MAX, f64::min)
    });
    with - without
}

fn watching_shots(joints: usize) -> f64 {
    let add_joints = |stage: &mut Stage| {
        let mut last = stage.person(RigidBodyType::Static, v(50.0, 0.0, 0.0));
        for index in 0..joints {
            let next = stage.person(RigidBodyType::Static, v(50.0, 0.0, index as f32));
            let joint = JointBuilder::new(BaseBuilder::new())
                .with_body1(last.transmute())
                .with_body2(next.transmute());
            stage.attach(Node::NONE, joint.build_node());
            last = next;
        }
    };
    added_time(add_joints, |stage| {
        let mut shot = FixedShot::default();
        *shot.target = stage.player;
        (0..200).for_each(|index| {
            _ = stage.scripted(Node::NONE, v(index as f32, 5.0, 5.0), shot.clone())
        });
    })
}

fn faded_model(slices: usize) -> f64 {
    let add_model = |stage: &mut Stage| {
        let ball = SurfaceData::make_sphere(slices, slices, 0.5, &Matrix4::identity());
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(ball)).build();
        let model = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build_node();
        stage.gun = stage.attach(stage.player, model);
        *stage.orbit().tuning.zoom.distance = 0.95;
    };
    added_time(add_model, |stage| {
        let model = stage.gun;
        stage.graph_mut()[model].add_script(CameraFade::default());
    })
}

/// Milliseconds for a second of an orbit and one fade over a forest. The engine's time for
/// the meshes would drown that, so only the cameras run.
fn faded_forest(trees: usize) -> f64 {
    let mut stage = Stage::plain_arm();
    let forest = stage.scripted(Node::NONE, Vec3::zeros(), CameraFade::default());
    let crown =
        SurfaceResource::new_embedded(SurfaceData::make_sphere(12, 12, 1.0, &Matrix4::identity()));
    let (surface, side) = (SurfaceBuilder::new(crown).build(), trees.isqrt());
    for index in 0..trees {
        let [x, z] = [index % side, index / side].map(|it| (it as f32 - (side / 2) as f32) * 4.0);
        let tree = MeshBuilder::new(crate::stage::at(v(x, 1.5, z - 2.0)))
            .with_surfaces(vec![surface.clone()]);
        stage.attach(forest, tree.build_node());
    }
    stage.wait(0.1);
    assert!(stage.script::<CameraFade>(forest).faded() > 0.0);
    let round = |_| {
        let start = Instant::now();
        (0..600).for_each(|_| tooling::tick(stage.graph_mut(), DT, None));
        start.elapsed().as_secs_f64() * 1e2
    };
    (0..ROUNDS).map(round).fold(f64::MAX, f64::min)
}

/// Milliseconds for a second of an orbit among people who mill about, each with a model. The engine's
/// time for their bodies would drown that, so only the cameras are timed.
fn among_people(people: usize) -> f64 {
    let mut stage = Stage::third_person();
    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
    let surface = SurfaceBuilder::new(cube).build();
    let crowd: Vec<Node> = (0..people)
        .map(|_| {
            let body = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
            let model = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface.clone()]);
            stage.attach(body, model.build_node());
            body
        })
        .collect();
    let side = people.isqrt().max(1);
    let round = |_| {
        let mut seconds = 0.0;
        for tick in 0..60 {
            for (index, body) in crowd.iter().enumerate() {
                let [x, z] = [index % side, index / side].map(|it| it as f32 - side as f32 / 2.0);
                let sway = (tick as f32 * DT * std::f32::consts::TAU + index as f32).sin() * 0.3;
                stage.put(*body, v(x * 1.5 + sway, 0.0, z * 1.5));
            }
            let start = Instant::now();
            tooling::tick(stage.graph_mut(), DT, None);
            seconds += start.elapsed().as_secs_f64();
            stage.tick(DT);
        }
        seconds * 1e3
    };
    (0..ROUNDS).map(round).fold(f64::MAX, f64::min)
}

fn nearest_on_rail(player: Vec3) -> f64 {
    added_time(
        |stage| stage.walk_to(player),
        |stage| {
            let mut shot = FixedShot::default();
            (*shot.target, *shot.tuning.ride.by) = (stage.player, RideBy::Nearest);
            *shot.rail = stage.scripted(Node::NONE, Vec3::zeros(), CameraRail::default());
            (0..100).for_each(|index| _ = stage.pivot(*shot.rail, v(0.0, 3.0, index as f32)));
            stage.scripted(Node::NONE, Vec3::zeros(), shot);
        },
    )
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
    row(
        "A second of 200 shots that watch the player, among 300 joints, against none",
        [300, 0].map(watching_shots),
    );
    row("A second of an orbit among 100 people, against none", [100, 0].map(among_people));
    row("A second of an orbit among 1,000 people, against 100", [1000, 100].map(among_people));
    row("A second of a faded model of 100,000 vertices, against 500", [130, 9].map(faded_model));
    row(
        "A second of an orbit and a fade over 50,000 trees, against 500",
        [50_000, 500].map(faded_forest),
    );
    row(
        "A second of the nearest point on a rail of 100, from past its start, against beside it",
        [v(2.0, 0.0, -10.0), v(2.0, 0.0, 50.3)].map(nearest_on_rail),
    );
}
