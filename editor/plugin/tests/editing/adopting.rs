//! A rig that is built round the game's own camera, and a kick-back for its weapon.

use crate::headless::{graph, node, small_scene, Headless};
use crate::user::{Pixels, REDO, UNDO};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::graph::{NodeMapping, SceneGraph};
use fyrox::resource::model::{Model, ModelResource, ModelResourceExtension};
use fyrox::scene::camera::{Exposure, OrthographicProjection, PerspectiveProjection, Projection};
use fyrox::scene::mesh::surface::{SurfaceBuilder, CUBE};
use fyrox::scene::sound::listener::ListenerBuilder;
use fyrox::scene::{base::BaseBuilder, mesh::MeshBuilder, Scene};
use fyrox_camera_rig::{GunKickback, OrbitCamera};

const LENS: Projection =
    Projection::Perspective(PerspectiveProjection { fov: 1.0, z_near: 0.07, z_far: 300.0 });

/// The player carries the camera, which carries a listener and a rifle that is 0.8 m long.
fn game_with_camera(place: [f32; 3], projection: Projection) -> Scene {
    let (mut scene, named) = (small_scene(), |name: &str| BaseBuilder::new().with_name(name));
    let graph = &mut scene.graph;
    let [player, camera] =
        ["Player", "Old Camera"].map(|name| graph.find_by_name_from_root(name).unwrap().0);
    let cube = vec![SurfaceBuilder::new(CUBE.resource()).build()];
    let rifle = MeshBuilder::new(named("Rifle")).with_surfaces(cube).build(graph);
    graph[rifle].set_position([-0.2, -0.15, 0.5].into());
    graph[rifle].set_scale([0.06, 0.1, 0.8].into());
    let ears = ListenerBuilder::new(named("Ears")).build(graph);
    graph.link_nodes(camera, player);
    graph.link_nodes(rifle, camera);
    graph.link_nodes(ears, camera);
    graph[camera].set_position(place.into());
    graph[camera].as_camera_mut().set_projection(projection);
    graph[camera].as_camera_mut().set_exposure(Exposure::Manual(0.4));
    scene
}

impl Headless {
    fn settings_of(&self, camera: &'static str) -> (Projection, Exposure, bool) {
        self.with(move |editor| {
            let camera = node(editor, camera).1.as_camera();
            (camera.projection_value(), camera.exposure(), camera.is_enabled())
        })
    }

    fn with_a_head(scene: Scene) -> Self {
        let editor = Self::open(scene);
        editor.select("Player");
        editor.create("First-Person Camera Rig");
        editor.select("Rifle");
        editor
    }
}

#[test]
fn each_rig_only_adds_nodes_and_starts_from_the_games_view_and_one_undo_takes_it_back() {
    let flat = Projection::Orthographic(OrthographicProjection {
        vertical_size: 3.0,
        ..Default::default()
    });
    let games = [
        ("First-Person Camera Rig", [0.0, 0.6, 0.0], LENS),
        ("Third-Person Camera Rig", [-0.4, 0.8, -3.0], LENS),
        ("2D Camera Rig", [0.0, 0.0, -2.0], flat),
    ];
    for (title, place, projection) in games {
        let editor = Headless::open(game_with_camera(place, projection.clone()));
        editor.select("Player");
        let (before, eye, rifle) =
            (editor.outline(), editor.position("Old Camera"), editor.position("Rifle"));
        editor.create(title);
        assert!(
            editor.says("drives the camera \"Old Camera\"")
                && editor.says("The rig follows \"Player\".")
                && editor.says(&format!("Add {title}"))
        );
        for _ in 0..2 {
            assert!(
                before.iter().all(|node| editor.outline().contains(node)),
                "{title} changed a node"
            );
            assert_eq!(
                editor.settings_of("Old Camera"),
                (projection.clone(), Exposure::Manual(0.4), true)
            );
            assert!((editor.position("Rifle") - rifle).norm() < 1e-3, "{title}");
            assert!(!editor
                .outline()
                .iter()
                .any(|it| it.starts_with("Listener") || it.starts_with("Camera in")));
            assert_eq!(editor.problems(), [""; 0]);
            editor.send(UNDO);
            assert_eq!(editor.outline(), before);
            editor.send(REDO);
        }
        editor.click("Preview");
        assert!((editor.previewed().0 - eye).norm() < 2e-3, "{title}: {}", editor.previewed().0);
    }
}

