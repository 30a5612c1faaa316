//! The kinds of collider that the other tests' boxes, meshes and terrain leave out.

use crate::stage::{v, Node, Stage, Vec3};
use crate::{seeds, smallest};
use fyrox::core::algebra::Matrix4;
use fyrox::scene::collider::{ColliderShape, ConvexPolyhedronShape, GeometrySource};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::{mesh::MeshBuilder, rigidbody::RigidBodyType};

const CENTRE: Vec3 = v(0.0, 1.5, 0.0);

/// A shape about the origin, and whether a point is in it.
type Solid = (ColliderShape, fn(Vec3) -> bool);

fn solids(stage: &mut Stage) -> [Solid; 7] {
    let cube = SurfaceData::make_cube(Matrix4::new_scaling(2.0));
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build();
    let mesh = MeshBuilder::new(Default::default()).with_surfaces(vec![surface]).build_node();
    let mesh = stage.attach(Node::NONE, mesh);
    stage.put(mesh, CENTRE);
    let hull = ConvexPolyhedronShape { geometry_source: GeometrySource(mesh) };
    let corners = [v(-1.5, -1.5, 0.0), v(1.5, -1.5, 0.0), v(0.0, 1.5, 0.0)];
    [
        (ColliderShape::ball(1.3), |at| at.norm() < 1.3),
        (ColliderShape::cylinder(1.5, 1.0), |at| at.y.abs() < 1.5 && at.xz().norm() < 1.0),
        (ColliderShape::cone(1.5, 1.5), |at| at.y > -1.5 && at.xz().norm() < (1.5 - at.y) / 2.0),
        (ColliderShape::capsule_y(1.0, 0.8), |at| {
            (at - Vec3::y() * at.y.clamp(-1.0, 1.0)).norm() < 0.8
        }),
        (ColliderShape::Polyhedron(hull), |at| at.amax() < 1.0),
        (ColliderShape::triangle(corners[0], corners[1], corners[2]), |at| {
            at.z.abs() < 0.015 && at.y > -1.5 && at.x.abs() < (1.5 - at.y) / 2.0
        }),
        (ColliderShape::segment(-Vec3::y() * 3.0, Vec3::y() * 3.0), |at| at.xz().norm() < 0.02),
    ]
}

#[test]
fn random_walks_round_each_shape_never_clip() {
    for seed in seeds(28) {
        let (mut stage, rng) = (Stage::third_person(), &mut fastrand::Rng::with_seed(seed));
        let (shape, holds) = solids(&mut stage)[seed as usize % 7].clone();
        stage.body(RigidBodyType::Static, CENTRE, shape.clone(), false);
        let (reach, pace, turn) =
            (2.0 + rng.f32() * 2.0, rng.f32() - 0.5, 100.0 + rng.f32() * 200.0);
        let circle = |stage: &mut Stage, time: f32| {
            stage.walk_to(v((time * pace).sin(), 0.0, (time * pace).cos()) * reach);
            stage.orbit().set_angles(time * turn, 8.0 * (time * 1.7).sin());
        };
        let arms = stage.record(8.0, circle, |stage| {
            let (eye, view, height) =
                (stage.eye() - CENTRE, stage.view(), 37.5f32.to_radians().tan());
            let grid =
                (-8..=8).flat_map(|x| (-4..=4).map(move |y| (x as f32 / 8.0, y as f32 / 4.0)));
            let mut plane =
                grid.map(|(x, y)| eye + view * v(x * height * 21.0 / 9.0, y * height, 1.0) * 0.1);
            assert!(!holds(eye) && !plane.any(holds), "seed {seed} clips {shape:?}");
            stage.arm()
        });
        // A line is looked past, as a thin pole is.
        let is_thin = matches!(shape, ColliderShape::Segment(_));
        assert!(is_thin || smallest(arms) < 4.0, "seed {seed} never met {shape:?}");
    }
}

#[test]
fn an_eye_that_is_walked_into_a_segment_keeps_its_distance() {
    let mut stage = Stage::plain_arm();
    let wire = ColliderShape::segment(-Vec3::y() * 3.0, Vec3::y() * 3.0);
    stage.body(RigidBodyType::Static, v(0.0, 1.5, -4.0), wire, false);
    let walk = |stage: &mut Stage, time: f32| stage.walk_to(v(time - 2.0, 0.0, 0.0));
    let gaps = stage.record(4.0, walk, |stage| (stage.eye() - v(0.0, 1.5, -4.0)).norm());
    assert!(smallest(gaps) > 0.15);
}
