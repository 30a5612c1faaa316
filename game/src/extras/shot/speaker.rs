//! One who takes part in a dialogue: where their face is, and what their body hides.

use crate::physics::passers_by::{self, USUAL_PLAYER_HEIGHT};
use crate::{physics::region::WorldBox, prelude::*};
use fyrox::scene::collider::{Collider, ColliderShape};
use parry3d::query::Ray;
use parry3d::shape::{Capsule, Cuboid, Shape};

/// In heights of the speaker.
const FACE_RADIUS: f32 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Speaker {
    pub node: NodeHandle,
    pub face: Vec3,
    /// In metres.
    pub height: f32,
    /// The box round their colliders, or else their meshes.
    body: Option<WorldBox>,
    is_capsule: bool,
}

impl Speaker {
    /// `face_height` is a fraction of the node's height.
    pub fn of(graph: &Graph, node: NodeHandle, face_height: Option<f32>) -> Option<Self> {
        let face = extent::at_height(graph, node, face_height)?;
        let whole = hierarchy::whole_of(graph, node);
        let body = passers_by::drawn_box(graph, whole).or_else(|| {
            let bounds = extent::mesh_bounds(graph, whole)?;
            let pose = Pose { position: bounds.center(), ..Pose::default() };
            Some(WorldBox { pose, half: bounds.half_extents() })
        });
        let is_capsule = |node: &Node| {
            node.cast::<Collider>()
                .is_some_and(|it| matches!(it.shape(), ColliderShape::Capsule(_)))
        };
        let height = body.map(|it| it.half.y * 2.0).filter(|height| *height > 0.0);
        Some(Self {
            node,
            face,
            height: height.unwrap_or(USUAL_PLAYER_HEIGHT),
            body,
            is_capsule: hierarchy::below(graph, whole, is_capsule).is_some(),
        })
    }

    pub fn moved_by(mut self, travel: Vec3) -> Self {
        self.face += travel;
        if let Some(body) = &mut self.body {
            body.pose.position += travel;
        }
        self
    }

    /// In metres.
    pub fn face_radius(&self) -> f32 {
        self.height * FACE_RADIUS
    }

    /// Whether their body is between two points.
    pub fn is_between(&self, from: Vec3, to: Vec3) -> bool {
        self.ask_body(|shape, to_local| {
            let ray =
                Ray::new(to_local.apply(from).into(), (to_local.rotation * (to - from)).into());
            shape.intersects_local_ray(&ray, 1.0)
        })
    }

    /// Whether their body touches a sphere.
    pub fn touches(&self, centre: Vec3, radius: f32) -> bool {
        self.ask_body(|shape, to_local| {
            shape.distance_to_local_point(to_local.apply(centre).into(), true) < radius
        })
    }

    fn ask_body(&self, ask: impl Fn(&dyn Shape, Pose) -> bool) -> bool {
        let Some(WorldBox { pose, half }) = self.body else { return false };
        let radius = half.xz().max();
        if self.is_capsule && radius <= half.y {
            ask(&Capsule::new_y(half.y - radius, radius), pose.inverse())
        } else {
            ask(&Cuboid::new(half.into()), pose.inverse())
        }
    }
}
