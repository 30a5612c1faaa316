//! The copy of the scene that gizmos and the preview come from.

use super::{block, create, engine};
use crate::{create::rigs, preview_scene::copy as preview_scene};
use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
use fyrox::core::{futures::executor::block_on, visitor::Visitor};
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::{engine::ApplicationLoopController, graph::SceneGraph, scene::Scene};
use fyrox_camera_rig::{tooling, OrbitCamera};

fn saved(scene: &mut Scene) -> String {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_string()
}

#[test]
fn the_preview_is_the_first_played_pose_for_each_copy_of_the_prefab() {
    let folder = tempfile::Builder::new().prefix("scratch-").tempdir_in(".").unwrap();
    let assets = std::path::Path::new(folder.path().file_name().unwrap());
    std::fs::copy("../../data/prefabs/third_person_rig.rgs", assets.join("rig.rgs")).unwrap();
    let mut engine = engine();
    let resources = engine.resource_manager.clone();
    resources.state().resource_registry.lock().set_path(assets.join("resources.registry"));
    resources.update_or_load_registry();
    let prefab = block_on(resources.request::<Model>(assets.join("rig.rgs"))).unwrap();

    let mut scene = Scene::new();
    block(&mut scene.graph, [10.0, 0.0, -3.5], [3.0, 9.0, 0.5]);
    let rigs = [0.0, 10.0].map(|x| {
        let player = block(&mut scene.graph, [x, 1.0, 0.0], [0.3, 1.0, 0.3]);
        let instance =
            prefab.instantiate_at(&mut scene, Vector3::zeros(), UnitQuaternion::identity());
        scene.graph.link_nodes(instance, player);
        scene.graph.find(instance, &mut |node| node.has_script::<OrbitCamera>()).unwrap().0
    });
    let before = saved(&mut scene);
    let previews = rigs.map(|rig| {
        let mut copy = scene.clone_one_to_one().0;
        super::begin_preview(&mut copy, rig);
        copy.update(Vector2::new(1.0, 1.0), 0.0, Default::default());
        copy.graph[tooling::camera_of(&copy.graph, rig)].global_transform()
    });
    assert!(saved(&mut scene) == before, "the preview changed the scene");

    let played = engine.scenes.add(scene);
    engine.register_scripted_scene(played);
    engine.update(
        1.0 / 60.0,
        ApplicationLoopController::Headless { running: &true.into() },
        &mut 0.0,
        Default::default(),
    );
    let graph = &engine.scenes[played].graph;
    for ((rig, preview), (x, z)) in
        rigs.into_iter().zip(previews).zip([(-0.5, -4.924), (9.5, -2.8)])
    {
        let camera = &graph[tooling::camera_of(graph, rig)];
        assert!((camera.global_transform() - preview).amax() < 1e-3);
        assert!(
            (camera.global_position().xz() - Vector2::new(x, z)).norm() < 5e-3,
            "{:?}",
            camera.global_position()
        );
    }
}

#[test]
fn an_edit_reaches_the_gizmos_without_a_new_copy() {
    let mut scene = Scene::new();
    let player = block(&mut scene.graph, [0.0, 1.0, 0.0], [0.3, 1.0, 0.3]);
    let rig = create(rigs::third_person, &mut scene.graph, Some(player));
    let mut copy = scene.clone_one_to_one().0;
    for distance in [3.0, 7.0] {
        *scene.graph[rig].try_get_script_mut::<OrbitCamera>().unwrap().tuning.zoom.distance =
            distance;
        assert!(preview_scene::has_same_shape(&copy.graph, &scene.graph, rig));
        preview_scene::reset(&mut copy.graph, &scene.graph, rig);
        super::begin_preview(&mut copy, rig);
        let mut gizmos = Default::default();
        tooling::draw_gizmos(&copy.graph, rig, None, &mut gizmos);
        assert!(gizmos
            .lines
            .iter()
            .any(|line| ((line.end - line.begin).norm() - distance).abs() < 1e-3));
    }
}
