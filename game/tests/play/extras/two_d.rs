//! 2D bodies and orthographic cameras.

use crate::stage::{angle_between, v, Node, Quat, Stage, Vec3, DT};
use crate::{changes, largest, near, seeds, smallest};
use fastrand::Rng;
use fyrox::core::algebra::Vector2;
use fyrox::graph::SceneGraph;
use fyrox::scene::{dim2::rigidbody::RigidBody, rigidbody::RigidBodyType};
use fyrox_camera_rig::*;

#[test]
fn the_height_follows_landings_and_falls_but_not_jumps() {
    let mut stage = Stage::two_d();
    stage.body_2d(RigidBodyType::Static, v(0.0, -1.0, 0.0), [8.0, 1.0], false);
    let player = stage.player;
    let throw = |stage: &mut Stage, x: f32, y: f32| {
        let body = stage.graph_mut()[player].cast_mut::<RigidBody>().unwrap();
        body.set_body_type(RigidBodyType::Dynamic);
        body.set_lin_vel(Vector2::new(x, y));
    };
    let tuning = &mut stage.framing().tuning;
    (*tuning.follow.landings, *tuning.compose.dead_height) = (true, 0.0);
    throw(&mut stage, 0.0, 0.0);
    stage.wait(0.5);
    throw(&mut stage, 0.0, 7.0);
    let jump = stage.record(2.5, |_, _| {}, |stage| (stage.position(player).y, stage.eye().y));
    assert!(largest(jump.iter().map(|it| it.0)) > 2.3);
    near!(largest(jump.iter().map(|it| it.1.abs())), 0.0, 0.03);

    throw(&mut stage, 0.0, 7.0);
    stage.wait(0.7);
    let ledge = stage.body_2d(RigidBodyType::Static, v(0.0, 1.0, 0.0), [2.0, 1.0], false);
    let rise = stage.record(3.0, |_, _| {}, |stage| stage.eye().y);
    near!(stage.eye().y, 2.0, 0.03);
    assert!(largest(changes(&rise)) < 0.06);
    stage.remove(ledge);
    stage.wait(0.6);
    assert!(stage.eye().y < 1.6, "it must fall with the player");
}

#[test]
fn on_pixels_the_level_stays_sharp_and_the_player_does_not_shimmer() {
    let turns = |seed: u64, snaps: bool| {
        let rng = &mut Rng::with_seed(seed);
        let (mut stage, speed) = (Stage::two_d(), 0.3 + rng.f32() * 7.0);
        let width = rng.u32(1200..1300);
        stage.screen(width, 720);
        *stage.framing().tuning.pixels.snap = snaps;
        let sprite = stage.pivot(stage.player, Vec3::zeros());
        let mut display = stage.on_display([60.0, 144.0][rng.usize(..2)]);
        let mut column = || {
            display.frame([0.0; 2], |stage, time| stage.walk_to(v(speed * time, 0.0, 0.0)));
            let stage = &display.stage;
            let view = stage.graph()[stage.camera].as_camera().view_matrix();
            let column = |point: Vec3| (view * point.push(1.0)).x * 72.0 + width as f32 / 2.0;
            (column(Vec3::zeros()), column(stage.position(sprite)))
        };
        let frames: Vec<_> = (0..400).map(|_| column()).skip(5).collect();
        let blur = largest(frames.iter().map(|it| (it.0 - it.0.round()).abs()));
        // Unsnapped, this is what rounding the camera alone would draw.
        let drawn: Vec<f32> =
            frames.iter().map(|it| (it.1 - it.0).round() + it.0.round()).collect();
        let steps: Vec<f32> = changes(&drawn).filter(|step| *step != 0.0).collect();
        (blur, steps.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count())
    };
    for seed in seeds(10) {
        let (blur, turns) = turns(seed, true);
        assert!(blur < 0.01 && turns <= 1, "{blur} px off, and {turns} trembles for seed {seed}");
    }
    assert!(turns(0, false).1 > 20, "the check must be able to fail");
}

#[test]
fn each_pixel_of_the_art_covers_whole_ones_of_the_screen() {
    for (height, scale) in [(720, 5.0), (1080, 7.0), (200, 1.0)] {
        let mut stage = Stage::two_d();
        stage.screen(1280, height);
        *stage.framing().tuning.pixels.per_metre = 16.0;
        stage.tick(DT);
        near!(height as f32 / (2.0 * stage.size()) / 16.0, scale, 1e-3);
    }
}

