use crate::stage::{saving::LogCapture, v, Node, Stage, Vec3};
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::sound::listener::{Listener, ListenerBuilder};
use fyrox::{graph::SceneGraph, scene::collider::ColliderBuilder};
use fyrox_camera_rig::{
    tooling, CameraDirector, CameraShake, FixedShot, OrbitCamera, Preset, PresetResource,
};
use fyrox_camera_rig::{tuning::FramedTarget, FramingCamera};

fn with_preset(stage: &mut Stage) -> Option<PresetResource> {
    stage.tick(0.0);
    Some(PresetResource::new_embedded(Preset::default()))
}

#[test]
fn the_stages_rigs_have_no_problems() {
    for stage in [Stage::third_person(), Stage::first_person(), Stage::directed()] {
        assert_eq!(tooling::problems(stage.graph()), []);
    }
}

#[test]
fn each_fault_is_logged_once_in_the_words_that_the_editor_lists() {
    type Fault = (&'static str, fn(&mut Stage) -> Node);
    let faults: [Fault; 41] = [
        ("Eye Bounds that are gone", |stage| {
            *stage.orbit().eye_bounds = stage.pivot(Node::NONE, Vec3::zeros());
            stage.rig
        }),
        ("On Collision ticked", |stage| {
            let mut source = fyrox_camera_rig::ImpulseSource::default();
            *source.tuning.on_collision = true;
            stage.scripted(Node::NONE, Vec3::zeros(), source)
        }),
        ("Hidden When Close", |stage| {
            let model =
                stage.attach(stage.player, MeshBuilder::new(Default::default()).build_node());
            stage.graph_mut()[model].add_script(fyrox_camera_rig::CameraFade::default());
            stage.orbit().hidden_when_close.push(model);
            stage.rig
        }),
        ("finds no state machine", |stage| stage.crouch_volume("Crouch")),
        ("its state machine doesn't have", |stage| {
            stage.state_machine();
            stage.crouch_volume("Crouch, Crawl")
        }),
        ("whose Rig it can't show", |stage| {
            *stage = Stage::directed();
            stage.state_machine();
            let rule = fyrox_camera_rig::tuning::StateRule::new("Crouch", stage.player);
            stage.director().animation_states.push(rule);
            stage.director
        }),
        ("that it moves itself", |stage| {
            let (shot, rail) =
                (stage.shot(Vec3::zeros()), stage.rail(&[Vec3::x(), Vec3::z()], false));
            stage.add_camera(shot);
            stage.link(rail, shot);
            *stage.script::<FixedShot>(shot).rail = rail;
            shot
        }),
        ("that it moves itself", |stage| {
            let shot = stage.shot(Vec3::zeros());
            stage.add_camera(shot);
            *stage.script::<FixedShot>(shot).target = stage.camera;
            shot
        }),
        ("that it moves itself", |stage| {
            *stage.orbit().up = stage.camera;
            stage.rig
        }),
        ("that it moves itself", |stage| {
            let rig =
                stage.scripted(Node::NONE, Vec3::zeros(), FramingCamera::following(stage.player));
            let room = stage.room(Vec3::zeros(), Vec3::repeat(9.0));
            stage.add_camera(rig);
            stage.link(room, rig);
            stage.script::<FramingCamera>(rig).set_bounds(room);
            rig
        }),
        ("that it moves itself", |stage| {
            let rig =
                stage.scripted(Node::NONE, Vec3::zeros(), FramingCamera::following(stage.player));
            stage.add_camera(rig);
            let other = FramedTarget::new(stage.camera);
            stage.script::<FramingCamera>(rig).others.push(other);
            rig
        }),
        ("a rig that it moves itself", |stage| {
            let director = stage.scripted(Node::NONE, Vec3::zeros(), CameraDirector::default());
            stage.add_camera(director);
            let shot = stage.scripted(director, Vec3::x(), FixedShot::default());
            stage.script::<CameraDirector>(director).cut_to(shot);
            director
        }),
        ("a rig that it moves itself", |stage| {
            let director = stage.scripted(Node::NONE, Vec3::zeros(), CameraDirector::default());
            stage.add_camera(director);
            stage.link(stage.player, director);
            director
        }),
        ("a camera that is not below it", |stage| {
            *stage.orbit().camera = stage.attach(Node::NONE, crate::stage::camera());
            stage.rig
        }),
        ("Min Size above Max Size", |stage| {
            let shot = stage.shot(Vec3::zeros());
            stage.add_camera(shot);
            *stage.script::<FixedShot>(shot).tuning.zoom.min_size = 500.0;
            shot
        }),
        ("holds no rail", |stage| {
            let shot = stage.shot(Vec3::zeros());
            stage.add_camera(shot);
            *stage.script::<FixedShot>(shot).rail = stage.player;
            shot
        }),
        ("Min Fov above Max Fov", |stage| {
            let shot = stage.shot(Vec3::zeros());
            stage.add_camera(shot);
            *stage.script::<FixedShot>(shot).tuning.zoom.min_fov = 120.0;
            shot
        }),
        ("fewer than two points", |stage| stage.rail(&[Vec3::x(), Vec3::x()], false)),
        ("has no shots", |stage| {
            stage.scripted(Node::NONE, Vec3::zeros(), fyrox_camera_rig::CameraSequence::default())
        }),
        ("no rig for shot 3 in", |stage| {
            let cutscene = stage.cutscene();
            stage.sequence(cutscene).shots.push(Default::default());
            cutscene
        }),
        ("no view to take over", |stage| {
            let cutscene = stage.cutscene();
            *stage.sequence(cutscene).player = 1;
            cutscene
        }),
        ("bounds that are gone", |stage| {
            *stage = Stage::two_d();
            stage.framing().bounds.push(Node::NONE);
            stage.rig
        }),
        ("is not orthographic", |stage| {
            *stage = Stage::framed(0.0, 0.0);
            *stage.framing().tuning.pixels.snap = true;
            stage.rig
        }),
        ("larger than its soft zone", |stage| {
            *stage = Stage::two_d();
            *stage.framing().tuning.compose.dead_width = 0.9;
            stage.rig
        }),
        ("Min Yaw above Max Yaw", |stage| {
            *stage.orbit().tuning.heading.min_yaw = 90.0;
            stage.rig
        }),
        ("to turn its body and to turn with it", |stage| {
            let mut look = fyrox_camera_rig::FirstPersonLook::default();
            *look.tuning.rotation.turn_body = true;
            *look.tuning.heading.turn_with = fyrox_camera_rig::tuning::TurnWith::Body;
            let head = stage.scripted(stage.player, Vec3::zeros(), look);
            stage.add_camera(head);
            head
        }),
        ("holds no orbit", |stage| {
            let mut volume = fyrox_camera_rig::CameraVolume::default();
            *volume.rig = stage.player;
            stage.scripted(Node::NONE, Vec3::zeros(), volume)
        }),
        ("changes nothing", |stage| {
            let mut volume = fyrox_camera_rig::CameraVolume::default();
            *volume.tuning.change.set_distance = false;
            stage.scripted(Node::NONE, Vec3::zeros(), volume)
        }),
        ("no mesh to fade", |stage| {
            stage.scripted(Node::NONE, Vec3::zeros(), fyrox_camera_rig::CameraFade::default())
        }),
        ("no view to fly from", |stage| {
            let mut free = fyrox_camera_rig::FreeCamera::default();
            *free.player = 1;
            stage.scripted(Node::NONE, Vec3::zeros(), free)
        }),
        ("has no target", |stage| {
            let player = stage.player;
            stage.graph_mut().remove_node(player);
            stage.rig
        }),
        ("would follow itself", |stage| {
            *stage.orbit().target = stage.camera;
            stage.rig
        }),
        ("has no camera below", |stage| {
            stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(stage.player))
        }),
        ("shares its node", |stage| {
            let rig = stage.rig;
            stage.graph_mut()[rig].add_script(CameraShake::default());
            rig
        }),
        ("Min Pitch above Max Pitch", |stage| {
            *stage.orbit().tuning.rotation.min_pitch = 85.0;
            stage.rig
        }),
        ("Min Distance above Max Distance", |stage| {
            *stage.orbit().tuning.zoom.max_distance = 1.0;
            stage.rig
        }),
        ("edits to its own Tuning do nothing", |stage| {
            *stage.orbit().preset = with_preset(stage);
            *stage.orbit().tuning.zoom.distance = 3.0;
            stage.rig
        }),
        ("preset for another kind", |stage| {
            *stage.shake().preset = with_preset(stage);
            stage.shake
        }),
        ("no director", |stage| stage.scripted(Node::NONE, Vec3::zeros(), FixedShot::default())),
        ("sensor has no rigid body", |stage| {
            let sensor = ColliderBuilder::new(Default::default()).with_sensor(true).build_node();
            let (zone, shot) = (stage.attach(Node::NONE, sensor), stage.shot(Vec3::zeros()));
            *stage.script::<FixedShot>(shot).zone = zone;
            stage.add_camera(shot);
            shot
        }),
        ("holds no rig", |stage| {
            let mut director = CameraDirector::default();
            *director.rigs = vec![stage.player];
            let director = stage.scripted(Node::NONE, Vec3::zeros(), director);
            stage.add_camera(director);
            director
        }),
    ];
    for (index, (words, spoil)) in faults.into_iter().enumerate() {
        let (mut stage, log, name) =
            (Stage::third_person(), LogCapture::open(), format!("Faulty {index}"));
        let node = spoil(&mut stage);
        stage.graph_mut()[node].set_name(&name);
        let listed = tooling::problems(stage.graph());
        stage.wait(4.0);
        let logged = log.lines_with(&name);
        assert!(
            listed.len() == 1 && listed[0].0 == node && listed[0].1.contains(words),
            "{words}: {listed:?}"
        );
        assert!(logged.len() == 1 && logged[0].contains(&listed[0].1), "{words}: {logged:?}");
    }
}

