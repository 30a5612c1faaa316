//! No script loses its values, in files that are saved and opened again.

use crate::headless::{graph, node, Headless, HeadlessGame, Weapon};
use fyrox::asset::{io::FsResourceIo, manager::ResourceManager};
use fyrox::core::futures::executor::block_on;
use fyrox::core::visitor::Visitor;
use fyrox::core::{algebra::Vector3, task::TaskPool};
use fyrox::engine::{ApplicationLoopController, Engine, EngineInitParams, SerializationContext};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::mesh::surface::{SurfaceBuilder, CUBE};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::sound::listener::ListenerBuilder;
use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder, mesh::MeshBuilder};
use fyrox::scene::{pivot::PivotBuilder, Scene};
use fyrox_camera_rig::{tooling, view, CameraShake, GunKickback, LockTarget};
use fyroxed_base::Message;
use std::{cell::Cell, path::Path, sync::Arc};

const PREFAB: &str = "data/rifle.rgs";
const LEVEL: &str = "data/level.rgs";

fn named(name: &str) -> BaseBuilder {
    BaseBuilder::new().with_name(name)
}

fn write(mut scene: Scene, path: &str) {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(path).unwrap();
}

impl Headless {
    /// With a rifle's prefab, and a level that has it before a camera.
    fn with_a_rifle() -> Self {
        let editor = Self::start(HeadlessGame::default());
        editor.with(|editor| {
            let mut prefab = Scene::new();
            let muzzle = PivotBuilder::new(named("Muzzle")).build(&mut prefab.graph).to_base();
            let weapon = Weapon { damage: 30.0.into(), muzzle: muzzle.into() };
            MeshBuilder::new(named("Rifle").with_script(weapon).with_child(muzzle))
                .with_surfaces(vec![SurfaceBuilder::new(CUBE.resource()).build()])
                .build(&mut prefab.graph);
            write(prefab, PREFAB);
            let resources = &editor.engine.resource_manager;
            resources.update_or_load_registry();

            let mut level = Scene::new();
            let camera = CameraBuilder::new(named("Camera")).build(&mut level.graph);
            let rifle =
                block_on(resources.request::<Model>(PREFAB)).unwrap().instantiate(&mut level);
            level.graph.link_nodes(rifle, camera);
            write(level, LEVEL);
            resources.update_or_load_registry();
        });
        editor
    }

    fn load(&self, path: &'static str) {
        self.send(move || Message::LoadScene(path.into()));
        let is_open = || {
            self.with(move |it| {
                it.scenes.current_scene_entry_ref().path.as_deref() == Some(Path::new(path))
            })
        };
        assert!((0..10_000).any(|_| is_open()), "{path} did not open");
    }

    fn save_and_close(&self) {
        let (id, path) = self.with(|editor| {
            let entry = editor.scenes.current_scene_entry_ref();
            (entry.id, entry.path.clone().unwrap())
        });
        let saved = path.clone();
        self.send(move || Message::SaveScene { id, path });
        self.send(move || Message::CloseScene(id));
        // The next run of the editor would read it anew.
        self.with(move |editor| {
            let model = editor.engine.resource_manager.request::<Model>(&saved);
            _ = block_on(model.clone());
            editor.engine.resource_manager.state().reload_resource(model.clone().into_untyped());
            _ = block_on(model);
        });
    }

    /// As the inspector's own list of scripts does.
    fn add_a_script_to_the_rifle(&self) {
        self.with(|editor| {
            let (rifle, scene) = (node(editor, "Rifle").0, crate::headless::game(editor).scene);
            editor.engine.scenes[scene].graph[rifle].add_script(LockTarget::default());
        });
        self.select("Rifle");
    }

    fn assert_the_rifle_shoots(&self) {
        let weapon = self.script::<Weapon>("Rifle");
        assert_eq!((*weapon.damage, *weapon.muzzle), (30.0, self.with(|it| node(it, "Muzzle").0)));
    }

