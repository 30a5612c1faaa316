//! Lifts, trains and doors.

use crate::stage::{geometry::Block, v, yawed, Node, Stage, Vec3};
use crate::{changes, largest, near};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};

fn is_player_seen(stage: &mut Stage) -> bool {
    let head = stage.position(stage.player) + v(0.0, 1.575, 0.0);
    stage.on_screen(head).amax() < 1.0 && !stage.geometry.cuts(stage.eye(), head)
}

/// A closed room of 3 × 2.6 × 3 m. Each side is a body.
fn cabin(stage: &mut Stage) -> Vec<(Node, Vec3)> {
    let (middle, size) = (v(0.0, 1.3, 0.0), v(3.0, 2.6, 3.0));
    let side = |(axis, way): (usize, f32)| {
        let mut block = Block::new(middle, size.add_scalar(0.4));
        block.half[axis] = 0.1;
        block.centre[axis] += way * (size[axis] / 2.0 + 0.1);
        (stage.add(block), block.centre)
    };
    (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]).map(side).collect()
}

#[test]
fn a_ride_in_a_lift_or_a_train_looks_as_it_does_at_rest() {
    let ride = |velocity: Vec3, is_scripted: bool| {
        let mut stage = Stage::third_person();
        let sides = cabin(&mut stage);
        stage.wait(0.1);
        for (body, _) in sides.iter().filter(|_| !is_scripted) {
            let body = stage.graph_mut()[*body].cast_mut::<RigidBody>().unwrap();
            body.set_body_type(RigidBodyType::KinematicVelocityBased);
            body.set_lin_vel(velocity);
        }
        let travel = |stage: &mut Stage, time: f32| {
            let by_physics = stage.local(sides[0].0).0 - sides[0].1;
            let moved = if is_scripted { velocity * time } else { by_physics };
            for (index, (body, centre)) in sides.iter().enumerate() {
                stage.geometry.blocks[index].centre = centre + moved;
                if is_scripted {
                    stage.put(*body, centre + moved);
                }
            }
            stage.walk_to(moved);
            stage.orbit().set_angles(time * 70.0, 35.0 * (time * 2.0).sin());
        };
        stage.record(5.0, travel, |stage| {
            assert!(stage.is_clear() && is_player_seen(stage), "at {velocity:?}, {is_scripted}");
            stage.eye() - stage.position(stage.player)
        })
    };
    let at_rest = ride(Vec3::zeros(), true);
    for velocity in [v(0.0, -5.0, 0.0), v(0.0, -12.0, 0.0), v(0.0, 12.0, 0.0), v(25.0, 0.0, 9.0)] {
        for is_scripted in [true, false] {
            let apart =
                ride(velocity, is_scripted).into_iter().zip(&at_rest).map(|(a, b)| (a - b).norm());
            near!(apart.sum::<f32>() / 300.0, 0.0, 0.03, "at {velocity:?}, {is_scripted}");
        }
    }
}

#[test]
fn lag_never_takes_the_player_out_of_the_picture() {
    for velocity in [v(0.0, -55.0, 0.0), v(90.0, 0.0, 0.0), v(0.0, 0.0, -60.0)] {
        let mut stage = Stage::third_person();
        let fly = |stage: &mut Stage, time: f32| stage.walk_to(velocity * time);
        assert!(!stage.record(2.0, fly, is_player_seen).contains(&false), "at {velocity:?}");
    }
}

#[test]
fn a_door_that_swings_into_the_camera_pushes_it_aside() {
    for speed in [90.0, 360.0] {
        let mut stage = Stage::plain_arm();
        let (hinge, shut) = (v(-0.9, 1.5, -4.5), v(0.0, 0.0, -0.6));
        let door = stage.add(Block::new(hinge + shut, v(0.06, 2.4, 1.2)));
        stage.wait(0.1);
        let swing = |stage: &mut Stage, time: f32| {
            let rotation = yawed(-(speed * time).min(180.0));
            let block =
                Block { centre: hinge + rotation * shut, rotation, ..stage.geometry.blocks[0] };
            stage.geometry.blocks[0] = block;
            stage.graph_mut()[door]
                .local_transform_mut()
                .set_position(block.centre)
                .set_rotation(rotation);
        };
        let arms = stage.record(3.0, swing, |stage| {
            assert!(stage.is_clear(), "at {speed}° a second");
            (stage.eye() - v(0.0, 1.5, -4.0)).norm()
        });
        assert!(largest(arms.clone()) > 0.15 && largest(changes(&arms).map(f32::abs)) < 0.3);
        near!(arms[179], 0.0, 1e-3);
    }
}
