//! Ringing, curves, the pivot, a burst's first shot and poses.

use crate::stage::{angle_between, v, Quat, Stage, Vec3, DT, GUN_REST};
use crate::{largest, near, seeds, smallest};
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use fyrox::rand::{rngs::StdRng, Rng, SeedableRng};
use fyrox_camera_rig::{tuning::Stacking, GunMessage};

/// Its kicks have nothing random in them.
fn steady_gun() -> Stage {
    let mut stage = Stage::first_person();
    let kick = &mut stage.gun().tuning.kick;
    (*kick.yaw, *kick.roll) = (0.0, 0.0);
    stage.wait(0.1);
    stage
}

fn push(stage: &mut Stage) -> f32 {
    GUN_REST.z - stage.local(stage.gun).0.z
}

fn view_rise(stage: &mut Stage) -> f32 {
    stage.forward().y.asin().to_degrees()
}

fn after_a_shot(stage: &mut Stage, read: fn(&mut Stage) -> f32) -> Vec<f32> {
    stage.gun().fire();
    stage.record(2.0, |_, _| {}, read)
}

fn line_through(keys: &[(f32, f32)]) -> Curve {
    Curve::from(
        keys.iter()
            .map(|(time, size)| CurveKey::new(*time, *size, CurveKeyKind::Linear))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn a_kick_rings_at_its_frequency_ends_at_rest_and_is_calmed_by_the_preferences() {
    for read in [push, view_rise] {
        let mut stage = steady_gun();
        assert!(smallest(after_a_shot(&mut stage, read)) > -1e-6);
        (*stage.gun().tuning.kick.ring_frequency, *stage.gun().tuning.kick.return_half_life) =
            (5.0, 0.08);
        *stage.shake().tuning.kick.ring_frequency = 5.0;
        let sizes = after_a_shot(&mut stage, read);
        let falls: Vec<usize> =
            (1..40).filter(|tick| sizes[tick - 1] > 0.0 && sizes[*tick] <= 0.0).collect();
        assert_eq!([falls[1] - falls[0], falls[2] - falls[1]], [12, 12]);
        assert!(smallest(sizes.clone()) < -0.2 * largest(sizes.clone()) && sizes[119].abs() < 1e-6);
        stage.prefer(|it| *it = it.calmest());
        assert!(smallest(after_a_shot(&mut stage, read)) > -1e-6);
    }
}

#[test]
fn a_kick_follows_its_curve_and_one_that_ends_off_its_rest_eases_home() {
    let mut stage = steady_gun();
    let kick = &mut stage.gun().tuning.kick;
    (*kick.use_curve, *kick.curve_duration) = (true, 1.0);
    *kick.curve = line_through(&[(0.0, 0.0), (0.25, 1.0), (0.5, -0.5), (1.0, 0.5)]);
    let pushes = after_a_shot(&mut stage, push);
    for (tick, size) in [
        (15, 1.0),
        (30, -0.5),
        (45, 0.0),
        (60, 0.5),
        (66, 0.5 * 0.5f32.powf(0.1 / 0.06)),
        (120, 0.0),
    ] {
        near!(pushes[tick - 1], 0.06 * size, 1e-5, "at tick {tick}");
    }
    let kick = &mut stage.shake().tuning.kick;
    (*kick.use_curve, *kick.curve_duration) = (true, 0.5);
    *kick.curve = line_through(&[(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)]);
    near!(after_a_shot(&mut stage, view_rise)[14], 4.0 * 0.3, 1e-3);
}

#[test]
fn any_burst_is_the_same_at_30_and_240_ticks_a_second_and_stays_within_its_limit() {
    for seed in seeds(24) {
        let play = |hz: u32| {
            let (mut stage, mut random) = (Stage::first_person(), StdRng::seed_from_u64(seed));
            let kick = &mut stage.gun().tuning.kick;
            (*kick.use_curve, *kick.ring_frequency) = (random.gen(), random.gen_range(0.0..15.0));
            (*kick.first_shot, *kick.curve_duration) =
                (random.gen_range(0.0..3.0), random.gen_range(0.05..0.5));
            *kick.stacking = if random.gen() { Stacking::Add } else { Stacking::Replace };
            (*kick.pivot, *kick.return_half_life) =
                (v(0.0, -0.05, -0.3), random.gen_range(0.02..0.3));
            let kick = &mut stage.shake().tuning.kick;
            (*kick.use_curve, *kick.ring_frequency) = (random.gen(), random.gen_range(0.0..15.0));
            let step = |index: u32| {
                (index < 60 && random.gen_bool(0.4)).then(|| stage.gun().fire());
                (index >= 70 && random.gen_bool(0.2))
                    .then(|| stage.gun().set_lowered(random.gen()));
                (0..hz / 30).for_each(|_| stage.tick(1.0 / hz as f32));
                (stage.local(stage.gun), stage.view())
            };
            (0..100).map(step).collect::<Vec<_>>()
        };
        for (index, ((slow, slow_view), (fast, fast_view))) in
            play(30).into_iter().zip(play(240)).enumerate()
        {
            let turns = angle_between(slow.1, fast.1) + angle_between(slow_view, fast_view);
            assert!(
                (slow.0 - fast.0).norm() < 1e-4 && turns < 0.01,
                "seed {seed}, step {index}: {turns}°"
            );
            assert!(index >= 70 || angle_between(slow.1, Quat::identity()) < 15.2, "seed {seed}");
        }
    }
}

#[test]
fn the_gun_turns_about_its_pivot_whatever_its_scale() {
    let (mut stage, stock) = (steady_gun(), v(0.0, -0.05, -0.3));
    let gun = stage.gun;
    stage.graph_mut()[gun].set_scale(Vec3::repeat(0.01));
    let kick = &mut stage.gun().tuning.kick;
    (*kick.pivot, *kick.push, *kick.rise) = (stock, 0.0, 14.0);
    stage.gun().fire();
    let poses = stage.record(0.5, |_, _| {}, |it| it.local(it.gun));
    assert!(
        largest(poses.iter().map(|(at, turn)| (at + turn * stock - GUN_REST - stock).norm()))
            < 1e-6
    );
    assert!(largest(poses.iter().map(|(at, _)| at.y - GUN_REST.y)) > 0.04);
}

#[test]
fn only_a_bursts_first_shot_differs() {
    let mut stage = steady_gun();
    let plain = largest(after_a_shot(&mut stage, push));
    (*stage.gun().tuning.kick.first_shot, *stage.gun().tuning.recoil.reset_time) = (1.5, 3.0);
    stage.wait(3.0);
    for (pause, factor) in [(0.0, 1.5), (0.0, 1.0), (2.0, 1.5)] {
        stage.wait(pause);
        near!(largest(after_a_shot(&mut stage, push)), plain * factor, 1e-5);
    }
}

#[test]
fn poses_ease_by_their_weights_give_way_to_aiming_and_are_saved() {
    let mut stage = steady_gun();
    let poses = &mut stage.gun().tuning.poses;
    (*poses.lowered_offset, *poses.raised_offset, *poses.half_life) =
        (v(0.0, -0.2, 0.0), v(0.1, 0.0, 0.0), 0.1);
    let assert_at = |stage: &mut Stage, seconds: f32, offset: Vec3| {
        stage.wait(seconds);
        near!((stage.local(stage.gun).0 - GUN_REST - offset).norm(), 0.0, 1e-4, "{offset}");
    };
    stage.gun().set_lowered(1.0);
    assert_at(&mut stage, 0.1, v(0.0, -0.1, 0.0));
    stage.cameras().set_paused(true);
    assert_at(&mut stage, 1.0, v(0.0, -0.1, 0.0));
    stage.cameras().set_paused(false);
    stage.send(stage.gun, GunMessage::SetRaised(0.5));
    assert_at(&mut stage, 2.0, v(0.05, -0.2, 0.0));
    stage.reload();
    assert_at(&mut stage, DT, v(0.05, -0.2, 0.0));
    stage.gun().set_aiming(true);
    assert_at(&mut stage, 1.0, Vec3::zeros());
    assert_eq!(stage.local(stage.gun).1, Quat::identity());
    stage.gun().set_aiming(false);
    assert_at(&mut stage, 1.0, v(0.05, -0.2, 0.0));
    let gun = stage.gun;
    stage.graph_mut()[gun].remove_all_scripts();
    assert_at(&mut stage, 0.1, Vec3::zeros());
}