    /// As the game loads it, with no editor to mend anything.
    fn assert_the_levels_file_is_whole(&self) {
        self.with(|editor| {
            let level = block_on(editor.engine.resource_manager.request::<Model>(LEVEL)).unwrap();
            let level = level.data_ref();
            let graph = &level.get_scene().graph;
            let weapon: &Weapon =
                graph.find_by_name_from_root("Rifle").unwrap().1.try_get_script().unwrap();
            assert_eq!((*weapon.damage, graph[*weapon.muzzle].name()), (30.0, "Muzzle"));
        });
    }
}

#[test]
fn a_kick_back_on_an_instance_or_in_its_prefab_leaves_the_games_script_whole() {
    for file in [LEVEL, PREFAB] {
        let editor = Headless::with_a_rifle();
        editor.load(file);
        editor.select("Rifle");
        editor.create("Gun Kickback");
        assert!(editor.problems().is_empty());
        editor.save_and_close();
        editor.load(LEVEL);
        editor.assert_the_rifle_shoots();
        assert!(!editor.says("has other scripts"));
        let model = *editor.script::<GunKickback>("Kick-Back").model;
        assert_eq!(model, editor.with(|it| node(it, "Rifle").0), "made in {file}");
        let rifles =
            editor.with(|it| graph(it).linear_iter().filter(|it| it.name() == "Rifle").count());
        assert_eq!(rifles, 1);
    }
}

#[test]
fn a_script_that_the_user_adds_to_an_instance_leaves_its_others_whole() {
    let editor = Headless::with_a_rifle();
    editor.load(LEVEL);
    editor.add_a_script_to_the_rifle();
    editor.save_and_close();
    editor.assert_the_levels_file_is_whole();
    editor.load(LEVEL);
    assert!(!editor.says("has other scripts than its prefab, so the engine"));
}

#[test]
fn a_script_that_the_user_adds_in_a_prefab_is_warned_of_and_the_level_is_restored() {
    let editor = Headless::with_a_rifle();
    editor.load(PREFAB);
    editor.add_a_script_to_the_rifle();
    assert!(editor.says("will load its scripts blank in data/level.rgs"));
    editor.save_and_close();
    editor.load(LEVEL);
    editor.assert_the_rifle_shoots();
    assert!(editor.says("Save this scene to keep them"));
    editor.save_and_close();
    editor.assert_the_levels_file_is_whole();
}

#[test]
fn a_game_that_forgot_to_register_loses_no_script_and_is_told() {
    let editor = Headless::start(HeadlessGame { forgets_to_register: true });
    editor.with(|editor| {
        let mut scene = Scene::new();
        let weapon = Weapon { damage: 30.0.into(), ..Weapon::default() };
        let base = named("Shake").with_script(CameraShake::default()).with_script(weapon);
        PivotBuilder::new(base).build(&mut scene.graph);
        write(scene, LEVEL);
        editor.engine.resource_manager.update_or_load_registry();
    });
    editor.load(LEVEL);
    assert_eq!(editor.with(|it| node(it, "Shake").1.script_count()), 2);
    assert_eq!(*editor.script::<Weapon>("Shake").damage, 30.0);
    assert!(editor.says("Call fyrox_camera_rig::register"));
}

