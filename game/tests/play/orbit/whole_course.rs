use crate::course::legs::{self, Leg};
use crate::course::{self, Contender, Score};
use crate::stage::{level::Colliders, v, Stage, DT};
use crate::{changes, largest, seeds};
use fastrand::Rng;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::tuning::OrbitTuning;

#[test]
fn the_course_is_run_without_clipping_and_with_few_pops() {
    let (mut ours, mut plain, mut ray) = (Score::default(), Score::default(), Score::default());
    for (leg, colliders) in course::all() {
        ours.add(&course::run(&leg, colliders, Contender::Ours));
        plain.add(&course::run(&leg, colliders, Contender::SphereArm));
        ray.add(&course::run(&leg, colliders, Contender::RayThenLerp));
        assert_eq!(ours.clipped, 0, "in {} on {colliders:?}", leg.name);
    }
    assert!(ray.clipped > 100, "the scoring must be able to see clipping");
    assert!(plain.pops > 100, "and pops");
    // Far calmer than a plain arm, without the cheap way to that, which is to stay close.
    assert!(ours.pops * 20 < plain.pops, "{ours:?}");
    assert!(ours.roughness() * 5.0 < plain.roughness(), "{}", ours.roughness());
    assert!(ours.mean_distance() > plain.mean_distance() * 0.9, "{}", ours.mean_distance());
    assert!(ours.longest_hidden <= *OrbitTuning::default().collision.grace, "{ours:?}");
}

/// How often a camera that starts far out moves in, or back out, by over half a metre.
fn swings(distances: &[f32]) -> usize {
    let (mut count, mut way, mut extreme) = (0, 1.0, distances[0]);
    for distance in distances {
        let onward = (distance - extreme) * way;
        if onward < -0.5 {
            count += 1;
            way = -way;
        }
        if !(-0.5..=0.0).contains(&onward) {
            extreme = *distance;
        }
    }
    count
}

#[test]
fn rows_of_pillars_and_pickets_do_not_pump() {
    for leg in
        legs::built().iter().filter(|leg| ["colonnade", "fence", "thin poles"].contains(&leg.name))
    {
        let distances: Vec<f32> = course::run(leg, Colliders::Boxes, Contender::Ours)
            .iter()
            .map(|frame| frame.distance)
            .collect();
        // In and out once for each pass, and the colonnade is passed twice.
        let passes = if leg.name == "colonnade" { 2 } else { 1 };
        assert!(swings(&distances) <= 2 * passes, "{} swings: {}", swings(&distances), leg.name);
    }
}

#[test]
fn a_colonnade_does_not_pump_at_any_pace() {
    for speed in (4..=28).map(|quarters| quarters as f32 / 4.0) {
        let mut stage = Stage::third_person();
        (0..10).for_each(|index| {
            _ = stage.add(crate::stage::geometry::Block::post(index as f32 * 2.5, -2.0, 0.7))
        });
        let arms = stage.record(
            30.0 / speed,
            |stage, time| stage.walk_to(v(speed * time - 4.0, 0.0, 0.0)),
            Stage::arm,
        );
        assert_eq!(swings(&arms), 2, "at {speed} m/s");
        assert!(largest(changes(&arms).map(f32::abs)) < 0.5, "a pop at {speed} m/s");
    }
}

#[test]
fn random_rooms_lenses_and_time_steps_never_clip() {
    // Those added have a wide near plane in a narrow gap or a corner.
    for seed in seeds(30).chain([83, 670, 801, 1401, 1468, 2244, 6305]) {
        let rng = &mut Rng::with_seed(seed);
        let leg = if seed % 10 == 9 { legs::hills() } else { legs::random_room(1000 + seed, 12.0) };
        let mut stage = Stage::third_person()
            .with_level(&leg, if rng.bool() { Colliders::Boxes } else { Colliders::Meshes });
        stage.lens().z_near = [0.01, 0.025, 0.1, 0.2, 0.3][rng.usize(..5)];
        *stage.orbit().tuning.pivot.shoulder = rng.f32() * 2.0 - 1.0;
        *stage.orbit().tuning.speed_fov.enabled = rng.bool();
        let (mut index, mut flick) = (0, 0.0);
        while let Some(step) = leg.steps.get(index) {
            match rng.u32(..120) {
                0 => stage.lens().fov = (30.0 + rng.f32() * 60.0).to_radians(),
                1 => stage.orbit().zoom(rng.f32() * 8.0 - 4.0),
                2 => flick += rng.f32() * 360.0,
                3 => stage.shake().add_trauma(1.0),
                _ => {}
            }
            stage.take(&legs::Step { yaw: step.yaw + flick, ..*step });
            let skip = [0, 1, 1, 1, 1, 2, 3, 12][rng.usize(..8)];
            stage.tick(skip as f32 * DT * [1.0, 1.0, 0.25][rng.usize(..3)]);
            assert!(stage.eye().norm().is_finite() && stage.forward().norm().is_finite());
            assert!(
                stage.is_clear(),
                "seed {seed}, step {index}: near plane {:?} at {:?}",
                stage.lens().clone(),
                stage.eye()
            );
            index += skip;
        }
    }
}

fn run_switching(leg: &Leg, colliders: Colliders, rng: &mut Rng) -> usize {
    let mut stage = Stage::directed().with_level(leg, colliders);
    let enemy = stage.person(RigidBodyType::Static, v(6.0, 0.0, 7.0));
    let mut blending = 0;
    for (index, step) in leg.steps.iter().enumerate() {
        let (rig, head) = (stage.rig, stage.head);
        match rng.u32(..250) {
            0 | 1 => stage.orbit().set_aiming(rng.bool()),
            2 | 3 => stage.orbit().swap_shoulder(),
            4 => stage.orbit().lock_on(enemy),
            5 => stage.orbit().release_lock(),
            6 | 7 => stage.director().blend_to(head),
            8..=11 => stage.director().blend_to(rig),
            _ => {}
        }
        stage.walk_to(step.feet);
        let last = &leg.steps[index.saturating_sub(1)];
        stage.orbit().add_look(step.yaw - last.yaw, step.pitch - last.pitch);
        stage.look().add_look(step.yaw - last.yaw, step.pitch - last.pitch);
        stage.tick(DT);
        assert!(stage.is_clear(), "step {index} of {} on {colliders:?}", leg.name);
        blending += usize::from(stage.director().is_blending());
    }
    blending
}

#[test]
fn aim_swaps_lock_on_and_blends_at_random_never_clip() {
    for seed in 0..seeds(30).end.div_ceil(30) {
        let rng = &mut Rng::with_seed(seed);
        let blending: usize =
            course::all().iter().map(|(leg, colliders)| run_switching(leg, *colliders, rng)).sum();
        assert!(blending > 3000, "only {blending} frames were in a blend");
    }
}
