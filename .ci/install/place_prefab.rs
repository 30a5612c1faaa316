//! Does what a user does in the editor: drops the third-person prefab onto a body, gives that a gun,
//! and saves.

use fyrox::core::{futures::executor::block_on, visitor::Visitor};
use fyrox::engine::executor::Executor;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::mesh::surface::{SurfaceBuilder, CUBE};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::{base::BaseBuilder, mesh::MeshBuilder, pivot::PivotBuilder, Scene};
use fyrox_camera_rig::{GunKickback, OrbitCamera};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Executor::new(None);
    engine.add_plugin(newgame::Game::default());
    engine.resource_manager.update_or_load_registry();
    let prefab = engine.resource_manager.request::<Model>("data/third_person_rig.rgs");
    let prefab = block_on(prefab).map_err(|cause| cause.to_string())?;

    let mut scene = Scene::new();
    let cube = vec![SurfaceBuilder::new(CUBE.resource()).build()];
    let cube = MeshBuilder::new(BaseBuilder::new()).with_surfaces(cube).build(&mut scene.graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name("Player").with_child(cube));
    let body = body.with_body_type(RigidBodyType::Static).build(&mut scene.graph);
    let rig = prefab.instantiate(&mut scene);
    scene.graph.link_nodes(rig, body);

    let mut gun = GunKickback::default();
    *gun.rig = scene.graph.find_handle(rig, &mut |node| node.has_script::<OrbitCamera>());
    let gun = PivotBuilder::new(BaseBuilder::new().with_name("Gun").with_script(gun));
    let gun = gun.build(&mut scene.graph);
    scene.graph.link_nodes(gun, body);

    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor)?;
    Ok(visitor.save_ascii_to_file("data/scene.rgs")?)
}
