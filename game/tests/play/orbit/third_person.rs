use crate::stage::{angle_between, geometry::Block, v, yawed, Node, Quat, Stage, Vec3, DT};
use crate::{changes, largest, near};
use fyrox::graph::SceneGraph;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::{tuning::RecentreOn, OrbitMessage, Preferences};

fn largest_turn(views: &[Quat]) -> f32 {
    largest(views.windows(2).map(|pair| angle_between(pair[0], pair[1])))
}

#[test]
fn aiming_blends_to_a_closer_view_and_back() {
    let mut stage = Stage::third_person();
    stage.tick(DT);
    stage.send(stage.rig, OrbitMessage::SetAiming(true));
    let arms = stage.record(0.4, |_, _| {}, Stage::arm);
    assert!(arms[0] > 4.95 && largest(changes(&arms).map(f32::abs)) < 0.25);
    near!((stage.eye() - v(-0.65, 1.575, -2.0)).norm(), 0.0, 1e-4);
    near!(stage.lens().fov.to_degrees(), 60.0, 1e-3);
    stage.orbit().set_aiming(false);
    stage.wait(0.4);
    assert_eq!((stage.arm(), stage.lens().fov), (5.0, 75f32.to_radians()));
}

#[test]
fn a_shoulder_swap_is_smooth() {
    let mut stage = Stage::third_person();
    stage.tick(DT);
    stage.orbit().swap_shoulder();
    let sides = stage.record(0.4, |_, _| {}, |stage| stage.eye().x);
    assert!(sides[0] < -0.48 && changes(&sides).all(|step| (0.0..0.09).contains(&step)));
    near!(sides[23], 0.5, 1e-4);
}

#[test]
fn the_aim_point_skips_the_player_and_knows_what_the_muzzle_cannot_reach() {
    let mut stage = Stage::plain_arm();
    let wall = stage.add(Block::between([-9.0, 0.0, 10.0], [9.0, 5.0, 11.0]));
    let cover = stage.add(Block::between([-1.0, 0.0, 1.0], [1.0, 1.2, 1.2]));
    stage.sensor(Block::new(v(0.0, 1.5, 5.0), Vec3::repeat(2.0)));
    stage.tick(DT);
    let orbit = stage.orbit().clone();
    let aim = |muzzle, range| orbit.aim_point(stage.graph(), muzzle, range).unwrap();
    let body_of =
        |hit: Option<fyrox_camera_rig::AimHit>| hit.map(|hit| stage.graph()[hit.collider].parent());
    let high = aim(v(-0.2, 1.4, 0.2), 100.0);
    near!((high.position - v(0.0, 1.5, 10.0)).norm(), 0.0, 1e-3);
    assert_eq!((body_of(high.hit), body_of(high.obstruction)), (Some(wall), None));
    assert_eq!(body_of(aim(v(-0.2, 1.0, 0.2), 100.0).obstruction), Some(cover));
    assert_eq!(
        body_of(aim(v(0.0, 0.6, 1.3), 100.0).obstruction),
        Some(cover),
        "the muzzle pokes through"
    );
    assert_eq!(
        (aim(v(0.0, 1.4, 0.2), 8.0).hit, aim(v(0.0, 1.4, 0.2), 8.0).position.z),
        (None, 8.0)
    );
}

#[test]
fn recentring_waits_then_swings_behind_and_yields_to_the_player() {
    for (on, behind) in [(RecentreOn::Heading, -60.0), (RecentreOn::Travel, 90.0)] {
        let mut stage = Stage::plain_arm();
        let (player, recentre) = (stage.player, &mut stage.orbit().tuning.recentre);
        (*recentre.enabled, *recentre.on) = (true, on);
        stage.graph_mut()[player].set_rotation(yawed(-60.0));
        let drive =
            |stage: &mut Stage, _| stage.walk_to(stage.local(player).0 + v(5.0 * DT, 0.0, 0.0));
        let yaws = stage.record(2.0, drive, |stage| stage.orbit().yaw());
        assert_eq!(yaws[88], 0.0);
        near!(yaws[119], behind * 0.55, 1.5);

        stage.orbit().add_look(1.0, 0.0);
        let yaws = stage.record(8.0, drive, |stage| stage.orbit().yaw());
        near!(yaws[85], yaws[30], 0.01, "while the player's turn holds");
        near!(yaws[479], behind, 0.05);
        near!(stage.orbit().pitch(), 12.0, 0.05);
    }
}

#[test]
fn recentring_follows_a_car_round_and_round_alike_at_any_rate() {
    let behind = [30.0, 240.0].map(|hz| {
        let mut stage = Stage::plain_arm();
        let (player, recentre) = (stage.player, &mut stage.orbit().tuning.recentre);
        (*recentre.enabled, *recentre.delay) = (true, 0.0);
        stage.play(12.0, hz, |stage, time| {
            stage.walk_to(yawed(60.0 * time) * v(-20.0, 0.0, 0.0));
            stage.graph_mut()[player].set_rotation(yawed(60.0 * time));
        });
        -stage.orbit().yaw()
    });
    near!(behind[0], 60.0 * 0.428 / 2f32.ln(), 0.1);
    near!(behind[0], behind[1], 0.1);
}

fn locked_stage() -> (Stage, Node) {
    let mut stage = Stage::third_person();
    let enemy = stage.person(RigidBodyType::KinematicPositionBased, v(6.0, 0.0, -4.0));
    stage.tick(DT);
    stage.orbit().lock_on(enemy);
    (stage, enemy)
}

