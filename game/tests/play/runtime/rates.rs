//! The same play at 30 and at 240 Hz.

use crate::largest;
use crate::stage::{angle_between, v, Quat, Stage, Vec3, GUN_REST};
use fyrox_camera_rig::{tuning::RecoilStep, Impulse};

/// The largest difference between the rates, and the largest value, over thirty readings a second.
fn compare(
    make: fn() -> Stage,
    event: impl Fn(&mut Stage, u32),
    motion: impl Fn(&mut Stage, f32),
    read: impl Fn(&mut Stage) -> Vec3,
) -> (f32, f32) {
    let [slow, fast] = [30.0, 240.0].map(|hz| {
        let mut stage = make();
        motion(&mut stage, 0.0);
        stage.tick(0.0);
        let reading = |frame: u32| {
            event(&mut stage, frame);
            stage.play(1.0 / 30.0, hz, |stage, time| motion(stage, frame as f32 / 30.0 + time));
            read(&mut stage)
        };
        (0..90).map(reading).collect::<Vec<_>>()
    });
    (
        largest(slow.iter().zip(&fast).map(|(a, b)| (a - b).norm())),
        largest(fast.iter().map(Vec3::norm)),
    )
}

fn assert_within_one_percent(what: &str, (difference, size): (f32, f32)) {
    assert!(size > 1e-3, "{what} did not move");
    assert!(difference <= 0.01 * size, "{what} differs by {}%", 100.0 * difference / size);
}

fn shift(node: fn(&Stage) -> crate::stage::Node, rest: Vec3) -> impl Fn(&mut Stage) -> Vec3 {
    move |stage| stage.local(node(stage)).0 - rest
}

fn turn(node: fn(&Stage) -> crate::stage::Node) -> impl Fn(&mut Stage) -> Vec3 {
    move |stage| stage.local(node(stage)).1.imag()
}

#[test]
fn the_camera_is_within_five_millimetres() {
    let events = |stage: &mut Stage, frame| match frame {
        10 => stage.orbit().zoom(-3.0),
        40 => stage.orbit().set_aiming(true),
        50 => stage.orbit().swap_shoulder(),
        _ => {}
    };
    let sprint_and_turn = |stage: &mut Stage, time: f32| {
        stage.walk_to(v(3.0 * time.clamp(1.0, 2.0), 0.0, 8.0 * time.min(1.5)));
        stage.orbit().set_angles(200.0 * time.min(2.0), 20.0 * time.min(1.0));
    };
    let (difference, _) =
        compare(Stage::third_person, events, sprint_and_turn, |stage| stage.eye());
    assert!(difference < 0.005, "the eyes are {difference} m apart");
}

#[test]
fn a_framing_camera_a_composed_ride_and_a_cutscene_are_within_five_millimetres() {
    use crate::stage::Node;
    use fyrox_camera_rig::tuning::{FramedTarget, RideBy};
    let stages: [fn() -> Stage; 4] = [
        || {
            let mut stage = Stage::framed(30.0, 50.0);
            *stage.framing().tuning.lead.ahead_x = 2.0;
            stage.framing().zoom(-2.0);
            stage
        },
        || {
            let mut stage = Stage::framed(0.0, 0.0);
            let other = FramedTarget::new(stage.pivot(Node::NONE, v(-12.0, 3.0, 0.0)));
            stage.framing().others.push(other);
            stage
        },
        || {
            let mut stage = Stage::third_person();
            let mut shot = fyrox_camera_rig::FixedShot::default();
            *shot.rail =
                stage.rail(&[v(-4.0, 3.0, -4.0), v(-6.0, 3.0, 6.0), v(0.0, 3.0, 20.0)], false);
            (*shot.target, *shot.tuning.composes) = (stage.player, true);
            *shot.tuning.ride.by = RideBy::Nearest;
            let shot = stage.scripted(Node::NONE, Vec3::zeros(), shot);
            stage.add_camera(shot);
            stage
        },
        || {
            let mut stage = Stage::third_person();
            let cutscene = stage.cutscene();
            stage.sequence(cutscene).play();
            stage
        },
    ];
    let run = |stage: &mut Stage, time: f32| {
        stage.walk_to(v(4.0 * (time.min(2.5) - 1.5).abs(), 0.0, 6.0 * time.min(2.0)))
    };
    for (index, stage) in stages.into_iter().enumerate() {
        // A point ahead of the eye tells of its turn too.
        let (difference, _) = compare(stage, |_, _| {}, run, |it| it.eye() + it.forward());
        assert!(difference < 0.005, "the eyes are {difference} m apart on stage {index}");
    }
}

