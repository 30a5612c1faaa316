use crate::create::{rigs, site::Site};
use crate::form::{idle, outline};
use crate::{fields, handles, plots, presets, rehearsal::copy as rehearsal};
use fyrox::asset::{io::FsResourceIo, manager::ResourceManager};
use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
use fyrox::core::{
    futures::executor::block_on, pool::Handle, reflect::prelude::*, task::TaskPool,
    visitor::prelude::*,
};
use fyrox::engine::{ApplicationLoopController, Engine, EngineInitParams, SerializationContext};
use fyrox::graph::SceneGraph;
use fyrox::plugin::{error::GameResult, Plugin, PluginRegistrationContext};
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::{base::BaseBuilder, graph::Graph, node::Node, Scene};
use fyrox_camera_rig::{
    tooling, tuning::RecoilStep, GunKickback, OrbitCamera, Preset, PresetTuning,
};
use fyroxed_base::message::MessageSender;
use std::sync::Arc;

#[derive(Debug, Default, Clone, Reflect, Visit)]
struct Game;

impl Plugin for Game {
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
    engine.add_plugin(Game);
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
    build: fn(&mut Site) -> Handle<Node>,
    graph: &mut Graph,
    selected: Option<Handle<Node>>,
) -> Handle<Node> {
    build(&mut Site {
        root: graph.root(),
        graph,
        selected,
        view: Default::default(),
        swaps: Vec::new(),
    })
}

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
        rehearsal::begin(&mut copy, rig, None);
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
fn both_created_rigs_are_wired_to_the_selected_node() {
    for (build, eye) in [
        (rigs::third_person as fn(&mut Site) -> _, [3.5, 2.618, -4.924]),
        (rigs::first_person, [4.0, 1.75, 0.0]),
    ] {
        let mut scene = Scene::new();
        let player = block(&mut scene.graph, [4.0, 1.0, 0.0], [0.3, 1.0, 0.3]);
        let rig = create(build, &mut scene.graph, Some(player));
        assert_eq!(tooling::problems(&scene.graph), []);
        rehearsal::begin(&mut scene, rig, None);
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
fn an_edit_reaches_the_gizmos_without_a_new_copy() {
    let mut scene = Scene::new();
    let player = block(&mut scene.graph, [0.0, 1.0, 0.0], [0.3, 1.0, 0.3]);
    let rig = create(rigs::third_person, &mut scene.graph, Some(player));
    let mut copy = scene.clone_one_to_one().0;
    for distance in [3.0, 7.0] {
        *scene.graph[rig].try_get_script_mut::<OrbitCamera>().unwrap().tuning.zoom.distance =
            distance;
        assert!(rehearsal::has_same_shape(&copy.graph, &scene.graph, rig));
        rehearsal::retake(&mut copy.graph, &scene.graph, rig);
        rehearsal::begin(&mut copy, rig, None);
        let mut gizmos = Default::default();
        tooling::sketch(&copy.graph, rig, None, &mut gizmos);
        assert!(gizmos
            .lines
            .iter()
            .any(|line| ((line.end - line.begin).norm() - distance).abs() < 1e-3));
    }
}

#[test]
fn saving_a_preset_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut gun = GunKickback::default();
    *gun.tuning.kick.push = 0.11;
    let node = fyrox::scene::pivot::PivotBuilder::new(
        BaseBuilder::new().with_name("../Big Gun").with_script(gun.clone()),
    )
    .build_node();
    for name in ["big-gun.camrig", "big-gun-2.camrig"] {
        assert_eq!(presets::save(&node, folder.path()).unwrap(), folder.path().join(name));
        assert_eq!(
            Preset::load(folder.path().join(name)).unwrap().tuning,
            PresetTuning::Gun(gun.tuning.clone())
        );
    }
}

#[test]
fn every_field_has_an_editor_and_a_tooltip_and_every_number_a_range_and_a_step() {
    fn check(
        value: &dyn Reflect,
        path: &str,
        has_editor: &dyn Fn(std::any::TypeId) -> bool,
        seen: &mut usize,
    ) {
        value.fields_ref(&mut |fields| {
            for field in fields {
                let (path, value) =
                    (format!("{path}.{}", field.name), field.value.field_value_as_reflect());
                let mut inner = None;
                value.as_any(&mut |value| inner = Some(value.type_id()));
                assert!(
                    has_editor(field.value.field_value_as_any_ref().type_id())
                        && has_editor(inner.unwrap()),
                    "{path} has no editor"
                );
                assert!(!field.doc.is_empty() || field.name.contains('@'), "{path} has no tooltip");
                if ["f32", "u32", "i32"].contains(&value.type_name())
                    || value.type_name().contains("Matrix<f32")
                {
                    assert!(
                        field.min_value < field.max_value
                            && field.min_value.is_some()
                            && field.step.is_some(),
                        "{path} has no range"
                    );
                } else if value.type_name().starts_with("fyrox_camera_rig") {
                    check(value, &path, has_editor, seen);
                }
                *seen += 1;
            }
        });
    }
    let (engine, sender) = (engine(), MessageSender(std::sync::mpsc::channel().0));
    let editors = fyroxed_base::plugins::inspector::editors::make_property_editors_container(
        sender.clone(),
        engine.resource_manager.clone(),
    );
    presets::register_property_editors(&editors, sender);
    fyrox_camera_rig::register_property_editors(&editors);
    let (has_editor, mut seen) = (|kind| editors.definitions().contains_key(&kind), 0);
    for script in engine.serialization_context.script_constructors.map().values_mut() {
        check(&(script.constructor)(), &script.name, &has_editor, &mut seen);
    }
    check(&Preset::default(), "Preset", &has_editor, &mut seen);
    check(&RecoilStep::default(), "RecoilStep", &has_editor, &mut seen);
    check(&fyrox_camera_rig::tuning::BlendRule::default(), "BlendRule", &has_editor, &mut seen);
    check(
        &fyrox_camera_rig::tuning::FramedTarget::default(),
        "FramedTarget",
        &has_editor,
        &mut seen,
    );
    check(
        &fyrox_camera_rig::tuning::SequenceShot::default(),
        "SequenceShot",
        &has_editor,
        &mut seen,
    );
    assert!(seen > 200, "only {seen} fields were checked");
}

#[test]
fn only_a_scenes_first_rig_gets_a_listener_and_smooth_frames() {
    use fyrox::scene::sound::listener::Listener;
    let mut scene = Scene::new();
    for build in [rigs::third_person, rigs::first_person] {
        create(build, &mut scene.graph, None);
        assert_eq!(
            scene.graph.linear_iter().filter(|it| it.cast::<Listener>().is_some()).count(),
            1
        );
        let is_smooth = |it: &&Node| it.has_script::<fyrox_camera_rig::SmoothFrames>();
        assert_eq!(scene.graph.linear_iter().filter(is_smooth).count(), 1);
    }
}

fn all_scripts() -> Vec<fyrox::script::Script> {
    let context = engine().serialization_context.clone();
    let all: Vec<_> =
        context.script_constructors.map().values_mut().map(|it| (it.constructor)()).collect();
    all.into_iter().filter(|script| tooling::describe(script).is_some()).collect()
}

#[test]
fn the_form_has_every_field_of_every_script_and_fits_a_screen_when_folded() {
    for script in all_scripts() {
        let paths = |is_open: bool| -> Vec<String> {
            let lines = outline::lines(&script, &|_| is_open).into_iter();
            lines
                .filter_map(|it| {
                    if let outline::Line::Field { path, .. } = it {
                        Some(path)
                    } else {
                        None
                    }
                })
                .collect()
        };
        let (folded, mut all, mut expected) = (paths(false), paths(true), Vec::new());
        fields::each(&script, "", &mut |path, _| expected.push(path.to_owned()));
        expected.retain(|path| !path.ends_with(".curve"));
        [&mut all, &mut expected].into_iter().for_each(|paths| paths.sort());
        all.dedup();
        assert_eq!(all, expected);
        assert!(folded.len() <= 13, "{folded:?}");
    }
}

#[test]
fn every_rule_for_an_idle_field_names_fields_that_exist() {
    let mut paths = Vec::new();
    all_scripts()
        .iter()
        .for_each(|it| fields::each(it, ".", &mut |path, _| paths.push(format!("{path}."))));
    for (switch, _, names) in idle::RULES {
        let groups: Vec<&str> =
            paths.iter().filter_map(|it| it.strip_suffix(&format!(".{switch}."))).collect();
        for name in names.iter().map(|name| name.replace('*', switch)) {
            let is_beside =
                |group: &&str| paths.iter().any(|it| it.starts_with(&format!("{group}.{name}.")));
            assert!(groups.iter().any(is_beside), "no {name} is beside a {switch}");
        }
    }
}

#[test]
fn an_idle_field_names_the_switch_that_stills_it() {
    let mut orbit = OrbitCamera::default();
    let reason = |script: &dyn Reflect, path: &str| {
        idle::reason(script, &format!("tuning.{path}")).unwrap_or_default()
    };
    assert_eq!(reason(&orbit, "pivot.offset"), "Not used while From Collider is on");
    assert_eq!(reason(&orbit, "recentre.pitch"), "Not used while Enabled is off");
    assert_eq!(reason(&orbit, "recentre.enabled") + &reason(&orbit, "aim.fov_factor"), "");
    (*orbit.tuning.pivot.from_collider, *orbit.tuning.blend.enabled) = (false, true);
    assert_eq!(reason(&orbit, "pivot.offset"), "");
    assert_eq!(reason(&orbit, "blend.curve"), "Not used while Easing is InOut");
    assert_eq!(
        reason(&fyrox_camera_rig::FixedShot::default(), "ride.speed"),
        "Not used while Rail is empty"
    );
    assert_eq!(reason(&fyrox_camera_rig::LockTarget::default(), "offset"), "");
}

#[test]
fn a_handle_finds_the_value_under_the_mouse_within_its_range() {
    for (start, aim, expected) in [(5.0, 7.26, 7.26), (0.0, -30.0, -30.0), (80.0, 140.0, 90.0)] {
        assert_eq!(handles::best(start, (-90.0, 90.0), |value| (value - aim).abs()), expected);
    }
}

#[test]
fn a_shakes_plots_show_its_trauma_running_out_on_round_numbers() {
    let mut shake = fyrox_camera_rig::tuning::ShakeTuning::default();
    *shake.trauma.duration = 2.0;
    let plots = plots::of(&PresetTuning::Shake(shake));
    let trauma = plots.iter().find(|plot| plot.name == "Trauma").unwrap();
    assert!(trauma.points.iter().all(|it| (it.y - (1.0 - it.x / 2.0).max(0.0)).abs() < 1e-3));
    let written = |low, high| {
        plots::paper::ticks(low, high).into_iter().map(|it| it.1).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(written(0.0, 0.8), "0.0 0.2 0.4 0.6 0.8");
    assert_eq!(written(-13.0, 21.0), "-10 0 10 20");
}
