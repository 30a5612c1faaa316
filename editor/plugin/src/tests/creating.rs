//! What the Create menu builds.

use super::{block, create};
use crate::create::{context::CreateContext, rigs, shots};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::camera::{CameraBuilder, Projection};
use fyrox::scene::mesh::{surface::SurfaceBuilder, surface::CUBE, MeshBuilder};
use fyrox::scene::{base::BaseBuilder, node::Node, Scene};
use fyrox_camera_rig::{tooling, OrbitCamera, Preset};

#[test]
fn both_created_rigs_are_wired_to_the_selected_node() {
    for (build, eye) in [
        (rigs::third_person as fn(&mut CreateContext) -> _, [3.5, 2.618, -4.924]),
        (rigs::first_person, [4.0, 1.75, 0.0]),
    ] {
        let mut scene = Scene::new();
        let player = block(&mut scene.graph, [4.0, 1.0, 0.0], [0.3, 1.0, 0.3]);
        let rig = create(build, &mut scene.graph, Some(player));
        assert_eq!(tooling::problems(&scene.graph), []);
        super::begin_preview(&mut scene, rig);
        scene.graph.update_hierarchical_data();
        assert!(
            (scene.graph[tooling::camera_of(&scene.graph, rig)].global_position()
                - Vector3::from(eye))
            .norm()
                < 1e-3
        );
    }
}

#[test]
fn only_a_scenes_first_rig_gets_a_listener() {
    use fyrox::scene::sound::listener::Listener;
    let mut scene = Scene::new();
    for build in [rigs::third_person, rigs::first_person] {
        create(build, &mut scene.graph, None);
        assert_eq!(
            scene.graph.linear_iter().filter(|it| it.cast::<Listener>().is_some()).count(),
            1
        );
    }
}

#[test]
fn the_strategy_rig_the_model_viewer_and_the_dialogue_need_no_wiring_and_match_their_presets() {
    let entries = [
        (rigs::strategy as fn(&mut CreateContext) -> _, "strategy", "Strategy Rig"),
        (rigs::model_viewer, "model-viewer", "Model Viewer"),
        (shots::dialogue, "dialogue", "Over the Player"),
    ];
    for (build, preset, name) in entries {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        if preset == "dialogue" {
            let player = block(graph, [0.0, 1.0, 0.0], [0.3, 1.0, 0.3]);
            create(rigs::third_person, graph, Some(player));
        }
        let cube = vec![SurfaceBuilder::new(CUBE.resource()).build()];
        let selected =
            MeshBuilder::new(BaseBuilder::new()).with_surfaces(cube).build(graph).to_base();
        create(build, graph, Some(selected));
        assert_eq!(tooling::problems(graph), []);
        let shipped = Preset::load(format!("../../data/presets/{preset}.camrig")).unwrap();
        let tuning = tooling::active_tuning(graph.find_by_name_from_root(name).unwrap().1);
        assert_eq!(tuning, Some(shipped.tuning));
    }
}

#[test]
fn in_a_prefab_whose_root_is_the_player_an_orbit_starts_where_the_camera_stood() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let player = block(graph, [0.0, 0.0, 0.0], [0.3, 1.0, 0.3]);
    let camera: Handle<Node> = CameraBuilder::new(BaseBuilder::new()).build(graph).to_base();
    graph.link_nodes(camera, player);
    graph[camera].set_position([0.0, 0.7, -3.0].into());
    graph.update_hierarchical_data();
    let (view, toggles, notes) = Default::default();
    let rig = rigs::third_person(&mut CreateContext {
        graph,
        root: player,
        selected: None,
        view,
        toggles,
        notes,
    });
    let orbit: &OrbitCamera = graph[rig].try_get_script().unwrap();
    assert_eq!((*orbit.target, *orbit.tuning.zoom.distance), (player, 3.0));
}

#[test]
fn a_new_rig_leaves_a_minimaps_camera_and_a_director_adds_none() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let flat = Projection::Orthographic(Default::default());
    let map: Handle<Node> =
        CameraBuilder::new(BaseBuilder::new()).with_projection(flat).build(graph).to_base();
    graph[map]
        .set_rotation(UnitQuaternion::from_scaled_axis(Vector3::x() * std::f32::consts::FRAC_PI_2));
    let player = block(graph, [0.0, 1.0, 0.0], [0.3, 1.0, 0.3]);
    let rig = create(rigs::third_person, graph, Some(player));
    let camera: Handle<Node> = tooling::camera_of(graph, rig);
    assert!(camera.is_some() && camera != map && graph[map].as_camera().is_enabled());
    let director = create(rigs::director, graph, None);
    assert_eq!(tooling::camera_of(graph, director), camera);
}
