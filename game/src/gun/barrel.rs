//! Measures a gun: which way its barrel points, and how long it is.

use crate::prelude::*;
use fyrox::core::math::aabb::AxisAlignedBoundingBox;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Barrel {
    /// From the gun's own axes to those whose +Z is the barrel, and whose +Y is the gun's top.
    pub turn: Quat,
    /// Metres from the gun's origin to its muzzle, if it has a mesh.
    pub length: Option<f32>,
}

impl Barrel {
    /// The barrel is the +Z of `origin`, unless the model was turned so that another axis faces forward,
    /// and is longest along that. `facing` is the rotation of the view or the character that holds it.
    pub fn measure(
        graph: &Graph,
        origin: NodeHandle,
        model: NodeHandle,
        facing: Option<Quat>,
        is_in_view: bool,
    ) -> Option<Self> {
        let at = pose::drawn(graph, origin)?;
        let bounds = bounds_from(graph, model, at);
        let reach = |axis: Vec3| {
            Some(bounds?.center().dot(&axis) + bounds?.half_extents().dot(&axis.abs()))
        };
        let mut turn = Quat::identity();
        if let Some(facing) = facing {
            let local = at.rotation.inverse() * facing;
            let forward = nearest_axis(local * Vec3::z());
            // A hand points a gun every way, so there the model must reach furthest along that axis.
            let fits = match bounds {
                Some(bounds) => {
                    let half = bounds.half_extents();
                    half.dot(&forward.abs()) >= half.max() - TOLERANCE
                        && (is_in_view || bounds.center().dot(&forward) >= -TOLERANCE)
                }
                None => is_in_view,
            };
            if forward != Vec3::z() && fits {
                let up = nearest_axis(project_on_plane(local * Vec3::y(), forward));
                turn = Quat::face_towards(&forward, &up);
            }
        }
        Some(Self { turn, length: reach(turn * Vec3::z()).map(|metres| metres.max(0.0)) })
    }
}

/// Metres by which two sizes may differ, and be the same.
const TOLERANCE: f32 = 1e-3;

fn nearest_axis(direction: Vec3) -> Vec3 {
    let index = direction.iamax();
    Vec3::ith(index, 1f32.copysign(direction[index]))
}

/// The box round a model's meshes, as seen from a pose. A hidden one, such as a muzzle flash, is left out.
fn bounds_from(graph: &Graph, model: NodeHandle, from: Pose) -> Option<AxisAlignedBoundingBox> {
    let to_local = pose::Placement { pose: from.inverse(), scale: Vec3::repeat(1.0) }.matrix();
    extent::mesh_bounds_in(graph, model, &to_local)
}