#[test]
fn lock_on_keeps_both_in_the_frame_without_a_jump() {
    let (mut stage, enemy) = locked_stage();
    let views = stage.record(1.5, |stage, _| stage.mouse(50.0, 0.0), |stage| stage.view());
    assert!(angle_between(views[0], Quat::identity()) < 0.2 && largest_turn(&views) < 5.1);
    let off_centre = |stage: &mut Stage| {
        largest([stage.player, enemy].map(|node| {
            (stage.position(node) + Vec3::y() - stage.eye()).angle(&stage.forward()).to_degrees()
        }))
    };
    let circle =
        |stage: &mut Stage, time: f32| stage.put(enemy, yawed(90.0 * time) * v(6.0, time, -4.0));
    assert!(largest(stage.record(4.0, circle, off_centre)) < 30.0);
}

#[test]
fn lock_on_lets_go_cleanly() {
    type LockEnding = (f32, fn(&mut Stage, Node));
    let endings: [LockEnding; 4] = [
        (0.0, |stage, enemy| stage.graph_mut().remove_node(enemy)),
        (0.0, |stage, enemy| stage.put(enemy, v(0.0, 0.0, 36.0))),
        (0.0, |stage, _| stage.orbit().release_lock()),
        (1.5, |stage, _| _ = stage.add(Block::wall_left(3.0))),
    ];
    for (after, end) in endings {
        let (mut stage, enemy) = locked_stage();
        stage.wait(3.0);
        let before = stage.view();
        end(&mut stage, enemy);
        let frames =
            stage.record(2.0, |_, _| {}, |stage| (stage.orbit().locked_on(), stage.view()));
        near!(
            frames.iter().filter(|(locked, _)| locked.is_some()).count() as f32 * DT,
            after,
            0.05
        );
        assert!(frames.iter().all(|(_, view)| angle_between(*view, before) < 0.01));
    }
}

#[test]
fn speed_widens_the_view_unless_the_player_says_no() {
    for (enabled, comfort, speed, fov) in [
        (true, 1.0, 9.0, 84.0),
        (true, 1.0, 7.0, 79.5),
        (true, 0.0, 9.0, 75.0),
        (false, 1.0, 9.0, 75.0),
    ] {
        let mut stage = Stage::third_person();
        *stage.orbit().tuning.speed_fov.enabled = enabled;
        let mut preferences = Preferences::default();
        preferences.fov_effects = comfort;
        preferences.apply(stage.graph_mut());
        stage.play(4.0, 60.0, |stage, time| stage.walk_to(v(0.0, 0.0, speed * time)));
        near!(stage.lens().fov.to_degrees(), fov, 0.01);
        stage.wait(5.0);
        assert_eq!(stage.lens().fov, 75f32.to_radians());
    }
}

#[test]
fn height_can_be_smoothed_apart_and_lag_can_be_capped() {
    let lag = |separate: bool, capped: bool| {
        let mut stage = Stage::plain_arm();
        let follow = &mut stage.orbit().tuning.follow;
        (*follow.separate_vertical, *follow.limit_lag) = (separate, capped);
        stage.play(4.0, 60.0, |stage, time| stage.walk_to(v(0.0, 2.0, 20.0) * time));
        v(0.0, 9.5, 76.0) - stage.eye()
    };
    near!((lag(true, false) - v(0.0, 2.0 * 0.25, 20.0 * 0.1) / 2f32.ln()).norm(), 0.0, 0.01);
    near!(lag(false, false).y, 2.0 * 0.1 / 2f32.ln(), 0.01);
    near!(lag(false, true).norm(), 1.0, 1e-3);
}

#[test]
fn the_character_is_hidden_up_close_without_flicker() {
    let mut stage = Stage::plain_arm();
    let [model, already_hidden] = [(); 2].map(|()| stage.pivot(stage.player, Vec3::zeros()));
    stage.graph_mut()[already_hidden].set_visibility(false);
    *stage.orbit().hidden_when_close = vec![model, already_hidden];
    stage.add(Block::wall_behind(-1.2));
    stage.tick(DT);
    near!(stage.orbit().closeness(), 0.5, 0.01);
    let dither =
        |stage: &mut Stage, time: f32| stage.walk_to(v(0.0, 0.0, -0.3 + 0.06 * (time * 8.0).sin()));
    let visible =
        [vec![true], stage.record(4.0, dither, |stage| stage.graph()[model].visibility())].concat();
    assert_eq!(visible.windows(2).filter(|pair| pair[0] != pair[1]).count(), 1);
    stage.walk_to(v(0.0, 0.0, 5.0));
    stage.wait(1.0);
    assert!(stage.graph()[model].visibility() && !stage.graph()[already_hidden].visibility());
    assert_eq!(stage.orbit().closeness(), 0.0);
}

#[test]
fn the_camera_walks_right_round_a_planet() {
    let mut stage = Stage::third_person();
    let player = stage.player;
    *stage.orbit().up = player;
    stage.orbit().set_angles(0.0, 0.0);
    let standing =
        |time: f32| Quat::from_axis_angle(&Vec3::x_axis(), (time.min(8.0) * 45.0).to_radians());
    let walk = |stage: &mut Stage, time: f32| {
        stage.graph_mut()[player]
            .local_transform_mut()
            .set_position(standing(time) * v(0.0, 10.0, 0.0))
            .set_rotation(standing(time));
    };
    let views = stage.record(10.0, walk, |stage| stage.view());
    assert!(largest_turn(&views) < 0.76);
    near!(
        angle_between(views[239], standing(4.0)),
        45.0 * 0.12 / 2f32.ln(),
        0.05,
        "when upside down"
    );
    near!((stage.eye() - v(-0.5, 11.575, -5.0)).norm(), 0.0, 2e-3);
}
