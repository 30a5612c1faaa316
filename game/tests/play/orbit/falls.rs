//! The arm keeps a player who falls, or who is put somewhere else.

use crate::course::legs::between;
use crate::stage::{geometry::Block, level::Colliders, v, Stage, Vec3, DT};
use crate::{changes, largest, seeds};
use fastrand::Rng;

const HEAD: Vec3 = v(0.0, 1.575, 0.0);

/// The head's distance from the camera in each frame of a fall past beams, and how many frames lose it.
fn fall_past_beams(seed: u64, speed: f32) -> (Vec<f32>, usize) {
    let (rng, mut stage) = (&mut Rng::with_seed(seed), Stage::third_person());
    let (seconds, mut depth) = (4.0, speed.abs() * 0.8);
    while depth < speed.abs() * seconds {
        let centre = v(0.0, -depth * speed.signum(), -between(rng, 1.4, 5.5));
        stage.add(Block::new(centre, v(12.0, between(rng, 0.2, 0.6), between(rng, 0.2, 0.8))));
        depth += between(rng, 3.0, 14.0);
    }
    stage.orbit().set_angles(between(rng, -30.0, 30.0), between(rng, 0.0, 40.0));
    let (mut feet, mut lost) = (Vec3::zeros(), 0);
    let distances = (0..(seconds / DT) as u32).map(|tick| {
        feet.y -= speed * (tick as f32 * DT * 2.0).min(1.0) * DT;
        stage.walk_to(feet);
        stage.tick(DT);
        assert!(stage.is_clear(), "seed {seed}, tick {tick}");
        lost += usize::from(stage.place(feet + HEAD).amax() >= 1.0);

        (stage.eye() - feet - HEAD).norm()
    });
    (distances.collect(), lost)
}

#[test]
fn a_fall_or_a_launch_past_beams_keeps_the_head_on_the_screen_and_hardly_pops() {
    for (speed, pops_in_a_fall) in [(10.0, 0.2), (20.0, 0.2), (50.0, 1.0), (-20.0, 0.2)] {
        let (mut pops, mut lost) = (0, 0);
        for seed in seeds(15) {
            let (distances, frames) = fall_past_beams(seed, speed);
            pops += changes(&distances).filter(|step| step.abs() > 0.5).count();
            lost += frames;
        }
        assert!(
            lost == 0 && pops as f32 <= seeds(15).end as f32 * pops_in_a_fall,
            "{pops} pops and {lost} frames lost at {speed} m/s"
        );
    }
}

#[test]
fn a_drop_down_a_shaft_does_not_leave_the_camera_behind() {
    // The narrow shaft takes a cut, which has the follow lag of the longer arm before it.
    for (width, is_aiming, most_lost) in
        [(3.0, false, 0), (3.0, true, 0), (1.5, false, 1), (1.5, true, 2)]
    {
        let mut stage = Stage::third_person();
        for side in [-1.0, 1.0] {
            let (near, far) = (side * width / 2.0, side * 20.0);
            stage.add(Block::between([near, -60.0, -20.0], [far, 0.0, 20.0]));
            stage.add(Block::between([-20.0, -60.0, near], [20.0, 0.0, far]));
        }
        *stage.orbit().tuning.aim.max_correction = 5.0;
        stage.orbit().set_aiming(is_aiming);
        stage.orbit().set_angles(0.0, 10.0);
        stage.wait(2.0);
        let fall = |stage: &mut Stage, time: f32| stage.walk_to(v(0.0, -4.9 * time * time, 0.0));
        let places = stage.record(3.0, fall, |stage| {
            assert!(stage.is_clear());
            stage.place(stage.position(stage.player) + HEAD).y.abs()
        });
        let lost = places.iter().filter(|place| **place >= 1.0).count();
        assert!(lost <= most_lost, "{lost} frames in {width} m, aiming: {is_aiming}");
    }
}

#[test]
fn a_short_arm_keeps_a_fast_player_on_the_screen() {
    for velocity in [v(0.0, -20.0, 0.0), v(0.0, 20.0, 0.0), v(20.0, 0.0, 0.0)] {
        let mut stage = Stage::plain_arm();
        stage.add(Block::between([-99.0, -99.0, -2.0], [99.0, 99.0, -1.4]));
        let off_centre =
            |stage: &mut Stage| stage.place(stage.position(stage.player) + v(0.0, 1.5, 0.0)).amax();
        let places = stage.record(2.0, |stage, time| stage.walk_to(velocity * time), off_centre);
        // The launch is instant, so the arm needs a moment to catch up.
        let [launch, flight] = [&places[..30], &places[30..]].map(|it| largest(it.to_vec()));
        assert!(launch < 1.0 && flight < 0.8, "{launch}, then {flight} at {velocity:?}");
    }
}

#[test]
fn a_player_who_is_put_in_a_room_is_seen_from_inside_it_at_once() {
    // Above and below the snap distance, and with the room there already or added in that tick.
    for (metres, is_streamed) in [(50.0, true), (50.0, false), (6.0, true), (6.0, false)] {
        for colliders in [Colliders::Boxes, Colliders::Meshes] {
            let (mut stage, floor) = (Stage::third_person(), v(metres, 0.0, 0.0));
            stage.colliders = colliders;
            let add_room = |stage: &mut Stage| Block::room(floor, 4.0, 2.6).map(|it| stage.add(it));
            (!is_streamed).then(|| add_room(&mut stage));
            stage.wait(1.0);
            is_streamed.then(|| add_room(&mut stage));
            stage.walk_to(floor);
            let is_inside = |stage: &mut Stage| {
                stage.is_clear() && !stage.geometry.cuts(stage.eye(), floor + HEAD)
            };
            let outside = stage.record(1.0, |_, _| {}, is_inside).iter().filter(|it| !**it).count();
            assert_eq!(outside, 0, "{metres} m away, streamed: {is_streamed}, on {colliders:?}");
        }
    }
}
