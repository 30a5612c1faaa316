//! A game's life at random: everything comes and goes in mid-action.

use crate::stage::{camera, geometry::Block, v, Node, Quat, Stage, Vec3, DT, GUN_REST};
use crate::{near, seeds};
use fastrand::Rng;
use fyrox::graph::SceneGraph;
use fyrox::scene::camera::Projection;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::*;

/// The nodes are known by their names, which copies and saved games keep.
fn all(stage: &Stage, name: &str) -> Vec<Node> {
    let found = stage.graph().pair_iter().filter(|(_, node)| node.name() == name);
    found.map(|(handle, _)| handle).collect()
}

fn named(stage: &mut Stage, node: Node, name: &str) -> Node {
    stage.graph_mut()[node].set_name(name);
    node
}

fn add_view(stage: &mut Stage, parent: Node) {
    let shake = stage.scripted(parent, Vec3::zeros(), CameraShake::default());
    let camera = stage.attach(shake, camera());
    let gun = stage.scripted(camera, GUN_REST, GunKickback::default());
    named(stage, gun, "Gun");
    named(stage, camera, "Camera");
    named(stage, shake, "Shake");
}

fn add_rig(stage: &mut Stage, kind: u32) -> Node {
    let rig = match kind {
        0 => {
            let mut orbit = OrbitCamera::following(stage.player);
            (*orbit.hidden_when_close, *orbit.tuning.zoom.distance) = (all(stage, "Model"), 0.1);
            *orbit.tuning.pivot.shoulder = 0.0;
            stage.scripted(Node::NONE, Vec3::zeros(), orbit)
        }
        1 => stage.scripted(stage.player, v(0.0, 1.6, 0.0), FirstPersonLook::default()),
        2 => {
            let mut framing = FramingCamera::following(stage.player);
            *framing.tuning.lens.own_fov = true;
            stage.scripted(Node::NONE, Vec3::zeros(), framing)
        }
        _ => {
            let mut shot = FixedShot::default();
            (*shot.target, *shot.tuning.own_fov) = (stage.player, true);
            *shot.rail = all(stage, "Rail").pop().unwrap_or_default();
            stage.scripted(Node::NONE, v(-3.0, 3.0, 1.0), shot)
        }
    };
    add_view(stage, rig);
    named(stage, rig, "Rig")
}

fn add_director(stage: &mut Stage) {
    let director = stage.scripted(Node::NONE, Vec3::zeros(), CameraDirector::default());
    add_view(stage, director);
    named(stage, director, "Director");
}

/// The scripts that neither have a view nor move their node.
fn add_extras(stage: &mut Stage) {
    let mut volume = CameraVolume::default();
    (*volume.tuning.change.set_distance, *volume.tuning.change.set_fov) = (false, true);
    let rail = stage.rail(&[v(-3.0, 3.0, 1.0), v(-5.0, 3.0, 4.0)], true);
    named(stage, rail, "Rail");
    let extras = [
        stage.cutscene(),
        stage.scripted(Node::NONE, Vec3::zeros(), volume),
        stage.scripted(Node::NONE, v(-1.0, 1.0, 6.0), LockTarget::default()),
        stage.scripted(stage.player, Vec3::zeros(), CameraFade::default()),
        stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default()),
        stage.scripted(Node::NONE, Vec3::zeros(), SmoothFrames::default()),
    ];
    extras.into_iter().for_each(|node| _ = named(stage, node, "Extra"));
}

fn act(stage: &mut Stage, rng: &mut Rng) {
    let rig = rng.choice(all(stage, "Rig")).unwrap_or_default();
    for node in stage.graph_mut().linear_iter_mut() {
        if let Some(shake) = node.try_get_script_mut::<CameraShake>() {
            shake.add_trauma(0.5);
            shake.add_offset(v(0.1, 0.0, 0.0), crate::stage::rolled(5.0));
        } else if let Some(gun) = node.try_get_script_mut::<GunKickback>() {
            gun.fire();
            gun.set_aiming(rng.u32(..4) > 0);
        } else if let Some(orbit) = node.try_get_script_mut::<OrbitCamera>() {
            orbit.add_look(rng.f32() * 40.0, 0.0);
            orbit.set_aiming(rng.bool());
            orbit.lock_on_best();
        } else if let Some(director) = node.try_get_script_mut::<CameraDirector>() {
            director.blend_to(rig);
        } else if let Some(framing) = node.try_get_script_mut::<FramingCamera>() {
            framing.zoom(rng.f32() - 0.5);
            framing.rotate(1.0);
        } else if let Some(sequence) = node.try_get_script_mut::<CameraSequence>() {
            sequence.seek(rng.f32() * 10.0);
        } else if let Some(volume) = node.try_get_script_mut::<CameraVolume>() {
            volume.set_weight(rng.f32());
        } else if let Some(free) = node.try_get_script_mut::<FreeCamera>() {
            free.set_flying(rng.u32(..3) > 0);
            free.set_move(1.0, 0.5, 0.0);
            free.zoom(1.0);
        }
    }
    stage.walk_to(v(-rng.f32(), 0.0, rng.f32()));
}

