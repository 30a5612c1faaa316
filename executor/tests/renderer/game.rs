//! A scene of a few meshes, which each key changes. Every frame prints what the engine holds.

use fyrox::core::algebra::{Matrix4, Vector3};
use fyrox::core::{color::Color, log::Log, math::Rect, pool::Handle, uuid::Uuid};
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::engine::executor::Executor;
use fyrox::graph::SceneGraph;
use fyrox::material::shader::{Shader, ShaderResource, ShaderResourceExtension};
use fyrox::material::{Material, MaterialResource};
use fyrox::platform::x11::EventLoopBuilderExtX11;
use fyrox::plugin::{error::GameResult, Plugin, PluginContext};
use fyrox::scene::camera::{CameraBuilder, Exposure, OrthographicProjection, Projection};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::{base::BaseBuilder, mesh::MeshBuilder, node::Node, pivot::PivotBuilder};
use fyrox::scene::{graph::Graph, sprite::SpriteBuilder, Scene};
use fyrox::{event_loop::EventLoop, keyboard::KeyCode};
use fyrox_camera_rig::{tuning::FadeMode, CameraFade, GunKickback, OrbitCamera, Preferences};

/// Between the first camera and its target, and far behind that camera.
const IN_THE_WAY: Vector3<f32> = Vector3::new(0.0, 0.0, -2.0);
const OUT_OF_SIGHT: Vector3<f32> = Vector3::new(0.0, 0.0, -500.0);

#[derive(Clone, Debug, Default, Reflect, Visit)]
struct Game {
    last_key: String,
}

fn named(name: &str) -> BaseBuilder {
    BaseBuilder::new().with_name(name)
}

fn add_wall(graph: &mut Graph, base: BaseBuilder, shader: ShaderResource, at: Vector3<f32>) {
    let mut material = Material::from_shader(shader);
    material.set_property("diffuseColor", Color::BLACK);
    let cube =
        SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&Vector3::new(3.0, 3.0, 0.1)));
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(cube))
        .with_material(MaterialResource::new_embedded(material));
    let wall = MeshBuilder::new(base).with_surfaces(vec![surface.build()]).build(graph);
    graph[wall].set_position(at);
}

/// The standard shader, with a variable that has the name of a function in the dither.
fn clashing_shader() -> ShaderResource {
    let mut definition = ShaderResource::standard().data_ref().definition.clone();
    definition.name = "Clashing".to_owned();
    for pass in &mut definition.passes {
        pass.fragment_shader.0.push_str("\nfloat cameraRigFraction;\n");
    }
    let shader = Shader { definition, cache_index: Default::default() };
    ShaderResource::new_ok(Uuid::new_v4(), Default::default(), shader)
}

/// The standard shader, as one that is saved with its scene.
fn embedded_shader() -> ShaderResource {
    let definition = ShaderResource::standard().data_ref().definition.clone();
    ShaderResource::new_embedded(Shader { definition, cache_index: Default::default() })
}

fn add_rig(graph: &mut Graph, player: u32) {
    let target = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
    let mut orbit = OrbitCamera::following(target);
    (*orbit.player, *orbit.tuning.pivot.shoulder) = (player, 0.0);
    (*orbit.tuning.pivot.from_collider, *orbit.tuning.pivot.offset) = (false, Vector3::zeros());
    let camera = CameraBuilder::new(named(&format!("camera {player}")))
        .with_exposure(Exposure::Manual(1.0))
        .build(graph);
    PivotBuilder::new(BaseBuilder::new().with_script(orbit).with_child(camera)).build(graph);
}

/// A black gun of 0.6 m that is 2 m ahead of the camera.
fn add_gun(graph: &mut Graph) {
    let mut gun = GunKickback::default();
    (*gun.tuning.view_model.own_fov, *gun.tuning.view_model.fov) = (true, 60.0);
    let camera = node(graph, "camera 0").handle();
    add_wall(graph, named("gun").with_script(gun), ShaderResource::standard(), Vector3::z() * 2.0);
    let gun = node(graph, "gun").handle();
    graph[gun].set_scale(Vector3::repeat(0.2));
    graph.link_nodes(gun, camera);
}

