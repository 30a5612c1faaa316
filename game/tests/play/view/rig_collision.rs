//! The collision stage, on a framing camera and on shots.

use crate::stage::geometry::{hill_height, Block};
use crate::stage::{framing::MIDDLE, level::Colliders, v, Node, Stage, Vec3, DT};
use crate::{largest, near, seeds, smallest};
use fastrand::Rng;
use fyrox::scene::collider::BitMask;
use fyrox_camera_rig::{report::ArmAction, tuning::KeepInSight, FixedShot, OrbitCamera};

const HEAD: Vec3 = v(0.0, 1.575, 0.0);
const WAYS: [KeepInSight; 2] = [KeepInSight::ComeForward, KeepInSight::Rise];

/// It looks 30° down along +Z, from 10 m.
fn framed(way: KeepInSight) -> Stage {
    let mut stage = Stage::framed(0.0, 30.0);
    *stage.framing().tuning.collision.keep_in_sight = way;
    stage
}

/// A shot with its own camera, 5 m up and 9 m behind the player.
fn watching(way: KeepInSight) -> Stage {
    let mut stage = Stage::third_person();
    stage.remove(stage.rig);
    stage.rig = stage.shot(v(0.0, 5.0, -9.0));
    stage.add_camera(stage.rig);
    let player = stage.player;
    let it = shot(&mut stage);
    (*it.target, *it.tuning.collision.enabled, *it.tuning.collision.keep_in_sight) =
        (player, true, way);
    stage
}

fn shot(stage: &mut Stage) -> &mut FixedShot {
    stage.script(stage.rig)
}

fn sees_player(stage: &Stage) -> bool {
    !stage.geometry.cuts(stage.eye(), stage.position(stage.player) + HEAD)
}

fn longest_step(eyes: &[Vec3]) -> f32 {
    largest(eyes.windows(2).map(|pair| (pair[1] - pair[0]).norm()))
}

fn wall() -> Block {
    Block::between([4.0, 0.0, -3.5], [14.0, 5.0, -3.0])
}

#[test]
fn it_comes_forward_or_rises_in_time_rests_there_and_returns() {
    for (way, new) in WAYS.into_iter().flat_map(|way| [framed, watching].map(|new| (way, new))) {
        let mut stage = new(way);
        stage.add(wall());
        stage.wait(1.0);
        let (start, view) = (stage.eye(), stage.view());
        let walk = |stage: &mut Stage, from: f32, to: f32| {
            let step = |stage: &mut Stage, time: f32| {
                stage.walk_to(v(from + (to - from) * (time / 2.5).min(1.0), 0.0, 0.0))
            };
            let frames = stage.record(8.0, step, |it| {
                (
                    it.eye(),
                    it.is_clear() && sees_player(it),
                    it.place(it.position(it.player) + MIDDLE).amax(),
                )
            });
            let eyes: Vec<Vec3> = frames.iter().map(|it| it.0).collect();
            assert!(
                frames.iter().all(|it| it.1 && it.2 < 0.9) && longest_step(&eyes) < 0.5,
                "{way:?} {}",
                longest_step(&eyes)
            );
            assert!(longest_step(&eyes[420..]) < 1e-4, "{way:?} doesn't come to rest");
        };
        walk(&mut stage, 0.0, 9.0);
        let (distance, action) =
            ((stage.eye() - v(9.0, 0.0, 0.0) - HEAD).norm(), stage.why().arm.unwrap().action);
        match way {
            KeepInSight::Rise => assert!(
                distance > 9.0 && stage.eye().y > 8.0 && action == ArmAction::Rising,
                "{distance} {action:?}"
            ),
            _ => assert!(
                distance < 6.0 && stage.eye().z > -3.0 && action == ArmAction::HeldIn,
                "{distance} {action:?}"
            ),
        }
        stage.reload();
        stage.tick(DT);
        assert!(sees_player(&stage));
        walk(&mut stage, 9.0, 0.0);
        // A framing camera's dead zone leaves it to one side.
        assert!(
            (stage.eye() - start).yz().norm() < 1e-2 && stage.view().angle_to(&view) < 2e-3,
            "{way:?} {}",
            stage.eye()
        );
    }
}

