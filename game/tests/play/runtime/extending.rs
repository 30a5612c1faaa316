//! A game's own code, on the public API alone.

use crate::stage::late::LateScript;
use crate::stage::{angle_between, geometry::Block, rolled, v, yawed, Node, Quat, Stage, Vec3, DT};
use crate::{largest, near};
use fyrox_camera_rig::tuning::{GunTuning, OrbitTuning, RecoilSettings, RecoilStep, ShakeTuning};
use fyrox_camera_rig::*;
use std::sync::{Arc, Mutex};

#[test]
fn a_marker_placed_after_the_camera_is_never_a_frame_late() {
    let errors = [Moment::AfterCamera, Moment::BeforeCamera].map(|moment| {
        let mut stage = Stage::directed();
        let (camera, head) = (stage.camera, stage.head);
        let marker = stage.at_moment(moment, move |ctx| {
            let (eye, turn) = drawn_pose(&ctx.scene.graph, camera).unwrap();
            ctx.scene.graph[ctx.handle].set_position(eye + turn * Vec3::z());
        });
        stage.tick(DT);
        stage.director().blend_to(head);
        stage.shake().add_trauma(1.0);
        largest(stage.record(
            1.0,
            |stage, _| stage.mouse(30.0, 0.0),
            |stage| (stage.position(marker) - stage.eye() - stage.forward()).norm(),
        ))
    });
    assert!(errors[0] < 1e-5 && errors[1] > 0.05, "{errors:?}");
}

#[test]
fn each_script_on_a_node_gets_each_moment_once_and_in_order() {
    let (mut stage, seen) = (Stage::third_person(), Arc::new(Mutex::new(Vec::new())));
    let rig = stage.rig;
    for script in 0..2 {
        let seen = seen.clone();
        let note = LateScript::new(move |moment, _| seen.lock().unwrap().push((moment, script)));
        stage.graph_mut()[rig].add_script(note);
    }
    stage.wait(2.0 * DT);
    let tick = [Moment::BeforeCamera, Moment::AfterCamera].map(|at| [(at, 0), (at, 1)]).concat();
    assert_eq!(*seen.lock().unwrap(), tick.repeat(2));
}

#[test]
fn offsets_and_factors_add_up_for_one_tick_and_leave_nothing() {
    let mut stage = Stage::first_person();
    let (shake, mut calm) = (stage.shake, Preferences::default());
    (calm.shake, calm.fov_effects) = (0.0, 0.0);
    calm.apply(stage.graph_mut());
    stage.tick(DT);
    let rest = (stage.local(shake), stage.lens().fov);
    let caller = stage.at_moment(Moment::BeforeCamera, move |ctx| {
        ctx.message_sender
            .send_to_target(shake, ShakeMessage::AddOffset(v(0.3, 0.0, 0.0), rolled(12.0)));
    });
    for _ in 0..3 {
        stage.shake().add_offset(v(0.2, -0.1, 0.0), rolled(8.0));
        stage.shake().add_offset(v(f32::NAN, 0.0, 0.0), Quat::identity());
        [0.5, 1.2, f32::NAN, -1.0].into_iter().for_each(|factor| stage.shake().scale_fov(factor));
        stage.tick(DT);
        near!((stage.eye() - v(0.5, 1.6, 0.0)).norm(), 0.0, 1e-5);
        near!(angle_between(stage.view(), rolled(20.0)), 0.0, 1e-3);
        near!(stage.fov(), 45.0, 1e-3);
        near!((stage.look().aim_ray().unwrap().origin - stage.eye()).norm(), 0.0, 1e-5);
    }
    stage.remove(caller);
    stage.tick(DT);
    assert_eq!((stage.local(shake), stage.lens().fov), rest);
}

#[test]
fn an_offset_and_a_wider_view_stay_out_of_walls() {
    for (wall, lean, factor) in [(0.5, 1.0, 1.0), (0.5, 1.0, 1.6), (0.25, 0.0, 2.2)] {
        let mut stage = Stage::first_person();
        stage.add(Block::wall_left(wall));
        for _ in 0..20 {
            stage.shake().add_offset(v(lean, 0.0, 0.0), rolled(-10.0 * lean));
            stage.shake().scale_fov(factor);
            stage.shake().add_trauma(lean);
            stage.tick(DT);
            assert!(stage.is_clear(), "with {lean} m and a factor of {factor}");
            assert!(stage.eye().x > 0.02 * lean || stage.fov() > 76.0, "none of it shows");
        }
    }
}

