//! The preview's player, on a level's colliders.

use super::{block, create};
use crate::preview_scene::{copy, PreviewNodes};
use crate::walk::{walker::WalkKeys, Walk};
use crate::{create::context::CreateContext, create::rigs, selection};
use fyrox::core::algebra::{Vector2, Vector3};
use fyrox::core::pool::Handle;
use fyrox::scene::{base::BaseBuilder, dim2, graph::Graph, node::Node, Scene};
use fyrox_camera_rig::tooling;

const SCREEN: Vector2<f32> = Vector2::new(1280.0, 720.0);
const FORWARD: WalkKeys = WalkKeys { right: 0.0, forward: 1.0, sprints: false, jumps: false };
const JUMP: WalkKeys = WalkKeys { forward: 0.0, jumps: true, ..FORWARD };

struct Course {
    scene: Scene,
    walk: Walk,
}

impl Course {
    /// The player's middle is 0.9 m above their feet.
    fn of(boxes: &[([f32; 3], [f32; 3])]) -> Self {
        let mut scene = Scene::new();
        for (centre, half) in boxes {
            block(&mut scene.graph, *centre, *half);
        }
        let player = block(&mut scene.graph, [0.0, 0.9, 0.0], [0.3, 0.9, 0.3]);
        Self::begin(scene, player, rigs::third_person)
    }

    fn begin(
        mut scene: Scene,
        body: Handle<Node>,
        rig: fn(&mut CreateContext) -> Handle<Node>,
    ) -> Self {
        let rig = create(rig, &mut scene.graph, Some(body));
        super::begin_preview(&mut scene, rig);
        let graph = &mut scene.graph;
        let nodes = PreviewNodes::of(graph, rig);
        let player = nodes.player(graph).unwrap();
        let mut walk = Walk::default();
        walk.begin(graph, player);
        copy::begin_walk(graph, nodes, (walk.present, player), SCREEN);
        Self { scene, walk }
    }

    /// Returns where their middle was in each tick.
    fn hold(&mut self, keys: WalkKeys, ticks: usize) -> Vec<Vector3<f32>> {
        let (graph, player) = (&mut self.scene.graph, self.walk.player);
        let tick = |_| {
            self.walk.advance(graph, keys).unwrap().perform(graph, player);
            tooling::tick(graph, 1.0 / 60.0, Some(SCREEN));
            selection::pose(graph, player.body).translation.vector
        };
        (0..ticks).map(tick).collect()
    }

    fn end(&mut self, keys: WalkKeys, ticks: usize) -> Vector3<f32> {
        *self.hold(keys, ticks).last().unwrap()
    }
}

const FLOOR: ([f32; 3], [f32; 3]) = ([0.0, -0.5, 0.0], [40.0, 0.5, 40.0]);

#[test]
fn they_walk_and_sprint_away_from_the_camera_and_stop_at_a_wall() {
    let mut course = Course::of(&[FLOOR, ([0.0, 2.0, 20.5], [40.0, 2.0, 0.5])]);
    let walk = course.hold(FORWARD, 60);
    let sprint = course.hold(WalkKeys { sprints: true, ..FORWARD }, 60);
    for (path, speed) in [(walk, 4.5), (sprint, 8.0)] {
        assert!(((path[59] - path[58]) * 60.0 - Vector3::z() * speed).norm() < 0.01);
    }
    let end = course.end(FORWARD, 200);
    assert!((end - Vector3::new(0.0, 0.9, 19.7)).norm() < 0.02, "{end:?}");
    let slid = course.end(WalkKeys { right: 1.0, ..FORWARD }, 60);
    assert!(slid.x < -2.5 && (slid.z - 19.7).abs() < 0.02, "{slid:?}");
}

#[test]
fn they_climb_stairs_drop_off_a_ledge_and_need_a_jump_for_a_crate() {
    let stairs = (0..5)
        .map(|it| it as f32)
        .map(|it| ([0.0, 0.0, 3.0 + it * 0.3], [2.0, 0.2 * (it + 1.0), 0.15]));
    let boxes: Vec<_> = stairs.chain([FLOOR, ([0.0, 0.0, 14.0], [2.0, 0.9, 2.0])]).collect();
    let mut course = Course::of(&boxes);
    let path = course.hold(FORWARD, 200);
    let top = path.iter().map(|it| it.y).fold(0.0, f32::max);
    assert!((top - 1.9).abs() < 0.01, "{top}");
    assert!((path[199] - Vector3::new(0.0, 0.9, 11.7)).norm() < 0.02, "{:?}", path[199]);
    let on_crate = course.end(WalkKeys { jumps: true, ..FORWARD }, 50);
    assert!((on_crate.y - 1.8).abs() < 0.01 && on_crate.z > 12.0, "{on_crate:?}");
}

