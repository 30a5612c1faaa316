//! Other characters and small loose things dissolve, and don't push the camera or a gun.

use crate::extras::fading::{dropped, mesh, red};
use crate::stage::{v, Node, Stage, Vec3, DT};
use crate::{changes, largest, near, seeds, smallest};
use fastrand::Rng;
use fyrox::scene::collider::ColliderShape;
use fyrox::scene::rigidbody::RigidBodyType::{self, Dynamic, KinematicPositionBased, Static};

const BEHIND: Vec3 = v(0.0, 1.5, -2.0);

fn cuboid(x: f32, y: f32, z: f32) -> ColliderShape {
    ColliderShape::cuboid(x / 2.0, y / 2.0, z / 2.0)
}

fn capsule(height: f32, radius: f32) -> ColliderShape {
    let end = Vec3::y() * (height / 2.0 - radius);
    ColliderShape::capsule(-end, end, radius)
}

/// A character with a model, and that model.
fn walker(stage: &mut Stage, feet: Vec3) -> (Node, Node) {
    let body = stage.person(KinematicPositionBased, feet);
    (body, mesh(stage, body, v(0.0, 0.9, 0.0), v(0.6, 1.8, 0.6), &red()))
}

fn blocks(kind: RigidBodyType, shape: ColliderShape, tag: &str) -> bool {
    let mut stage = Stage::plain_arm();
    let body = stage.body(kind, BEHIND, shape, false);
    stage.graph_mut()[body].set_tag(tag.to_owned());
    stage.wait(1.0);
    stage.arm() < 3.9
}

#[test]
fn someone_who_walks_by_dissolves_while_in_the_way_and_the_arm_stays() {
    let mut stage = Stage::plain_arm();
    let (body, model) = walker(&mut stage, v(-3.0, 0.0, -1.0));
    let mut display = stage.on_display(60.1);
    display.wait(0.5);
    let eye = display.stage.eye();
    let mut fades = Vec::new();
    for tick in 0..=240 {
        display.stage.put(body, v(-3.0 + tick as f32 * 1.5 * DT, 0.0, -1.0));
        display.frame([0.0; 2], |_, _| {});
        assert_eq!(display.stage.eye(), eye);
        fades.push(dropped(&display, model));
    }
    assert_eq!([fades[0], fades[120], fades[240]], [0.0, 0.6, 0.0]);
    assert!(largest(changes(&fades).map(f32::abs)) < 0.15, "it must not blink out");
}

#[test]
fn someone_at_the_eye_is_gone_and_someone_beside_or_beyond_the_player_stays_whole() {
    let mut stage = Stage::plain_arm();
    let places = [v(0.0, 0.0, -4.0), v(0.9, 0.0, -0.3), v(0.0, 0.0, 0.75)];
    let models = places.map(|feet| walker(&mut stage, feet).1);
    let mut display = stage.on_display(60.1);
    display.wait(0.5);
    assert_eq!(models.map(|it| dropped(&display, it)), [1.0, 0.0, 0.0]);
    near!(display.stage.arm(), 4.0, 1e-4);
}

#[test]
fn walls_doors_vehicles_and_giants_still_block() {
    for (name, kind, shape, expected) in [
        ("a character", Dynamic, capsule(1.8, 0.4), false),
        ("a character in a box", Dynamic, cuboid(0.6, 1.8, 0.5), false),
        ("a crate", Dynamic, cuboid(0.8, 0.8, 0.8), false),
        ("a ball", Dynamic, ColliderShape::ball(0.3), false),
        ("a post", Static, capsule(1.8, 0.4), true),
        ("a swinging door", Dynamic, cuboid(0.9, 2.0, 0.08), true),
        ("a sliding door", KinematicPositionBased, cuboid(0.9, 2.0, 0.08), true),
        ("a hatch", KinematicPositionBased, cuboid(0.8, 0.8, 0.08), true),
        ("a car", Dynamic, cuboid(4.0, 1.4, 1.8), true),
        ("a giant", KinematicPositionBased, capsule(5.0, 0.8), true),
    ] {
        assert_eq!(blocks(kind, shape, ""), expected, "{name}");
    }
}

#[test]
fn a_tag_overrules_shape_and_size() {
    assert!(blocks(Dynamic, capsule(1.8, 0.4), "Enemy BlockCamera"));
    assert!(!blocks(Static, cuboid(3.0, 3.0, 1.0), "PassCamera"));
}

