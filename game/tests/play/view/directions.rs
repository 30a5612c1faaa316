//! Every direction works, the exact ones too.

use crate::stage::{angle_between, geometry::Block, rolled, v, yawed, Node, Quat, Stage, Vec3, DT};
use crate::{largest, near, seeds};
use fastrand::Rng;
use fyrox_camera_rig::FixedShot;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Half of them are turned by right angles alone.
fn orientation(rng: &mut Rng) -> Quat {
    let is_exact = rng.bool();
    let [a, b, c] =
        [(); 3].map(|()| if is_exact { rng.u32(..4) as f32 * FRAC_PI_2 } else { rng.f32() * TAU });
    Quat::from_euler_angles(a, b, c)
}

fn turn(stage: &mut Stage, node: Node, rotation: Quat) {
    stage.graph_mut()[node].set_rotation(rotation);
}

fn turns(views: &[Quat]) -> impl Iterator<Item = f32> + '_ {
    views.windows(2).map(|pair| angle_between(pair[0], pair[1]))
}

/// Both kinds of look, with the player saying which way is up. The player is no rigid body, which
/// physics would leave short of a sudden turn.
fn on_their_feet() -> [(Stage, Node); 2] {
    let (mut third, mut first) = (Stage::third_person(), Stage::first_person());
    [&mut third, &mut first]
        .into_iter()
        .for_each(|it| it.player = it.pivot(Node::NONE, Vec3::zeros()));
    (*third.orbit().up, *first.look().body) = (third.player, first.player);
    first.link(first.head, first.player);
    let (rig, head) = (third.rig, first.head);
    [(third, rig), (first, head)]
}

#[test]
fn a_view_goes_with_a_body_that_rolls_or_tips_exactly_over() {
    let mut rng = Rng::with_seed(3);
    for start in [yawed(90.0)].into_iter().chain(seeds(40).map(|_| orientation(&mut rng))) {
        for over in [rolled(180.0), rolled(179.0), Quat::from_scaled_axis(Vec3::x() * TAU / 2.0)] {
            for (mut stage, rig) in on_their_feet() {
                let player = stage.player;
                turn(&mut stage, player, start);
                let local = if rig == stage.head { Quat::identity() } else { start };
                turn(&mut stage, rig, local);
                stage.tick(DT);
                near!(angle_between(stage.view(), start), 0.0, 0.05);
                turn(&mut stage, player, start * over);
                stage.play(6.0, 5.0, |_, _| {});
                near!(
                    angle_between(stage.view(), start * over),
                    0.0,
                    0.05,
                    "from {start} by {over}"
                );
            }
        }
    }
}

#[test]
fn a_teleport_gives_its_rotation_whatever_up_does_in_that_tick() {
    for seed in seeds(60) {
        let (rng, [(mut stage, _), _]) = (&mut Rng::with_seed(seed), on_their_feet());
        stage.tick(DT);
        let (up, player) = (orientation(rng), stage.player);
        let rotation = up * yawed(rng.f32() * 360.0) * Quat::from_scaled_axis(Vec3::x() * 0.3);
        turn(&mut stage, player, up);
        stage.orbit().teleport(rotation * v(0.0, 1.0, -4.0), rotation);
        stage.tick(DT);
        near!(angle_between(stage.view(), rotation), 0.0, 0.05, "for seed {seed}");
    }
}

#[test]
fn a_blend_between_shots_that_are_rolled_any_way_takes_the_shortest_turn() {
    for seed in seeds(300) {
        let (rng, mut stage) = (&mut Rng::with_seed(seed), Stage::directed());
        let ends = [(); 2].map(|()| (stage.shot(v(rng.f32(), 5.0, 0.0)), orientation(rng)));
        ends.iter().for_each(|(shot, rotation)| turn(&mut stage, *shot, *rotation));
        stage.director().cut_to(ends[0].0);
        stage.tick(DT);
        stage.director().blend_to(ends[1].0);
        let views =
            [vec![stage.view()], stage.record(0.7, |_, _| {}, |stage| stage.view())].concat();
        near!(turns(&views).sum(), angle_between(ends[0].1, ends[1].1), 0.5, "for seed {seed}");
        assert!(largest(turns(&views)) < 8.0, "for seed {seed}");
        near!(angle_between(stage.view(), ends[1].1), 0.0, 0.01, "for seed {seed}");
    }
}