#[test]
fn a_jump_lands_again_under_a_ceiling_and_in_a_level_with_no_floor() {
    let ceiling = ([0.0, 2.7, 0.0], [5.0, 0.5, 5.0]);
    for (boxes, height) in [(vec![FLOOR], 1.1), (vec![FLOOR, ceiling], 0.4), (vec![], 1.1)] {
        let path = Course::of(&boxes).hold(JUMP, 90);
        let top = path.iter().map(|it| it.y - 0.9).fold(0.0, f32::max);
        assert!(
            (top - height).abs() < 0.01 && (path[89].y - 0.9).abs() < 0.01,
            "{top} of {height}"
        );
    }
}

#[test]
fn a_2d_player_runs_and_jumps_or_with_no_gravity_walks_up_the_screen() {
    fn body(graph: &mut Graph, centre: [f32; 2], half: [f32; 2], gravity: f32) -> Handle<Node> {
        let shape = dim2::collider::ColliderShape::cuboid(half[0], half[1]);
        let collider = dim2::collider::ColliderBuilder::new(BaseBuilder::new()).with_shape(shape);
        let base = BaseBuilder::new().with_child(collider.build(graph));
        let body =
            dim2::rigidbody::RigidBodyBuilder::new(base).with_gravity_scale(gravity).build(graph);
        graph[body].set_position(Vector3::new(centre[0], centre[1], 0.0));
        body.to_base()
    }
    for (gravity, end) in [(1.0, [-3.7, 0.9]), (0.0, [-3.1, 4.1])] {
        let mut scene = Scene::new();
        for (centre, half) in
            [([0.0, -0.5], [9.0, 0.5]), ([-4.5, 2.5], [0.5, 2.5]), ([0.0, 5.5], [9.0, 0.5])]
        {
            body(&mut scene.graph, centre, half, 0.0);
        }
        let player = body(&mut scene.graph, [0.0, 0.9], [0.3, 0.9], gravity);
        let found =
            Course::begin(scene, player, rigs::two_d).end(WalkKeys { right: 1.0, ..FORWARD }, 180);
        assert!((found - Vector2::from(end).push(0.0)).norm() < 0.02, "{found:?}");
    }
}

#[test]
fn in_random_clutter_they_never_end_up_in_a_box() {
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        let clutter = (0..40).map(|_| {
            (
                [between(-9.0, 9.0), between(0.0, 2.5), between(-9.0, 9.0)],
                [(); 3].map(|_| between(0.05, 1.0)),
            )
        });
        let mut boxes: Vec<_> = clutter.filter(|([x, _, z], _)| x.hypot(*z) > 2.0).collect();
        boxes.push(FLOOR);
        let mut course = Course::of(&boxes);
        for _ in 0..12 {
            let (right, forward) = (between(-1.0, 1.0), between(-1.0, 1.0));
            let keys = WalkKeys { right, forward, sprints: true, jumps: between(0.0, 1.0) < 0.3 };
            for middle in course.hold(keys, 40) {
                let is_inside = |(centre, half): &([f32; 3], [f32; 3])| {
                    ((middle - Vector3::from(*centre)).abs() - Vector3::from(*half)).max() < 0.0
                };
                assert!(middle.y > 0.89 && !boxes.iter().any(is_inside), "seed {seed}: {middle:?}");
            }
        }
    }
}

#[test]
fn the_record_leaves_out_long_waits_and_keeps_the_last_half_minute() {
    let mut course = Course::of(&[FLOOR]);
    course.hold(WalkKeys::default(), 100);
    assert!(!course.walk.can_loop());
    course.hold(FORWARD, 60);
    course.hold(WalkKeys::default(), 600);
    assert!((3.0..3.2).contains(&course.walk.duration()), "{}", course.walk.duration());
    course.hold(FORWARD, 2000);
    assert!((course.walk.duration() - 30.0).abs() < 1e-3);
}

#[test]
fn the_preview_keeps_the_games_speed_on_slow_frames_and_one_tick_a_frame_on_uneven_ones() {
    let ticks = |frames: &[f32]| -> Vec<usize> {
        let mut clock = crate::preview::clock::PreviewClock::default();
        frames.iter().cycle().take(120).map(|seconds| clock.advance(*seconds)).collect()
    };
    assert_eq!(ticks(&[0.013, 0.0203]), [1; 120]);
    for frame in [0.005, 0.04, 0.3] {
        let seconds = ticks(&[frame]).iter().sum::<usize>() as f32 / 60.0;
        assert!((seconds - 120.0 * frame).abs() < 0.05, "{seconds} s in frames of {frame}");
    }
}