#[test]
fn it_can_be_switched_off_and_passes_what_is_ignored_or_in_another_group() {
    let passes: [fn(&mut Stage, Node); 4] = [
        |stage, _| *stage.framing().tuning.collision.enabled = false,
        |stage, wall| stage.framing().ignored.push(wall),
        |stage, _| *stage.framing().tuning.collision.blocking_groups = BitMask(0),
        |stage, _| stage.orthographic(5.0),
    ];
    for pass in passes {
        let mut stage = framed(KeepInSight::ComeForward);
        let wall = stage.add(Block::wall_behind(-3.0));
        stage.wait(0.1);
        assert!(stage.eye().z > -3.0);
        pass(&mut stage, wall);
        stage.wait(3.0);
        near!((stage.eye() - MIDDLE).norm(), 10.0, 1e-3);
    }
}

#[test]
fn a_shots_node_stays_where_the_designer_put_it_however_its_script_ends() {
    let ends: [fn(&mut Stage); 3] = [
        |stage| *shot(stage).tuning.collision.enabled = false,
        |stage| stage.remove(stage.player),
        |stage| {
            let rig = stage.rig;
            stage.graph_mut()[rig].remove_all_scripts()
        },
    ];
    for end in ends {
        let mut stage = watching(KeepInSight::ComeForward);
        stage.add(Block::wall_behind(-3.0));
        stage.wait(1.0);
        stage.cameras().set_paused(true);
        stage.wait(0.2);
        stage.reload();
        stage.wait(0.2);
        assert!(stage.eye().z > -3.0);
        end(&mut stage);
        stage.wait(3.0);
        near!((stage.eye() - v(0.0, 5.0, -9.0)).norm(), 0.0, 1e-3);
    }
}

#[test]
fn a_director_and_a_cutscene_show_the_corrected_view_and_the_cursor_points_through_it() {
    let mut stage = Stage::directed();
    stage.add(Block::wall_behind(-6.0));
    let cutscene = stage.cutscene();
    let (rig, player) = (stage.sequence(cutscene).shots[0].rig, stage.player);
    stage.put(rig, v(0.0, 3.0, -12.0));
    let it = stage.script::<FixedShot>(rig);
    (*it.target, *it.tuning.collision.enabled) = (player, true);
    stage.sequence(cutscene).play();
    stage.wait(1.5);
    assert!((-6.0..-5.5).contains(&stage.eye().z) && stage.is_clear());
    stage.sequence(cutscene).skip();
    stage.director().cut_to(rig);
    stage.wait(2.0);
    assert!((-6.0..-5.5).contains(&stage.eye().z) && stage.is_clear());

    let mut stage = framed(KeepInSight::Rise);
    stage.add(Block::between([-9.0, 0.0, -3.5], [9.0, 5.0, -3.0]));
    let (position, device_id) = ((960.0, 180.0).into(), fyrox::event::DeviceId::dummy());
    stage.window_event(fyrox::event::WindowEvent::CursorMoved { position, device_id });
    stage.wait(1.0);
    let point = stage.framing().cursor_point().unwrap();
    near!((stage.place(point).add_scalar(-0.5)).norm(), 0.0, 1e-3);
    assert!(stage.forward().y < -0.7 && stage.framing().flat_forward().z > 0.999);
}

fn riding(points: &[Vec3]) -> Stage {
    let mut stage = Stage::empty();
    stage.rig = stage.shot(Vec3::zeros());
    stage.add_camera(stage.rig);
    let rail = stage.rail(points, false);
    let it = shot(&mut stage);
    (*it.rail, *it.tuning.ride.speed, *it.tuning.collision.enabled) = (rail, 4.0, true);
    stage
}

