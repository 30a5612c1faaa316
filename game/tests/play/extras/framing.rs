//! A framing camera, judged by the matrices that its view is drawn with.

use crate::stage::framing::{Vec2, MIDDLE};
use crate::stage::{angle_between, display::*, v, Node, Stage, Vec3, DT};
use crate::{changes, jerk, largest, near, seeds, smallest};
use fastrand::Rng;
use fyrox::event::{DeviceId, WindowEvent};
use fyrox_camera_rig::{tuning::FramedTarget, FramingMessage};

fn subject(stage: &Stage) -> Vec2 {
    stage.place(stage.position(stage.player) + MIDDLE)
}

#[test]
fn it_starts_with_its_subject_at_its_place_and_keeps_its_direction() {
    for (yaw, pitch, size) in [(0.0, 0.0, None), (45.0, 35.0, Some(6.0)), (20.0, 90.0, None)] {
        let mut stage = Stage::framed(yaw, pitch);
        size.into_iter().for_each(|size| stage.orthographic(size));
        let (turned, compose) = (stage.local(stage.rig).1, &mut stage.framing().tuning.compose);
        (*compose.screen_x, *compose.screen_y) = (0.3, 0.6);
        stage.walk_to(v(40.0, 2.0, -7.0));
        stage.tick(DT);
        near!((subject(&stage) - Vec2::new(-0.4, 0.2)).norm(), 0.0, 1e-3);
        near!(angle_between(stage.view(), turned), 0.0, 1e-3);
    }
}

#[test]
fn it_holds_still_in_the_dead_zone_and_each_axis_has_its_own_half_life() {
    let mut stage = Stage::two_d();
    let compose = &mut stage.framing().tuning.compose;
    (*compose.dead_width, *compose.dead_height) = (0.2, 0.2);
    (*compose.half_life_x, *compose.half_life_y) = (0.25, 0.5);
    stage.wait(0.1);
    let eye = stage.eye();
    stage.walk_to(v(1.7, -0.9, 0.0));
    stage.wait(1.0);
    assert_eq!(stage.eye(), eye);
    // Two metres past each edge of the dead zone.
    stage.walk_to(v(16.0 / 9.0 + 2.0, 3.0, 0.0));
    stage.wait(0.5);
    near!(stage.eye().x, 1.5, 0.03);
    near!(stage.eye().y, 1.0, 0.03);
    stage.wait(8.0);
    near!((stage.place(stage.position(stage.player)) - Vec2::new(-0.2, 0.2)).norm(), 0.0, 1e-3);
}

#[test]
fn at_random_speeds_the_subject_never_crosses_the_hard_edge() {
    let mut touched = 0;
    for seed in seeds(24) {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = Stage::framed(rng.f32() * 360.0, rng.f32() * 90.0);
        if rng.bool() {
            stage.orthographic(2.0 + rng.f32() * 8.0);
        }
        let (edge, tuning) = (0.3 + rng.f32() * 0.6, &mut stage.framing().tuning);
        (*tuning.compose.soft_width, *tuning.compose.soft_height) = (edge, edge);
        (*tuning.compose.half_life_x, *tuning.lead.ahead_x) = (rng.f32() * 3.0, rng.f32() * 20.0);
        (*tuning.follow.offset, *tuning.follow.landings) = (Vec3::y() * rng.f32(), rng.bool());
        let (mut feet, mut velocity) = (Vec3::zeros(), Vec3::zeros());
        for tick in 0..240 {
            if tick % 20 == 0 {
                velocity = Vec3::from_fn(|_, _| rng.f32() - 0.5) * 600.0 * rng.f32().powi(3);
                stage.framing().zoom(rng.f32() * 6.0 - 3.0);
                stage.framing().rotate(rng.i32(-1..=1) as f32);
            }
            feet += velocity * DT;
            stage.walk_to(feet);
            stage.tick(DT);
            let off = subject(&stage).amax();
            assert!(off < edge + 2e-3, "{off} is past {edge} in tick {tick} of seed {seed}");
            touched += usize::from(off > edge - 0.01);
        }
    }
    assert!(touched > 500, "the edge was reached only {touched} times");
}