#[test]
fn a_lean_below_a_head_or_a_director_shows_whole() {
    type MakeStage = fn() -> (Stage, Node);
    let setups: [MakeStage; 3] = [
        || {
            let stage = Stage::first_person();
            let camera = stage.camera;
            (stage, camera)
        },
        || {
            let mut stage = Stage::directed();
            *stage.look().priority = 1;
            let camera = stage.camera;
            (stage, camera)
        },
        || {
            let mut stage = Stage::directed();
            *stage.look().priority = 1;
            let lean = stage.pivot(stage.head, Vec3::zeros());
            stage.attach(lean, crate::stage::camera());
            (stage, lean)
        },
    ];
    for (index, (mut stage, lean)) in setups.map(|setup| setup()).into_iter().enumerate() {
        stage.look().set_angles(90.0, 0.0);
        stage.tick(DT);
        let eye = stage.eye();
        stage.at_moment(Moment::BeforeCamera, move |ctx| {
            let transform = ctx.scene.graph[lean].local_transform_mut();
            transform.set_position(v(0.3, 0.0, 0.0)).set_rotation(rolled(10.0));
        });
        stage.tick(DT);
        near!((stage.eye() - eye - v(0.0, 0.0, -0.3)).norm(), 0.0, 1e-5, "in setup {index}");
        near!(
            angle_between(stage.view(), yawed(90.0) * rolled(10.0)),
            0.0,
            1e-3,
            "in setup {index}"
        );
        near!((stage.look().aim_ray().unwrap().origin - stage.eye()).norm(), 0.0, 1e-5);
    }
}

#[test]
fn a_director_follows_a_shot_that_the_game_moves_with_no_lag() {
    let mut stage = Stage::directed();
    let mut time = 0.0;
    let shot = stage.at_moment(Moment::BeforeCamera, move |ctx| {
        time += ctx.dt;
        let transform = ctx.scene.graph[ctx.handle].local_transform_mut();
        transform.set_position(v(time * 9.0, 3.0, 0.0)).set_rotation(yawed(time * 200.0));
    });
    stage.graph_mut()[shot].add_script(FixedShot::default());
    stage.tick(DT);
    stage.director().blend_to(shot);
    stage.wait(0.5);
    assert!(stage.director().is_blending());
    stage.wait(0.2);
    near!((stage.eye() - stage.position(shot)).norm(), 0.0, 1e-5);
    near!(angle_between(stage.view(), stage.local(shot).1), 0.0, 1e-3);
}

#[test]
fn the_look_calls_are_the_same_on_every_kind_of_node_even_before_the_first_tick() {
    let mut recoil = RecoilSettings::default();
    (*recoil.pattern, *recoil.recovery) = (vec![RecoilStep::new(0.0, -2.0)], 0.0);
    for mut stage in [Stage::third_person(), Stage::first_person(), Stage::directed()] {
        let node =
            [stage.director, stage.rig, stage.head].into_iter().find(|it| it.is_some()).unwrap();
        let mut look = stage.look_of(node);
        look.add_look(500.0, 0.0);
        look.set_angles(40.0, 2.0);
        look.add_look(20.0, 0.0);
        look.add_mouse(-300.0, 0.0);
        look.add_recoil(&recoil);
        assert!(look.aim_ray().is_none());
        stage.add(Block::wall_left(10.0));
        stage.wait(1.0);
        let (eye, mut look) = (stage.eye(), stage.look_of(node));
        near!((look.yaw() - 90.0).abs(), 0.0, 1e-3);
        near!(look.pitch().abs(), 0.0, 1e-3);
        near!((look.flat_forward() - Vec3::x()).norm(), 0.0, 1e-4);
        near!((look.flat_right() - Vec3::z()).norm(), 0.0, 1e-4);
        near!((look.aim_ray().unwrap().origin - eye).norm(), 0.0, 1e-5);
        near!(look.aim_point(v(0.0, 1.5, 0.0), 50.0).unwrap().position.x, 10.0, 1e-3);
        assert!(look.is_cursor_captured());
        look.set_cursor_free(true);
        assert!(!look.is_cursor_captured());
        let camera = stage.camera;
        assert!(look_of(stage.graph_mut(), camera).is_none());
    }
}

