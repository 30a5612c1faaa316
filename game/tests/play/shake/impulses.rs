//! Channels, travel, and impulses that a hit sets off.

use crate::stage::{geometry::Block, v, Node, Stage, Vec3};
use crate::{changes, largest, near};
use fyrox::scene::collider::BitMask;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox_camera_rig::{Impulse, ImpulseSource};

const EYE: Vec3 = v(0.0, 1.7, 0.0);

fn trauma(stage: &mut Stage) -> f32 {
    stage.shake().trauma()
}

/// It is 31 m away, and takes 0.31 s.
fn wave() -> Impulse {
    let mut wave = Impulse::new(EYE + v(31.0, 0.0, 0.0), 1.0, 62.0);
    wave.speed = 100.0;
    wave
}

#[test]
fn a_shake_feels_only_its_channels() {
    for (listens, sent, expected) in
        [(u32::MAX, 4, 1.0), (1, 1, 1.0), (0b110, 1, 0.0), (0b110, 0b101, 1.0)]
    {
        for is_from_node in [false, true] {
            let mut stage = Stage::first_person();
            *stage.shake().tuning.trauma.impulse_channels = BitMask(listens);
            let (mut impulse, mut source) =
                (Impulse::new(EYE, 1.0, 20.0), ImpulseSource::default());
            (impulse.channels, *source.tuning.channels) = (sent, BitMask(sent));
            match is_from_node {
                true => _ = stage.scripted(Node::NONE, EYE, source),
                false => impulse.apply(stage.graph_mut()),
            }
            stage.tick(0.0);
            assert_eq!(trauma(&mut stage), expected);
        }
    }
}

#[test]
fn an_impulse_arrives_when_it_has_travelled_there_at_any_tick_rate() {
    let [slow, fast] = [30.0, 240.0].map(|hz| {
        let mut stage = Stage::first_person();
        stage.wait(0.1);
        wave().apply(stage.graph_mut());
        stage.play(0.3, hz, |_, _| {});
        assert_eq!((trauma(&mut stage), stage.eye()), (0.0, EYE));
        stage.play(0.1, hz, |_, _| {});
        near!(trauma(&mut stage), 0.5 - 0.09, 1e-4);
        stage.eye()
    });
    assert!((slow - fast).norm() < 1e-4 && slow.x < -0.03, "{slow} {fast}");
}

#[test]
fn a_travelling_impulse_waits_for_a_pause_moves_with_the_world_and_ends_at_its_radius() {
    let mut stage = Stage::first_person();
    stage.wait(0.1);
    stage.in_tick(|ctx| ctx.message_sender.send_global(wave()));
    stage.wait(0.1);
    stage.cameras().set_paused(true);
    stage.wait(1.0);
    stage.cameras().set_paused(false);
    let shift = v(-500.0, 0.0, 0.0);
    stage.move_by(stage.player, shift);
    stage.cameras().shift_origin(shift);
    stage.wait(0.3);
    near!(trauma(&mut stage), 0.41, 0.02);

    stage.wait(1.0);
    wave().apply(stage.graph_mut());
    stage.wait(1.0);
    stage.walk_to(Vec3::zeros());
    assert_eq!(largest(stage.record(1.0, |_, _| {}, trauma)), 0.0);
}

/// A body that feels no gravity, with a source that is at full strength from 12 m/s.
fn thrown(stage: &mut Stage, velocity: Vec3) -> Node {
    let body = stage.person(RigidBodyType::Dynamic, v(5.0, 1.0, 0.0));
    let rigid = stage.graph_mut()[body].cast_mut::<RigidBody>().unwrap();
    rigid.set_gravity_scale(0.0);
    rigid.lock_rotations(true);
    rigid.set_lin_vel(velocity);
    add_source(stage, body);
    body
}

fn add_source(stage: &mut Stage, body: Node) {
    let mut source = ImpulseSource::default();
    (*source.tuning.on_collision, *source.tuning.radius) = (true, 1e4);
    stage.scripted(body, Vec3::zeros(), source);
    *stage.shake().tuning.trauma.duration = 60.0;
}