#[test]
fn a_rig_holds_still_without_its_target_and_goes_on_with_a_new_one() {
    let mut stage = Stage::third_person();
    stage.wait(0.1);
    let (player, eye) = (stage.player, stage.eye());
    stage.graph_mut().remove_node(player);
    stage.mouse(500.0, 0.0);
    stage.wait(1.0);
    assert_eq!(stage.eye(), eye);
    let next = stage.pivot(Node::NONE, v(50.0, 0.0, 0.0));
    stage.orbit().set_target(next);
    stage.wait(0.1);
    assert!((stage.eye() - eye - v(50.0, 0.0, 0.0)).norm() < 1e-4);
}

#[test]
fn the_first_person_prefab_plays_as_it_is() {
    let mut stage = Stage::empty();
    stage.load(&std::fs::read_to_string("../data/prefabs/first_person_rig.rgs").unwrap());
    assert_eq!(tooling::problems(stage.graph()), []);
    [stage.gun, stage.camera] =
        ["Gun", "Camera"].map(|name| stage.graph().find_by_name_from_root(name).unwrap().0);
    stage.mouse(-900.0, 0.0);
    stage.gun().fire();
    stage.wait(0.05);
    assert!(
        stage.forward().x > 0.99 && stage.forward().y > 0.005 && stage.local(stage.gun).0.z < 0.3
    );
}