#[test]
fn it_looks_ahead_holds_that_at_a_stop_and_does_not_swing_on_a_turn_round() {
    let mut stage = Stage::two_d();
    let tuning = &mut stage.framing().tuning;
    (*tuning.lead.ahead_x, *tuning.compose.dead_width) = (3.0, 0.0);
    stage.play(6.0, 60.0, |stage, time| stage.walk_to(v(5.0 * time, 0.0, 0.0)));
    stage.wait(3.0);
    near!(stage.eye().x, 33.0, 0.02);
    let dither =
        |stage: &mut Stage, time: f32| stage.walk_to(v(29.5 + 0.5 * (time * 9.0).cos(), 0.0, 0.0));
    assert!(smallest(stage.record(3.0, dither, |stage| stage.eye().x)) > 32.0);
    let back = |stage: &mut Stage, time: f32| stage.walk_to(v(29.5 - 5.0 * time, 0.0, 0.0));
    let path = stage.record(6.0, back, |stage| stage.eye().x);
    assert!(largest(changes(&path).map(f32::abs)) < 2.0 * 5.0 * DT);
    stage.wait(3.0);
    near!(stage.eye().x, -3.5, 0.05);
}

#[test]
fn a_group_is_held_within_the_limits_and_one_that_comes_or_goes_makes_no_jump() {
    for size in [None, Some(5.0)] {
        let mut stage = Stage::framed(30.0, 50.0);
        size.into_iter().for_each(|size| stage.orthographic(size));
        let other = stage.pivot(Node::NONE, v(14.0, 0.0, 14.0));
        stage.wait(0.2);
        let (start, read) = (subject(&stage), |stage: &mut Stage| subject(stage).push(0.0));
        let scale =
            |stage: &Stage| (stage.place(v(1.0, 0.0, 0.0)) - stage.place(Vec3::zeros())).norm();
        let alone = scale(&stage);
        let mut path = stage.record(0.1, |_, _| {}, read);
        stage.framing().others.push(FramedTarget::new(other));
        path.extend(stage.record(4.0, |_, _| {}, read));
        assert!(subject(&stage).amax() < 0.8 && stage.place(stage.position(other)).amax() < 0.8);
        assert!(subject(&stage).amax() > 0.3 && scale(&stage) < alone);
        stage.remove(other);
        path.extend(stage.record(4.0, |_, _| {}, read));
        assert!(jerk(&path) < 0.01, "it jumped by {}", jerk(&path));
        assert!((subject(&stage) - start).amax() < 0.11);

        let far = stage.pivot(Node::NONE, v(900.0, 0.0, 0.0));
        stage.framing().others.push(FramedTarget::new(far));
        stage.wait(5.0);
        assert!(subject(&stage).amax() < 0.801, "the main target was lost");
        size.into_iter().for_each(|size| near!(stage.size(), 3.0 * size, 0.01));
    }
}

#[test]
fn weights_and_radii_count() {
    let middle = |weight: f32, radius: f32| {
        let mut stage = Stage::two_d();
        let mut other = FramedTarget::new(stage.pivot(Node::NONE, v(8.0, 0.0, 0.0)));
        (other.weight, other.radius) = (weight, radius);
        stage.framing().others.push(other);
        stage.wait(0.1);
        (stage.eye().x, stage.size())
    };
    near!(middle(1.0, 1.0).0, 4.0, 1e-3);
    assert!((0.1..2.0).contains(&middle(0.25, 1.0).0));
    near!(middle(1.0, 7.0).0, 7.0, 1e-3);
    near!(middle(1.0, 7.0).1, 7.0 / 0.7, 1e-2);
}

#[test]
fn the_wheel_zooms_within_its_limits_and_a_step_turns_it_round_the_subject() {
    let mut stage = Stage::framed(0.0, 40.0);
    let distance = |stage: &Stage| (stage.eye() - MIDDLE).norm();
    stage.wait(0.1);
    stage.wheel(2.0);
    stage.wait(3.0);
    near!(distance(&stage), 10.0 / 1.21, 0.01);
    stage.send(stage.rig, FramingMessage::Zoom(-99.0));
    stage.wait(3.0);
    near!(distance(&stage), 30.0, 0.01);
    stage.send(stage.rig, FramingMessage::Rotate(2.0));
    let turn = stage.record(2.0, |_, _| {}, |stage| (subject(stage).norm(), stage.forward()));
    assert!(turn.iter().all(|it| it.0 < 1e-3) && turn[0].1.x < 0.1);
    near!((stage.framing().flat_forward() - Vec3::x()).norm(), 0.0, 1e-3);
    near!((stage.framing().flat_right() - Vec3::z()).norm(), 0.0, 1e-3);
    near!(stage.forward().y, -40f32.to_radians().sin(), 1e-4);
}

