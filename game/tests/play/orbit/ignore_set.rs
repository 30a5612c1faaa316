//! One idea of what is the player's own, for everything that looks for walls.

use crate::stage::{camera, geometry::Block, v, Node, Quat, Stage, Vec3, DT, GUN_REST};
use crate::{largest, near};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{BitMask, Collider, ColliderShape, InteractionGroups};
use fyrox::scene::joint::JointBuilder;
use fyrox::scene::ragdoll::{Limb, RagdollBuilder};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::*;

type IgnoredThing = fn(&mut Stage, Node);

fn joint(stage: &mut Stage, a: Node, b: Node) {
    let joint =
        JointBuilder::new(BaseBuilder::new()).with_body1(a.transmute()).with_body2(b.transmute());
    joint.build(stage.graph_mut());
}

fn ragdoll(stage: &mut Stage, owner: Node, limb: Node) {
    let hand = Limb { physical_bone: limb.transmute(), ..Default::default() };
    RagdollBuilder::new(BaseBuilder::new())
        .with_character_rigid_body(owner.transmute())
        .with_active(false)
        .with_root_limb(Limb { children: vec![hand], ..Default::default() })
        .build(stage.graph_mut());
}

const CLAIMS: [(&str, IgnoredThing); 6] = [
    ("a ragdoll's limb", |stage, body| ragdoll(stage, stage.player, body)),
    ("held by a joint", |stage, body| joint(stage, body, stage.player)),
    ("held by a limb", |stage, body| {
        let hand = stage.body(
            RigidBodyType::KinematicPositionBased,
            v(0.0, -9.0, 0.0),
            ColliderShape::ball(0.1),
            false,
        );
        joint(stage, hand, body);
        ragdoll(stage, stage.player, hand);
    }),
    ("a vehicle", |stage, body| stage.link(stage.player, body)),
    ("a linked gun", |stage, body| {
        for rig in [stage.rig, stage.head] {
            let mut gun = GunKickback::default();
            *gun.rig = rig;
            stage.scripted(body, Vec3::zeros(), gun);
        }
    }),
    ("ignored", |stage, body| {
        (*stage.orbit().ignored, *stage.look().ignored) = (vec![body], vec![body]);
    }),
];

/// Whether each of the arm, lock-on, the aim, a blend, a lean and the gun got past a large body
/// that the player is in.
fn passes(claim: IgnoredThing) -> [bool; 6] {
    let mut stage = Stage::directed();
    stage.gun = stage.scripted(stage.camera, GUN_REST, GunKickback::default());
    let shape = ColliderShape::cuboid(1.0, 2.0, 1.0);
    let body = stage.body(RigidBodyType::KinematicPositionBased, Vec3::zeros(), shape, false);
    let (enemy, head, director) =
        (stage.pivot(Node::NONE, v(0.0, 1.5, 8.0)), stage.head, stage.director);
    claim(&mut stage, body);
    stage.orbit().lock_on(enemy);
    stage.wait(3.0);
    let arm = ((stage.eye() - v(0.0, 1.575, 0.0)).norm() - 5f32.hypot(0.5)).abs() < 1e-3;
    let lock = stage.orbit().locked_on().is_some();
    let aim = stage.look_of(director).aim_point(v(0.0, 1.4, 0.3), 50.0).unwrap();
    stage.director().blend_to(head);
    stage.wait(0.55);
    let blend = stage.director().is_blending();
    stage.wait(2.0);
    stage.shake().add_offset(v(0.0, 0.2, 0.0), Quat::identity());
    stage.tick(DT);
    let lean = stage.eye().y > 1.79;
    let gun = (stage.local(stage.gun).0 - GUN_REST).norm() < 1e-3;
    [arm, lock, aim.hit.is_none() && aim.obstruction.is_none(), blend, lean, gun]
}

#[test]
fn what_is_the_players_own_blocks_nothing() {
    for (what, claim) in CLAIMS {
        assert_eq!(passes(claim), [true; 6], "{what}");
    }
}

#[test]
fn what_is_someone_elses_blocks_everything() {
    let anothers: IgnoredThing = |stage, body| {
        let other = stage.person(RigidBodyType::KinematicPositionBased, v(30.0, 0.0, 0.0));
        ragdoll(stage, other, body);
    };
    assert_eq!(passes(anothers), [false; 6]);
}

