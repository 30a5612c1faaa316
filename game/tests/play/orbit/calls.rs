use crate::stage::{angle_between, geometry::Block, v, yawed, Node, Quat, Stage, Vec3, DT};
use crate::{largest, near};
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::ColliderShape;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox_camera_rig::tuning::OrbitTuning;
use fyrox_camera_rig::OrbitCamera;

#[test]
fn the_default_view_is_five_metres_behind_the_right_shoulder() {
    let mut stage = Stage::third_person();
    stage.tick(DT);
    near!((stage.eye() - v(-0.5, 1.575, -5.0)).norm(), 0.0, 1e-4);
    near!(stage.forward().z, 1.0, 1e-6);
}

#[test]
fn the_pivot_is_seven_eighths_up_the_collider_or_at_head_height_without_one() {
    let mut stage = Stage::third_person();
    let tall = stage.body(
        RigidBodyType::Static,
        v(0.0, 2.0, 30.0),
        ColliderShape::cuboid(0.3, 2.0, 0.3),
        false,
    );
    let bare = stage.pivot(Node::NONE, v(0.0, 1.0, 60.0));
    for (target, height) in [(tall, 3.5), (bare, 2.575)] {
        stage.orbit().set_target(target);
        stage.tick(DT);
        near!(stage.eye().y, height, 1e-4);
    }
}

#[test]
fn the_centred_tuning_looks_straight_at_the_pivot_from_ten_metres() {
    let mut stage = Stage::third_person();
    stage.orbit().tuning = OrbitTuning::centred();
    *stage.orbit().tuning.pivot.shoulder = 1.0;
    stage.tick(DT);
    stage.orbit().set_angles(40.0, 89.0);
    stage.tick(DT);
    near!(stage.orbit().pitch(), 60.0, 1e-4);
    near!(stage.arm(), 10.0, 1e-4);
    near!(stage.forward().dot(&(v(0.0, 1.575, 0.0) - stage.eye()).normalize()), 1.0, 1e-5);
    near!((stage.view() * Vec3::x()).y, 0.0, 1e-5, "so the horizon is tilted");
}

#[test]
fn there_is_no_judder_behind_a_physics_body() {
    for (as_child, rig_first) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut stage = Stage::empty();
        let mut orbit = OrbitCamera::default();
        orbit.tuning = OrbitTuning::centred();
        let early = rig_first.then(|| stage.scripted(Node::NONE, Vec3::zeros(), orbit.clone()));
        let body = stage.person(RigidBodyType::Dynamic, Vec3::zeros());
        stage.rig = early.unwrap_or_else(|| stage.scripted(Node::NONE, Vec3::zeros(), orbit));
        stage.add_camera(stage.rig);
        stage.orbit().set_target(body);
        let rig = stage.rig;
        if as_child {
            stage.graph_mut().link_nodes(rig, body);
        }
        stage.graph_mut()[body].cast_mut::<RigidBody>().unwrap().set_lin_vel(v(10.0, 0.0, 0.0));
        for tick in 0..60 {
            stage.tick(if tick % 2 == 0 { DT } else { 0.05 });
            near!(
                (stage.eye() - stage.position(body) - v(0.0, 1.575, -10.0)).norm(),
                0.0,
                1e-3,
                "on tick {tick}"
            );
        }
        assert!(stage.position(body).x > 19.0);
    }
}

#[test]
fn a_slow_frame_does_not_overshoot() {
    let yaws = [10.0, 60.0, 240.0].map(|hz| {
        let mut stage = Stage::plain_arm();
        stage.tick(DT);
        let mut at_the_turns_end = 0.0;
        for part in 0..10 {
            stage.play(0.1, hz, |stage, time| {
                assert!(stage.orbit().yaw() <= 90.0);
                stage.orbit().set_angles(if part == 0 { 900.0 * time } else { 90.0 }, 0.0);
            });
            if part == 0 {
                at_the_turns_end = stage.orbit().yaw();
            }
        }
        near!(stage.orbit().yaw(), 90.0, 1e-3);
        at_the_turns_end
    });
    assert!((50.0..70.0).contains(&yaws[0]));
    yaws.iter().for_each(|yaw| near!(*yaw, yaws[0], 0.1));

    let mut stage = Stage::plain_arm();
    stage.tick(DT);
    stage.orbit().set_angles(90.0, 0.0);
    stage.tick(2.0);
    assert!((88.0..=90.0).contains(&stage.orbit().yaw()));
}