#[test]
fn it_leans_to_the_cursor_and_knows_what_is_under_it() {
    let mut stage = Stage::framed(0.0, 60.0);
    let tuning = &mut stage.framing().tuning;
    (*tuning.lead.cursor, *tuning.compose.dead_width) = (0.3, 0.0);
    stage.wait(0.1);
    let (device_id, position) = (DeviceId::dummy(), (960.0, 360.0).into());
    stage.window_event(WindowEvent::CursorMoved { device_id, position });
    stage.wait(3.0);
    near!(subject(&stage).x, -0.15, 2e-3);
    let under = stage.framing().cursor_point().unwrap();
    near!((stage.place(under) - Vec2::new(0.5, 0.0)).norm(), 0.0, 1e-3);
    near!((under.y - MIDDLE.y).abs(), 0.0, 1e-3);
    stage.framing().set_lead(-1.0, 0.0);
    stage.wait(3.0);
    near!(subject(&stage).x, 0.3, 2e-3);
}

#[test]
fn a_respawn_snaps_a_near_target_is_glided_to_and_one_that_is_gone_leaves_it_still() {
    let mut stage = Stage::framed(0.0, 50.0);
    stage.wait(0.1);
    stage.walk_to(v(200.0, 0.0, 0.0));
    stage.tick(DT);
    near!(subject(&stage).norm(), 0.0, 1e-3);
    let next = stage.pivot(Node::NONE, v(206.0, 0.0, 0.0));
    let mut path = stage.record(0.1, |_, _| {}, |stage| stage.eye());
    stage.framing().set_target(next);
    path.extend(stage.record(3.0, |_, _| {}, |stage| stage.eye()));
    assert!(jerk(&path) < 0.03 && stage.place(stage.position(next)).amax() < 0.101);
    stage.remove(next);
    stage.wait(1.0);
    near!((stage.eye() - path[path.len() - 1]).norm(), 0.0, 1e-3);
}

#[test]
fn it_goes_on_when_it_is_paused_saved_copied_or_disabled_in_mid_action() {
    let start = || {
        let mut stage = Stage::framed(10.0, 50.0);
        *stage.framing().tuning.lead.ahead_x = 2.0;
        stage.framing().zoom(-3.0);
        stage.framing().rotate(1.0);
        stage.play(3.0, 60.0, |stage, time| stage.walk_to(v(6.0 * time, 0.0, 0.0)));
        stage
    };
    let end = |stage: &mut Stage| {
        stage.screen(1280, 720);
        stage.play(0.2, 60.0, |stage, time| stage.walk_to(v(18.0 + 6.0 * time, 0.0, 0.0)));
        stage.eye()
    };
    let straight = end(&mut start());

    let mut stage = start();
    let eye = stage.eye();
    stage.cameras().set_paused(true);
    stage.wheel(3.0);
    stage.wait(1.0);
    assert_eq!(stage.eye(), eye);
    stage.cameras().set_paused(false);
    near!((end(&mut stage) - straight).norm(), 0.0, 1e-3);

    let mut stage = start();
    stage.reload();
    near!((end(&mut stage) - straight).norm(), 0.0, 0.01);

    let mut stage = start();
    let (rig, eye) = (stage.rig, stage.eye());
    let copy = stage.copy(rig);
    stage.enable(rig, false);
    end(&mut stage);
    near!((stage.position(copy) - straight).norm(), 0.0, 0.01);
    near!((stage.eye() - eye).norm(), 0.0, 0.01);
    stage.remove(copy);
    stage.enable(rig, true);
    stage.wait(0.05);
    near!(subject(&stage).norm(), 0.0, 1e-3);
}

#[test]
fn with_smooth_frames_it_moves_evenly_in_every_frame() {
    for stage in [Stage::framed(30.0, 50.0), Stage::two_d()] {
        let mut display = stage.on_display(144.0);
        let walk = |stage: &mut Stage, time: f32| stage.walk_to(v(4.0 * time, 0.0, 0.0));
        display.play(4.0, [0.0; 2], walk);
        let evenness =
            Evenness::of(&moves(display.play(1.0, [0.0; 2], walk).iter().map(|it| it.eye)));
        assert!(evenness.still == 0.0 && evenness.error < 0.01, "{evenness:?}");
    }
}

#[test]
fn a_peek_has_its_full_size_and_returns_to_where_it_began() {
    let mut stage = Stage::two_d();
    *stage.framing().tuning.lead.cursor = 0.5;
    stage.wait(0.1);
    let start = stage.eye();
    for (up, metres) in [(1.0, 2.5), (0.0, 0.0), (-0.1, -0.25), (0.0, 0.0)] {
        stage.framing().set_lead(0.0, up);
        stage.wait(4.0);
        near!((stage.eye() - start - v(0.0, metres, 0.0)).norm(), 0.0, 1e-3);
    }
}
