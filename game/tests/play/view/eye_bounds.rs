//! A volume that any rig's eye stays inside.

use crate::stage::{framing::MIDDLE, geometry::Block, v, Node, Stage, Vec3};
use crate::{largest, near};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use fyrox_camera_rig::FixedShot;

const HALF: Vec3 = v(3.0, 2.5, 3.0);

fn outside(stage: &mut Stage) -> f32 {
    (stage.eye().abs() - HALF).max()
}

type SetBounds = fn(&mut Stage, Node);

#[test]
fn every_kind_of_rig_stays_inside_and_is_let_go_when_the_bounds_are_removed() {
    let rigs: [fn() -> (Stage, SetBounds); 4] = [
        || (Stage::third_person(), |stage, bounds| *stage.orbit().eye_bounds = bounds),
        || (Stage::first_person(), |stage, bounds| *stage.look().eye_bounds = bounds),
        || (Stage::framed(0.0, 20.0), |stage, bounds| *stage.framing().eye_bounds = bounds),
        || {
            let mut stage = Stage::directed();
            stage.rig = stage.shot(v(9.0, 9.0, 0.0));
            let rig = stage.rig;
            stage.director().cut_to(rig);
            (stage, |stage, bounds| *stage.script::<FixedShot>(stage.rig).eye_bounds = bounds)
        },
    ];
    for new in rigs {
        let ((mut stage, link), (mut free, _)) = (new(), new());
        let bounds = stage.room(Vec3::zeros(), HALF * 2.0);
        link(&mut stage, bounds);
        let walk = |stage: &mut Stage, time: f32| stage.walk_to(v(3.0 * time, 0.0, 0.0));
        near!(largest(stage.record(2.0, walk, outside)), 0.0, 1e-4);
        assert!(stage.why().confined_by.is_some_and(|it| it.handle == bounds));
        stage.reload();
        stage.remove(bounds);
        free.play(2.0, 60.0, walk);
        [&mut stage, &mut free].into_iter().for_each(|it| it.wait(3.0));
        near!((stage.eye() - free.eye()).norm(), 0.0, 1e-2);
    }
}

#[test]
fn an_orbit_in_a_ball_keeps_the_player_on_the_screen_and_out_of_walls() {
    let mut stage = Stage::third_person();
    let ball = stage.body(RigidBodyType::Static, v(0.0, 1.0, 0.0), ColliderShape::ball(3.0), true);
    stage.add(Block::post(1.5, -1.5, 0.5));
    *stage.orbit().eye_bounds = ball;
    let turn =
        |stage: &mut Stage, time: f32| stage.orbit().set_angles(60.0 * time, 5.0 + 10.0 * time);
    let frames = stage.record(7.0, turn, |it| {
        assert!(it.is_clear() && it.on_screen(MIDDLE).amax() < 1.0);
        (it.eye() - v(0.0, 1.0, 0.0)).norm()
    });
    near!(frames[419], 3.0, 1e-3);
}

#[test]
fn a_fast_turn_is_drawn_inside_between_ticks_too() {
    let mut stage = Stage::third_person();
    *stage.orbit().eye_bounds = stage.room(Vec3::zeros(), HALF * 2.0);
    let mut display = stage.on_display(144.0);
    display.wait(0.5);
    let frames = display.play(2.0, [3000.0, 0.0], |_, _| {});
    near!(largest(frames.iter().map(|it| (it.eye.abs() - HALF).max())), 0.0, 2e-3);
}