fn change(stage: &mut Stage, rng: &mut Rng) {
    let name = [
        "Rig",
        "Rig",
        "Director",
        "Shake",
        "Gun",
        "Model",
        "SceneCameras",
        "Extra",
        "Extra",
        "Rail",
    ];
    let name = name[rng.usize(..name.len())];
    let Some(node) = rng.choice(all(stage, name)) else {
        add_rig(stage, rng.u32(..4));
        return add_extras(stage);
    };
    let holds_a_view = ["Rig", "Director"].contains(&name);
    match rng.u32(..9) {
        0 if name != "Shake" => stage.remove(node),
        1 | 2 if name != "Shake" => stage.enable(node, rng.bool()),
        3 if name != "Shake" && stage.graph().node_count() < 80 => _ = stage.copy(node),
        4 if holds_a_view => {
            let parent = rng.choice(all(stage, "Folder")).unwrap();
            stage.link(node, parent);
        }
        5 if !holds_a_view => stage.graph_mut()[node].remove_all_scripts(),
        6 if name == "Shake" && !stage.graph()[node].has_script::<CameraShake>() => {
            stage.graph_mut()[node].add_script(CameraShake::default())
        }
        6 if name == "Director" => add_director(stage),
        7 if rng.u32(..3) == 0 => stage.reload(),
        8 => stage.cameras().set_paused(rng.u32(..4) == 0),
        _ => {}
    }
}

/// A game that means to have one view: one director, or with none, one rig.
fn keep_one_view(stage: &mut Stage, rng: &mut Rng) {
    let enabled = |stage: &Stage, name| -> Vec<Node> {
        all(stage, name).into_iter().filter(|node| stage.graph()[*node].is_enabled()).collect()
    };
    let mut views = enabled(stage, "Director");
    if views.is_empty() {
        views = enabled(stage, "Rig");
    }
    if views.is_empty() && rng.bool() {
        add_director(stage);
    } else if views.is_empty() {
        add_rig(stage, rng.u32(..4));
    }
    rng.shuffle(&mut views);
    views.into_iter().skip(1).for_each(|node| stage.enable(node, false));
}

/// Takes all the scripts from a saved copy of the scene, which must leave it as it was built.
fn assert_nothing_is_for_good(stage: &mut Stage, when: &str) {
    let mut copy = Stage::empty();
    copy.load(&stage.save());
    let is_ours = |node: &&mut fyrox::scene::node::Node| tooling::has_script(node);
    copy.graph_mut().linear_iter_mut().filter(is_ours).for_each(|node| node.remove_all_scripts());
    copy.cameras();
    copy.tick(DT);
    for (handle, node) in copy.graph().pair_iter() {
        assert!(node.visibility() && node.properties.is_empty(), "{} {when}", node.name());
        let (position, rotation) = copy.local(handle);
        if let Some(rest) = [("Shake", Vec3::zeros()), ("Camera", Vec3::zeros()), ("Gun", GUN_REST)]
            .iter()
            .find(|it| it.0 == node.name())
        {
            near!((position - rest.1).norm(), 0.0, 1e-6, "{when}");
            near!(rotation.angle_to(&Quat::identity()), 0.0, 1e-6, "{when}");
        }
        if node.is_camera() {
            let Projection::Perspective(lens) = node.as_camera().projection() else { panic!() };
            near!(lens.fov.to_degrees(), 75.0, 1e-4, "{when}");
            assert!(node.as_camera().is_enabled(), "a camera is off {when}");
        }
    }
}

#[test]
fn random_lives_keep_one_camera_and_leave_nothing_behind() {
    let (mut hidden, mut switched_off) = (0, 0);
    for seed in seeds(30) {
        let (mut stage, rng) = (Stage::empty(), &mut Rng::with_seed(seed));
        stage.add(Block::wall_left(1.0));
        stage.player = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
        for (parent, name) in
            [(stage.player, "Model"), (stage.player, "Folder"), (Node::NONE, "Folder")]
        {
            let node = stage.pivot(parent, v(0.0, 0.5, 0.0));
            named(&mut stage, node, name);
        }
        (0..4).for_each(|kind| _ = add_rig(&mut stage, kind));
        add_director(&mut stage);
        add_extras(&mut stage);
        let mut display = stage.on_display(144.0);
        for step in 0..70 {
            let stage = &mut display.stage;
            let when = format!("at step {step} of seed {seed}");
            act(stage, rng);
            change(stage, rng);
            keep_one_view(stage, rng);
            // The engine enables a node's scripts, ours among them, a tick after the node.
            for _ in 0..5 {
                display.wake(|_, _| {});
                display.mouse(3.0, 0.0);
                display.redraw();
            }
            let stage = &mut display.stage;
            assert_eq!(stage.showing().len(), 1, "{when}");
            let graph = stage.graph();
            assert!(
                graph.linear_iter().all(|node| node.global_transform().sum().is_finite()),
                "{when}"
            );
            hidden += graph.linear_iter().filter(|node| !node.visibility()).count();
            switched_off += all(stage, "Camera")
                .iter()
                .filter(|it| !graph[**it].as_camera().is_enabled())
                .count();
            assert_nothing_is_for_good(stage, &when);
        }
    }
    assert!(hidden > 10 && switched_off > 100, "{hidden} hidden, {switched_off} switched off");
}
