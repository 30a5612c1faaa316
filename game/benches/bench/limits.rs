//! Measures where the promises end.

use crate::stage::geometry::Block;
use crate::stage::{v, Stage, Vec3, DT};

/// Whether a wall that a script pushes up the arm ever reaches the near plane.
fn pushed_wall_clips(speed: f32, near: f32) -> bool {
    let mut stage = Stage::third_person();
    stage.lens().z_near = near;
    // Side on, the wall meets a corner of the near plane first, which is the worst case.
    stage.orbit().set_angles(45.0, 20.0);
    let (start, end) = (Block::wall_behind(-6.0), Block::wall_behind(-1.0));
    let beside = Block::wall_left(-7.0);
    [(start, end.centre), (beside, Block::wall_left(-1.5).centre)].into_iter().any(
        |(block, end)| {
            let wall = stage.add(block);
            stage.wait(2.0);
            let mut clips = false;
            while stage.geometry.blocks[0].centre != end && !clips {
                let centre = stage.geometry.blocks[0].centre;
                let next = if (end - centre).norm() < speed * DT {
                    end
                } else {
                    centre + (end - centre).normalize() * speed * DT
                };
                stage.geometry.blocks[0].centre = next;
                stage.put(wall, next);
                stage.tick(DT);
                clips = !stage.is_clear();
            }
            stage.remove_last(wall);
            clips
        },
    )
}

/// The largest change, from one tick to the next, in where the camera is relative to a steadily walking player.
fn jitter(place: Vec3) -> f32 {
    let mut stage = Stage::third_person();
    stage.orbit().set_angles(30.0, 15.0);
    let walk = |stage: &mut Stage, time: f32| stage.walk_to(place + v(2.9, 0.0, 3.1) * time);
    let offsets = stage.record(8.0, walk, |stage| stage.eye() - stage.position(stage.player));
    offsets[240..].windows(2).map(|pair| (pair[1] - pair[0]).norm()).fold(0.0, f32::max)
}

pub fn report() {
    println!();
    for near in [0.025, 0.05, 0.1] {
        let safe = (1..200)
            .map(|step| step as f32 * 0.25)
            .take_while(|speed| !pushed_wall_clips(*speed, near))
            .last();
        println!(
            "A script-moved wall never clips a {near} m near plane up to {} m/s",
            safe.unwrap_or(0.0)
        );
    }
    for far in [0.0, 1000.0, 10_000.0] {
        println!("Jitter {far} m from the origin: {:.3} mm", jitter(v(far, 0.0, 0.0)) * 1000.0);
    }
}