#[test]
fn yaw_goes_the_short_way_round() {
    let mut stage = Stage::plain_arm();
    stage.orbit().set_angles(170.0, 0.0);
    stage.tick(DT);
    stage.orbit().set_angles(-170.0 + 720.0, 0.0);
    let yaws = stage.record(1.0, |_, _| {}, |stage| stage.orbit().yaw());
    assert!(yaws.iter().all(|yaw| yaw.abs() >= 169.99));
    near!(yaws[59], -170.0, 1e-3);
}

#[test]
fn a_snap_reads_the_target_of_this_tick() {
    // The second jump is too short to snap by itself.
    for distance in [100.0, 8.0] {
        let mut stage = Stage::plain_arm();
        stage.add(Block::wall_behind(-2.0));
        stage.wait(0.5);
        let (player, rig) = (stage.player, stage.rig);
        stage.in_tick(move |ctx| {
            ctx.scene.graph[rig].try_get_script_mut::<OrbitCamera>().unwrap().snap();
            ctx.scene.graph[player].set_position(v(0.0, 0.0, distance));
        });
        stage.tick(DT);
        near!((stage.eye() - v(0.0, 1.5, distance - 4.0)).norm(), 0.0, 1e-3);
    }
}

#[test]
fn a_far_jump_snaps_and_a_near_one_is_followed() {
    for (jump, is_settled) in [(10.5, true), (9.0, false)] {
        let mut stage = Stage::plain_arm();
        stage.wait(0.1);
        stage.walk_to(v(jump, 0.0, 0.0));
        stage.tick(DT);
        assert_eq!((stage.eye().x - jump).abs() < 1e-3, is_settled);
    }
}

#[test]
fn a_teleport_starts_from_its_pose_and_eases_to_the_orbit() {
    let mut stage = Stage::plain_arm();
    stage.wait(0.1);
    let start = v(-1.0, 3.0, 2.0);
    stage.orbit().teleport(start, yawed(90.0));
    let eyes = stage.record(3.0, |_, _| {}, |stage| stage.eye());
    near!((eyes[0] - start).norm(), 0.0, 1e-3);
    assert!(largest(eyes.windows(2).map(|pair| (pair[1] - pair[0]).norm())) < 0.35);
    near!((eyes[179] - v(-4.0, 1.5, 0.0)).norm(), 0.0, 1e-3);
    near!(stage.orbit().yaw(), 90.0, 1e-3);
}

#[test]
fn a_new_target_nearby_is_glided_to() {
    let mut stage = Stage::plain_arm();
    let other = stage.person(RigidBodyType::Static, v(6.0, 0.0, 0.0));
    stage.wait(0.1);
    stage.orbit().set_target(other);
    let places = stage.record(3.0, |_, _| {}, |stage| stage.eye().x);
    assert!(places[0] < 0.5 && largest(crate::changes(&places)) < 0.5);
    near!(places[179], 6.0, 1e-3);
}

#[test]
fn follow_is_looser_on_the_move_and_turning_does_not_lag_apart() {
    let mut stage = Stage::plain_arm();
    stage.play(3.0, 60.0, |stage, time| {
        stage.walk_to(v(0.0, 0.0, 8.0 * time));
        stage.orbit().set_angles(100.0 * time, 0.0);
    });
    let arm_starts_at = stage.eye() + stage.forward() * 4.0;
    near!((arm_starts_at - v(0.0, 1.5, 24.0 - 8.0 * 0.1 / 2f32.ln())).norm(), 0.0, 2e-3);
}

#[test]
fn zoom_is_smooth_and_within_its_limits() {
    let mut stage = Stage::third_person();
    stage.tick(DT);
    stage.orbit().zoom(2.0);
    stage.tick(0.07);
    near!(stage.arm(), 4.0, 1e-3);
    for (notches, length) in [(50.0, 2.0), (-1.0, 3.0), (-50.0, 15.0)] {
        stage.orbit().zoom(notches);
        stage.wait(2.0);
        near!(stage.arm(), length, 1e-3);
    }
    *stage.orbit().tuning.zoom.distance = 20.0;
    stage.wait(2.0);
    near!(stage.arm(), 20.0, 1e-3, "after retuning");
}