#[test]
fn a_hit_sets_it_off_once_by_how_hard_it_was() {
    for (velocity, expected) in
        [(v(0.0, -7.0, 0.0), 0.5), (v(20.0, -4.5, 0.0), 0.25), (v(0.0, -1.5, 0.0), 0.0)]
    {
        for hz in [30.0, 60.0, 240.0] {
            let mut stage = Stage::first_person();
            stage.add(Block::floor());
            thrown(&mut stage, velocity);
            stage.play(1.0, hz, |_, _| {});
            near!(trauma(&mut stage), expected, 0.03, "{velocity:?} at {hz} Hz");
        }
    }
}

#[test]
fn resting_jumping_and_pushing_on_a_wall_are_no_hits_and_a_landing_is() {
    let mut stage = Stage::first_person();
    stage.add(Block::floor());
    stage.add(Block::between([5.3, 0.0, -5.0], [6.0, 9.0, 5.0]));
    let body = thrown(&mut stage, Vec3::zeros());
    stage.put(body, v(5.0, 0.0, 0.0));
    fn rigid(stage: &mut Stage, body: Node) -> &mut RigidBody {
        stage.graph_mut()[body].cast_mut().unwrap()
    }
    rigid(&mut stage, body).set_gravity_scale(1.0);
    stage.wait(1.0);
    stage.play(1.0, 60.0, |stage, _| _ = rigid(stage, body).set_lin_vel(v(5.0, 0.0, 0.0)));
    assert!(trauma(&mut stage) < 0.31, "at most its first meeting with the wall counts");
    rigid(&mut stage, body).set_lin_vel(v(-0.5, 7.0, 0.0));
    let traumas = stage.record(3.0, |_, _| {}, trauma);
    let hits: Vec<(usize, f32)> =
        changes(&traumas).enumerate().filter(|(_, rise)| *rise > 0.0).collect();
    assert!(matches!(hits[..], [(80..=90, 0.45..0.55)]), "{hits:?}");
}

#[test]
fn a_2d_body_hits_too() {
    let mut stage = Stage::two_d();
    stage.body_2d(RigidBodyType::Static, v(5.0, -3.0, 0.0), [4.0, 1.0], false);
    let body = stage.body_2d(RigidBodyType::Dynamic, v(5.0, 0.5, 0.0), [1.0, 1.0], false);
    add_source(&mut stage, body);
    stage.wait(2.0);
    near!(trauma(&mut stage), ((2.0 * 9.81 * 2.5f32).sqrt() - 2.0) / 10.0, 0.04);
}

#[test]
fn a_crash_straight_after_a_bump_is_felt_in_full() {
    let mut stage = Stage::first_person();
    stage.add(Block::floor());
    let body = thrown(&mut stage, v(0.0, -2.8, 0.0));
    while trauma(&mut stage) == 0.0 {
        stage.tick(1.0 / 60.0);
    }
    near!(trauma(&mut stage), 0.08, 0.01);
    stage.graph_mut()[body].cast_mut::<RigidBody>().unwrap().set_lin_vel(v(0.0, 1.0, 0.0));
    stage.wait(2.0 / 60.0);
    let rigid = |ctx: &mut fyrox::script::ScriptContext, body: Node| {
        ctx.scene.graph[body].cast_mut::<RigidBody>().unwrap().set_lin_vel(v(0.0, -14.0, 0.0));
    };
    stage.in_tick(move |ctx| rigid(ctx, body));
    stage.wait(0.3);
    near!(trauma(&mut stage), 1.0, 0.02);
}

#[test]
fn hundreds_of_impulses_out_of_reach_do_not_crowd_out_a_near_one() {
    let mut stage = Stage::first_person();
    stage.wait(0.1);
    let mut far = wave();
    far.position.x = 900.0;
    (0..300).for_each(|_| far.apply(stage.graph_mut()));
    wave().apply(stage.graph_mut());
    stage.wait(0.4);
    near!(trauma(&mut stage), 0.41, 1e-3);
}
