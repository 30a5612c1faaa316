//! Poses as they will be drawn.
//!
//! During scripts, a node's global transform is a tick old. The product of the local transforms
//! above it is what this tick draws, whether physics or a script moved it.

use super::hierarchy::{node, node_mut, parent, upward};
use super::prelude::*;
use fyrox::core::algebra::{Isometry3, Matrix3, Matrix4, Rotation3, UnitQuaternion};
use fyrox::scene::transform::Transform;

pub(crate) fn drawn_matrix(graph: &Graph, handle: NodeHandle) -> Matrix4<f32> {
    upward(graph, handle)
        .map(|(_, node)| node.local_transform().matrix())
        .reduce(|below, above| above * below)
        .unwrap_or_else(Matrix4::identity)
}

/// Where a node will be drawn in this tick, as a position and a rotation in world space.
///
/// In a script, `global_position` is a tick old. This is not: it takes in every move made so far,
/// by physics or by a script. So ask for a camera's at [`Moment::AfterCamera`](crate::Moment).
/// There is none if the node is gone or its transform isn't finite.
pub fn drawn_pose(
    graph: &Graph,
    node: Handle<Node>,
) -> Option<(Vector3<f32>, UnitQuaternion<f32>)> {
    drawn(graph, node).map(|pose| (pose.position, pose.rotation))
}

/// A node's world pose in this tick. `None` if the node is gone or its transform is broken.
pub(crate) fn drawn(graph: &Graph, handle: NodeHandle) -> Option<Pose> {
    node(graph, handle)?;
    Some(without_scale(&drawn_matrix(graph, handle))).filter(Pose::is_usable)
}

pub(crate) fn without_scale(matrix: &Matrix4<f32>) -> Pose {
    let axis = |index: usize| -> Vec3 { matrix.fixed_view::<3, 1>(0, index).into() };
    let forward = axis(2).try_normalize(1e-12);
    let left = axis(1).cross(&axis(2)).try_normalize(1e-12);
    let rotation = forward.zip(left).map_or_else(Quat::identity, |(forward, left)| {
        let basis = Matrix3::from_columns(&[left, forward.cross(&left), forward]);
        Quat::from_rotation_matrix(&Rotation3::from_matrix_unchecked(basis))
    });
    Pose { position: axis(3), rotation }
}

pub(crate) fn local(graph: &Graph, handle: NodeHandle) -> Pose {
    node(graph, handle).map_or_else(Pose::default, |node| {
        let transform = node.local_transform();
        Pose { position: **transform.position(), rotation: **transform.rotation() }
    })
}

/// Leaves an unchanged node alone: merely borrowing its transform makes the engine update its subtree.
pub(crate) fn write_local(graph: &mut Graph, handle: NodeHandle, pose: Pose) {
    if pose.is_usable() && local(graph, handle) != pose {
        if let Some(node) = node_mut(graph, handle) {
            node.local_transform_mut().set_position(pose.position).set_rotation(pose.rotation);
        }
    }
}

/// The local pose that draws the node at `world`.
pub(crate) fn to_local(graph: &Graph, handle: NodeHandle, world: Pose) -> Option<Pose> {
    let above = drawn_matrix(graph, parent(graph, handle));
    if above == Matrix4::identity() {
        return Some(world);
    }
    let origin = without_scale(&above);
    let inverse = above.fixed_view::<3, 3>(0, 0).try_inverse()?;
    Some(Pose {
        position: inverse * (world.position - origin.position),
        rotation: origin.rotation.inverse() * world.rotation,
    })
}

pub(crate) fn write_world(graph: &mut Graph, handle: NodeHandle, world: Pose) {
    if let Some(pose) = to_local(graph, handle, world) {
        write_local(graph, handle, pose);
    }
}

/// Turns a node to a world rotation, where it stands.
pub(crate) fn write_world_rotation(graph: &mut Graph, handle: NodeHandle, rotation: Quat) {
    if let Some(above) = drawn(graph, parent(graph, handle)) {
        let rotation = above.rotation.inverse() * rotation;
        write_local(graph, handle, Pose { rotation, ..local(graph, handle) });
    }
}

/// How many metres one unit of the node's local position is.
pub(crate) fn unit_length(graph: &Graph, handle: NodeHandle) -> f32 {
    drawn_matrix(graph, parent(graph, handle)).column(2).norm().max(1e-6)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub pose: Pose,
    pub scale: Vec3,
}

impl Placement {
    pub fn of(matrix: &Matrix4<f32>) -> Self {
        let basis = matrix.fixed_view::<3, 3>(0, 0);
        let mut scale = Vec3::from_fn(|axis, _| basis.column(axis).norm());
        // The rotation is read from Y and Z, so a mirror is in X.
        scale.x = scale.x.copysign(basis.determinant());
        Self { pose: without_scale(matrix), scale }
    }

    pub fn towards(&self, end: &Self, fraction: f32) -> Self {
        let pose = Pose {
            position: self.pose.position.lerp(&end.pose.position, fraction),
            rotation: slerp(self.pose.rotation, end.pose.rotation, fraction),
        };
        Self { pose, scale: self.scale.lerp(&end.scale, fraction) }
    }

    pub fn matrix(&self) -> Matrix4<f32> {
        let rigid = Isometry3::from_parts(self.pose.position.into(), self.pose.rotation);
        rigid.to_homogeneous().prepend_nonuniform_scaling(&self.scale)
    }

    pub fn transform(&self) -> Transform {
        let mut transform = Transform::identity();
        transform.set_position(self.pose.position).set_rotation(self.pose.rotation);
        transform.set_scale(self.scale);
        transform
    }
}
