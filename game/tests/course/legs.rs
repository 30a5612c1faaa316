//! The levels of the obstacle course, and how the player moves through each.

use crate::stage::geometry::{Block, Geometry};
use crate::stage::{v, yawed, Quat, Vec3, DT};
use fastrand::Rng;

const PLAYER_RADIUS: f32 = 0.35;

/// The player's feet, and the angles that they ask for.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub feet: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

pub struct Leg {
    pub name: &'static str,
    pub geometry: Geometry,
    pub steps: Vec<Step>,
}

/// For this many seconds, walk at this velocity (x, z) while turning by this much (yaw, pitch).
type Move = (f32, [f32; 2], [f32; 2]);

/// Speed builds up and dies away as a character's does, and each turn starts and ends as a hand's does.
fn leg(name: &'static str, mut geometry: Geometry, start: [f32; 4], moves: &[Move]) -> Leg {
    if !geometry.has_hills {
        geometry.blocks.push(Block::floor());
    }
    let mut now = Step {
        feet: geometry.stand(v(start[0], 0.0, start[1]), PLAYER_RADIUS),
        yaw: start[2],
        pitch: start[3],
    };
    let (mut steps, mut velocity) = (vec![now], Vec3::zeros());
    for &(seconds, [x, z], [yaw, pitch]) in moves {
        let (from, ticks) = (now, (seconds / DT).round());
        let ramp = (0.15 / seconds).min(0.5);
        let area = |fraction: f32| {
            if fraction < ramp {
                fraction * fraction / (2.0 * ramp)
            } else {
                fraction - ramp / 2.0
            }
        };
        for tick in 1..=ticks as u32 {
            let fraction = tick as f32 / ticks;
            let turned = if fraction < 0.5 {
                area(fraction) / (1.0 - ramp)
            } else {
                1.0 - area(1.0 - fraction) / (1.0 - ramp)
            };
            velocity += (v(x, 0.0, z) - velocity).cap_magnitude(35.0 * DT);
            let feet = geometry.stand(now.feet + velocity * DT, PLAYER_RADIUS);
            now = Step { feet, yaw: from.yaw + yaw * turned, pitch: from.pitch + pitch * turned };
            steps.push(now);
        }
    }
    Leg { name, geometry, steps }
}

fn blocks(blocks: impl IntoIterator<Item = Block>) -> Geometry {
    Geometry { blocks: blocks.into_iter().collect(), has_hills: false }
}

fn turn(seconds: f32, yaw: f32, pitch: f32) -> Move {
    (seconds, [0.0; 2], [yaw, pitch])
}

fn walk(seconds: f32, x: f32, z: f32) -> Move {
    (seconds, [x, z], [0.0; 2])
}

