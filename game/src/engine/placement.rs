//! A node's matrix, in parts that can be blended.

use super::pose;
use crate::math::{easing::slerp, Pose, Vec3};
use fyrox::core::algebra::{Isometry3, Matrix4};
use fyrox::scene::transform::Transform;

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
        Self { pose: pose::without_scale(matrix), scale }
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
