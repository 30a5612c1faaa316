//! Whatever a script changes comes back when it stops, for whatever reason.

use crate::stage::{
    angle_between, camera, geometry::Block, v, Node, Quat, Stage, Vec3, DT, GUN_REST,
};
use crate::{changes, largest, near};
use fyrox::graph::SceneGraph;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::script::Script;
use fyrox_camera_rig::*;

type OverrideEnding = (&'static str, fn(&mut Stage, Node));

/// The ways that a script can stop while its node's children go on.
const SCRIPT_ENDINGS: [OverrideEnding; 3] = [
    ("removed", |stage, node| stage.graph_mut()[node].remove_script(0)),
    ("replaced", |stage, node| {
        stage.graph_mut()[node].replace_script(0, Some(Script::new(SplitScreen::default())))
    }),
    ("removed after a load", |stage, node| {
        stage.reload();
        stage.graph_mut()[node].remove_script(0)
    }),
];
const NODE_ENDINGS: [OverrideEnding; 3] = [
    ("deleted", Stage::remove),
    ("disabled", |stage, node| stage.enable(node, false)),
    ("disabled and saved", |stage, node| {
        stage.enable(node, false);
        stage.reload();
    }),
];

#[test]
fn a_rigs_own_camera_draws_again_when_its_director_stops() {
    let relinked: OverrideEnding =
        ("given other rigs", |stage, _| *stage.director().rigs = vec![stage.player]);
    let blinded: OverrideEnding = ("left with no camera", |stage, _| stage.remove(stage.camera));
    for (how, end) in NODE_ENDINGS.into_iter().chain(SCRIPT_ENDINGS).chain([relinked, blinded]) {
        let mut stage = Stage::third_person();
        let own = stage.camera;
        stage.director = stage.scripted(Node::NONE, Vec3::zeros(), CameraDirector::default());
        stage.add_camera(stage.director);
        stage.tick(DT);
        assert_eq!(stage.showing(), [stage.camera]);
        let (director, directors) = (stage.director, stage.camera);
        end(&mut stage, director);
        stage.tick(DT);
        stage.tick(DT);
        let showing: Vec<Node> =
            stage.showing().into_iter().filter(|it| *it != directors).collect();
        assert_eq!(showing, [own], "with the director {how}");
    }
}

#[test]
fn a_camera_that_the_game_switched_off_stays_off() {
    let mut stage = Stage::directed();
    let own = stage.attach(stage.rig, camera());
    stage.camera_mut(own).set_enabled(false);
    stage.wait(0.1);
    stage.remove(stage.director);
    stage.wait(0.1);
    assert!(stage.showing().is_empty());
}

#[test]
fn a_hidden_model_is_shown_when_its_orbit_stops() {
    let relinked: OverrideEnding =
        ("given no models", |stage, _| stage.orbit().hidden_when_close.clear());
    let aimless: OverrideEnding =
        ("left with no target", |stage, _| stage.orbit().set_target(Node::NONE));
    for (how, end) in NODE_ENDINGS.into_iter().chain(SCRIPT_ENDINGS).chain([relinked, aimless]) {
        let mut stage = Stage::plain_arm();
        let (model, rig) = (stage.close_up(), stage.rig);
        stage.tick(DT);
        assert!(!stage.graph()[model].visibility());
        end(&mut stage, rig);
        stage.tick(DT);
        assert!(stage.graph()[model].visibility(), "with the orbit {how}");
    }
}

#[test]
fn a_copy_made_in_mid_action_has_nothing_baked_in() {
    let mut stage = Stage::plain_arm();
    let (model, rig) = (stage.close_up(), stage.rig);
    stage.shake().add_trauma(1.0);
    stage.orbit().set_aiming(true);
    stage.wait(0.4);
    let (model_copy, camera_copy, rig_copy) =
        (stage.copy(model), stage.copy(stage.camera), stage.copy(rig));
    stage.tick(DT);
    assert!(stage.graph()[model_copy].visibility() && !stage.graph()[model].visibility());
    stage.camera = camera_copy;
    near!(stage.fov(), 75.0, 1e-4);

    stage.remove(rig);
    stage.tick(DT);
    assert!(!stage.graph()[model].visibility(), "the copy of the orbit still hides it");
    (stage.rig, stage.shake) = (rig_copy, stage.graph()[rig_copy].children()[0]);
    stage.camera = stage.graph()[stage.shake].children()[0];
    stage.orbit().set_aiming(false);
    *stage.orbit().tuning.zoom.distance = 4.0;
    stage.wait(2.0);
    assert!(stage.graph()[model].visibility());
    assert_eq!(stage.local(stage.shake), (Vec3::zeros(), Quat::identity()));
    near!(stage.fov(), 75.0, 1e-4);
}

#[test]
fn poses_and_the_field_of_view_come_back_when_their_scripts_stop() {
    for (how, end) in SCRIPT_ENDINGS {
        let mut stage = Stage::first_person();
        stage.gun().set_aiming(true);
        stage.wait(0.5);
        stage.gun().fire();
        stage.shake().add_trauma(1.0);
        stage.wait(0.05);
        assert!(stage.local(stage.shake).0.norm() > 0.001 && stage.fov() < 60.0);
        [stage.shake, stage.gun, stage.head].into_iter().for_each(|node| end(&mut stage, node));
        stage.tick(DT);
        assert_eq!(stage.local(stage.shake), (Vec3::zeros(), Quat::identity()), "when {how}");
        assert_eq!(stage.local(stage.gun), (GUN_REST, Quat::identity()), "when {how}");
        near!(stage.fov(), 75.0, 1e-4, "when {how}");
    }
}

#[test]
fn a_camera_that_is_taken_from_its_rig_gets_its_field_of_view_back() {
    let mut stage = Stage::third_person();
    stage.orbit().set_aiming(true);
    stage.wait(0.1);
    near!(stage.fov(), 60.0, 1e-3);
    stage.link(stage.camera, stage.player);
    stage.attach(stage.shake, crate::stage::camera());
    stage.tick(DT);
    near!(stage.fov(), 75.0, 1e-4);
}

#[test]
fn the_view_eases_back_when_a_gun_goes_with_its_sights_up() {
    for (how, end) in NODE_ENDINGS.into_iter().take(2).chain(SCRIPT_ENDINGS.into_iter().take(2)) {
        let mut stage = Stage::first_person();
        let gun = stage.gun;
        stage.scripted(stage.camera, GUN_REST, GunKickback::default());
        stage.gun().set_aiming(true);
        stage.wait(0.5);
        end(&mut stage, gun);
        let fovs = [vec![stage.fov()], stage.record(0.3, |_, _| {}, Stage::fov)].concat();
        assert!(fovs[0] < 57.0 && largest(changes(&fovs)) < 3.0, "when {how}: {fovs:?}");
        near!(stage.fov(), 75.0, 1e-4);
    }
}

#[test]
fn a_rig_that_was_just_enabled_or_added_can_be_cut_to() {
    for is_new in [false, true] {
        let mut stage = Stage::directed();
        let mut shot = stage.shot(v(3.0, 2.0, 0.0));
        stage.enable(shot, false);
        stage.wait(0.1);
        if is_new {
            shot = stage.shot(v(3.0, 2.0, 0.0));
        }
        stage.enable(shot, true);
        stage.director().cut_to(shot);
        stage.tick(DT);
        assert_eq!((stage.eye(), stage.director().is_blending()), (v(3.0, 2.0, 0.0), false));
    }
}

#[test]
fn a_blend_to_a_rig_with_nothing_to_show_ends() {
    let mut stage = Stage::directed();
    let lost = stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::default());
    stage.tick(DT);
    let eye = stage.eye();
    stage.director().blend_to(lost);
    stage.wait(1.0);
    assert_eq!((stage.eye(), stage.director().is_blending()), (eye, false));
}

