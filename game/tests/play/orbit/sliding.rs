//! The arm gives way to the side, and each of its settings does what it says.

use crate::course::legs;
use crate::stage::{angle_between, geometry::Block, v, yawed, Stage, Vec3, DT};
use crate::{changes, largest, near, smallest};
use fyrox_camera_rig::tuning::CollisionSettings;

fn with(change: impl FnOnce(&mut CollisionSettings)) -> Stage {
    let mut stage = Stage::third_person();
    change(&mut stage.orbit().tuning.collision);
    stage
}

fn to_head(stage: &mut Stage) -> f32 {
    assert!(stage.is_clear(), "the view at {:?} is in a wall", stage.eye());
    (stage.eye() - stage.position(stage.player) - v(0.0, 1.575, 0.0)).norm()
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

/// Walks sideways past posts that stand between the player and the camera.
fn past_posts(stage: &mut Stage, places: &[f32], width: f32) -> Vec<f32> {
    places.iter().for_each(|x| _ = stage.add(Block::post(*x, -2.0, width)));
    stage.record(6.0, |stage, time| stage.walk_to(v(3.0 * time - 4.0, 0.0, 0.0)), to_head)
}

#[test]
fn in_a_narrow_corridor_it_slides_along_the_walls_and_never_turns_the_view() {
    let [classic, sliding] = [0.0, 0.5].map(|slide| {
        let mut stage = with(|it| *it.slide = slide);
        [0.55, -1.05].into_iter().for_each(|x| _ = stage.add(Block::wall_left(x)));
        let swing = |stage: &mut Stage, time: f32| {
            stage.walk_to(v(0.0, 0.0, 2.0 * time - 8.0));
            stage.orbit().set_angles(50.0 * (time * 1.6).sin(), 0.0);
        };
        mean(&stage.record(8.0, swing, |stage| {
            near!(angle_between(stage.view(), yawed(stage.orbit().yaw())), 0.0, 1e-3);
            near!((stage.orbit().aim_ray().unwrap().origin - stage.eye()).norm(), 0.0, 1e-5);
            to_head(stage)
        }))
    });
    assert!(classic < 1.0 && sliding > 1.2, "{classic} m and {sliding} m");
}

#[test]
fn under_a_low_roof_it_slides_along_the_ceiling_unless_the_player_aims() {
    let arms = [(0.5, false), (0.0, false), (0.5, true)].map(|(slide, is_aiming)| {
        let mut stage = with(|it| *it.slide = slide);
        stage.add(Block::between([-30.0, 2.3, -30.0], [30.0, 3.0, 30.0]));
        stage.orbit().set_aiming(is_aiming);
        stage.orbit().set_angles(0.0, 25.0);
        stage.wait(1.0);
        let off_line = (v(stage.eye().x, 1.575, 0.0) - stage.eye()).cross(&stage.forward()).norm();
        assert!(stage.is_clear() && (off_line < 1e-4) == (slide == 0.0 || is_aiming));
        stage.arm()
    });
    assert!(arms[0] > 2.5 && arms[1] < 1.3 && arms[2] < 1.3, "{arms:?}");
}

#[test]
fn aiming_from_a_slid_place_brings_the_crosshair_to_rest_with_the_blend() {
    let mut stage = Stage::third_person();
    stage.add(Block::between([-30.0, 2.3, -30.0], [30.0, 3.0, 30.0]));
    stage.orbit().set_angles(0.0, 25.0);
    stage.wait(1.0);
    stage.orbit().set_aiming(true);
    let eyes = stage.record(2.0, |_, _| {}, |stage| stage.eye());
    let off_line = |tick: usize| (eyes[tick] - eyes[119]).cross(&stage.forward()).norm();
    assert!(off_line(0) > 0.5 && off_line(33) < 0.02, "{} m, then {} m", off_line(0), off_line(33));
}

#[test]
fn looking_ahead_starts_the_move_before_an_obstacle_arrives() {
    let [late, early] = [0.0, 0.42].map(|seconds| {
        let distances = past_posts(&mut with(|it| *it.look_ahead = seconds), &[1.0], 2.0);
        distances.iter().position(|distance| *distance < 4.5).unwrap()
    });
    assert!(late >= early + 15, "at ticks {late} and {early}");
}

#[test]
fn grace_is_how_long_the_player_may_be_hidden() {
    for grace in [0.0, 0.2, 0.5] {
        let mut stage = with(|it| *it.grace = grace);
        stage.tick(DT);
        stage.add(Block::wall_behind(-2.0));
        let is_hidden = |stage: &mut Stage| stage.geometry.cuts(stage.eye(), v(0.0, 1.575, 0.0));
        let hidden = stage.record(1.0, |_, _| {}, is_hidden).into_iter().filter(|it| *it).count();
        // The engine takes two ticks to show a new collider.
        near!(hidden as f32 * DT, grace + DT, 1.5 * DT);
    }
}

#[test]
fn hold_keeps_it_in_between_the_obstacles_of_a_row() {
    let [out, held] = [0.0, 1.5].map(|hold| {
        let mut stage = with(|it| (*it.hold, *it.dwell) = (hold, 0.0));
        largest(past_posts(&mut stage, &[0.0, 4.5], 0.8)[90..160].iter().copied())
    });
    assert!(out > 3.0 && held < 1.8, "{out} m and {held} m");
}

#[test]
fn on_the_move_it_dwells_and_then_returns_more_slowly() {
    let out_at = [(0.0, 1.0), (1.0, 1.0), (0.0, 3.0)].map(|(dwell, slowing)| {
        let mut stage = with(|it| (*it.hold, *it.dwell, *it.slowing) = (0.0, dwell, slowing));
        let distances = past_posts(&mut stage, &[0.0], 0.8);
        distances.iter().rposition(|distance| *distance < 4.5).unwrap()
    });
    assert!(out_at[1] > out_at[0] + 20 && out_at[2] > out_at[0] + 20, "{out_at:?}");
}

#[test]
fn it_comes_back_by_its_half_life_and_no_faster_than_its_top_speed() {
    let returning = |mut stage: Stage| {
        let wall = stage.add(Block::wall_behind(-1.2));
        stage.wait(0.1);
        stage.remove_last(wall);
        stage.record(2.0, |_, _| {}, Stage::arm)
    };
    near!(returning(with(|it| *it.return_half_life = 0.5))[29], 3.0, 0.3);
    for speed in [2.0, 6.0] {
        near!(largest(changes(&returning(with(|it| *it.max_speed = speed)))), speed * DT, 1e-4);
    }
}

#[test]
fn a_mouse_and_a_mech_get_the_same_camera_in_their_own_units() {
    let rooms = [1, 2, 3, 4].map(|seed| legs::random_room(seed, 25.0));
    let play = |leg: &legs::Leg, scale: f32| {
        let mut stage = Stage::plain_arm();
        for block in &leg.geometry.blocks {
            stage.add(Block { centre: block.centre * scale, half: block.half * scale, ..*block });
        }
        stage.lens().z_near *= scale;
        let tuning = &mut stage.orbit().tuning;
        *tuning.pivot.offset *= scale;
        *tuning.pivot.shoulder = 0.5 * scale;
        let (collision, follow) = (&mut tuning.collision, &mut tuning.follow);
        let lengths = [
            &mut tuning.zoom.distance,
            &mut collision.radius,
            &mut collision.max_speed,
            &mut follow.moving_speed,
            &mut follow.snap_distance,
        ];
        lengths.into_iter().for_each(|length| **length *= scale);
        let tick = |step: &legs::Step| {
            stage.take(&legs::Step { feet: step.feet * scale, ..*step });
            stage.tick(DT);
            assert!(stage.is_clear(), "at a scale of {scale}");
            (stage.eye() / scale - step.feet - Vec3::y() * 1.5).norm()
        };
        leg.steps.iter().map(tick).collect::<Vec<f32>>()
    };
    let [mouse, person, mech] = [0.1 / 1.8, 1.0, 30.0 / 1.8]
        .map(|scale| rooms.each_ref().map(|leg| play(leg, scale)).concat());
    let jolts = |distances: &[f32]| changes(distances).filter(|step| step.abs() > 0.25).count();
    assert!(smallest(person.clone()) < 2.0);
    for other in [mouse, mech] {
        near!(mean(&other), mean(&person), 0.1);
        assert!(jolts(&other) <= jolts(&person) + 3);
    }
}

/// The demo compares ours with this tuning.
#[test]
fn with_no_foresight_sliding_or_easing_it_is_a_spring_arm_that_snaps_both_ways() {
    let pass_a_pillar = |mut stage: Stage| {
        stage.add(Block::post(4.0, -2.5, 1.0));
        stage.record(2.5, |stage, time| stage.walk_to(v(4.0 * time, 0.0, 0.0)), |it| it.arm())
    };
    let plain = pass_a_pillar(with(|arm| {
        [*arm.look_ahead, *arm.grace, *arm.hold, *arm.slide, *arm.dwell] = [0.0; 5];
        (*arm.return_half_life, *arm.max_speed) = (0.0, 1000.0);
    }));
    assert!(smallest(changes(&plain)) < -2.0 && largest(changes(&plain)) > 2.0, "{plain:?}");
    assert!(largest(changes(&pass_a_pillar(with(|_| {}))).map(f32::abs)) < 0.5);
}
