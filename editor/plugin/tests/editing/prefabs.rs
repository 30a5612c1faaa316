//! No script loses its values, in files that are saved and opened again.

use crate::headless::{graph, node, Headless, HeadlessGame, Weapon};
use fyrox::core::futures::executor::block_on;
use fyrox::core::visitor::Visitor;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::mesh::surface::{SurfaceBuilder, CUBE};
use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder, mesh::MeshBuilder};
use fyrox::scene::{pivot::PivotBuilder, Scene};
use fyrox_camera_rig::{CameraShake, GunKickback, LockTarget};
use fyroxed_base::Message;
use std::path::Path;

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
