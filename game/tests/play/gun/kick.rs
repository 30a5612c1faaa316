use crate::stage::{
    angle_between, geometry::Block, v, yawed, Node, Quat, Stage, Vec3, DT, GUN_REST,
};
use crate::{largest, near, smallest};
use fyrox_camera_rig::GunKickback;

fn shift(stage: &mut Stage) -> Vec3 {
    stage.local(stage.gun).0 - GUN_REST
}

#[test]
fn a_shot_pushes_along_the_guns_own_axis_and_ends_at_the_authored_pose() {
    let mut stage = Stage::empty();
    let rest = (v(1.0, 1.2, 0.4), yawed(90.0));
    let gun = stage.scripted(Node::NONE, rest.0, GunKickback::default());
    stage.gun = gun;
    stage.graph_mut()[gun].set_rotation(rest.1);
    stage.gun().fire();
    stage.wait(2.0 * DT);
    let (position, rotation) = stage.local(gun);
    near!((position - rest.0).normalize().x, -1.0, 1e-5);
    near!((position - rest.0).norm(), 0.04, 0.002);
    near!((rotation * Vec3::z()).y.asin().to_degrees(), 2.7, 0.1, "the muzzle must rise");
    stage.wait(2.0);
    assert_eq!(stage.local(gun), rest);
}

#[test]
fn push_turn_and_the_cameras_share_are_each_a_setting() {
    for (push, rise, fraction) in
        [(0.06, 0.0, 1.0), (0.0, 4.0, 0.0), (0.0, 4.0, 0.5), (0.0, 4.0, 1.0)]
    {
        let mut stage = Stage::first_person();
        let kick = &mut stage.gun().tuning.kick;
        (*kick.push, *kick.rise, *kick.yaw, *kick.roll, *kick.camera_share) =
            (push, rise, 0.0, 0.0, fraction);
        (*kick.return_half_life, *kick.snap_half_life) = (0.08, 0.02);
        stage.gun().fire();
        stage.tick(DT);
        let [gun, shake] = [stage.gun, stage.shake]
            .map(|node| angle_between(stage.local(node).1, Quat::identity()));
        assert_eq!((shift(&mut stage) != Vec3::zeros(), gun > 1.0), (push > 0.0, rise > 0.0));
        near!(shake, gun * fraction, 1e-4, "in the tick of the shot");
    }
}

#[test]
fn a_third_person_gun_reaches_the_rig_that_it_is_linked_to() {
    let mut stage = Stage::third_person();
    stage.gun = stage.scripted(stage.player, GUN_REST, GunKickback::default());
    *stage.gun().rig = stage.rig;
    *stage.gun().tuning.recoil.pattern = vec![fyrox_camera_rig::tuning::RecoilStep::new(0.0, -2.0)];
    stage.tick(DT);
    stage.gun().fire();
    stage.wait(0.1);
    near!(stage.orbit().pitch(), -2.0, 0.05);
    assert!(angle_between(stage.local(stage.shake).1, Quat::identity()) > 0.3);
}

#[test]
fn the_sight_does_not_enter_the_eye() {
    let mut stage = Stage::first_person();
    stage.put(stage.gun, v(0.0, 0.0, 0.15));
    let kick = &mut stage.gun().tuning.kick;
    (*kick.push, *kick.max_push) = (0.03, 0.04);
    let fire = |stage: &mut Stage, time: f32| {
        if (time * 60.0).round() % 3.0 == 0.0 {
            stage.gun().fire();
        }
    };
    let nearest = smallest(stage.record(3.0, fire, |stage| stage.local(stage.gun).0.z));
    assert!((0.11..0.125).contains(&nearest), "the sight came to {nearest} m");
    stage.wait(2.0);
    assert_eq!(stage.local(stage.gun).0, v(0.0, 0.0, 0.15));
}

#[test]
fn the_kick_rides_on_a_real_animation() {
    use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
    use fyrox::generic_animation::track::TrackBinding;
    use fyrox::scene::animation::prelude::*;

    let [calm, firing] = [false, true].map(|fires| {
        let mut stage = Stage::empty();
        stage.gun = stage.scripted(Node::NONE, Vec3::zeros(), GunKickback::default());
        let mut keys = TrackDataContainer::new(TrackValueKind::Vector3);
        keys.curves_mut()[0] = Curve::from(vec![
            CurveKey::new(0.0, 0.0, CurveKeyKind::Linear),
            CurveKey::new(4.0, 4.0, CurveKeyKind::Linear),
        ]);
        let mut animation = Animation::default();
        animation.add_track_with_binding(
            TrackBinding::new(stage.gun),
            Track::new(keys, ValueBinding::Position),
        );
        animation.set_time_slice(0.0..4.0);
        let mut animations = AnimationContainer::new();
        animations.add(animation);
        stage.attach(
            Node::NONE,
            AnimationPlayerBuilder::new(Default::default())
                .with_animations(animations)
                .build_node(),
        );
        let fire = |stage: &mut Stage, time: f32| {
            if fires && time < 0.5 {
                stage.gun().fire();
            }
        };
        stage.record(3.0, fire, |stage| stage.position(stage.gun))
    });
    assert!(calm[179].x > 2.9 && calm[179] == firing[179]);
    near!((firing[25] - calm[25] - v(0.0, 0.0, -0.105)).norm(), 0.0, 0.01);
}