#[test]
fn a_ride_that_watches_nothing_goes_over_hills_round_a_post_and_past_a_wall() {
    let mut stage = riding(&[v(-20.0, 0.5, 2.5), v(20.0, 0.5, 2.5)]);
    stage.add_hills();
    let frames = stage.record(10.0, |_, _| {}, |it| (it.eye(), it.is_clear()));
    let eyes: Vec<Vec3> = frames.iter().map(|it| it.0).collect();
    assert!(frames.iter().all(|it| it.1) && longest_step(&eyes) < 0.2, "{}", longest_step(&eyes));
    assert!(
        smallest(eyes.iter().map(|it| it.y - hill_height(it.x, it.z))) > 0.15 && eyes[599].x > 19.0
    );

    for colliders in [Colliders::Boxes, Colliders::Meshes] {
        let mut stage = riding(&[v(0.0, 2.0, -9.0), v(0.0, 2.0, 15.0)]);
        stage.colliders = colliders;
        stage.add(Block { rotation: crate::stage::yawed(45.0), ..Block::post(0.1, -4.0, 0.6) });
        stage.add(Block::between([-30.0, -9.0, 2.0], [30.0, 30.0, 6.0]));
        let frames = stage.record(8.0, |_, _| {}, |it| (it.eye(), it.is_clear()));
        let eyes: Vec<Vec3> = frames.iter().map(|it| it.0).collect();
        assert!(frames.iter().all(|it| it.1) && longest_step(&eyes[..150]) < 0.3);
        near!((eyes[479] - v(0.0, 2.0, 15.0)).norm(), 0.0, 1e-2);
    }
}

#[test]
fn in_random_clutter_it_never_clips_and_never_loses_the_player_for_long() {
    for seed in seeds(16) {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = [framed, watching][rng.usize(..2)](WAYS[rng.usize(..2)]);
        stage.colliders = if rng.bool() { Colliders::Boxes } else { Colliders::Meshes };
        stage.add(Block::floor());
        let mut within = |size: f32| (rng.f32() * 2.0 - 1.0) * size;
        for _ in 0..14 {
            let (centre, size) =
                (v(within(14.0), 3.0, within(14.0)), v(2.0 + within(1.5), 6.0, 2.0 + within(1.5)));
            (centre.xz().norm() > 4.0).then(|| stage.add(Block::new(centre, size)));
        }
        let (mut feet, mut goal, mut hidden) = (Vec3::zeros(), Vec3::zeros(), 0);
        for tick in 0..900 {
            goal = if tick % 150 == 0 { v(within(12.0), 0.0, within(12.0)) } else { goal };
            feet = stage.geometry.stand(feet + (goal - feet).cap_magnitude(0.08), 0.3);
            stage.walk_to(feet);
            (tick % 200 == 0).then(|| stage.shake().add_trauma(0.8));
            stage.tick(DT);
            hidden = if sees_player(&stage) { 0 } else { hidden + 1 };
            assert!(
                stage.is_clear() && hidden < 45,
                "in tick {tick} of seed {seed}, hidden for {hidden}"
            );
        }
    }
}

#[test]
fn an_orthographic_orbit_keeps_its_distance_from_a_wall_and_when_it_zooms_in() {
    let mut stage = Stage::plain_arm();
    stage.orthographic(6.0);
    stage.add(Block::wall_behind(-2.0));
    let orbit: &mut OrbitCamera = stage.orbit();
    (*orbit.tuning.zoom.distance, *orbit.tuning.zoom.max_distance) = (14.0, 20.0);
    orbit.set_angles(0.0, 35.0);
    for (zoom, size) in [(14.0, 6.0), (7.0, 3.0)] {
        stage.orbit().set_zoom_distance(zoom);
        stage.wait(3.0);
        near!((stage.eye() - v(0.0, 1.5, 0.0)).norm(), 14.0, 1e-3);
        near!(stage.size(), size, 1e-3);
    }
}
