//! A small scene in the real headless engine, shared by the tests and the benchmark.

pub mod display;
pub mod edits;
pub mod executor;
pub mod fields;
pub mod framing;
pub mod gameplay;
pub mod geometry;
pub mod late;
pub mod level;
pub mod pointer;
pub mod saving;

use self::geometry::Geometry;
use self::level::Colliders;
use fyrox::asset::{io::FsResourceIo, manager::ResourceManager};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::{
    log::Log, pool::Handle, reflect::prelude::*, task::TaskPool, visitor::prelude::*,
};
use fyrox::engine::{ApplicationLoopController, Engine, EngineInitParams, SerializationContext};
use fyrox::graph::SceneGraph;
use fyrox::plugin::{error::GameResult, Plugin, PluginRegistrationContext};
use fyrox::scene::camera::{Camera, CameraBuilder, PerspectiveProjection, Projection};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::scene::{
    base::BaseBuilder, graph::Graph, pivot::PivotBuilder, transform::TransformBuilder, Scene,
};
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::{CameraDirector, CameraShake, FirstPersonLook, GunKickback, OrbitCamera};
use std::{cell::Cell, sync::Arc};

pub type Vec3 = Vector3<f32>;
pub type Quat = UnitQuaternion<f32>;
pub type Node = Handle<fyrox::scene::node::Node>;

pub const DT: f32 = 1.0 / 60.0;
pub const GUN_REST: Vec3 = v(-0.15, -0.15, 0.3);

pub const fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn at(position: Vec3) -> BaseBuilder {
    BaseBuilder::new()
        .with_local_transform(TransformBuilder::new().with_local_position(position).build())
}

pub fn yawed(degrees: f32) -> Quat {
    Quat::from_axis_angle(&Vec3::y_axis(), degrees.to_radians())
}

pub fn rolled(degrees: f32) -> Quat {
    Quat::from_axis_angle(&Vec3::z_axis(), degrees.to_radians())
}

/// In degrees, and precise for tiny angles.
pub fn angle_between(a: Quat, b: Quat) -> f32 {
    let turn = a.inverse() * b;
    (2.0 * turn.imag().norm().atan2(turn.w.abs())).to_degrees()
}

/// With a near plane of 0.1 m. The builder's `with_z_near` does nothing.
pub fn camera() -> fyrox::scene::node::Node {
    let lens = PerspectiveProjection { z_near: 0.1, ..Default::default() };
    CameraBuilder::new(BaseBuilder::new())
        .with_projection(Projection::Perspective(lens))
        .build_node()
}

#[derive(Debug, Default, Clone, Reflect, Visit)]
pub struct Host;

impl Plugin for Host {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        fyrox_camera_rig::register(self, &context)
    }
}

pub struct Stage {
    pub engine: Engine,
    pub scene: Handle<Scene>,
    pub geometry: Geometry,
    pub colliders: Colliders,
    pub player: Node,
    pub rig: Node,
    pub head: Node,
    pub director: Node,
    pub shake: Node,
    pub camera: Node,
    pub gun: Node,
    gameplay: Node,
}