#[test]
fn no_mix_of_zeros_blanks_the_view() {
    for zeros in 0..8 {
        let mut stage = Stage::plain_arm();
        let tuning = &mut stage.orbit().tuning;
        if zeros & 1 != 0 {
            (*tuning.zoom.distance, *tuning.zoom.min_distance) = (0.0, 0.0);
        }
        if zeros & 2 != 0 {
            (
                *tuning.zoom.half_life,
                *tuning.rotation.half_life,
                *tuning.collision.return_half_life,
            ) = (0.0, 0.0, 0.0);
            (
                *tuning.follow.moving_half_life,
                *tuning.follow.resting_half_life,
                *tuning.follow.change_half_life,
            ) = (0.0, 0.0, 0.0);
        }
        for tick in 0..20 {
            stage.orbit().add_look(3.0, 1.0);
            stage.orbit().zoom(1.0);
            stage.walk_to(v(0.01 * tick as f32, 0.0, 0.0));
            stage.tick(if zeros & 4 != 0 { 0.0 } else { DT });
            assert!((stage.eye().norm()
                + stage.forward().norm()
                + stage.arm()
                + stage.orbit().yaw())
            .is_finite());
        }
        *stage.orbit().tuning.zoom.distance = 3.0;
        stage.wait(2.0);
        near!(
            (stage.eye() + stage.forward() * 3.0 - v(0.19, 1.5, 0.0)).norm(),
            0.0,
            1e-3,
            "for mix {zeros}"
        );
        near!(stage.orbit().yaw(), 60.0, 1e-2);
    }
}

#[test]
fn the_view_does_not_flip_at_the_poles() {
    let mut stage = Stage::plain_arm();
    (*stage.orbit().tuning.rotation.min_pitch, *stage.orbit().tuning.rotation.max_pitch) =
        (-90.0, 90.0);
    let push = |stage: &mut Stage, time: f32| {
        stage.orbit().add_look(0.0, if time < 1.0 { 7.0 } else { -7.0 });
        if (time - 0.6).abs() < 1e-3 {
            stage.shake().kick_by(10.0);
        }
    };
    let frames = stage.record(2.5, push, |stage| (stage.orbit().pitch(), stage.view()));
    assert!(frames.iter().all(|(pitch, view)| pitch.abs() <= 90.0 && (view * Vec3::x()).x > 0.95));
    assert!(largest(frames.windows(2).map(|pair| angle_between(pair[0].1, pair[1].1))) < 10.0);
    assert_eq!((frames[55].0, frames[149].0), (90.0, -90.0));
}

#[test]
fn a_camera_lands_on_the_orbit_wherever_it_hangs() {
    let mut stage = Stage::plain_arm();
    let holder = stage.pivot(Node::NONE, v(3.0, 1.0, 2.0));
    stage.graph_mut()[holder]
        .local_transform_mut()
        .set_scale(Vec3::repeat(0.5))
        .set_rotation(Quat::from_euler_angles(0.3, 1.0, 0.2));
    let (rig, camera) = (stage.rig, stage.camera);
    stage.graph_mut().link_nodes(rig, holder);
    stage.put(camera, v(0.2, 0.4, -1.0));
    stage.orbit().set_angles(0.0, 0.0);
    stage.tick(DT);
    near!((stage.eye() - v(0.0, 1.5, -4.0)).norm(), 0.0, 1e-4);

    let mut orbit = OrbitCamera::following(stage.player);
    orbit.set_angles(90.0, 0.0);
    stage.graph_mut()[camera].add_script(orbit);
    let root = stage.graph().root();
    stage.graph_mut().link_nodes(camera, root);
    stage.tick(DT);
    near!(
        (stage.eye() - v(-5.0, 1.575, 0.5)).norm(),
        0.0,
        1e-4,
        "with the script on the camera itself"
    );
}

#[test]
fn debug_lines_are_off_by_default_and_do_not_pile_up() {
    let mut stage = Stage::plain_arm();
    let count = |stage: &mut Stage| stage.engine.scenes[stage.scene].drawing_context.lines.len();
    stage.engine.scenes[stage.scene].drawing_context.draw_transform(Default::default());
    let games_own = count(&mut stage);
    assert_eq!(stage.record(0.1, |_, _| {}, count)[5], games_own);
    *stage.orbit().debug_lines = true;
    let counts = stage.record(0.5, |stage, time| stage.walk_to(v(time, 0.0, 0.0)), count);
    assert!(counts[0] > games_own && counts[0] == counts[29]);
    *stage.orbit().debug_lines = false;
    assert_eq!(stage.record(0.1, |_, _| {}, count)[0], games_own);
}