#[test]
fn an_impulse_slides_a_flat_picture_and_never_tips_it() {
    let mut stage = Stage::two_d();
    stage.wait(0.1);
    // The camera is 10 m from the plane, and that must not count.
    Impulse::new(v(2.0, 0.0, 0.0), 1.0, 6.0).apply(stage.graph_mut());
    let shaken = stage.record(0.5, |_, _| {}, |stage| (stage.eye().xy().norm(), stage.forward()));
    assert!(largest(shaken.iter().map(|it| it.0)) > 0.03);
    assert!(shaken.iter().all(|it| (it.1 - Vec3::z()).norm() < 1e-5));
    stage.wait(4.0);
    near!(stage.eye().xy().norm(), 0.0, 1e-4);
    near!(angle_between(stage.view(), Quat::identity()), 0.0, 1e-4);
}

#[test]
fn a_volume_zooms_it_for_a_2d_body() {
    let mut stage = Stage::two_d();
    let mut volume = CameraVolume::default();
    *volume.tuning.change.distance = 5.0;
    stage.scripted(Node::NONE, v(8.0, 0.0, -30.0), volume);
    stage.wait(1.0);
    near!(stage.size(), 5.0, 1e-4);
    stage.walk_to(v(8.0, 0.0, 0.0));
    stage.wait(3.0);
    near!(stage.size(), 2.5, 1e-3);
}

#[test]
fn a_2d_zone_blends_to_a_shot_and_its_size_as_to_a_field_of_view() {
    let mut stage = Stage::two_d();
    stage.director = stage.scripted(Node::NONE, Vec3::zeros(), CameraDirector::default());
    stage.link(stage.shake, stage.director);
    let mut shot = FixedShot::default();
    *shot.zone = stage.body_2d(RigidBodyType::Static, v(8.0, 0.0, 0.0), [4.0, 4.0], true);
    (*shot.tuning.own_size, *shot.tuning.size) = (true, 9.0);
    stage.scripted(Node::NONE, v(12.0, 3.0, -10.0), shot);
    stage.wait(0.2);
    assert_eq!(stage.director().live_rig(), Some(stage.rig));
    stage.walk_to(v(8.0, 0.0, 0.0));
    let read = |stage: &mut Stage| (stage.size(), stage.director().blend_weight(), stage.forward());
    let blend = stage.record(2.0, |_, _| {}, read);
    assert!(blend.iter().filter(|it| (0.1..0.9).contains(&it.1)).count() > 5);
    for (size, weight, forward) in &blend[1..] {
        near!(*size, 5.0 + 4.0 * weight, 1e-3);
        near!((forward - Vec3::z()).norm(), 0.0, 1e-3);
    }
    near!((stage.eye() - v(12.0, 3.0, -10.0)).norm(), 0.0, 1e-4);
    stage.walk_to(Vec3::zeros());
    near!(smallest(stage.record(2.0, |_, _| {}, |stage| stage.size())), 5.0, 1e-3);
    stage
        .graph_mut()
        .linear_iter_mut()
        .filter(|it| it.has_script::<CameraDirector>())
        .for_each(|it| it.remove_all_scripts());
    stage.wait(0.1);
    near!(stage.size(), 5.0, 1e-5);
}

#[test]
fn with_smooth_frames_a_flat_picture_zooms_in_every_frame() {
    let mut display = Stage::two_d().on_display(240.0);
    display.wait(0.2);
    display.stage.framing().zoom(-5.0);
    display.wait(0.05);
    let heights: Vec<f32> =
        display.play(0.2, [0.0; 2], |_, _| {}).iter().map(|it| it.fov).collect();
    assert!(crate::smallest(crate::changes(&heights)) > 0.0, "{heights:?}");
}

#[test]
fn a_shaken_view_is_on_whole_pixels_in_every_frame() {
    let mut stage = Stage::two_d();
    *stage.framing().tuning.pixels.snap = true;
    let mut display = stage.on_display(144.0);
    display.wait(0.3);
    let frames = display.play(2.0, [0.0; 2], |stage, time| {
        stage.walk_to(v(3.3 * time, 0.0, 0.0));
        stage.shake().add_trauma(0.1);
    });
    let off_grid = |metres: f32| (metres * 72.0 - (metres * 72.0).round()).abs();
    assert!(frames.iter().all(|frame| frame.eye.xy().map(off_grid).max() < 0.01));
    assert!(frames.iter().any(|frame| frame.eye.y.abs() > 0.05), "nothing shook");
}
