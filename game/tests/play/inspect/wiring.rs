use crate::near;
use crate::stage::{saving::LogCapture, v, Node, Quat, Stage, Vec3};
use fyrox::graph::SceneGraph;
use fyrox::scene::sound::listener::{Listener, ListenerBuilder};
use fyrox_camera_rig::{tooling, CameraDirector, FixedShot, OrbitCamera, Preset, PresetResource};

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
    let faults: [Fault; 31] = [
        ("Eye Bounds that are gone", |stage| {
            *stage.orbit().eye_bounds = stage.pivot(Node::NONE, Vec3::zeros());
            stage.rig
        }),
        ("On Collision ticked", |stage| {
            let mut source = fyrox_camera_rig::ImpulseSource::default();
            *source.tuning.on_collision = true;
            stage.scripted(Node::NONE, Vec3::zeros(), source)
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
        ("no view to take over", |stage| {
            let mut free = fyrox_camera_rig::FreeCamera::default();
            *free.player = 1;
            stage.scripted(Node::NONE, Vec3::zeros(), free)
        }),
        ("has no target", |stage| {
            let player = stage.player;
            stage.graph_mut().remove_node(player);
            stage.rig
        }),
        ("has no camera", |stage| {
            stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(stage.player))
        }),
        ("floats far behind the player", |stage| {
            stage.scripted(stage.camera, Vec3::zeros(), fyrox_camera_rig::GunKickback::default())
        }),
        ("shares its node", |stage| {
            let rig = stage.rig;
            stage.graph_mut()[rig].add_script(fyrox_camera_rig::FirstPersonLook::default());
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
        ("has no camera", |stage| stage.scripted(Node::NONE, Vec3::zeros(), FixedShot::default())),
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
    for (shot, place) in [(rider, Vec3::z()), (carried, Vec3::x())] {
        stage.director().cut_to(shot);
        stage.wait(3.0);
        near!((stage.eye() - place).norm(), 0.0, 1e-4);
    }
}

#[test]
fn a_listener_whose_camera_is_off_hears_from_the_one_that_is_shown() {
    let mut stage = Stage::directed();
    let listener = stage.attach(Node::NONE, ListenerBuilder::new(Default::default()).build_node());
    let [old, of_head] =
        [Node::NONE, stage.head].map(|parent| stage.attach(parent, crate::stage::camera()));
    stage.camera_mut(old).set_enabled(false);
    for camera in [old, of_head] {
        stage.link(listener, camera);
        stage.wait(0.1);
        near!((stage.position(listener) - stage.eye()).norm(), 0.0, 1e-4);
    }
    stage.remove(stage.director);
    stage.wait(0.1);
    assert_eq!(stage.local(listener), (Vec3::zeros(), Quat::identity()));
}
