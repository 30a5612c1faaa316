//! A game's `on_update` that reads a value, changes it and writes it back gets what it would
//! without us, and our effect goes on top once.

use crate::near;
use crate::stage::{angle_between, camera, v, yawed, Node, Stage, Vec3, DT, GUN_REST};
use fyrox::scene::camera::Projection;
use fyrox_camera_rig::{tuning::VolumeShape, *};
use std::sync::mpsc::channel;

/// Changes a node from a script's `on_update`, in each tick.
fn change_each_tick(
    stage: &mut Stage,
    seconds: f32,
    node: Node,
    change: fn(&mut fyrox::scene::node::Node),
) {
    stage.play(seconds, 60.0, |stage, _| {
        stage.in_tick(move |ctx| change(&mut ctx.scene.graph[node]))
    });
}

fn ease_lens(camera: &mut fyrox::scene::node::Node) {
    match camera.as_camera_mut().projection_mut() {
        Projection::Perspective(lens) => lens.fov += (80f32.to_radians() - lens.fov) * 0.1,
        Projection::Orthographic(lens) => lens.vertical_size += (8.0 - lens.vertical_size) * 0.1,
    }
}

fn widen(stage: &mut Stage, factor: f32) {
    let mut volume = CameraVolume::default();
    let tuning = &mut volume.tuning;
    (*tuning.area.shape, *tuning.change.set_distance) = (VolumeShape::Everywhere, false);
    (*tuning.change.set_fov, *tuning.change.fov_factor) = (true, factor);
    stage.scripted(Node::NONE, Vec3::zeros(), volume);
}

#[test]
fn an_eased_field_of_view_is_multiplied_once_by_a_volume_and_by_aiming() {
    for (factor, is_aiming, expected) in [(1.1, false, 88.0), (0.8, false, 64.0), (1.1, true, 70.4)]
    {
        for mut stage in [Stage::third_person(), Stage::directed()] {
            widen(&mut stage, factor);
            stage.orbit().set_aiming(is_aiming);
            let camera = stage.camera;
            change_each_tick(&mut stage, 3.0, camera, ease_lens);
            near!(stage.fov(), expected, 1e-2);
            stage.reload();
            change_each_tick(&mut stage, DT, camera, ease_lens);
            near!(stage.fov(), expected, 1e-2, "after loading");
        }
    }
}

#[test]
fn an_eased_orthographic_size_is_multiplied_once_by_the_zoom() {
    let mut stage = Stage::two_d();
    stage.framing().zoom(-2.0);
    let camera = stage.camera;
    change_each_tick(&mut stage, 4.0, camera, ease_lens);
    near!(stage.size(), 8.0 * 1.21, 1e-2);
}

#[test]
fn a_pose_that_the_game_adds_to_gathers_no_shake_kick_cutscene_or_flight() {
    let mut stage = Stage::first_person();
    let cutscene = stage.cutscene();
    let free = stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default());
    let nodes = [stage.shake, stage.camera, stage.gun];
    stage.sequence(cutscene).play();
    stage.play(3.0, 60.0, |stage, time| {
        stage.shake().add_trauma(0.1);
        stage.gun().fire();
        stage.script::<FreeCamera>(free).set_flying((1.0..2.0).contains(&time));
        stage.script::<FreeCamera>(free).set_move(1.0, 0.0, 0.0);
        stage.in_tick(move |ctx| {
            for node in nodes {
                let transform = ctx.scene.graph[node].local_transform_mut();
                let rotation = yawed(0.1) * **transform.rotation();
                transform.offset(v(0.001, 0.0, 0.0)).set_rotation(rotation);
            }
        });
    });
    stage.sequence(cutscene).skip();
    stage.wait(5.0);
    for (node, start) in nodes.into_iter().zip([Vec3::zeros(), Vec3::zeros(), GUN_REST]) {
        near!((stage.local(node).0 - start - v(0.18, 0.0, 0.0)).norm(), 0.0, 1e-4);
        near!(angle_between(stage.local(node).1, yawed(18.0)), 0.0, 1e-2);
    }
}

#[test]
fn the_game_reads_its_own_flags_and_may_hide_what_we_have_hidden() {
    let mut stage = Stage::directed();
    let (model, spare) = (stage.close_up(), stage.attach(stage.head, camera()));
    stage.wait(0.5);
    assert!(!stage.graph()[model].visibility() && stage.showing() == [stage.camera]);
    let (sender, seen) = channel();
    stage.in_tick(move |ctx| {
        let graph = &mut ctx.scene.graph;
        sender
            .send((graph[model].set_visibility(false), graph[spare].as_camera().is_enabled()))
            .unwrap();
    });
    *stage.orbit().tuning.zoom.distance = 5.0;
    stage.wait(2.0);
    assert_eq!(seen.try_recv(), Ok((true, true)));
    assert!(!stage.graph()[model].visibility());
}

#[test]
fn a_plugins_update_reads_its_own_values_in_every_tick_and_the_effect_is_drawn() {
    let drawn_fov = |stage: &Stage| {
        let slope = stage.graph()[stage.camera].as_camera().projection_matrix()[(1, 1)].recip();
        2.0 * slope.atan().to_degrees()
    };
    let mut stage = Stage::third_person();
    // The camera comes last in the pool, after some places that are free.
    let spare = [(); 3].map(|()| stage.pivot(Node::NONE, Vec3::zeros()));
    stage.remove(stage.camera);
    stage.pivot(Node::NONE, Vec3::zeros());
    stage.camera = stage.attach(stage.shake, camera());
    spare.into_iter().for_each(|node| stage.remove(node));
    let (mut own, mut places) = (75.0, None);
    stage
        .in_executor()
        .then(|stage| stage.orbit().set_aiming(true))
        .until("the zoom", move |stage| drawn_fov(stage) < 61.0 && stage.fov() > 74.0)
        .each_tick(300, move |stage| {
            near!(stage.fov(), own, 1e-3);
            assert_eq!(stage.local(stage.shake).0, Vec3::zeros());
            let nodes = (stage.graph().node_count(), stage.graph().capacity());
            assert_eq!(*places.get_or_insert(nodes), nodes, "nothing of ours piles up");
            let camera = stage.camera;
            ease_lens(&mut stage.graph_mut()[camera]);
            own = stage.fov();
            stage.shake().add_offset(v(0.0, 0.2, 0.0), yawed(0.0));
        })
        .then(move |stage| {
            near!(drawn_fov(stage), 64.0, 1e-2);
            near!(stage.eye().y - stage.position(stage.rig).y, 0.2, 1e-4);
            let ahead = stage.eye() + stage.view() * v(0.0, 32f32.to_radians().tan() / 2.0, 1.0);
            let on_screen = screen_position(stage.graph(), 0, stage.player, ahead).unwrap();
            near!(on_screen.y, 270.0, 0.5);
        })
        .run();
}

#[test]
fn saving_and_loading_again_and_again_adds_no_scripts() {
    let mut stage = Stage::directed();
    let counts = [(); 4].map(|()| {
        stage.wait(0.1);
        stage.reload();
        stage.graph().linear_iter().map(|node| node.script_count()).sum::<usize>()
    });
    assert_eq!(counts, [counts[0]; 4]);
}
