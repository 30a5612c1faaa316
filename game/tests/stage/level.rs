//! Builds bodies and colliders.

use super::geometry::{hill_height, Block};
use super::{at, v, Node, Stage, Vec3};
use fyrox::core::algebra::{Matrix4, Vector2};
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape, GeometrySource};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::terrain::TerrainBuilder;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colliders {
    Boxes,
    Meshes,
}

impl Stage {
    /// The collider is made before its body, which is the order that the engine takes longest to see.
    pub fn body(
        &mut self,
        kind: RigidBodyType,
        position: Vec3,
        shape: ColliderShape,
        is_sensor: bool,
    ) -> Node {
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(shape)
            .with_sensor(is_sensor)
            .build(self.graph_mut());
        let body = RigidBodyBuilder::new(at(position).with_child(collider)).with_body_type(kind);
        body.with_gravity_scale(0.0)
            .with_locked_rotations(true)
            .with_can_sleep(false)
            .build(self.graph_mut())
            .to_base()
    }

    /// A capsule 1.8 m tall, with its feet at the body's origin.
    pub fn person(&mut self, kind: RigidBodyType, feet: Vec3) -> Node {
        self.body(
            kind,
            feet,
            ColliderShape::capsule(v(0.0, 0.35, 0.0), v(0.0, 1.45, 0.0), 0.35),
            false,
        )
    }

    pub fn sensor(&mut self, block: Block) -> Node {
        self.body(
            RigidBodyType::Static,
            block.centre,
            ColliderShape::cuboid(block.half.x, block.half.y, block.half.z),
            true,
        )
    }

    pub fn add(&mut self, block: Block) -> Node {
        let (shape, mesh) = match self.colliders {
            Colliders::Boxes => {
                (ColliderShape::cuboid(block.half.x, block.half.y, block.half.z), None)
            }
            Colliders::Meshes => {
                let cube =
                    SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&(block.half * 2.0)));
                let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build();
                let mesh = MeshBuilder::new(BaseBuilder::new())
                    .with_surfaces(vec![surface])
                    .build(self.graph_mut());
                (ColliderShape::trimesh(vec![GeometrySource(mesh.to_base())]), Some(mesh))
            }
        };
        let body = self.body(RigidBodyType::Static, block.centre, shape, false);
        // Physics misplaces a body that is turned nearly half round. A box is the same either way.
        let turns = [block.rotation, block.rotation * super::yawed(180.0)];
        self.graph_mut()[body]
            .set_rotation(turns[usize::from(turns[1].w.abs() > turns[0].w.abs())]);
        if let Some(mesh) = mesh {
            self.graph_mut().link_nodes(mesh, body);
        }
        self.geometry.blocks.push(block);
        body
    }

    /// Removes the block that was added last.
    pub fn remove_last(&mut self, body: Node) {
        self.graph_mut().remove_node(body);
        self.geometry.blocks.pop();
    }

    pub fn add_hills(&mut self) {
        let terrain = TerrainBuilder::new(BaseBuilder::new())
            .with_chunk_size(Vector2::new(64.0, 64.0))
            .with_height_map_size(Vector2::new(67, 67))
            .with_width_chunks(-1..1)
            .with_length_chunks(-1..1)
            .build(self.graph_mut());
        self.graph_mut()[terrain]
            .for_each_height_map_pixel(|height, at| *height = hill_height(at.x, at.y));
        self.body(
            RigidBodyType::Static,
            Vec3::zeros(),
            ColliderShape::heightfield(GeometrySource(terrain.to_base())),
            false,
        );
        self.geometry.has_hills = true;
    }
}