#[test]
fn input_through_a_director_reaches_the_live_rig_alone() {
    let mut stage = Stage::directed();
    let (director, head, shot) = (stage.director, stage.head, stage.shot(v(0.0, 3.0, 0.0)));
    *stage.director().tuning.hand_over_heading = false;
    stage.look_of(director).set_stick(-1.0, 0.0);
    stage.wait(0.25);
    stage.director().cut_to(head);
    stage.look_of(director).add_look(0.0, 10.0);
    stage.wait(0.5);
    stage.director().cut_to(shot);
    stage.send(director, LookMessage::AddLook(30.0, 30.0));
    stage.wait(0.5);
    stage.look_of(director).set_stick(0.0, 0.0);
    stage.director().cut_to(head);
    stage.wait(0.5);
    near!((stage.orbit().yaw() - 45.0).abs(), 0.0, 0.01);
    near!(stage.orbit().pitch().abs(), 0.0, 0.01);
    near!((stage.look().yaw() - 90.0).abs(), 0.0, 0.01);
    near!((stage.look().pitch() - 10.0).abs(), 0.0, 0.01);
}

#[test]
fn what_can_be_set_can_be_read() {
    let mut stage = Stage::third_person();
    assert_eq!(stage.orbit().zoom_distance(), 5.0);
    stage.orbit().set_zoom_distance(7.5);
    stage.orbit().set_shoulder_swapped(true);
    assert_eq!((stage.orbit().zoom_distance(), stage.orbit().is_shoulder_swapped()), (7.5, true));
    stage.wait(1.0);
    near!((stage.eye() - v(0.5, 1.575, -7.5)).norm(), 0.0, 1e-4);
    stage.orbit().set_zoom_distance(1000.0);
    stage.orbit().set_aiming(true);
    stage.wait(2.0);
    let farthest = *stage.orbit().tuning.zoom.max_distance;
    assert!(stage.orbit().is_aiming() && stage.arm() < 3.0);
    assert_eq!(stage.orbit().zoom_distance(), farthest);
}

#[test]
fn the_tuning_in_force_is_the_presets_if_it_is_of_the_right_kind() {
    let preset = |tuning| Some(PresetResource::new_embedded(Preset::new(tuning)));
    let (mut orbit, mut shake, mut gun) = <(OrbitCamera, CameraShake, GunKickback)>::default();
    let (mut shaken, mut kicked) = (ShakeTuning::default(), GunTuning::default());
    (*shaken.trauma.duration, *kicked.kick.push) = (3.0, 0.2);
    *orbit.preset = preset(PresetTuning::Orbit(OrbitTuning::centred()));
    *shake.preset = preset(PresetTuning::Shake(shaken.clone()));
    *gun.preset = preset(PresetTuning::Gun(kicked.clone()));
    assert_eq!((orbit.active_tuning(), orbit.zoom_distance()), (OrbitTuning::centred(), 10.0));
    assert_eq!((shake.active_tuning(), gun.active_tuning()), (shaken, kicked));
    *gun.preset = (*shake.preset).clone();
    assert_eq!(gun.active_tuning(), gun.tuning);
}

#[test]
fn the_aim_is_that_of_the_picture_whichever_lean_is_seen() {
    let mut turned = Stage::third_person();
    let camera = turned.camera;
    turned.graph_mut()[camera].set_rotation(yawed(10.0));
    turned.tick(DT);
    near!((turned.orbit().aim_ray().unwrap().direction - turned.forward()).norm(), 0.0, 1e-5);

    let mut unseen = Stage::directed();
    let seen = unseen.camera;
    *unseen.look().priority = 1;
    unseen.add_camera(unseen.head);
    unseen.shake().add_offset(Vec3::x(), Quat::identity());
    unseen.tick(DT);
    assert_eq!(unseen.look().aim_ray().unwrap().origin, unseen.position(seen));
}