#[test]
fn a_camera_inside_a_prefabs_instance_is_driven_where_it_is() {
    let prefab = Model::new(NodeMapping::UseNames, game_with_camera([0.0, 0.6, 0.0], LENS));
    let mut scene = Scene::new();
    ModelResource::new_embedded(prefab).instantiate(&mut scene);
    let editor = Headless::open(scene);
    editor.select("Player");
    let before = editor.outline();
    editor.create("Third-Person Camera Rig");
    assert_eq!(
        *editor.script::<OrbitCamera>("Camera Rig").camera,
        editor.with(|it| node(it, "Old Camera").0)
    );
    assert!(before.iter().all(|node| editor.outline().contains(node)));
    assert_eq!(editor.problems(), [""; 0]);
    editor.send(UNDO);
    assert_eq!(editor.outline(), before);
}

#[test]
fn a_weapon_gets_a_kick_back_of_its_own_length_and_its_sights_are_set_by_eye() {
    let editor = Headless::with_a_head(game_with_camera([0.0, 0.6, 0.0], LENS));
    editor.click("Add kick-back");
    let offset = || *editor.script::<GunKickback>("Kick-Back").tuning.sights.offset;
    let gun = editor.script::<GunKickback>("Kick-Back");
    assert_eq!((*gun.tuning.wall.length, offset()), (0.4, Vector3::new(0.2, 0.1, 0.0)));
    assert!(*gun.model == editor.with(|it| node(it, "Rifle").0) && !editor.says("Add kick-back"));

    editor.click("Aim");
    editor.drag(editor.bounds("Preview image").center(), Pixels::new(60.0, 40.0));
    let dragged = offset();
    assert!(dragged.x < 0.195 && dragged.y < 0.097 && dragged.z == 0.0, "{dragged}");
    assert!(editor.says("Move the sights of Rifle"));
    editor.send(UNDO);
    assert_eq!(offset(), Vector3::new(0.2, 0.1, 0.0));
    editor.send(UNDO);
    assert!(editor.with(|it| node(it, "Rifle").1.children().is_empty()));
}

#[test]
fn a_weapon_that_is_modelled_sideways_stays_where_it_is_and_gets_a_child_that_faces_along_the_view()
{
    let mut scene = game_with_camera([0.0, 0.6, 0.0], LENS);
    let rifle = scene.graph.find_by_name_from_root("Rifle").unwrap().0;
    let sideways = UnitQuaternion::from_scaled_axis(Vector3::y() * std::f32::consts::FRAC_PI_2);
    scene.graph[rifle].set_rotation(sideways);
    scene.graph[rifle].set_scale([0.8, 0.1, 0.06].into());
    let editor = Headless::with_a_head(scene);
    let drawn = || editor.with(|it| graph(it)[node(it, "Rifle").0].global_transform());
    let before = drawn();
    editor.click("Add kick-back");
    assert!(editor.ancestry("Kick-Back").starts_with("Kick-Back < Rifle < Old Camera"));
    assert!(editor.pose("Kick-Back").rotation.angle_to(&editor.pose("Old Camera").rotation) < 1e-3);
    assert!((drawn() - before).norm() < 1e-5);
    assert_eq!(*editor.script::<GunKickback>("Kick-Back").tuning.wall.length, 0.4);
}

#[test]
fn an_orbits_preview_aims_and_explains_itself() {
    let editor = Headless::with_a_rig();
    let aimed = *editor.script::<OrbitCamera>("Camera Rig").tuning.aim.distance;
    editor.click("Preview");
    editor.click("Explain");
    assert!(editor.says("Arm: 5.00 of 5.00 m"));
    editor.click("Aim");
    let has_aimed = |_| editor.says(&format!("Arm: {aimed:.2} of {aimed:.2} m"));
    assert!((0..200).any(has_aimed) && editor.says("for aiming"));
}

#[test]
fn a_rig_for_a_static_body_says_that_it_may_be_a_mistake() {
    use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
    let mut scene = small_scene();
    let floor = RigidBodyBuilder::new(BaseBuilder::new().with_name("Floor"));
    floor.with_body_type(RigidBodyType::Static).build(&mut scene.graph);
    let editor = Headless::open(scene);
    editor.select("Floor");
    editor.create("First-Person Camera Rig");
    assert!(editor.says("follows \"Floor\", whose body is static"));
}

#[test]
fn a_dialogue_names_its_speaker_or_lacks_one_and_a_model_viewer_shows_its_link() {
    let editor = Headless::with_a_rig();
    editor.create("Dialogue");
    assert!(editor.says("is to stage a dialogue, but has no target"));
    editor.send(UNDO);
    editor.select("Model");
    editor.create("Dialogue");
    assert!(editor.says("speaks with \"Model\"") && editor.problems().is_empty());
    editor.create("Model Viewer");
    assert!(editor.says("Set Model") && editor.bounds("@0.model").h() > 0.0);
}