fn add_white_wall(graph: &mut Graph) {
    let mut material = Material::standard();
    material.set_property("emissionStrength", Vector3::repeat(9.0));
    material.bind("emissionTexture", fyrox::resource::texture::PURE_COLOR.resource());
    add_wall(graph, named("white"), ShaderResource::standard(), Vector3::z() * -4.0);
    node(graph, "white").as_mesh_mut().surfaces_mut()[0]
        .set_material(MaterialResource::new_embedded(material));
}

fn level() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.clear_color = Some(Color::WHITE);
    let graph = &mut scene.graph;
    add_rig(graph, 0);
    for (name, shader) in [("wall", ShaderResource::standard()), ("clashing", clashing_shader())] {
        add_wall(graph, named(name).with_script(CameraFade::default()), shader, OUT_OF_SIGHT);
    }
    // This one has the renderer compile the standard shader.
    add_wall(graph, BaseBuilder::new(), ShaderResource::standard(), Vector3::new(-9.0, 0.0, 4.0));
    scene
}

fn node<'a>(graph: &'a mut Graph, name: &str) -> &'a mut Node {
    let handle: Handle<Node> = graph.find_by_name_from_root(name).unwrap().0;
    &mut graph[handle]
}

fn threads() -> usize {
    std::fs::read_dir("/proc/self/task").unwrap().count()
}

impl Plugin for Game {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        use KeyCode::*;
        let keys = [KeyW, KeyC, KeyS, KeyT, KeyN, KeyG, KeyF, KeyH, KeyO, KeyU, KeyP, KeyE];
        let key = keys.into_iter().find(|key| context.input_state.is_key_pressed(*key));
        if key == Some(KeyN) || context.scenes.iter().next().is_none() {
            context.scenes.clear();
            context.scenes.add(level());
        }
        let graph = &mut context.scenes.iter_mut().next().unwrap().graph;
        match key {
            Some(KeyW) => node(graph, "wall").set_position(IN_THE_WAY),
            Some(KeyC) => node(graph, "clashing").set_position(IN_THE_WAY),
            Some(KeyE) => {
                let base = BaseBuilder::new().with_script(CameraFade::default());
                add_wall(graph, base, embedded_shader(), IN_THE_WAY);
            }
            Some(KeyG) => add_gun(graph),
            Some(KeyF) => {
                let mut preferences = Preferences::default();
                preferences.fov = Some(100.0);
                preferences.apply(graph);
            }
            Some(KeyU) => {
                let fade: &mut CameraFade = node(graph, "wall").try_get_script_mut().unwrap();
                (*fade.tuning.mode, *fade.tuning.hole_radius) = (FadeMode::CutOut, 1.0);
            }
            Some(KeyP) => {
                let flat = OrthographicProjection { vertical_size: 3.0, ..Default::default() };
                node(graph, "camera 0")
                    .as_camera_mut()
                    .set_projection(Projection::Orthographic(flat));
            }
            Some(KeyH) => add_white_wall(graph),
            Some(KeyO) => {
                let gun: &mut GunKickback = node(graph, "gun").try_get_script_mut().unwrap();
                *gun.tuning.view_model.on_top = true;
            }
            Some(KeyS) => {
                let smoke = SpriteBuilder::new(BaseBuilder::new()).with_size(20.0);
                smoke.with_color(Color::from_rgba(100, 100, 100, 128)).build(graph);
            }
            Some(KeyT) => {
                add_rig(graph, 1);
                for (name, left) in [("camera 0", 0.0), ("camera 1", 0.6)] {
                    node(graph, name).as_camera_mut().set_viewport(Rect::new(left, 0.0, 0.4, 1.0));
                }
            }
            _ => {}
        }
        key.into_iter().for_each(|key| self.last_key = format!("{key:?}"));
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let renderer = &context.graphics_context.as_initialized_ref().renderer;
        let (shaders, passes) =
            (renderer.get_statistics().shader_cache_size, renderer.render_passes().len());
        println!(
            "after {}: shaders {shaders} passes {passes} threads {}",
            self.last_key,
            threads()
        );
        Ok(())
    }
}

pub fn play() {
    Log::set_log_info(false);
    let mut executor = Executor::new(EventLoop::builder().with_any_thread(true).build().ok());
    executor.add_plugin(Game::default());
    executor.run();
}
