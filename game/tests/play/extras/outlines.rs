//! Bounds of any shape.

use crate::stage::{at, framing::Vec2, geometry::Block, v, Node, Stage, Vec3, DT};
use crate::{largest, near, seeds};
use fastrand::Rng;
use fyrox::core::algebra::Vector2;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMapBuilder, Tiles};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use fyrox_camera_rig::tuning::BoundsShape;

/// An L: 60 by 20 m, with an arm of 30 by 30 m on top of its right half.
const L_CORNERS: [[f32; 2]; 6] =
    [[-30.0, 0.0], [30.0, 0.0], [30.0, 50.0], [0.0, 50.0], [0.0, 20.0], [-30.0, 20.0]];
/// Half the stage's 2D view.
const HALF: Vec2 = Vec2::new(80.0 / 9.0, 5.0);

fn polygon(stage: &mut Stage, corners: &[[f32; 2]]) -> Node {
    let folder = stage.pivot(Node::NONE, Vec3::zeros());
    corners.iter().for_each(|[x, y]| _ = stage.pivot(folder, v(*x, *y, 0.0)));
    folder
}

fn within(new: impl FnOnce(&mut Stage) -> Node, shape: BoundsShape) -> Stage {
    let mut stage = Stage::two_d();
    let bounds = new(&mut stage);
    stage.framing().set_bounds(bounds);
    let tuning = &mut stage.framing().tuning;
    (*tuning.follow.bounds_shape, *tuning.compose.dead_width, *tuning.compose.dead_height) =
        (shape, 0.0, 0.0);
    stage
}

/// Metres that the view reaches outside the L.
fn overhang(stage: &Stage) -> f32 {
    let (low, high) = (stage.eye().xy() - HALF, stage.eye().xy() + HALF);
    largest([-30.0 - low.x, -low.y, high.x - 30.0, high.y - 50.0, (-low.x).min(high.y - 20.0)])
}

fn eye_at(stage: &mut Stage, x: f32, y: f32) -> Vec2 {
    stage.walk_to(v(x, y, 0.0));
    stage.framing().snap();
    stage.wait(0.1);
    stage.eye().xy()
}

#[test]
fn points_tiles_colliders_and_a_mesh_all_give_the_l_and_by_default_only_points_do() {
    let kinds: [fn(&mut Stage) -> Node; 4] = [
        |stage| polygon(stage, &L_CORNERS),
        |stage| {
            let mut tiles = Tiles::default();
            let cells = (-30..30).flat_map(|x| (0..50).map(move |y| Vector2::new(x, y)));
            // A tile map's X is the world's −X. An unpainted tile inside is no obstacle.
            for cell in cells.filter(|it| (it.y < 20 || it.x < 0) && *it != Vector2::new(-12, 31)) {
                tiles.insert(cell, TileDefinitionHandle::new(0, 0, 0, 0));
            }
            TileMapBuilder::new(at(Vec3::zeros()))
                .with_tiles(&tiles)
                .build(stage.graph_mut())
                .to_base()
        },
        |stage| {
            let body = stage.sensor(Block::between([-30.0, 0.0, -1.0], [30.0, 20.0, 1.0]));
            let arm = stage.body(
                RigidBodyType::Static,
                Vec3::zeros(),
                ColliderShape::cuboid(15.0, 20.0, 1.0),
                true,
            );
            let collider = stage.graph()[arm].children()[0];
            stage.link(collider, body);
            stage.put(collider, v(15.0, 20.0, 0.0));
            body
        },
        |stage| {
            let folder = stage.pivot(Node::NONE, Vec3::zeros());
            for (centre, size) in
                [(v(0.0, 10.0, 0.0), v(60.0, 20.0, 1.0)), (v(15.0, 35.0, 0.0), v(30.0, 30.0, 1.0))]
            {
                crate::extras::fading::mesh(
                    stage,
                    folder,
                    centre,
                    size,
                    &crate::extras::fading::red(),
                );
            }
            folder
        },
    ];
    for (index, kind) in kinds.into_iter().enumerate() {
        let mut stage = within(kind, BoundsShape::Outline);
        for (place, eye) in [
            ([-20.0, 19.0], [-20.0, 15.0]),
            ([1.0, 40.0], [HALF.x, 40.0]),
            ([10.0, 30.0], [10.0, 30.0]),
            ([-29.0, 1.0], [-30.0 + HALF.x, 5.0]),
        ] {
            near!(
                (eye_at(&mut stage, place[0], place[1]) - Vec2::from(eye)).norm(),
                0.0,
                1e-2,
                "for kind {index} at {place:?}"
            );
        }
        assert_eq!(fyrox_camera_rig::tooling::problems(stage.graph()), []);
        let y = eye_at(&mut within(kind, BoundsShape::Box), -20.0, 19.0).y;
        assert!(index == 2 || (y < 16.0) == (index == 0), "for kind {index}");
    }
}