#[test]
fn a_teleport_or_a_respawn_far_away_is_a_cut() {
    for respawns in [false, true] {
        let mut stage = Stage::directed();
        let (shot, zone) = (
            stage.shot(v(3.0, 4.0, 0.0)),
            stage.sensor(Block::new(Vec3::zeros(), Vec3::repeat(6.0))),
        );
        *stage.script::<FixedShot>(shot).zone = zone;
        stage.wait(0.1);
        assert_eq!(stage.director().live_rig(), Some(shot));
        if respawns {
            [stage.player, stage.rig].into_iter().for_each(|node| stage.remove(node));
            stage.player = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
            stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(stage.player));
        }
        stage.walk_to(v(200.0, 0.0, 0.0));
        stage.tick(DT);
        near!((stage.eye() - v(199.5, 1.575, -5.0)).norm(), 0.0, 1e-3);
    }
}

#[test]
fn going_to_another_character_far_away_is_still_a_blend() {
    let mut stage = Stage::directed();
    let other = stage.person(RigidBodyType::KinematicPositionBased, v(50.0, 0.0, 0.0));
    let rig = stage.scripted(Node::NONE, Vec3::zeros(), OrbitCamera::following(other));
    stage.tick(DT);
    stage.director().blend_to(rig);
    stage.wait(0.3);
    near!(stage.eye().x, 24.5, 0.1);
}

