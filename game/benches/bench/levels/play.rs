//! Plays a walk through a level in the headless engine, and prints where the camera was drawn
//! and how long each tick took.

use fyrox::asset::{io::FsResourceIo, manager::ResourceManager};
use fyrox::core::algebra::{Isometry3, UnitQuaternion, Vector3};
use fyrox::core::{log::Log, math::TriangleDefinition, pool::Handle, task::TaskPool};
use fyrox::engine::{ApplicationLoopController, Engine, EngineInitParams};
use fyrox::scene::collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource};
use fyrox::scene::graph::{physics::QueryFilter, Graph};
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::{vertex::StaticVertex, MeshBuilder};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::transform::TransformBuilder;
use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder, node::Node, Scene};
use fyrox_camera_rig::tuning::{KeepInSight, OrbitTuning};
use fyrox_camera_rig::{FramingCamera, OrbitCamera, Preset, PresetTuning};
use std::{cell::Cell, fmt::Write, sync::Arc, time::Instant};

type Vec3 = Vector3<f32>;

const DT: f32 = 1.0 / 60.0;

/// Yaw, pitch and weight of each ray beside the boom.
const FEELERS: [(f32, f32, f32); 6] = [
    (16.0, 0.0, 0.75),
    (-16.0, 0.0, 0.75),
    (32.0, 0.0, 0.5),
    (-32.0, 0.0, 0.5),
    (0.0, 20.0, 1.0),
    (0.0, -20.0, 0.5),
];

fn numbers(path: &str) -> Vec<f32> {
    std::fs::read_to_string(path)
        .unwrap()
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

fn add_level(graph: &mut Graph, corners: &[f32]) {
    let vertex =
        |at: &[f32]| StaticVertex { position: Vec3::from_row_slice(at), ..Default::default() };
    let vertices: Vec<_> = corners.chunks(3).map(vertex).collect();
    let triangles = (0..vertices.len() as u32)
        .step_by(3)
        .map(|i| TriangleDefinition([i, i + 1, i + 2]))
        .collect();
    let data = SurfaceData::new(
        VertexBuffer::new(vertices.len(), vertices).unwrap(),
        TriangleBuffer::new(triangles),
    );
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).build();
    let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph);
    let shape = ColliderShape::trimesh(vec![GeometrySource(mesh.to_base())]);
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph);
    let base = BaseBuilder::new().with_child(mesh).with_child(collider);
    RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph);
}

fn add_player(graph: &mut Graph) -> Handle<Node> {
    let capsule = ColliderShape::capsule(Vec3::y() * 0.3, Vec3::y() * 1.5, 0.3);
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(capsule).build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider));
    body.with_body_type(RigidBodyType::KinematicPositionBased).build(graph).to_base()
}

/// The usual ways to shorten an arm, applied to the rig's own smoothed pose.
struct Baseline<'a> {
    name: &'a str,
    player: Handle<Node>,
    fraction: f32,
}

impl Baseline<'_> {
    fn clear_fraction(&self, graph: &Graph, from: Vec3, by: Vec3, radius: f32) -> f32 {
        let is_level = |_: Handle<Node>, collider: &Collider| collider.parent() != self.player;
        let filter = QueryFilter { predicate: Some(&is_level), ..Default::default() };
        let (ball, start) =
            (parry3d::shape::Ball::new(radius), Isometry3::translation(from.x, from.y, from.z));
        graph
            .physics
            .cast_shape(graph, &ball, &start, &by, 1.0, false, filter)
            .map_or(1.0, |(_, hit)| hit.toi)
    }

    /// `boom` runs from the shoulder to `free_eye`.
    fn eye(&mut self, graph: &Graph, head: Vec3, free_eye: Vec3, boom: Vec3, up: Vec3) -> Vec3 {
        let (side, forward) = (free_eye - boom - head, -boom.normalize());
        let shoulder = head + side * self.clear_fraction(graph, head, side, 0.22);
        let hard = self.clear_fraction(graph, shoulder, boom, 0.2);
        let feel = |&(yaw, pitch, weight): &(f32, f32, f32)| {
            let turn = UnitQuaternion::new(
                up * yaw.to_radians() + up.cross(&forward) * pitch.to_radians(),
            );
            1.0 - weight * (1.0 - self.clear_fraction(graph, shoulder, turn * boom, 0.01))
        };
        let (goal, pace) = match self.name {
            "spring" | "pull-forward" => (hard, 1.0),
            "damped" => (hard, 1.0 - 0.5_f32.powf(DT / 0.3)),
            "feelers" => {
                let soft = FEELERS.iter().map(feel).fold(hard, f32::min);
                (soft, DT / if soft < self.fraction { 0.1 } else { 0.15 })
            }
            other => panic!("no camera is called {other}"),
        };
        self.fraction = (self.fraction + (goal - self.fraction) * pace).min(hard);
        shoulder + boom * self.fraction
    }
}