#[test]
fn the_gun_trails_a_turn_bobs_on_a_walk_and_dips_on_landing() {
    let mut stage = Stage::first_person();
    stage.play(1.0, 60.0, |stage, _| stage.look().add_look(2.0, 0.0));
    near!(
        stage.local(stage.gun).1.scaled_axis().y.to_degrees(),
        -120.0 * 0.05 / 2f32.ln() * 0.25,
        0.01
    );

    let bob = stage.record(3.0, |stage, time| stage.walk_to(v(0.0, 0.0, 5.0 * time)), shift);
    near!(largest(bob.iter().map(|shift| shift.x)), 0.012, 1e-4);
    near!(smallest(bob.iter().map(|shift| shift.y)), -0.006, 1e-4);
    stage.wait(2.0);

    let dips = [1.0, 4.0].map(|height| {
        let fall = |stage: &mut Stage, time: f32| {
            stage.walk_to(v(0.0, (height - 4.9 * time * time).max(0.0), 15.0))
        };
        smallest(stage.record(3.0, fall, |stage| shift(stage).y))
    });
    near!(dips[0], -0.031, 0.002);
    near!(dips[1], 2.0 * dips[0], 0.002);
    assert_eq!(stage.local(stage.gun), (GUN_REST, Quat::identity()));
}

#[test]
fn the_sights_bring_their_own_pose_kick_zoom_and_sensitivity() {
    let mut stage = Stage::first_person();
    *stage.gun().tuning.sights.offset = v(0.15, 0.1, 0.0);
    let shot = |stage: &mut Stage| {
        stage.gun().fire();
        smallest(stage.record(2.0, |_, _| {}, |stage| shift(stage).z))
    };
    let from_the_hip = shot(&mut stage);
    stage.gun().set_aiming(true);
    stage.tick(0.09);
    near!(stage.gun().aim_weight(), 0.5, 1e-4);
    stage.wait(0.2);
    near!((shift(&mut stage) - v(0.15, 0.1, 0.0)).norm(), 0.0, 1e-5);
    near!(stage.lens().fov.to_degrees(), 75.0 * 0.75, 1e-3);
    near!(shot(&mut stage), from_the_hip / 2.0, 1e-4);
    stage.mouse(100.0, 0.0);
    stage.tick(DT);
    near!(stage.look().yaw(), -7.0, 1e-4);
    stage.gun().set_aiming(false);
    stage.wait(0.3);
    assert_eq!(stage.lens().fov, 75f32.to_radians());
}

#[test]
fn the_gun_pulls_back_from_a_wall() {
    let mut stage = Stage::first_person();
    stage.add(Block::between([-5.0, 0.0, 2.0], [5.0, 3.0, 2.1]));
    let muzzle = |stage: &mut Stage| {
        stage.graph()[stage.gun].global_transform().transform_point(&v(0.0, 0.0, 0.45).into()).z
    };
    let reach =
        stage.record(1.0, |stage, time| stage.walk_to(v(0.0, 0.0, (4.0 * time).min(1.65))), muzzle);
    near!(largest(reach), 1.96, 0.005);
    stage.walk_to(Vec3::zeros());
    stage.wait(3.0);
    assert_eq!(shift(&mut stage), Vec3::zeros());
}

#[test]
fn a_gun_below_its_model_moves_that_as_a_gun_above_it_would_however_the_model_is_turned() {
    use crate::stage::yawed;
    for (turn, is_imported) in [(0.0, false), (90.0, false), (90.0, true)] {
        let [above, below] = [false, true].map(|is_linked| {
            let mut stage = Stage::first_person();
            stage.add(Block::between([-5.0, 0.0, 0.6], [5.0, 3.0, 2.0]));
            let (parent, at) =
                if is_linked { (stage.camera, GUN_REST) } else { (stage.gun, Vec3::zeros()) };
            let model = stage.pivot(parent, at);
            let transform = stage.graph_mut()[model].local_transform_mut();
            transform.set_scale(v(0.8, 0.1, 0.3));
            match is_imported {
                true => transform.set_pre_rotation(yawed(turn)),
                false => transform.set_rotation(yawed(turn)),
            };
            if is_linked {
                stage.link(stage.gun, model);
                let gun = stage.gun;
                stage.graph_mut()[gun].set_position(Vec3::zeros());
                stage.graph_mut()[gun].set_rotation(yawed(-turn));
                *stage.gun().model = model;
            }
            *stage.gun().tuning.sights.offset = v(0.15, 0.05, 0.0);
            let act = |stage: &mut Stage, time: f32| {
                stage.look().add_look(1.0, 0.0);
                stage.gun().set_aiming(time > 0.3);
                stage.gun().fire();
            };
            let drawn = |stage: &mut Stage| {
                (stage.graph()[model].global_transform(), stage.gun().muzzle_position().unwrap())
            };
            let frames = stage.record(0.6, act, drawn);
            let rest = stage.graph()[model].local_transform().matrix();
            stage.remove(if is_linked { stage.gun } else { stage.head });
            stage.tick(DT);
            assert!(
                !is_linked
                    || stage.local(model).0 == GUN_REST
                        && stage.graph()[model].local_transform().matrix() != rest
            );
            frames
        });
        for (tick, (above, below)) in above.iter().zip(below).enumerate() {
            near!(
                (above.0 - below.0).norm() + (above.1 - below.1).norm(),
                0.0,
                1e-4,
                "in tick {tick}, turned by {turn}"
            );
        }
    }
}

#[test]
fn the_gun_does_not_pull_back_from_its_own_casings() {
    use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
    for (kind, is_moved) in [(RigidBodyType::Dynamic, false), (RigidBodyType::Static, true)] {
        let mut stage = Stage::first_person();
        *stage.gun().tuning.wall.length = 0.6;
        stage.wait(0.5);
        let place = stage.position(stage.gun) + v(0.0, 0.0, 0.2);
        stage.body(kind, place, ColliderShape::ball(0.008), false);
        stage.wait(0.5);
        assert_eq!((stage.local(stage.gun).0 - GUN_REST).norm() > 0.05, is_moved, "{kind:?}");
    }
}
