use crate::stage::{angle_between, display::*, v, yawed, Node, Stage, Vec3, DT};
use crate::{jerk, largest, near, seeds, smallest};
use fastrand::Rng;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::tuning::{RideBy, RideFacing};
use fyrox_camera_rig::{CameraRail, FixedShot};

const HAIRPIN: [Vec3; 5] =
    [v(0.0, 2.0, 0.0), v(0.0, 2.0, 20.0), v(2.0, 2.0, 23.0), v(4.0, 2.0, 20.0), v(4.0, 2.0, 0.0)];

impl Stage {
    pub fn rail(&mut self, points: &[Vec3], is_closed: bool) -> Node {
        let mut rail = CameraRail::default();
        *rail.tuning.closed = is_closed;
        let rail = self.scripted(Node::NONE, Vec3::zeros(), rail);
        points.iter().for_each(|point| _ = self.pivot(rail, *point));
        rail
    }
}

fn riding(points: &[Vec3], is_closed: bool, by: RideBy) -> (Stage, Node) {
    let mut stage = Stage::empty();
    stage.player = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
    stage.rig = stage.shot(Vec3::zeros());
    stage.add_camera(stage.rig);
    let rail = stage.rail(points, is_closed);
    let it = shot(&mut stage);
    (*it.rail, *it.tuning.ride.by) = (rail, by);
    (stage, rail)
}

fn shot(stage: &mut Stage) -> &mut FixedShot {
    stage.script(stage.rig)
}

#[test]
fn on_random_rails_a_shot_passes_every_point_smoothly_and_at_an_even_speed() {
    for seed in seeds(12) {
        let (rng, count) = (&mut Rng::with_seed(seed), 4 + seed as usize % 4);
        let point = |index: usize| {
            let angle = (index as f32 + rng.f32() * 0.6) * 360.0 / count as f32;
            yawed(angle) * v(0.0, rng.f32() * 3.0, 8.0 + rng.f32() * 3.0)
        };
        let (points, is_closed) = ((0..count).map(point).collect::<Vec<_>>(), seed % 2 == 0);
        let (mut stage, rail) = riding(&points, is_closed, RideBy::Speed);
        *shot(&mut stage).tuning.ride.speed = 6.0;
        stage.tick(0.0);
        let once = stage.script::<CameraRail>(rail).length() / 6.0;
        let path =
            stage.record(if is_closed { once * 1.2 } else { once - DT }, |_, _| {}, |it| it.eye());
        let evenness = Evenness::of(&moves(path.iter().copied()));
        assert!(
            evenness.error < 0.005 && jerk(&path) < 0.015,
            "{evenness:?}, {} for seed {seed}",
            jerk(&path)
        );
        near!((path[1] - path[0]).norm(), 0.1, 1e-3);
        for point in &points {
            assert!(smallest(path.iter().map(|eye| (eye - point).norm())) < 0.16);
        }
        stage.wait(1.0);
        assert!(is_closed || (stage.eye() - points[count - 1]).norm() < 1e-3);
    }
}

#[test]
fn a_keyed_position_places_it_and_it_faces_as_it_is_told() {
    use fyrox::core::reflect::prelude::*;
    let (mut stage, rail) =
        riding(&[Vec3::zeros(), v(1.0, 0.0, 0.0), v(10.0, 0.0, 0.0)], false, RideBy::Position);
    // This is how an animation's track writes it.
    let rig = stage.rig;
    let script: &mut dyn Reflect = stage.graph_mut()[rig].script_mut(0).unwrap();
    script.set_field_by_path("rail_position", Box::new(0.5f32), &mut |done| assert!(done.is_ok()));
    stage.wait(0.5);
    near!((stage.eye() - v(5.0, 0.0, 0.0)).norm(), 0.0, 1e-3);
    near!((stage.forward() - Vec3::x()).norm(), 0.0, 1e-3);
    *shot(&mut stage).tuning.ride.facing = RideFacing::AsPoints;
    for point in stage.graph()[rail].children().to_vec() {
        stage.graph_mut()[point].set_rotation(yawed(-90.0));
    }
    stage.put(rail, v(0.0, 3.0, 0.0));
    stage.tick(DT);
    near!((stage.eye() - v(5.0, 3.0, 0.0)).norm(), 0.0, 1e-3);
    near!((stage.forward() + Vec3::x()).norm(), 0.0, 1e-3);
}

#[test]
fn by_the_nearest_point_it_keeps_to_its_branch_until_the_player_rounds_the_bend() {
    let (mut stage, _) = riding(&HAIRPIN, false, RideBy::Nearest);
    *shot(&mut stage).target = stage.player;
    stage.walk_to(v(-1.0, 0.0, 8.0));
    stage.wait(0.1);
    stage.play(3.0, 60.0, |stage, time| stage.walk_to(v(-1.0 + 2.0 * time, 0.0, 8.0)));
    assert!(stage.eye().x < 1.0 && (stage.eye().z - 8.0).abs() < 1.5, "{}", stage.eye());
    let there_and_back = |stage: &mut Stage, time: f32| {
        stage.walk_to(v(5.0, 0.0, 26.0 - (6.0 * time.min(6.0) - 18.0).abs()))
    };
    let path = stage.record(9.0, there_and_back, |stage| stage.eye());
    assert!(stage.eye().x > 3.0 && largest(moves(path)) < 20.1 * DT);
    stage.walk_to(v(-9.0, 0.0, 2.0));
    stage.tick(DT);
    assert!(stage.eye().x < 1.0, "a respawn must find the nearest branch anew");
}

