//! The edges of a framing camera's view.

use crate::stage::{at, geometry::Block, v, Node, Stage, Vec3, DT};
use crate::{jerk, largest, near, seeds};
use fastrand::Rng;
use fyrox::core::algebra::Vector2;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMapBuilder, Tiles};

/// Metres that the view reaches beyond a box about the origin, in the plane across an axis.
fn overhang(stage: &Stage, half: Vec3, axis: usize) -> f32 {
    let beyond = |corner: Vec3| (corner.abs() - half).remove_row(axis).max();
    largest(stage.corners(axis).map(beyond))
}

#[test]
fn at_random_shapes_zooms_and_shakes_the_picture_stays_inside() {
    let mut touched = 0;
    for seed in seeds(24) {
        let rng = &mut Rng::with_seed(seed);
        let is_above = rng.bool();
        let (yaw, pitch) = (rng.f32() * 360.0, 70.0 + rng.f32() * 20.0);
        let mut stage = if is_above { Stage::framed(yaw, pitch) } else { Stage::framed(0.0, 0.0) };
        if rng.bool() {
            stage.orthographic(3.0 + rng.f32() * 4.0);
        }
        stage.screen(rng.u32(500..1700), 720);
        let (axis, mut half) = (2 - usize::from(is_above), Vec3::repeat(110.0));
        half[axis] = 0.0;
        let room = stage.room(Vec3::zeros(), half * 2.0 + Vec3::repeat(1e-3));
        stage.framing().set_bounds(room);
        *stage.framing().tuning.follow.bounds_give_way = !is_above;
        let (mut feet, mut goal) = (Vec3::zeros(), Vec3::zeros());
        for tick in 0..300 {
            if tick % 60 == 0 {
                goal = half.map(|side| side * [-1.0, 1.0, rng.f32()][rng.usize(..3)]);
                stage.framing().zoom(rng.f32() * 10.0 - 5.0);
                stage.shake().add_trauma(1.0);
                stage.shake().punch_fov(0.1);
            }
            feet += (goal - feet).cap_magnitude(5.0);
            stage.walk_to(feet);
            stage.tick(DT);
            let over = overhang(&stage, half, axis);
            assert!(over < 0.01, "{over} m outside in tick {tick} of seed {seed}");
            touched += usize::from(over > -0.01);
        }
    }
    assert!(touched > 500, "the edge was reached only {touched} times");
}

#[test]
fn a_box_a_collider_and_a_tile_map_all_serve() {
    let kinds: [fn(&mut Stage) -> Node; 4] = [
        |stage| stage.room(Vec3::zeros(), v(40.0, 20.0, 1.0)),
        |stage| stage.sensor(Block::new(Vec3::zeros(), v(40.0, 20.0, 1.0))),
        |stage| stage.body_2d(RigidBodyType::Static, Vec3::zeros(), [40.0, 20.0], true),
        |stage| {
            let mut tiles = Tiles::default();
            for corner in [Vector2::new(-20, -10), Vector2::new(19, 9)] {
                tiles.insert(corner, TileDefinitionHandle::new(0, 0, 0, 0));
            }
            TileMapBuilder::new(at(Vec3::zeros()))
                .with_tiles(&tiles)
                .build(stage.graph_mut())
                .to_base()
        },
    ];
    for (index, kind) in kinds.into_iter().enumerate() {
        for side in [-1.0, 1.0] {
            let mut stage = Stage::two_d();
            let bounds = kind(&mut stage);
            stage.framing().set_bounds(bounds);
            stage.walk_to(v(19.0, 9.0, 0.0) * side);
            stage.tick(DT);
            let corner = Vector2::new(20.0 - 80.0 / 9.0, 5.0) * side;
            near!((stage.eye().xy() - corner).norm(), 0.0, 1e-3, "for kind {index}");
        }
    }
}

