//! What blocks the arm, and what doesn't.

use crate::near;
use crate::stage::{geometry::Block, v, Stage, Vec3, DT};
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::{
    BitMask, Collider, ColliderBuilder, ColliderShape, InteractionGroups,
};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::tuning::ProbeShape;

#[test]
fn the_players_own_colliders_do_not_block() {
    for probe in [ProbeShape::Sphere, ProbeShape::Ray] {
        let mut stage = Stage::plain_arm();
        *stage.orbit().tuning.collision.probe = probe;
        let backpack = ColliderBuilder::new(crate::stage::at(v(0.0, 1.4, -0.5)))
            .with_shape(ColliderShape::cuboid(0.3, 0.3, 0.2));
        let player = stage.player;
        stage.attach(player, backpack.build_node());
        let weapon = stage.body(
            RigidBodyType::KinematicPositionBased,
            v(0.0, 1.5, -1.0),
            ColliderShape::ball(0.3),
            false,
        );
        stage.graph_mut().link_nodes(weapon, player);
        stage.wait(0.5);
        near!(stage.arm(), 4.0, 1e-4);
        stage.add(Block::wall_behind(-3.0));
        stage.wait(0.5);
        near!(stage.arm(), 2.8, 0.005);
    }
}

#[test]
fn sensors_do_not_block() {
    for probe in [ProbeShape::Sphere, ProbeShape::Ray] {
        let mut stage = Stage::plain_arm();
        *stage.orbit().tuning.collision.probe = probe;
        stage.sensor(Block::new(Vec3::zeros(), Vec3::repeat(10.0)));
        stage.sensor(Block::new(v(0.0, 1.5, -1.0), v(4.0, 4.0, 0.05)));
        stage.add(Block::wall_behind(-3.0));
        stage.wait(0.5);
        near!(stage.arm(), 2.8, 0.005);
    }
}

#[test]
fn listed_nodes_and_other_groups_do_not_block() {
    let mut stage = Stage::plain_arm();
    let [listed, foliage, _] = [-1.0, -2.0, -3.0].map(|z| stage.add(Block::wall_behind(z)));
    let collider = stage.graph()[foliage].children()[0];
    let groups = InteractionGroups::new(BitMask::none().with(3), BitMask::all());
    stage.graph_mut()[collider].cast_mut::<Collider>().unwrap().set_collision_groups(groups);
    stage.orbit().ignored.push(listed);
    stage.tick(DT);
    near!(stage.arm(), 1.8, 0.005);
    *stage.orbit().tuning.collision.blocking_groups = BitMask::all().without(3);
    stage.wait(2.0);
    near!(stage.arm(), 2.8, 0.005);
}