#[test]
fn a_ride_goes_on_when_paused_saved_or_copied_and_stops_with_its_rail() {
    let (mut stage, rail) = riding(&HAIRPIN, false, RideBy::Speed);
    stage.wait(1.0);
    stage.cameras().set_paused(true);
    stage.wait(1.0);
    stage.cameras().set_paused(false);
    stage.reload();
    let copy = stage.copy(stage.rig);
    stage.wait(1.0);
    near!(shot(&mut stage).along_rail(), 4.0, 1e-3);
    near!((stage.position(copy) - stage.eye()).norm(), 0.0, 1e-4);
    let eye = stage.eye();
    stage.enable(rail, false);
    stage.wait(0.5);
    stage.remove(rail);
    stage.wait(0.5);
    assert_eq!(stage.eye(), eye);
}

#[test]
fn with_smooth_frames_a_ride_moves_evenly_in_every_frame() {
    let mut display = riding(&HAIRPIN, true, RideBy::Speed).0.on_display(144.0);
    display.wait(0.5);
    let evenness =
        Evenness::of(&moves(display.play(1.0, [0.0; 2], |_, _| {}).iter().map(|it| it.eye)));
    assert!(evenness.still == 0.0 && evenness.error < 0.01, "{evenness:?}");
}

#[test]
fn the_speed_can_change_in_mid_ride_and_at_the_end_of_the_rail() {
    for (seconds, speed, reached) in
        [(10.0, 4.0, 24.0), (10.0, 0.0, 20.0), (10.0, -3.0, 17.0), (40.0, -3.0, 47.0)]
    {
        let (mut stage, _) = riding(&[Vec3::zeros(), v(50.0, 0.0, 0.0)], false, RideBy::Speed);
        stage.play(seconds, 10.0, |_, _| {});
        let facing = stage.view();
        *shot(&mut stage).tuning.ride.speed = speed;
        stage.wait(0.5);
        stage.reload();
        stage.wait(0.5);
        near!(stage.eye().x, reached, 1e-2);
        near!(angle_between(stage.view(), facing), 0.0, 1e-3);
    }
}

#[test]
fn a_point_that_is_duplicated_and_nudged_leaves_a_straight_rail_straight() {
    let nudges = [v(0.002, 0.0, 0.0), v(0.0, 0.002, 0.0), v(0.0, 0.0, -0.002), v(0.01, 0.0, 0.01)];
    for (nudge, index) in nudges.into_iter().flat_map(|nudge| [0, 1, 2].map(|index| (nudge, index)))
    {
        let mut points = vec![Vec3::zeros(), v(0.0, 0.0, 10.0), v(0.0, 0.0, 20.0)];
        points.insert(index + 1, points[index] + nudge);
        let (mut stage, _) = riding(&points, false, RideBy::Speed);
        let ride = stage.record(11.0, |_, _| {}, |stage| (stage.eye(), stage.view()));
        assert!(largest(ride.iter().map(|it| it.0.xy().norm())) < 2.0 * nudge.norm(), "{points:?}");
        assert!(largest(ride.iter().map(|it| angle_between(it.1, yawed(0.0)))) < 5.0, "{points:?}");
    }
}

#[test]
fn a_loop_is_ridden_with_no_flip_and_a_spiral_with_a_level_horizon() {
    let ride = |point: &dyn Fn(f32) -> Vec3, is_closed: bool| {
        let points: Vec<Vec3> =
            (0..12).map(|index| point((index as f32 * 30.0).to_radians())).collect();
        let (mut stage, _) = riding(&points, is_closed, RideBy::Speed);
        *shot(&mut stage).tuning.ride.speed = 10.0;
        stage.record(8.0, |_, _| {}, |stage| stage.view())
    };
    for (start, drift, is_closed) in
        [(0.0, 0.0, true), (1.0, 0.0, true), (1.57, 0.0, false), (0.0, 0.5, false)]
    {
        let on_loop = |angle: f32| {
            yawed(30.0)
                * v(drift * angle, -10.0 * (start + angle).cos(), 10.0 * (start + angle).sin())
        };
        let views = ride(&on_loop, is_closed);
        let turn = largest(views.windows(2).map(|pair| angle_between(pair[0], pair[1])));
        assert!(turn < 3.0, "{turn}° from {start}");
    }
    let views = ride(&|angle| v(10.0 * angle.cos(), 6.0 * angle, 10.0 * angle.sin()), false);
    assert!(largest(views.iter().map(|view| (view * Vec3::x()).y.abs())) < 1e-3);
}

#[test]
fn by_the_nearest_point_it_comes_round_to_a_player_who_cuts_across() {
    let bend = [
        v(0.0, 2.0, 0.0),
        v(0.0, 2.0, 30.0),
        v(10.0, 2.0, 40.0),
        v(20.0, 2.0, 30.0),
        v(20.0, 2.0, 0.0),
    ];
    let (mut stage, _) = riding(&bend, false, RideBy::Nearest);
    *shot(&mut stage).target = stage.player;
    let across = |stage: &mut Stage, time: f32| stage.walk_to(v((4.0 * time).min(20.0), 0.0, 5.0));
    let path = stage.record(12.0, across, |stage| stage.eye());
    assert!((stage.eye() - v(20.0, 2.0, 5.0)).norm() < 2.0 && largest(moves(path)) < 20.1 * DT);
}