#[test]
fn a_shot_straight_above_or_below_its_target_is_steady_and_true() {
    for height in [10.9, -9.1] {
        let mut stage = Stage::directed();
        let shot = stage.shot(v(0.0, height, 0.0));
        (*stage.script::<FixedShot>(shot).target, *stage.script::<FixedShot>(shot).priority) =
            (stage.player, 1);
        let shuffle = |stage: &mut Stage, time: f32| {
            stage.walk_to(v((time * 17.0).sin(), 0.0, (time * 17.0).cos()) * 0.05)
        };
        assert!(largest(turns(&stage.record(2.0, shuffle, |stage| stage.view()))) < 0.1);

        let cross = |stage: &mut Stage, time: f32| stage.walk_to(v(time * 3.0, 0.0, 0.01));
        let views = stage.record(3.0, cross, |stage| stage.view());
        assert!(largest(turns(&views)) < 4.0);
        stage.wait(2.0);
        near!(stage.on_screen(v(9.0, 0.9, 0.01)).norm(), 0.0, 1e-3);
        near!((stage.view() * Vec3::x()).y.abs(), 0.0, 1e-3);
    }
}

#[test]
fn the_crosshair_stays_on_its_spot_through_a_blend_to_the_head_and_back() {
    let mut stage = Stage::directed();
    stage.add(Block::between([-30.0, -10.0, 5.0], [30.0, 20.0, 6.0]));
    stage.orbit().set_angles(10.0, 5.0);
    stage.wait(0.5);
    let spot = |stage: &mut Stage| {
        stage.eye() + stage.forward() * (5.0 - stage.eye().z) / stage.forward().z
    };
    let first = spot(&mut stage);
    for rig in [stage.head, stage.rig] {
        stage.director().blend_to(rig);
        let slip =
            largest(stage.record(1.0, |_, _| {}, spot).into_iter().map(|at| (at - first).norm()));
        near!(slip, 0.0, 0.01);
    }
}

#[test]
fn infinite_input_is_ignored() {
    for bad in [f32::INFINITY, f32::NEG_INFINITY, f32::NAN] {
        let mut stage = Stage::directed();
        for node in [stage.rig, stage.director] {
            let mut look = stage.look_of(node);
            look.add_look(bad, bad);
            look.add_mouse(bad, bad);
            look.set_stick(bad, bad);
        }
        stage.orbit().zoom(bad);
        stage.mouse(bad.into(), bad.into());
        stage.wait(0.5);
        assert_eq!((stage.view(), stage.arm()), (Quat::identity(), 5.0));
    }
}

#[test]
fn a_rigid_body_that_rolls_exactly_over_and_back_keeps_the_line_of_sight() {
    for (yaw, is_held) in [(0.0, true), (45.0, true), (120.0, true), (45.0, false)] {
        let mut stage = Stage::third_person();
        let (player, ahead) = (stage.player, yawed(yaw) * Vec3::z());
        *stage.orbit().up = player;
        turn(&mut stage, player, yawed(yaw));
        stage.orbit().set_angles(yaw, 0.0);
        stage.wait(0.5);
        for roll in [180.0, 0.0, 180.0] {
            let roll_over = |stage: &mut Stage, time: f32| {
                if is_held || time == DT {
                    turn(stage, player, yawed(yaw) * rolled(roll));
                }
            };
            let views = stage.record(2.0, roll_over, |stage| stage.view());
            let swing = largest(views.iter().map(|it| (it * Vec3::z()).angle(&ahead).to_degrees()));
            // Left alone, the engine throws the body back to a tilt, which the view must take on.
            let tilt = (stage.local(player).1 * Vec3::y()).dot(&ahead).asin().abs().to_degrees();
            assert!(
                swing < if is_held { 0.1 } else { 15.0 },
                "{swing}° at {yaw}° to {roll}°, of {tilt}°"
            );
            assert!(largest(turns(&views)) < 20.0);
        }
    }
}

#[test]
fn the_view_points_the_same_way_when_up_is_cleared_from_a_car_on_its_roof() {
    let mut stage = Stage::third_person();
    let car = stage.pivot(Node::NONE, Vec3::zeros());
    *stage.orbit().up = car;
    stage.orbit().set_angles(90.0, 0.0);
    stage.play(3.0, 60.0, |stage, time| {
        let roll = crate::stage::rolled(180.0 * time.min(1.0));
        stage.graph_mut()[car].set_rotation(crate::stage::yawed(90.0) * roll);
    });
    *stage.orbit().up = Node::NONE;
    stage.wait(3.0);
    near!((stage.forward() - Vec3::x()).norm() + (stage.view() * Vec3::y()).y, 1.0, 1e-2);
}
