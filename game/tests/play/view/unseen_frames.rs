//! A game can't tell that frames were drawn between its ticks.

use crate::seeds;
use crate::stage::{geometry::Block, v, yawed, Node, Stage, Vec3, GUN_REST};
use fastrand::Rng;
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use fyrox::generic_animation::track::TrackBinding;
use fyrox::scene::animation::{prelude::*, AnimationPlayerBuilder};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox::scene::{base::BaseBuilder, camera::Camera, collider::ColliderShape};
use fyrox_camera_rig::{GunKickback, SmoothFrames};

fn animate(stage: &mut Stage, bone: Node) {
    let mut track = Track::new_position();
    let keys = [(0.0, 0.0), (1.0, 0.5)].map(|(at, x)| CurveKey::new(at, x, CurveKeyKind::Linear));
    track.data_container_mut().curves_mut()[0] = Curve::from(keys.to_vec());
    let mut animation = Animation::default();
    animation.add_track_with_binding(TrackBinding::new(bone), track);
    animation.fit_length_to_content();
    let mut animations = AnimationContainer::new();
    animations.add(animation);
    AnimationPlayerBuilder::new(BaseBuilder::new())
        .with_animations(animations)
        .build(stage.graph_mut());
}

/// A player whom physics moves, with an animated bone that has a body on it. Gives the bone too.
fn scene(is_smooth: bool) -> (Stage, Node) {
    let mut stage = Stage::directed();
    let player = stage.player;
    stage.graph_mut()[player]
        .cast_mut::<RigidBody>()
        .unwrap()
        .set_body_type(RigidBodyType::Dynamic);
    stage.add(Block::wall_behind(-3.0));
    stage.add(Block::wall_left(2.0));
    stage.gun = stage.scripted(stage.head, GUN_REST, GunKickback::default());
    let model = stage.pivot(player, v(0.0, 2.2, 0.0));
    stage.graph_mut()[model].set_scale(v(-1.0, 1.0, 1.0));
    let bone = stage.pivot(model, Vec3::zeros());
    animate(&mut stage, bone);
    let ball = ColliderShape::ball(0.1);
    let hitbox = stage.body(RigidBodyType::KinematicPositionBased, Vec3::y(), ball.clone(), false);
    stage.link(hitbox, bone);
    stage.pivot(hitbox, Vec3::x());
    let mut smooth = SmoothFrames::default();
    *smooth.nodes = vec![stage.body(RigidBodyType::Dynamic, v(0.3, 1.0, 0.6), ball, false)];
    *smooth.tuning.enabled = is_smooth;
    stage.scripted(Node::NONE, Vec3::zeros(), smooth);
    (stage, bone)
}

/// All that a game could read, to the bit, with each value's prefab flags.
fn state(stage: &mut Stage) -> String {
    let mut words = format!("{:?}", stage.look_of(stage.director).aim_ray());
    for node in stage.graph().linear_iter() {
        let (local, camera) = (node.local_transform(), node.cast::<Camera>());
        words += &format!(
            "\n{:?}",
            (
                (node.global_transform(), node.global_visibility(), node.is_globally_enabled()),
                (**local.position(), **local.rotation(), **local.scale()),
                [local.position().is_modified(), local.rotation().is_modified()],
                node.cast::<RigidBody>().map(|body| (body.lin_vel(), body.is_sleeping())),
                camera.map(|camera| (camera.view_projection_matrix(), camera.projection())),
            )
        );
    }
    words
}

fn act(stage: &mut Stage, bone: Node, rng: &mut Rng) {
    let (rig, head, player) = (stage.rig, stage.head, stage.player);
    match rng.u32(..40) {
        0..=2 => {
            let velocity = yawed(rng.f32() * 360.0) * Vec3::z() * 3.0;
            stage.graph_mut()[player].cast_mut::<RigidBody>().unwrap().set_lin_vel(velocity);
        }
        3 => stage.director().blend_to(if rng.bool() { rig } else { head }),
        4 => stage.gun().fire(),
        5 => stage.shake().add_trauma(0.6),
        6 => stage.orbit().set_aiming(rng.bool()),
        7 => stage.look_of(stage.director).set_stick(rng.f32() - 0.5, 0.0),
        8 => stage.cameras().set_paused(rng.u32(..5) == 0),
        9 => {
            let flash = stage.pivot(bone, Vec3::z());
            stage.graph_mut()[flash].set_lifetime(Some(0.1));
        }
        10 => _ = stage.graph_mut()[bone].set_visibility(rng.bool()),
        _ => {}
    }
}

#[test]
fn the_same_inputs_give_the_same_ticks_to_the_bit() {
    for seed in seeds(6) {
        let [(with, moved), (without, unmoved)] = [true, false].map(|is_smooth| {
            let (rng, (mut stage, bone)) = (&mut Rng::with_seed(seed), scene(is_smooth));
            fyrox::core::variable::mark_inheritable_properties_non_modified(
                &mut stage.graph_mut()[bone],
                &[],
            );
            let mut display = stage.on_display([75.0, 144.0, 240.0][seed as usize % 3]);
            let (mut ticks, mut moved) = (Vec::new(), 0);
            for _ in 0..500 {
                display.wake(|stage, _| {
                    ticks.push(state(stage));
                    act(stage, bone, rng);
                });
                display.mouse(rng.f64() * 30.0 - 10.0, rng.f64() * 10.0 - 5.0);
                // A game may also act on an event, before or after a frame.
                act(&mut display.stage, bone, rng);
                let before = display.stage.position(bone);
                display.draw();
                moved += u32::from(display.stage.position(bone) != before);
                act(&mut display.stage, bone, rng);
            }
            (ticks, moved)
        });
        assert!(moved > 100 && unmoved == 0, "{moved} and {unmoved} frames moved the bone");
        for (tick, (with, without)) in with.iter().zip(&without).enumerate() {
            let different = with.lines().zip(without.lines()).find(|(a, b)| a != b);
            assert_eq!(different, None, "in tick {tick} of seed {seed}");
        }
    }
}

#[test]
fn a_save_that_is_made_during_a_frame_holds_the_ticks_poses() {
    let (rng, (stage, bone)) = (&mut Rng::with_seed(1), scene(true));
    let mut display = stage.on_display(144.0);
    display.play(0.5, [900.0, 0.0], |_, _| {});
    display.stage.shake().add_trauma(1.0);
    for _ in 0..12 {
        display.wake(|stage, _| stage.graph_mut()[bone].set_rotation(yawed(rng.f32())));
        display.mouse(50.0, 0.0);
        let (saved, eye) = (display.stage.save(), display.stage.eye());
        assert!((display.draw().eye - eye).norm() > 1e-3);
        assert!(display.stage.save() == saved);
    }
}