#[test]
fn a_person_is_a_giant_to_a_mouse() {
    let mut stage = Stage::plain_arm();
    let mouse = stage.body(KinematicPositionBased, v(0.0, 0.0, 9.0), capsule(0.4, 0.1), false);
    *stage.orbit().target = mouse;
    stage.person(KinematicPositionBased, v(0.0, 0.0, 7.0));
    stage.wait(2.0);
    assert!(stage.arm() < 2.0);
}

#[test]
fn a_framing_camera_leaves_them_alone_too() {
    let mut stage = Stage::framed(0.0, 5.0);
    stage.wait(1.0);
    let eye = stage.eye();
    let (_, model) = walker(&mut stage, v(0.0, 0.0, -1.5));
    let mut display = stage.on_display(60.1);
    display.wait(1.5);
    assert!((display.stage.eye() - eye).norm() < 1e-3);
    assert_eq!(dropped(&display, model), 0.6);
}

#[test]
fn a_gun_is_not_pushed_back_by_them_but_bullets_hit_them() {
    let mut stage = Stage::first_person();
    let rest = stage.local(stage.gun);
    let (body, model) = walker(&mut stage, v(-0.1, 0.0, 0.75));
    let mut display = stage.on_display(60.1);
    display.wait(1.0);
    assert_eq!(dropped(&display, model), 0.0);
    let stage = &mut display.stage;
    assert_eq!(stage.local(stage.gun), rest);
    let muzzle = stage.eye();
    let aimed =
        fyrox_camera_rig::view(stage.graph_mut(), 0).unwrap().aim_point(muzzle, 50.0).unwrap();
    assert!(aimed.position.z < 0.75);
    stage.graph_mut()[body].set_tag("BlockCamera".to_owned());
    stage.wait(1.0);
    assert!(stage.local(stage.gun).0.z < rest.0.z - 0.05);
}

#[test]
fn a_milling_crowd_changes_nothing_about_the_arm_or_a_closing_door() {
    for seed in seeds(3) {
        let [alone, crowded] = [0, 30].map(|people| {
            let rng = &mut Rng::with_seed(seed);
            let mut stage = Stage::plain_arm();
            let phases: Vec<f32> = (0..people).map(|_| rng.f32() * 6.0).collect();
            let crowd: Vec<Node> =
                phases.iter().map(|_| stage.person(KinematicPositionBased, BEHIND)).collect();
            let door = stage.body(KinematicPositionBased, BEHIND, cuboid(6.0, 6.0, 0.1), false);
            let each_tick = |stage: &mut Stage, time: f32| {
                stage.put(door, v(0.0, 1.5, (-6.0 + 4.0 * time).min(-1.0)));
                for (body, phase) in crowd.iter().zip(&phases) {
                    stage.put(*body, v((time + phase).sin() * 2.0, 0.0, -phase));
                }
            };
            stage.record(2.0, each_tick, Stage::arm)
        });
        assert!(smallest(alone.clone()) < 1.0);
        alone.iter().zip(&crowded).for_each(|(alone, crowded)| near!(*alone, *crowded, 1e-3));
    }
}

#[test]
fn they_dissolve_for_a_ray_probe_too() {
    let mut stage = Stage::plain_arm();
    *stage.orbit().tuning.collision.probe = fyrox_camera_rig::tuning::ProbeShape::Ray;
    let body = stage.person(RigidBodyType::KinematicPositionBased, v(0.0, 0.0, -1.5));
    let model = mesh(&mut stage, body, v(0.0, 0.9, 0.0), v(0.5, 1.8, 0.5), &red());
    let mut display = stage.on_display(60.1);
    display.wait(0.5);
    assert_eq!(dropped(&display, model), 0.6);
}

#[test]
fn a_player_who_crouches_is_not_pushed_by_those_whom_they_passed_standing() {
    let mut stage = Stage::plain_arm();
    stage.body(Dynamic, v(0.0, 1.0, -2.0), capsule(2.0, 0.4), false);
    stage.wait(0.5);
    let collider = stage.graph()[stage.player].children()[0];
    stage.graph_mut()[collider].as_collider_mut().set_shape(capsule(0.8, 0.3));
    near!(smallest(stage.record(2.0, |_, _| {}, Stage::arm)), 4.0, 1e-3);
}