#[test]
fn a_lift_that_the_player_stands_in_still_blocks() {
    let mut stage = Stage::plain_arm();
    let lift = stage.body(
        RigidBodyType::KinematicPositionBased,
        v(0.0, -0.1, 0.0),
        ColliderShape::cuboid(3.0, 0.1, 3.0),
        false,
    );
    let wall = stage.add(Block::wall_behind(-2.0));
    let collider = stage.graph()[wall].children()[0];
    stage.link(collider, lift);
    stage.put(collider, v(0.0, 5.0, -2.25));
    stage.link(stage.player, lift);
    stage.walk_to(v(0.0, 0.1, 0.0));
    stage.wait(0.5);
    near!(stage.arm(), 1.8, 0.01);
}

#[test]
fn an_enemys_own_ragdoll_does_not_hide_it_from_a_lock() {
    let mut stage = Stage::third_person();
    let [enemy, limb] =
        [8.0, 7.5].map(|z| stage.person(RigidBodyType::KinematicPositionBased, v(0.0, 0.0, z)));
    ragdoll(&mut stage, enemy, limb);
    stage.orbit().lock_on(enemy);
    stage.wait(4.0);
    assert_eq!(stage.orbit().locked_on(), Some(enemy));
}

#[test]
fn sweeps_and_rays_agree_on_a_collider_that_collides_with_nothing() {
    for probe in [tuning::ProbeShape::Sphere, tuning::ProbeShape::Ray] {
        let mut stage = Stage::plain_arm();
        *stage.orbit().tuning.collision.probe = probe;
        let wall = stage.add(Block::wall_behind(-2.0));
        let collider = stage.graph()[wall].children()[0];
        let groups = InteractionGroups::new(BitMask(u32::MAX), BitMask(0));
        stage.graph_mut()[collider].cast_mut::<Collider>().unwrap().set_collision_groups(groups);
        stage.wait(0.5);
        assert_eq!(stage.arm(), 4.0, "with {probe:?}");
    }
}

#[test]
fn a_scope_is_left_alone() {
    for is_directed in [false, true] {
        let mut stage = if is_directed { Stage::directed() } else { Stage::first_person() };
        *stage.look().priority = 1;
        let (main, scope) = (stage.camera, stage.scope(stage.head));
        stage.gun = stage.scripted(stage.head, GUN_REST, GunKickback::default());
        stage.gun().set_aiming(true);
        stage.camera = scope;
        stage.lens().fov = 10f32.to_radians();
        stage.wait(0.5);
        near!(stage.fov(), 10.0, 1e-4);
        assert!(stage.camera_mut(scope).is_enabled());
        stage.camera = main;
        near!(stage.fov(), 56.25, 1e-3);
    }
}

#[test]
fn a_director_that_draws_to_a_monitor_leaves_the_main_view_on() {
    let mut stage = Stage::third_person();
    let (shot, director) = (
        stage.shot(v(4.0, 3.0, 0.0)),
        stage.scripted(Node::NONE, Vec3::zeros(), CameraDirector::default()),
    );
    let monitor = stage.scope(director);
    stage.mouse(100.0, 0.0);
    stage.wait(1.0);
    assert_eq!((stage.showing(), stage.orbit().yaw()), (vec![stage.camera], -10.0));
    assert_eq!(stage.position(monitor), stage.position(shot));
}

#[test]
fn nested_shakes_agree_and_stay_clear_in_either_order_of_creation() {
    let [outer_first, inner_first] = [false, true].map(|is_inner_first| {
        let mut stage = Stage::third_person();
        stage.remove(stage.shake);
        stage.add(Block::wall_behind(-2.0));
        let mut pair =
            [(); 2].map(|()| stage.scripted(Node::NONE, Vec3::zeros(), CameraShake::default()));
        if is_inner_first {
            pair.reverse();
        }
        stage.link(pair[0], stage.rig);
        stage.link(pair[1], pair[0]);
        stage.camera = stage.attach(pair[1], camera());
        *stage.script::<CameraShake>(pair[1]).seed = 7;
        let rumble = |stage: &mut Stage, _| {
            pair.into_iter().for_each(|it| stage.script::<CameraShake>(it).add_trauma(1.0))
        };
        stage.record(5.0, rumble, |stage| (stage.is_clear(), stage.eye(), stage.fov()))
    });
    assert!(outer_first == inner_first && outer_first.iter().all(|frame| frame.0));
    assert!(largest(outer_first.iter().map(|frame| frame.1.z)) > -1.75);
}