#[test]
fn the_kick_its_shake_and_the_aim_recoil_agree() {
    let fire = |stage: &mut Stage, frame| {
        *stage.gun().tuning.recoil.pattern = vec![RecoilStep::new(0.3, -1.0)];
        stage.gun().set_aiming(frame > 20);
        if frame % 3 == 0 && frame < 45 {
            stage.gun().fire();
        }
    };
    let run =
        |read: &dyn Fn(&mut Stage) -> Vec3| compare(Stage::first_person, fire, |_, _| {}, read);
    assert_within_one_percent("the push", run(&shift(|stage| stage.gun, GUN_REST)));
    assert_within_one_percent("the gun's turn", run(&turn(|stage| stage.gun)));
    assert_within_one_percent("the shake", run(&turn(|stage| stage.shake)));
    assert_within_one_percent("the aim", run(&turn(|stage| stage.head)));
    assert_within_one_percent(
        "the zoom",
        run(&|stage| v(stage.lens().fov - 75f32.to_radians(), 0.0, 0.0)),
    );
}

#[test]
fn every_kind_of_shake_agrees() {
    let kinds: [fn(&mut Stage); 4] = [
        |stage| stage.shake().kick(),
        |stage| stage.shake().add_trauma(0.8),
        |stage| stage.shake().set_sustained(true),
        |stage| Impulse::new(v(3.0, 0.0, 1.0), 1.0, 10.0).apply(stage.graph_mut()),
    ];
    for (index, kind) in kinds.into_iter().enumerate() {
        let event = |stage: &mut Stage, frame| {
            if frame % 40 == 0 {
                kind(stage);
            }
        };
        assert_within_one_percent(
            "the turn",
            compare(Stage::first_person, event, |_, _| {}, turn(|stage| stage.shake)),
        );
        if index > 0 {
            assert_within_one_percent(
                "the shift",
                compare(
                    Stage::first_person,
                    event,
                    |_, _| {},
                    shift(|stage| stage.shake, Vec3::zeros()),
                ),
            );
        }
    }
}

#[test]
fn sway_bob_and_the_landing_dip_agree() {
    let pan = |stage: &mut Stage, time: f32| stage.look().set_angles(120.0 * time.min(1.0), 0.0);
    assert_within_one_percent(
        "sway",
        compare(Stage::first_person, |_, _| {}, pan, turn(|stage| stage.gun)),
    );
    let walk = |stage: &mut Stage, time: f32| stage.walk_to(v(0.0, 0.0, 4.0 * time.min(2.0)));
    assert_within_one_percent(
        "bob",
        compare(Stage::first_person, |_, _| {}, walk, shift(|stage| stage.gun, GUN_REST)),
    );
    for height in [1.0, 1.3, 2.0, 3.1] {
        let fall = |stage: &mut Stage, time: f32| {
            stage.walk_to(v(0.0, (height - 4.9 * time * time).max(0.0), 0.0))
        };
        assert_within_one_percent(
            "the dip",
            compare(Stage::first_person, |_, _| {}, fall, shift(|stage| stage.gun, GUN_REST)),
        );
    }
}

#[test]
fn everything_has_settled_after_a_two_second_tick() {
    let mut stage = Stage::first_person();
    *stage.gun().tuning.recoil.pattern = vec![RecoilStep::new(1.0, -2.0)];
    stage.tick(0.0);
    stage.gun().fire();
    stage.shake().add_trauma(1.0);
    stage.tick(2.0);
    assert!((stage.local(stage.gun).0 - GUN_REST).norm() < 1e-4);
    assert!(angle_between(stage.view(), Quat::identity()) < 0.01);
}

#[test]
fn the_same_seed_gives_the_same_frames_and_another_does_not() {
    let [first, again, other] = [7, 7, 8].map(|seed| {
        let mut stage = Stage::first_person();
        (*stage.gun().seed, *stage.shake().seed, *stage.look().seed) = (seed, seed, seed);
        *stage.gun().tuning.recoil.spread_yaw = 1.0;
        let act = |stage: &mut Stage, _| {
            stage.gun().fire();
            stage.shake().add_trauma(0.05);
        };
        stage.record(1.0, act, |stage| {
            [stage.head, stage.shake, stage.gun].map(|node| stage.local(node))
        })
    });
    assert_eq!(first, again);
    (0..3).for_each(|node| assert_ne!(first[59][node], other[59][node]));
}