fn rest(seconds: f32) -> Move {
    turn(seconds, 0.0, 0.0)
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// Crates, posts, walls and tilted beams, over a square of `size` metres with its middle left free.
pub fn clutter(rng: &mut Rng, count: usize, size: f32) -> Vec<Block> {
    let piece = |_| {
        let mut between = |low, high| between(rng, low, high);
        let (kind, x, z) =
            (between(0.0, 4.0) as u32, between(-0.5, 0.5) * size, between(-0.5, 0.5) * size);
        let (lift, size, tilt) = match kind {
            0 => (0.0, v(between(0.6, 2.0), between(0.6, 2.6), between(0.6, 2.0)), 0.0),
            1 => (0.0, v(between(0.08, 0.5), between(3.0, 6.0), between(0.08, 0.5)), 0.0),
            2 => (0.0, v(between(2.0, 5.0), between(2.0, 4.0), 0.3), 0.0),
            _ => (
                between(2.6, 3.6),
                v(between(2.0, 4.0), 0.3, between(0.3, 2.0)),
                between(-0.2, 0.2),
            ),
        };
        let rotation = yawed(between(0.0, 360.0)) * Quat::from_axis_angle(&Vec3::z_axis(), tilt);
        Block { rotation, ..Block::new(v(x, lift + size.y / 2.0, z), size) }
    };
    (0..count)
        .map(piece)
        .filter(|block| (block.nearest(v(0.0, 1.0, 0.0)) - v(0.0, 1.0, 0.0)).norm() > 1.0)
        .collect()
}

/// A player who walks, sprints, strafes, stops and looks about at random, and keeps near the middle.
fn roam(rng: &mut Rng, seconds: f32) -> Vec<Move> {
    let (mut moves, mut time, mut yaw, mut pitch, mut place) =
        (Vec::new(), 0.0, 0.0, 15.0, Vec3::zeros());
    while time < seconds {
        let duration = between(rng, 0.6, 2.0);
        let turn = if rng.f32() < 0.3 { 0.0 } else { between(rng, -110.0, 110.0) * duration };
        let tilt = between(rng, -10.0, 35.0) - pitch;
        let way = [0.0, 0.0, 0.0, 45.0, -45.0, 90.0, -90.0, 180.0][rng.usize(..8)];
        let direction = if place.norm() > 12.0 {
            -place.normalize()
        } else {
            yawed(yaw + turn / 2.0 + way) * Vec3::z()
        };
        let velocity = direction * [0.0, 2.0, 4.0, 4.0, 7.0][rng.usize(..5)];
        moves.push((duration, [velocity.x, velocity.z], [turn, tilt]));
        (time, yaw, pitch, place) =
            (time + duration, yaw + turn, pitch + tilt, place + velocity * duration);
    }
    moves
}

pub fn random_room(seed: u64, seconds: f32) -> Leg {
    let rng = &mut Rng::with_seed(seed);
    leg("clutter", blocks(clutter(rng, 110, 44.0)), [0.0, 0.0, 0.0, 15.0], &roam(rng, seconds))
}

pub fn hills() -> Leg {
    let geometry = Geometry { blocks: Vec::new(), has_hills: true };
    leg("heightfield", geometry, [0.0, 0.0, 0.0, 15.0], &roam(&mut Rng::with_seed(3), 25.0))
}

pub fn built() -> Vec<Leg> {
    let circles = [
        turn(4.0, 360.0, 0.0),
        rest(0.5),
        turn(2.5, -360.0, 10.0),
        rest(0.5),
        turn(6.0, 360.0, -15.0),
    ];
    let corridor = [
        Block::between([-1.3, 0.0, 0.0], [-1.0, 2.6, 22.0]),
        Block::between([1.0, 0.0, 0.0], [1.3, 2.6, 22.0]),
        Block::between([-1.3, 2.3, 0.0], [1.3, 2.6, 22.0]),
    ];
    let doorway = [
        Block::between([-15.0, 0.0, 0.0], [-0.7, 4.0, 0.3]),
        Block::between([0.7, 0.0, 0.0], [15.0, 4.0, 0.3]),
        Block::between([-0.7, 2.3, 0.0], [0.7, 4.0, 0.3]),
    ];
    let row = |count: u32, pitch: f32, width: f32| {
        blocks((0..count).map(move |index| Block::post(index as f32 * pitch, -2.0, width)))
    };
    let flick = |yaw| [turn(0.25, yaw, 0.0), rest(1.25)];
    let through_door = [
        walk(1.75, 0.0, 4.0),
        (1.0, [3.5, 0.5], [90.0, 0.0]),
        walk(1.0, 4.0, 0.0),
        turn(1.5, -180.0, 0.0),
        walk(1.875, -4.0, 0.0),
        (0.9, [0.0, -3.0], [-90.0, 0.0]),
        walk(2.0, 0.0, -4.0),
    ];
    vec![
        leg("wall", blocks([Block::wall_left(0.8)]), [0.0, 0.0, 90.0, 12.0], &circles),
        leg(
            "corner",
            blocks([Block::wall_left(0.7), Block::wall_behind(-0.7)]),
            [0.0, 0.0, 135.0, 12.0],
            &circles,
        ),
        leg(
            "low corridor",
            blocks(corridor),
            [0.0, -6.0, 0.0, 18.0],
            &[
                walk(3.5, 0.0, 4.0),
                (1.0, [0.0, 3.0], [35.0, 0.0]),
                (1.5, [0.0, 3.0], [-70.0, -10.0]),
                turn(3.5, 395.0, 10.0),
                walk(4.0, 0.0, 4.0),
            ],
        ),
        leg("doorway", blocks(doorway), [0.0, -6.0, 0.0, 15.0], &through_door),
        leg(
            "colonnade",
            row(8, 2.5, 0.8),
            [-4.0, 0.0, 0.0, 12.0],
            &[walk(10.0, 2.5, 0.0), rest(0.5), walk(5.0, -5.0, 0.0)],
        ),
        leg(
            "thin poles",
            row(8, 2.0, 0.1),
            [-3.0, 0.0, 0.0, 12.0],
            &[walk(4.0, 5.0, 0.0), walk(6.0, -2.0, 0.0), walk(5.0, -1.2, 0.0)],
        ),
        leg(
            "fence",
            row(40, 0.35, 0.1),
            [-3.0, 0.0, 0.0, 12.0],
            &[walk(7.0, 3.0, 0.0), rest(0.5), walk(4.0, -5.0, 0.0)],
        ),
        leg(
            "flicks",
            blocks([Block::wall_behind(-1.5)]),
            [0.0, 0.0, 180.0, 12.0],
            &[180.0, 180.0, -180.0, -180.0].map(flick).concat(),
        ),
        leg(
            "looking up",
            blocks([]),
            [0.0, 0.0, 0.0, 20.0],
            &[
                turn(1.0, 0.0, -50.0),
                (2.0, [0.0, 4.0], [90.0, 0.0]),
                turn(1.0, 0.0, 50.0),
                turn(0.4, 0.0, -50.0),
                rest(1.0),
                turn(0.4, 0.0, 50.0),
                rest(1.0),
            ],
        ),
        leg(
            "backing up",
            blocks([Block::wall_behind(-8.0)]),
            [0.0, 0.0, 0.0, 12.0],
            &[
                walk(1.6, 0.0, -6.0),
                walk(1.3, 0.0, 6.0),
                rest(0.7),
                walk(4.0, 0.0, -2.0),
                walk(2.0, 3.0, 0.0),
                walk(2.0, 0.0, 4.0),
            ],
        ),
        random_room(1, 25.0),
        random_room(2, 25.0),
    ]
}
