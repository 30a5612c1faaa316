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
    let frames = stage.on_display(144.0).play(4.0, [0.0; 2], walk);
    let path: Vec<f32> = frames.iter().skip(10).map(|it| it.eye.x).collect();
    assert!(largest(crate::changes(&path).map(f32::abs)) < 0.6 && path[path.len() - 1] > 17.0);
}

/// Adds a second 2D player to the group.
fn partner(stage: &mut Stage, x: f32) -> Node {
    let body =
        stage.body_2d(RigidBodyType::KinematicPositionBased, v(x, 0.0, 0.0), [1.0, 1.0], false);
    stage.framing().others.push(fyrox_camera_rig::tuning::FramedTarget::new(body));
    body
}

fn two_rooms(stage: &mut Stage) {
    let rooms = [(0.0, 40.0), (50.0, 60.0)]
        .map(|(x, width)| stage.room(v(x, 0.0, 0.0), v(width, 30.0, 1.0)));
    *stage.framing().bounds = rooms.to_vec();
}

#[test]
fn a_group_is_held_across_rooms_and_so_is_its_survivor() {
    let mut stage = Stage::two_d();
    two_rooms(&mut stage);
    let second = partner(&mut stage, 18.0);
    stage.wait(2.0);
    stage.remove(stage.player);
    let run = |stage: &mut Stage, time: f32| stage.put(second, v(18.0 + 6.0 * time, 0.0, 0.0));
    let seen =
        stage.record(4.0, run, |stage| (stage.eye(), stage.place(stage.position(second)).x.abs()));
    let (path, places): (Vec<Vec3>, Vec<f32>) = seen.into_iter().unzip();
    // The view stops at a room's edge, so a player touches the screen's edge as they pass it.
    near!(largest(places), 1.0, 0.02);
    assert!(jerk(&path) < 0.25);

    let mut stage = Stage::two_d();
    two_rooms(&mut stage);
    stage.walk_to(v(15.0, 0.0, 0.0));
    partner(&mut stage, 23.0);
    stage.wait(2.0);
    assert!(largest([15.0, 23.0].map(|x| stage.place(v(x, 0.0, 0.0)).x.abs())) < 0.9);
}

#[test]
fn the_zoom_of_a_group_or_of_the_wheel_stops_at_what_the_room_holds() {
    for by_wheel in [false, true] {
        let mut stage = Stage::two_d();
        let (room, second) =
            (stage.room(Vec3::zeros(), v(40.0, 22.5, 1.0)), partner(&mut stage, 0.0));
        stage.framing().set_bounds(room);
        let part = |stage: &mut Stage, time: f32| {
            let x = if by_wheel { 0.0 } else { (6.0 * time).min(17.0) };
            stage.walk_to(v(-x, 0.0, 0.0));
            stage.put(second, v(x, 0.0, 0.0));
            stage.framing().zoom(-f32::from(by_wheel));
        };
        let overhangs = stage.record(5.0, part, |stage| overhang(stage, v(20.0, 11.25, 1.0), 2));
        assert!(largest(overhangs) < 1e-3);
        near!(stage.size(), 11.25, 1e-2);
    }
}

#[test]
fn an_unscaled_pivot_stands_for_its_children_and_bounds_of_no_size_say_so() {
    let mut stage = Stage::two_d();
    let level = stage.pivot(Node::NONE, v(3.0, 0.0, 0.0));
    for x in [-28.0, 22.0] {
        crate::extras::fading::mesh(
            &mut stage,
            level,
            v(x, 0.0, 0.0),
            v(10.0, 20.0, 1.0),
            &crate::extras::fading::red(),
        );
    }
    stage.framing().set_bounds(level);
    stage.walk_to(v(28.0, 0.0, 0.0));
    stage.wait(0.1);
    near!(overhang(&stage, v(30.0, 10.0, 1.0), 2), 0.0, 1e-3);

    for size in [0.0, 1.0] {
        let (mut stage, log) = (Stage::two_d(), crate::stage::saving::LogCapture::open());
        let (room, rig) = (stage.room(Vec3::zeros(), Vec3::repeat(size)), stage.rig);
        stage.graph_mut()[rig].set_name("Unbounded");
        stage.framing().set_bounds(room);
        stage.walk_to(v(28.0, 0.0, 0.0));
        stage.wait(2.5);
        assert!(stage.place(v(28.0, 0.0, 0.0)).norm() < 0.2);
        assert_eq!(log.lines_with("\"Unbounded\" has bounds").len(), 1);
    }
}

#[test]
fn bounds_do_not_turn_a_shake_near_the_horizon_into_a_leap() {
    let mut stage = Stage::framed(0.0, 50.0);
    let room = stage.room(Vec3::zeros(), v(200.0, 8.0, 60.0));
    stage.framing().set_bounds(room);
    stage.wait(0.1);
    let rest = stage.eye();
    let shifts = stage.record(
        2.0,
        |stage, _| stage.shake().add_trauma(1.0),
        |stage| (stage.eye() - rest).norm(),
    );
    assert!((0.05..1.5).contains(&largest(shifts)));
}
