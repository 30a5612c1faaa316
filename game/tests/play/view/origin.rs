//! A floating origin: the game moves its whole world, and the view goes on as if it had not.

use crate::largest;
use crate::stage::{angle_between, geometry::Block, v, Node, Quat, Stage, Vec3, DT};
use fyrox_camera_rig::{tuning::RideBy, *};

/// The ways in which games move their worlds. Each is given the game's top nodes.
const SHIFTS: [fn(&mut Stage, &[Node], Vec3); 4] = [
    |stage, _, by| stage.top_nodes().into_iter().for_each(|it| stage.move_by(it, by)),
    |stage, _, by| stage.move_by(stage.graph().get_root(), by),
    |stage, nodes, by| nodes.iter().for_each(|it| stage.move_by(*it, by)),
    |stage, nodes, by| {
        nodes.iter().for_each(|it| stage.move_by(*it, by));
        stage.cameras().shift_origin(by);
    },
];

/// Plays a run with each kind of shift in the middle, and compares it to the same run without.
fn assert_unnoticed(build: fn() -> Stage, during: fn(&mut Stage, u32)) {
    let far = v(5000.0, 300.0, -2000.0);
    let play = |shift: fn(&mut Stage, &[Node], Vec3), by: Vec3| -> Vec<(Vec3, Quat, f32)> {
        let mut stage = build();
        let nodes = stage.top_nodes();
        (0..120)
            .map(|tick| {
                during(&mut stage, tick);
                stage.move_by(stage.player, v(0.0, 0.0, 0.0625));
                if tick == 60 {
                    shift(&mut stage, &nodes, by);
                }
                stage.tick(DT);
                (stage.eye() - stage.position(stage.player), stage.view(), stage.size())
            })
            .collect()
    };
    let unshifted = play(SHIFTS[0], Vec3::zeros());
    for (index, shift) in SHIFTS.into_iter().enumerate() {
        let shifted = play(shift, far);
        let pairs = || shifted.iter().zip(&unshifted);
        let metres = largest(pairs().map(|(a, b)| (a.0 - b.0).norm()));
        let degrees = largest(pairs().map(|(a, b)| angle_between(a.1, b.1)));
        let zoom = largest(pairs().map(|(a, b)| (a.2 / b.2 - 1.0).abs()));
        assert!(
            metres < 0.02 && degrees < 0.1 && zoom < 1e-3,
            "shift {index}: {metres} m, {degrees}°, {zoom}"
        );
    }
}

#[test]
fn an_orbit_keeps_its_lag_and_stays_under_a_roof() {
    assert_unnoticed(Stage::third_person, |_, _| {});
    let under_roof = || {
        let mut stage = Stage::third_person();
        stage.add(Block::floor());
        stage.add(Block::between([-9.0, 2.4, -20.0], [9.0, 3.0, 20.0]));
        stage.orbit().set_angles(0.0, 50.0);
        stage
    };
    assert_unnoticed(under_roof, |_, _| {});
}

#[test]
fn a_blend_round_a_pillar_goes_on() {
    let build = || {
        let mut stage = Stage::directed();
        stage.add(Block::floor());
        stage.add(Block::post(5.0, -2.0, 1.0));
        stage.gun = stage.shot(v(10.0, 1.6, -2.0));
        stage
    };
    assert_unnoticed(build, |stage, tick| {
        let shot = stage.gun;
        (tick == 40).then(|| stage.director().blend_over(shot, 1.0));
    });
}

#[test]
fn a_framing_camera_a_ride_and_head_bob_go_on() {
    let framed = || {
        let mut stage = Stage::framed(0.0, 60.0);
        let (other, room) = (
            stage.pivot(Node::NONE, v(6.0, 0.0, 0.0)),
            stage.room(Vec3::zeros(), v(80.0, 5.0, 80.0)),
        );
        stage.add(Block::floor());
        stage.framing().others.push(tuning::FramedTarget::new(other));
        stage.framing().set_bounds(room);
        *stage.framing().tuning.follow.landings = true;
        stage
    };
    let riding = || {
        let mut stage = Stage::first_person();
        let mut shot = FixedShot::default();
        (*shot.target, *shot.tuning.ride.by) = (stage.player, RideBy::Nearest);
        *shot.rail = stage.rail(&[v(4.0, 2.0, -9.0), v(4.0, 2.0, 30.0)], false);
        stage.rig = stage.scripted(Node::NONE, Vec3::zeros(), shot);
        stage.remove(stage.head);
        stage.add_camera(stage.rig);
        stage
    };
    let bobbing = || {
        let mut stage = Stage::first_person();
        stage.add(Block::floor());
        *stage.shake().tuning.walk.bob = 0.2;
        stage
    };
    [framed, riding, bobbing].into_iter().for_each(|build| assert_unnoticed(build, |_, _| {}));
}

#[test]
fn a_cutscene_and_a_flight_go_on() {
    let build = || {
        let mut stage = Stage::third_person();
        stage.add(Block::floor());
        (stage.gun, stage.head) =
            (stage.cutscene(), stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default()));
        stage
    };
    assert_unnoticed(build, |stage, tick| {
        _ = (tick == 40).then(|| stage.sequence(stage.gun).play())
    });
    assert_unnoticed(build, |stage, _| {
        let free = stage.script::<FreeCamera>(stage.head);
        free.set_flying(true);
        free.set_move(1.0, 0.2, 0.0);
    });
}

#[test]
fn a_player_who_teleports_without_the_level_still_snaps() {
    let mut stage = Stage::third_person();
    stage.add(Block::floor());
    stage.wait(0.1);
    let settled = stage.eye();
    stage.play(1.0, 60.0, |stage, time| stage.walk_to(v(0.0, 0.0, 6.0 * time)));
    [stage.player, stage.rig].into_iter().for_each(|it| stage.move_by(it, v(500.0, 0.0, 0.0)));
    stage.tick(DT);
    assert!((stage.eye() - stage.position(stage.player) - settled).norm() < 1e-3);
}

#[test]
fn a_shift_is_noticed_though_the_oldest_chunk_goes_in_the_same_tick() {
    let [still, shifted] = [0.0, -100.0].map(|by| {
        let mut stage = Stage::third_person();
        let world = stage.pivot(Node::NONE, Vec3::zeros());
        let chunks = [0.0, 1.0, 2.0]
            .map(|it| stage.add(Block::new(v(0.0, -1.0, it * 50.0), v(50.0, 2.0, 50.0))));
        chunks.into_iter().chain([stage.player]).for_each(|it| stage.link(it, world));
        let run = |stage: &mut Stage, time: f32| {
            stage.walk_to(v(0.0, 0.0, 7.0 * time));
            if (time * 60.0).round() == 60.0 {
                stage.move_by(world, Vec3::z() * by);
                stage.remove(chunks[0]);
            }
        };
        stage.record(1.5, run, |it| it.eye() - it.position(it.player))
    });
    assert!(largest(still.iter().zip(&shifted).map(|(a, b)| (a - b).norm())) < 1e-2);
}