impl Stage {
    pub fn empty() -> Self {
        Log::set_log_info(false);
        Log::enable_writing_to_stdout(false);
        // An engine never ends its pool's threads, so a long search would run out of them.
        thread_local!(static POOL: Arc<TaskPool> = Arc::new(TaskPool::new()));
        let task_pool = POOL.with(Arc::clone);
        let mut engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Arc::new(SerializationContext::new()),
            widget_constructors: Default::default(),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
            task_pool,
        })
        .unwrap();
        engine.add_plugin(Host);
        let scene = engine.scenes.add(Scene::new());
        engine.register_scripted_scene(scene);
        let [player, rig, head, director, shake, camera, gun, gameplay] = [Node::NONE; 8];
        let (geometry, colliders) = (Geometry::default(), Colliders::Boxes);
        Self {
            engine,
            scene,
            geometry,
            colliders,
            player,
            rig,
            head,
            director,
            shake,
            camera,
            gun,
            gameplay,
        }
    }

    /// The usual rig at its default settings, with a near plane of 0.1 m.
    pub fn third_person() -> Self {
        let mut stage = Self::empty();
        stage.player = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
        stage.rig = stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(stage.player));
        stage.add_camera(stage.rig);
        stage
    }

    /// Pivot at 1.5 m, an arm of 4 m along −Z, no shoulder, and a near plane of 0.05 m.
    pub fn plain_arm() -> Self {
        let mut stage = Self::third_person();
        let tuning = &mut stage.orbit().tuning;
        *tuning.pivot.from_collider = false;
        *tuning.pivot.offset = v(0.0, 1.5, 0.0);
        *tuning.pivot.shoulder = 0.0;
        *tuning.zoom.distance = 4.0;
        stage.lens().z_near = 0.05;
        stage
    }

    pub fn first_person() -> Self {
        let mut stage = Self::empty();
        stage.player = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
        stage.head = stage.scripted(stage.player, v(0.0, 1.7, 0.0), FirstPersonLook::default());
        stage.add_camera(stage.head);
        stage.gun = stage.scripted(stage.camera, GUN_REST, GunKickback::default());
        stage
    }

    /// An orbit and a first-person look on one player, under a director. The orbit is live.
    pub fn directed() -> Self {
        let mut stage = Self::empty();
        stage.player = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
        stage.rig = stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(stage.player));
        stage.head = stage.scripted(stage.player, v(0.0, 1.6, 0.0), FirstPersonLook::default());
        stage.director = stage.scripted(Node::NONE, Vec3::zeros(), CameraDirector::default());
        stage.add_camera(stage.director);
        stage
    }

    pub fn add_camera(&mut self, parent: Node) {
        self.shake = self.scripted(parent, Vec3::zeros(), CameraShake::default());
        self.camera = self.attach(self.shake, camera());
    }

    pub fn attach(&mut self, parent: Node, node: fyrox::scene::node::Node) -> Node {
        let node = self.graph_mut().add_node(node);
        if parent.is_some() {
            self.graph_mut().link_nodes(node, parent);
        }
        node
    }

    pub fn pivot(&mut self, parent: Node, position: Vec3) -> Node {
        self.attach(parent, PivotBuilder::new(at(position)).build_node())
    }

    pub fn scripted(&mut self, parent: Node, position: Vec3, script: impl ScriptTrait) -> Node {
        self.attach(parent, PivotBuilder::new(at(position).with_script(script)).build_node())
    }

    pub fn graph(&self) -> &Graph {
        &self.engine.scenes[self.scene].graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.engine.scenes[self.scene].graph
    }

    pub fn script<T: ScriptTrait>(&mut self, node: Node) -> &mut T {
        self.graph_mut()[node].try_get_script_mut().expect("the node has no such script")
    }

    pub fn orbit(&mut self) -> &mut OrbitCamera {
        self.script(self.rig)
    }

    pub fn look(&mut self) -> &mut FirstPersonLook {
        self.script(self.head)
    }

    pub fn shake(&mut self) -> &mut CameraShake {
        self.script(self.shake)
    }

    pub fn gun(&mut self) -> &mut GunKickback {
        self.script(self.gun)
    }

    pub fn director(&mut self) -> &mut CameraDirector {
        self.script(self.director)
    }

    pub fn lens(&mut self) -> &mut PerspectiveProjection {
        let camera = self.camera;
        match self.graph_mut()[camera].cast_mut::<Camera>().unwrap().projection_mut() {
            Projection::Perspective(lens) => lens,
            Projection::Orthographic(_) => unreachable!("the stage's camera is a perspective one"),
        }
    }

    pub fn tick(&mut self, dt: f32) {
        let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
        self.engine.update(dt, controller, &mut 0.0, Default::default());
    }

    pub fn wait(&mut self, seconds: f32) {
        self.play(seconds, 60.0, |_, _| {});
    }

    /// Calls `each` before every tick, with the time at which that tick ends.
    pub fn play(&mut self, seconds: f32, hz: f32, mut each: impl FnMut(&mut Self, f32)) {
        for tick in 1..=(seconds * hz).round() as u32 {
            each(self, tick as f32 / hz);
            self.tick(1.0 / hz);
        }
    }

    /// As [`Self::play`] at 60 Hz, reading something after every tick.
    pub fn record<T>(
        &mut self,
        seconds: f32,
        mut each: impl FnMut(&mut Self, f32),
        read: impl Fn(&mut Self) -> T,
    ) -> Vec<T> {
        let ticks = 1..=(seconds * 60.0).round() as u32;
        ticks
            .map(|tick| {
                each(self, tick as f32 * DT);
                self.tick(DT);
                read(self)
            })
            .collect()
    }

    pub fn put(&mut self, node: Node, position: Vec3) {
        self.graph_mut()[node].set_position(position);
    }

    pub fn walk_to(&mut self, feet: Vec3) {
        self.put(self.player, feet);
    }

    pub fn position(&self, node: Node) -> Vec3 {
        self.graph()[node].global_position()
    }

    pub fn local(&self, node: Node) -> (Vec3, Quat) {
        let transform = self.graph()[node].local_transform();
        (**transform.position(), **transform.rotation())
    }

    pub fn eye(&self) -> Vec3 {
        self.position(self.camera)
    }

    pub fn view(&self) -> Quat {
        let camera = &self.graph()[self.camera];
        Quat::face_towards(&camera.look_vector(), &camera.up_vector())
    }

    pub fn forward(&self) -> Vec3 {
        self.view() * Vec3::z()
    }

    pub fn arm(&mut self) -> f32 {
        self.orbit().arm_length()
    }

    pub fn is_clear(&mut self) -> bool {
        let PerspectiveProjection { fov, z_near, .. } = *self.lens();
        self.geometry.is_clear(self.eye(), self.view(), fov, z_near)
    }
}
