//! The arm has momentum: it neither starts nor stops dead.

use crate::stage::{geometry::Block, v, Stage, Vec3, DT};
use crate::{changes, largest, near, smallest};
use fyrox::scene::collider::ColliderShape;
use std::f32::consts::TAU;

#[test]
fn it_gathers_speed_and_brakes_as_it_comes_in_for_a_wall() {
    let mut stage = Stage::plain_arm();
    stage.add(Block::between([3.0, -1.0, -3.0], [30.0, 6.0, -2.0]));
    let arms = stage.record(3.0, |stage, time| stage.walk_to(v(3.0 * time, 0.0, 0.0)), Stage::arm);
    let speeds: Vec<f32> = changes(&arms).map(|step| step / DT).collect();
    let top_speed = largest(speeds.iter().map(|it| it.abs()));
    let sharpest = largest(changes(&speeds).map(f32::abs));
    assert!(sharpest < top_speed / 2.0, "{sharpest} m/s in a tick, of {top_speed}");
    assert!(smallest(arms.clone()) > 1.6, "it overshot to {}", smallest(arms));
    stage.wait(1.5);
    near!(stage.arm(), 1.8, 0.01);
}

#[test]
fn a_swimmer_who_bobs_by_the_edge_of_a_pool_has_a_calm_arm() {
    for edge in [1.2, 1.3, 1.4, 1.5] {
        let mut stage = Stage::plain_arm();
        stage.add(Block::between([-20.0, -2.0, -20.0], [20.0, edge, -2.5]));
        let bob = |stage: &mut Stage, time: f32| {
            stage.walk_to(v(0.0, 0.11 * (TAU * time / 2.0).sin(), 0.0))
        };
        stage.play(4.0, 60.0, bob);
        let arms = stage.record(6.0, bob, Stage::arm);
        let range = largest(arms.clone()) - smallest(arms);
        assert!(range < 0.05, "it pumps by {range} m, by an edge at {edge} m");
    }
}

#[test]
fn the_view_eases_when_the_players_capsule_is_resized() {
    let mut stage = Stage::third_person();
    let collider = stage.graph()[stage.player].children()[0];
    stage.wait(0.5);
    let standing = stage.eye();
    for height in [1.0, 1.8] {
        let shape = ColliderShape::capsule(Vec3::y() * 0.35, Vec3::y() * (height - 0.35), 0.35);
        stage.graph_mut()[collider].as_collider_mut().set_shape(shape);
        let mut heights = vec![stage.eye().y];
        heights.extend(stage.record(4.0, |_, _| {}, |stage| stage.eye().y));
        assert!(largest(changes(&heights).map(f32::abs)) < 0.1);
        near!(stage.eye().y, standing.y + (height - 1.8) * 0.875, 0.01);
    }
}
