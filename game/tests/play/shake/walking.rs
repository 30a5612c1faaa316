//! Head bob and the landing dip go by whether there is a floor.

use crate::stage::{geometry::Block, v, Stage};
use crate::{largest, smallest};

fn walker() -> Stage {
    let mut stage = Stage::first_person();
    *stage.shake().tuning.walk.dip = 0.03;
    stage
}

/// The height of the tread at some metres along a stair that goes down.
fn tread(z: f32) -> f32 {
    -0.17 * (z / 0.3).floor().max(0.0)
}

#[test]
fn stairs_are_ground_with_or_without_colliders() {
    for (speed, has_colliders) in [(3.0, true), (7.0, true), (3.0, false)] {
        let mut stage = walker();
        for z in (0..50).filter(|_| has_colliders).map(|step| step as f32 * 0.3) {
            stage.add(Block::between([-2.0, -20.0, z], [2.0, tread(z + 0.1), z + 0.3]));
        }
        let walk =
            |stage: &mut Stage, time: f32| stage.walk_to(v(0.0, tread(speed * time), speed * time));
        let dips = stage.record(2.0, walk, |stage| stage.local(stage.shake).0.y);
        assert!(smallest(dips) > -0.01, "at {speed} m/s");
    }
}

#[test]
fn a_fast_way_up_a_stair_bobs_and_the_top_of_a_jump_does_not() {
    let mut stage = walker();
    *stage.shake().tuning.walk.bob = 0.05;
    for z in (0..50).map(|step| step as f32 * 0.3) {
        stage.add(Block::between([-2.0, -20.0, z], [2.0, -tread(z + 0.1), z + 0.3]));
    }
    let climb =
        |stage: &mut Stage, time: f32| stage.walk_to(v(0.0, 0.17 / 0.3 * 5.0 * time, 5.0 * time));
    let swings = stage.record(2.0, climb, |stage| stage.local(stage.shake).0.x.abs());
    assert!(largest(swings) > 0.045);

    let mut stage = walker();
    *stage.shake().tuning.walk.bob = 0.05;
    stage.add(Block::floor());
    let height = |time: f32| (6.0 * time - 4.9 * time * time).max(0.0);
    let jump = |stage: &mut Stage, time: f32| stage.walk_to(v(0.0, height(time), 5.0 * time));
    let shifts = stage.record(1.6, jump, |stage| stage.local(stage.shake).0);
    assert!(largest(shifts[30..60].iter().map(|it| it.norm())) < 0.003);
    assert!(smallest(shifts[70..].iter().map(|it| it.y)) < -0.08, "the landing must dip");
}