/// Plays a level's file in a new engine, as the executor would. The player turns, and fires.
fn play_level(path: &'static str, is_first_person: bool) {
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
    engine.add_plugin(HeadlessGame::default());
    engine.resource_manager.update_or_load_registry();
    let model = block_on(engine.resource_manager.request::<Model>(path)).unwrap();
    let level = model.data_ref().get_scene().clone_one_to_one().0;
    let scene = engine.scenes.add(level);
    engine.register_scripted_scene(scene);
    let run = |engine: &mut Engine, ticks: u32| {
        for _ in 0..ticks {
            let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
            engine.update(1.0 / 60.0, controller, &mut 0.0, Default::default());
        }
    };

    let graph = &mut engine.scenes[scene].graph;
    let [player, camera, rifle, muzzle, _] =
        ["Player", "Camera", "Rifle", "Muzzle", "Ears"].map(|name| {
            let named: Vec<_> = graph.pair_iter().filter(|(_, it)| it.name() == name).collect();
            assert_eq!(named.len(), 1, "{path} has so many of {name}");
            named[0].0
        });
    for (node, damage, link) in [(player, 100.0, camera), (rifle, 30.0, muzzle)] {
        let script: &Weapon = graph[node].try_get_script().unwrap();
        assert_eq!((*script.damage, *script.muzzle), (damage, link), "in {path}");
    }
    // The rifle hangs from the camera, which is pointed out for an orbit.
    let problems = tooling::problems(graph);
    assert_eq!(problems.len(), usize::from(!is_first_person), "{problems:?}");
    assert!(problems.iter().all(|(_, words)| words.contains("an orbit's camera")));
    let rest = **graph[rifle].local_transform().position();
    view(graph, 0).unwrap().look().unwrap().set_angles(90.0, 0.0);
    run(&mut engine, 30);
    let graph = &mut engine.scenes[scene].graph;
    let from_player = graph[camera].global_position() - graph[player].global_position();
    let expected = Vector3::new(if is_first_person { 0.0 } else { -3.0 }, 0.7, 0.0);
    assert!((from_player - expected).norm() < 1e-2, "in {path}, the eye is at {from_player}");
    assert!(graph[camera].look_vector().x > 0.999);
    view(graph, 0).unwrap().fire();
    run(&mut engine, 2);
    let graph = &engine.scenes[scene].graph;
    assert!(graph[rifle].local_transform().position().z < rest.z - 0.02);
    assert!(graph[camera].look_vector().y > 0.005, "the view didn't kick");
}

#[test]
fn a_game_whose_player_and_weapon_are_nested_prefabs_in_two_levels_is_converted_whole() {
    const PLAYER: &str = "data/player.rgs";
    const LEVELS: [&str; 2] = ["data/cave.rgs", "data/town.rgs"];
    for (rig, is_first_person) in
        [("First-Person Camera Rig", true), ("Third-Person Camera Rig", false)]
    {
        let editor = Headless::with_a_rifle();
        editor.with(move |editor| {
            let resources = &editor.engine.resource_manager;
            let mut prefab = Scene::new();
            let rifle =
                block_on(resources.request::<Model>(PREFAB)).unwrap().instantiate(&mut prefab);
            let graph = &mut prefab.graph;
            graph[rifle].set_position([-0.2, -0.2, 0.8].into());
            let ears = ListenerBuilder::new(named("Ears")).build(graph);
            let camera =
                CameraBuilder::new(named("Camera").with_child(rifle).with_child(ears)).build(graph);
            graph[camera].set_position([0.0, 0.7, if is_first_person { 0.0 } else { -3.0 }].into());
            let shape = ColliderShape::cuboid(0.3, 0.9, 0.3);
            let collider = ColliderBuilder::new(named("Collider")).with_shape(shape).build(graph);
            let script = Weapon { damage: 100.0.into(), muzzle: camera.to_base().into() };
            let base = named("Player").with_script(script);
            RigidBodyBuilder::new(base.with_child(collider).with_child(camera))
                .with_body_type(RigidBodyType::KinematicPositionBased)
                .build(graph);
            write(prefab, PLAYER);
            resources.update_or_load_registry();
            for (path, x) in LEVELS.into_iter().zip([20.0, -43.0]) {
                let mut level = Scene::new();
                let player =
                    block_on(resources.request::<Model>(PLAYER)).unwrap().instantiate(&mut level);
                level.graph[player].set_position([x, 1.0, 7.0].into());
                write(level, path);
            }
            resources.update_or_load_registry();
        });

        editor.load(PREFAB);
        editor.select("Rifle");
        editor.create("Gun Kickback");
        editor.save_and_close();
        editor.load(PLAYER);
        editor.select("Player");
        editor.create(rig);
        editor.save_and_close();
        for level in LEVELS {
            play_level(level, is_first_person);
        }
        for file in [PREFAB, PLAYER].into_iter().chain(LEVELS) {
            editor.load(file);
            let mut problems = editor.problems();
            problems.retain(|words| is_first_person || !words.contains("an orbit's camera"));
            assert!(problems.is_empty() && !editor.says("has other scripts"), "in {file}");
            editor.save_and_close();
        }
        for level in LEVELS {
            play_level(level, is_first_person);
        }
    }
}