#[test]
fn a_stick_that_is_let_go_elsewhere_does_not_turn_the_view() {
    for is_disabled in [false, true] {
        let mut stage = Stage::directed();
        let (rig, head) = (stage.rig, stage.head);
        stage.orbit().set_stick(1.0, 0.0);
        stage.wait(0.2);
        stage.enable(rig, !is_disabled);
        stage.director().cut_to(head);
        stage.wait(0.2);
        stage.look().set_stick(0.0, 0.0);
        stage.enable(rig, true);
        stage.director().cut_to(rig);
        stage.tick(DT);
        let view = stage.view();
        stage.wait(1.0);
        near!(angle_between(stage.view(), view), 0.0, 1e-3);
    }
}

#[test]
fn nothing_asked_of_a_disabled_script_goes_off_later() {
    let mut stage = Stage::first_person();
    stage.wait(0.1);
    stage.enable(stage.head, false);
    stage.play(0.5, 60.0, |stage, _| {
        stage.gun().fire();
        stage.shake().kick();
        stage.look().add_mouse(50.0, 0.0);
        stage.shake().add_offset(Vec3::x(), Quat::identity());
    });
    stage.enable(stage.head, true);
    stage.tick(DT);
    assert_eq!((stage.eye(), stage.view()), (v(0.0, 1.7, 0.0), Quat::identity()));
    assert_eq!(stage.local(stage.gun).0, GUN_REST);
}

#[test]
fn a_scene_keeps_one_node_of_ours_whatever_is_done_to_it() {
    let mut stage = Stage::third_person();
    let ours = |stage: &Stage| -> Vec<Node> {
        let found = stage.graph().pair_iter().filter(|(_, node)| node.has_script::<SceneCameras>());
        found.map(|(handle, _)| handle).collect()
    };
    let actions: [fn(&mut Stage, Node); 6] = [
        |stage, node| _ = stage.copy(node),
        |stage, node| stage.enable(node, false),
        |stage, node| stage.link(node, stage.player),
        |stage, node| stage.graph_mut()[node].remove_script(0),
        Stage::remove,
        |stage, _| stage.reload(),
    ];
    stage.cameras().set_time_scale(0.5);
    for (index, action) in actions.into_iter().enumerate() {
        assert_eq!(stage.cameras().time_scale(), 0.5, "before deed {index}");
        stage.tick(DT);
        let node = ours(&stage)[0];
        action(&mut stage, node);
        stage.walk_to(v(20.0 * index as f32, 0.0, 0.0));
        stage.wait(0.1);
        assert_eq!(ours(&stage).len(), 1, "after deed {index}");
        near!(stage.eye().x, 20.0 * index as f32 - 0.5, 1e-3, "after deed {index}");
    }
}