/// A preset's tuning, or the default.
fn tuning(camera: &str) -> OrbitTuning {
    if !camera.ends_with(".camrig") {
        return OrbitTuning::default();
    }
    let PresetTuning::Orbit(tuning) = Preset::load(camera).unwrap().tuning else {
        panic!("not an orbit")
    };
    tuning
}

/// It looks 35° down from 6 m, in one direction all the time.
fn framing(name: &str, collides: bool, player: Handle<Node>) -> Option<BaseBuilder> {
    let mut framing = FramingCamera::following(player);
    let tuning = &mut framing.tuning;
    (*tuning.zoom.distance, *tuning.collision.enabled) = (6.0, collides);
    match name {
        "framing" => {}
        "rising" => *tuning.collision.keep_in_sight = KeepInSight::Rise,
        "pull-forward" => *tuning.collision.enabled = false,
        _ => return None,
    }
    let turn = UnitQuaternion::from_euler_angles(35f32.to_radians(), 30f32.to_radians(), 0.0);
    let transform = TransformBuilder::new().with_local_rotation(turn).build();
    Some(BaseBuilder::new().with_local_transform(transform).with_script(framing))
}

fn play(name: &str, collides: bool, level: &[f32], walk: &[f32]) -> String {
    let task_pool = Arc::new(TaskPool::default());
    let mut engine = Engine::new(EngineInitParams {
        graphics_context_params: Default::default(),
        serialization_context: Default::default(),
        widget_constructors: Default::default(),
        dyn_type_constructors: Default::default(),
        resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
        task_pool,
    })
    .unwrap();
    let mut scene = Scene::new();
    add_level(&mut scene.graph, level);
    let player = add_player(&mut scene.graph);
    let mut orbit = OrbitCamera::following(player);
    orbit.tuning = tuning(name);
    let is_ours = ["orbit", "framing", "rising"].contains(&name) || name.ends_with(".camrig");
    *orbit.tuning.collision.enabled = collides && is_ours;
    let mut baseline = (collides && !is_ours).then_some(Baseline { name, player, fraction: 0.0 });
    let rig = framing(name, collides, player).unwrap_or(BaseBuilder::new().with_script(orbit));
    let camera = CameraBuilder::new(rig).build(&mut scene.graph);
    let scene = engine.scenes.add(scene);
    engine.register_scripted_scene(scene);

    let mut trace = String::new();
    for frame in walk.chunks(6) {
        let (graph, feet) = (&mut engine.scenes[scene].graph, Vec3::from_row_slice(&frame[..3]));
        graph[player].set_position(feet);
        if let Some(orbit) = graph[camera].try_get_script_mut::<OrbitCamera>() {
            orbit.set_angles(frame[3], frame[4]);
            orbit.set_aiming(frame[5] > 0.0);
        }
        let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
        let start = Instant::now();
        engine.update(DT, controller, &mut 0.0, Default::default());
        let seconds = start.elapsed().as_secs_f32();

        let graph = &engine.scenes[scene].graph;
        let (forward, up) =
            (graph[camera].look_vector().normalize(), graph[camera].up_vector().normalize());
        let mut eye = graph[camera].global_position();
        if let Some(baseline) = &mut baseline {
            let (head, orbit) = (feet + Vec3::y() * 1.575, graph[camera].try_get_script());
            let boom = orbit.map_or(eye - head, |it: &OrbitCamera| -forward * it.arm_length());
            eye = baseline.eye(graph, head, eye, boom, up);
        }
        eye.iter().chain(&forward).chain(&up).for_each(|value| write!(trace, "{value} ").unwrap());
        writeln!(trace, "{seconds}").unwrap();
    }
    trace
}

/// Takes the camera, `on` or `off` for collision, and the files of the level and the walk.
pub fn print([camera, collision, level, walk]: &[String; 4]) {
    Log::enable_writing_to_stdout(false);
    print!("{}", play(camera, collision == "on", &numbers(level), &numbers(walk)));
}
