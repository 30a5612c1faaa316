//! Poses as they will be drawn.
//!
//! During scripts, a node's global transform is a tick old. The product of the local transforms
//! above it is what this tick draws, whether physics or a script moved it.

use super::hierarchy::{node, node_mut, parent, upward};
use super::overrides;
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
    let mut in_parent = world;
    if above != Matrix4::identity() {
        let origin = without_scale(&above);
        let inverse = above.fixed_view::<3, 3>(0, 0).try_inverse()?;
        in_parent.position = inverse * (world.position - origin.position);
        in_parent.rotation = origin.rotation.inverse() * world.rotation;
    }
    Some(undo_import(node(graph, handle)?.local_transform(), in_parent))
}

/// The position and rotation that give a transform a pose. An imported node may have more rotations
/// and pivots round its own, which the engine applies too.
fn undo_import(transform: &Transform, pose: Pose) -> Pose {
    let before: Quat = **transform.pre_rotation();
    let after: Quat = **transform.post_rotation();
    let pivots = [
        transform.rotation_offset(),
        transform.rotation_pivot(),
        transform.scaling_offset(),
        transform.scaling_pivot(),
    ];
    let has_pivots = pivots.iter().any(|pivot| ***pivot != Vec3::zeros());
    if before == Quat::identity() && after == Quat::identity() && !has_pivots {
        return pose;
    }
    let rotation = before.inverse() * pose.rotation * after;
    let turned = transform.clone().set_position(Vec3::zeros()).set_rotation(rotation).matrix();
    Pose { position: pose.position - turned.column(3).xyz(), rotation }
}

/// A node's local pose, moved by an offset in metres along the axes that it is drawn with.
pub(crate) fn offset_local(graph: &Graph, handle: NodeHandle, offset: Pose) -> Pose {
    let Some(transform) = node(graph, handle).map(|node| node.local_transform()) else {
        return Pose::default();
    };
    let drawn = Pose {
        position: transform.matrix().column(3).xyz(),
        rotation: **transform.pre_rotation()
            * **transform.rotation()
            * transform.post_rotation().inverse(),
    };
    let position = offset.position / unit_length(graph, handle);
    undo_import(transform, drawn.then(Pose { position, ..offset }))
}

/// The pose of a node below `top`, without our offsets, in metres along the axes of `top`.
pub(crate) fn rest_below(graph: &Graph, top: NodeHandle, below: NodeHandle) -> Pose {
    let between = upward(graph, below).take_while(|(handle, _)| *handle != top);
    let matrices = between.map(|(_, node)| overrides::original_matrix(node));
    let matrix = matrices.fold(Matrix4::identity(), |below, above| above * below);
    let Some(node) = node(graph, top) else { return Pose::default() };
    if matrix == Matrix4::identity() {
        return Pose::default();
    }
    let Pose { position, rotation } = without_scale(&matrix);
    let scale: Vec3 = **node.local_transform().scale() * unit_length(graph, top);
    let pose = Pose { position: position.component_mul(&scale), rotation };
    Some(pose).filter(Pose::is_usable).unwrap_or_default()
}

/// A node's world pose, without our offsets to it or to any node above it.
pub(crate) fn at_rest(graph: &Graph, handle: NodeHandle) -> Option<Pose> {
    let matrices = upward(graph, handle).map(|(_, node)| overrides::original_matrix(node));
    Some(without_scale(&matrices.reduce(|below, above| above * below)?)).filter(Pose::is_usable)
}

pub(crate) fn write_world(graph: &mut Graph, handle: NodeHandle, world: Pose) {
    if let Some(pose) = to_local(graph, handle, world) {
        write_local(graph, handle, pose);
    }
}

/// Turns a node to a world rotation, where it stands.
pub(crate) fn write_world_rotation(graph: &mut Graph, handle: NodeHandle, rotation: Quat) {
    if let Some(above) = drawn(graph, parent(graph, handle)) {
        let turned = Pose { rotation: above.rotation.inverse() * rotation, ..Pose::default() };
        let rotation = undo_import(graph[handle].local_transform(), turned).rotation;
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
        /// The cosine of half of 5°. Within that, a straight line is as good as an arc, and far cheaper.
        const NEAR: f32 = 0.999;
        let from = self.pose.rotation;
        let to = end.pose.rotation;
        let rotation = if from.dot(&to) > NEAR {
            from.nlerp(&to, fraction)
        } else {
            slerp(from, to, fraction)
        };
        let pose =
            Pose { position: self.pose.position.lerp(&end.pose.position, fraction), rotation };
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