#[test]
fn bounds_that_are_smaller_than_the_picture_centre_it() {
    let mut stage = Stage::two_d();
    let shaft = stage.room(v(3.0, 0.0, 0.0), v(6.0, 100.0, 1.0));
    stage.framing().set_bounds(shaft);
    stage.walk_to(v(5.0, 20.0, 0.0));
    stage.wait(0.1);
    near!((stage.eye().xy() - Vector2::new(3.0, 20.0)).norm(), 0.0, 1e-3);
}

#[test]
fn it_glides_from_room_to_room_with_the_player_in_view() {
    for is_listed in [true, false] {
        let mut stage = Stage::two_d();
        let rooms = [0.0, 18.0].map(|x| stage.room(v(x, 0.0, 0.0), v(18.0, 10.0, 1.0)));
        *stage.framing().bounds = rooms[..1 + usize::from(is_listed)].to_vec();
        let walk = |stage: &mut Stage, time: f32| {
            stage.walk_to(v((6.0 * time).min(14.0), 0.0, 0.0));
            if !is_listed && 6.0 * time > 9.0 {
                stage.framing().set_bounds(rooms[1]);
            }
        };
        let read = |stage: &mut Stage| (stage.eye(), stage.place(stage.position(stage.player)));
        let (path, places): (Vec<_>, Vec<_>) = stage.record(5.0, walk, read).into_iter().unzip();
        assert!(path[85].x < 0.12 && jerk(&path) < 0.45, "{} and {}", path[85].x, jerk(&path));
        assert!(largest(places.iter().map(|place| place.amax())) < 1.02);
        near!(stage.eye().x, 18.0 - 1.0 / 9.0, 0.01);
    }
}

#[test]
fn a_tilted_or_turned_picture_crosses_its_bounds_only_so_as_not_to_lose_the_player() {
    let half = v(50.0, 0.0, 50.0);
    for (yaw, pitch, size) in [(0.0, 55.0, None), (45.0, 35.0, Some(6.0)), (0.0, 90.0, None)] {
        let mut stage = Stage::framed(yaw, pitch);
        size.into_iter().for_each(|size| stage.orthographic(size));
        let room = stage.room(Vec3::zeros(), v(100.0, 1e-3, 100.0));
        stage.framing().set_bounds(room);
        let (mut feet, mut path) = (Vec3::zeros(), Vec::new());
        for (x, z) in [(1.0, 0.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)] {
            for _ in 0..600 {
                feet += (v(x, 0.0, z) * 49.6 - feet).cap_magnitude(0.2);
                stage.walk_to(feet);
                stage.tick(DT);
                let (over, place) = (overhang(&stage, half, 1), stage.place(feet).amax());
                assert!(
                    place < 1.0,
                    "the player is at {place} from {feet:?} at a pitch of {pitch}"
                );
                assert!(over < 0.01 || pitch < 90.0 && place > 0.5, "{over} m outside at {feet:?}");
                path.push(stage.eye());
            }
        }
        assert!(largest(path.windows(2).map(|it| (it[1] - it[0]).norm())) < 0.5);
    }
}

#[test]
fn on_pixels_and_between_ticks_a_change_of_room_still_glides() {
    let mut stage = Stage::two_d();
    let rooms = [0.0, 18.0].map(|x| stage.room(v(x, 0.0, 0.0), v(18.0, 10.0, 1.0)));
    (*stage.framing().bounds, *stage.framing().tuning.pixels.snap) = (rooms.to_vec(), true);
    let walk = |stage: &mut Stage, time: f32| stage.walk_to(v((6.0 * time).min(14.0), 0.0, 0.0));
    let frames = stage.smoothed().on_display(144.0).play(4.0, [0.0; 2], walk);
    let path: Vec<f32> = frames.iter().skip(10).map(|it| it.eye.x).collect();
    assert!(largest(crate::changes(&path).map(f32::abs)) < 0.6 && path[path.len() - 1] > 17.0);
}
