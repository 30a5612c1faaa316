//! The plugin's parts, with no editor around them.

mod creating;
mod fields;
mod previewing;
mod tuning;
mod walking;

use crate::create::context::CreateContext;
use fyrox::asset::{io::FsResourceIo, manager::ResourceManager};
use fyrox::core::{pool::Handle, reflect::prelude::*, task::TaskPool, visitor::prelude::*};
use fyrox::engine::{Engine, EngineInitParams, SerializationContext};
use fyrox::graph::SceneGraph;
use fyrox::plugin::{error::GameResult, Plugin, PluginRegistrationContext};
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::{base::BaseBuilder, graph::Graph, node::Node};
use std::sync::Arc;

#[derive(Debug, Default, Clone, Reflect, Visit)]
struct TestGame;

impl Plugin for TestGame {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        fyrox_camera_rig::register(self, &context)
    }
}

fn engine() -> Engine {
    let task_pool = Arc::new(TaskPool::new());
    let mut engine = Engine::new(EngineInitParams {
        graphics_context_params: Default::default(),
        serialization_context: Arc::new(SerializationContext::new()),
        widget_constructors: Default::default(),
        dyn_type_constructors: Default::default(),
        resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
        task_pool,
    })
    .unwrap();
    engine.add_plugin(TestGame);
    engine
}

fn block(graph: &mut Graph, centre: [f32; 3], half: [f32; 3]) -> Handle<Node> {
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(half[0], half[1], half[2]))
        .build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    graph[body].set_position(centre.into());
    graph.update_hierarchical_data();
    body.to_base()
}

fn create(
    build: fn(&mut CreateContext) -> Handle<Node>,
    graph: &mut Graph,
    selected: Option<Handle<Node>>,
) -> Handle<Node> {
    build(&mut CreateContext {
        root: graph.root(),
        graph,
        selected,
        view: Default::default(),
        toggles: Vec::new(),
        notes: Vec::new(),
    })
}

fn begin_preview(copy: &mut fyrox::scene::Scene, rig: Handle<Node>) {
    use crate::preview_scene::{copy, PreviewNodes};
    copy::prepare(copy, rig);
    let nodes = PreviewNodes::of(&copy.graph, rig);
    copy::begin(&mut copy.graph, nodes, None);
}