#[test]
fn it_glides_round_the_inner_corner_with_the_player_in_view_and_rests_inside() {
    for gap in [0.5, 2.0, 4.0] {
        let mut stage = within(|stage| polygon(stage, &L_CORNERS), BoundsShape::Box);
        let path = |along: f32| v(along.min(0.0) + gap, 20.0 - gap + along.max(0.0), 0.0);
        stage.walk_to(path(-20.0));
        stage.wait(0.5);
        for way in [1.0, -1.0] {
            let walk = |stage: &mut Stage, time: f32| {
                stage.walk_to(path(way * (5.0 * time - 20.0).min(20.0)))
            };
            let frames = stage.record(12.0, walk, |it| {
                (it.eye(), it.place(it.position(it.player)).amax(), overhang(it))
            });
            let step = largest(frames.windows(2).map(|pair| (pair[1].0 - pair[0].0).norm()));
            let outside = frames.iter().filter(|it| it.2 > 0.3).count();
            assert!(
                step < 0.6 && largest(frames.iter().map(|it| it.1)) <= 1.001 && outside < 45,
                "{gap}: {step} m, {outside} ticks"
            );
            assert!(frames[719].2 < 1e-2 && frames[719].0 == frames[718].0);
        }
    }
}

#[test]
fn a_corridor_that_is_narrower_than_the_view_centres_it_and_a_slanted_wall_is_followed() {
    let with_corridor = [
        [-30.0, 0.0],
        [0.0, 0.0],
        [0.0, 8.0],
        [40.0, 8.0],
        [40.0, 12.0],
        [0.0, 12.0],
        [0.0, 20.0],
        [-30.0, 20.0],
    ];
    let mut stage = within(|stage| polygon(stage, &with_corridor), BoundsShape::Box);
    for (x, y, eye) in [
        (20.0, 8.5, [20.0, 10.0]),
        (39.0, 11.0, [40.0 - HALF.x, 10.0]),
        (-1.0, 10.0, [-HALF.x, 10.0]),
    ] {
        near!((eye_at(&mut stage, x, y) - Vec2::from(eye)).norm(), 0.0, 1e-2, "at {x}, {y}");
    }
    let mut stage = within(
        |stage| polygon(stage, &[[-50.0, -50.0], [50.0, -50.0], [50.0, 50.0]]),
        BoundsShape::Box,
    );
    *stage.framing().tuning.follow.bounds_give_way = false;
    stage.shake().add_trauma(1.0);
    let walk =
        |stage: &mut Stage, time: f32| stage.walk_to(v(5.0 * time - 10.0, 5.0 * time - 14.0, 0.0));
    let overhangs =
        stage.record(4.0, walk, |it| largest(it.corners(2).map(|corner| corner.y - corner.x)));
    assert!(largest(overhangs.clone()) < 1e-2 && overhangs[239] > -1e-2, "{}", largest(overhangs));
}

#[test]
fn on_any_walk_the_player_is_in_view_and_the_view_rests_inside() {
    for seed in seeds(12) {
        let (rng, mut stage) = (
            &mut Rng::with_seed(seed),
            within(|stage| polygon(stage, &L_CORNERS), BoundsShape::Box),
        );
        let mut feet = v(15.0, 10.0, 0.0);
        for _ in 0..6 {
            let goal = v(rng.f32() * 30.0 - 15.0, 5.0 + rng.f32() * 30.0, 0.0);
            for _ in 0..330 {
                let next = feet + (goal - feet).cap_magnitude(0.2);
                let tries = [next, v(next.x, feet.y, 0.0), v(feet.x, next.y, 0.0)];
                feet = tries.into_iter().find(|it| it.x > 0.5 || it.y < 19.5).unwrap_or(feet);
                stage.walk_to(feet);
                stage.tick(DT);
                assert!(stage.place(feet).amax() <= 1.001, "seed {seed} at {feet}");
            }
            stage.wait(3.0);
            assert!(overhang(&stage) < 1e-2, "seed {seed} at {feet}: {}", overhang(&stage));
        }
    }
}

#[test]
fn a_platform_that_floats_inside_the_walls_is_no_hole_and_an_edit_is_noticed() {
    let walls = |stage: &mut Stage| {
        let mut tiles = Tiles::default();
        let cells = (-30..30i32).flat_map(|x| (0..40).map(move |y| Vector2::new(x, y)));
        let is_wall = |it: &Vector2<i32>| [-30, 29].contains(&it.x) || [0, 39].contains(&it.y);
        for cell in cells.filter(|it| is_wall(it) || it.y == 19 && it.x.abs() < 4) {
            tiles.insert(cell, TileDefinitionHandle::new(0, 0, 0, 0));
        }
        TileMapBuilder::new(at(Vec3::zeros())).with_tiles(&tiles).build(stage.graph_mut()).to_base()
    };
    let mut stage = within(walls, BoundsShape::Outline);
    near!((eye_at(&mut stage, 0.0, 20.5) - Vec2::new(0.0, 20.5)).norm(), 0.0, 1e-2);

    let mut stage = within(|stage| polygon(stage, &L_CORNERS), BoundsShape::Box);
    near!(eye_at(&mut stage, -20.0, 19.0).y, 15.0, 1e-2);
    let folder = stage.framing().bounds[0];
    let others = stage.graph()[folder].children()[4..].to_vec();
    for corner in others {
        stage.move_by(corner, Vec3::y() * 2.0);
    }
    stage.wait(4.0);
    near!(stage.eye().y, 17.0, 1e-2);
}