#[test]
fn the_shipped_rigs_hear_from_their_cameras() {
    for name in ["first_person_rig", "third_person_rig"] {
        let mut stage = Stage::empty();
        stage.load(&std::fs::read_to_string(format!("../data/prefabs/{name}.rgs")).unwrap());
        let is_listener = &mut |node: &fyrox::scene::node::Node| node.cast::<Listener>().is_some();
        let (_, listener) = stage.graph().find_from_root(is_listener).unwrap();
        assert!(stage.graph()[listener.parent()].is_camera());
    }
}

#[test]
fn a_rail_below_its_shot_or_a_shot_below_its_director_does_not_fly_away() {
    let mut stage = Stage::directed();
    let (rider, rail) = (stage.shot(Vec3::zeros()), stage.rail(&[Vec3::x(), Vec3::z()], false));
    stage.link(rail, rider);
    *stage.script::<FixedShot>(rider).rail = rail;
    let carried = stage.scripted(stage.director, Vec3::x(), FixedShot::default());
    for shot in [rider, carried] {
        stage.director().cut_to(shot);
        stage.wait(3.0);
        assert!(stage.eye().norm() < 6.0, "{}", stage.eye());
    }
}

#[test]
fn a_listener_is_listed_while_its_camera_is_switched_off_or_will_be() {
    let mut stage = Stage::directed();
    let listener =
        stage.attach(stage.camera, ListenerBuilder::new(Default::default()).build_node());
    let listed = |stage: &Stage| -> Vec<Node> {
        tooling::problems(stage.graph()).into_iter().map(|(node, _)| node).collect()
    };
    assert!(listed(&stage).is_empty());
    let [old, of_rig] =
        [Node::NONE, stage.rig].map(|parent| stage.attach(parent, crate::stage::camera()));
    stage.camera_mut(old).set_enabled(false);
    for camera in [old, of_rig] {
        stage.link(listener, camera);
        assert_eq!(listed(&stage), [listener]);
    }
}
