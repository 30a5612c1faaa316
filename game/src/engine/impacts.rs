//! How hard a rigid body has just hit something, in 3D or in 2D.

use super::prelude::*;
use fyrox::scene::{collider::Collider, dim2, rigidbody::RigidBody};

/// Metres a second. A body that a contact slows by less is resting on it, or is being pushed into it.
const LEAST_CHANGE: f32 = 0.5;

pub(crate) fn velocity(graph: &Graph, body: NodeHandle) -> Option<Vec3> {
    let node = hierarchy::node(graph, body)?;
    let in_2d = || Some(node.cast::<dim2::rigidbody::RigidBody>()?.lin_vel().push(0.0));
    node.cast().map(RigidBody::lin_vel).or_else(in_2d)
}

/// The metres a second at which a body met what it touches. `before` is its velocity before the last
/// step of physics.
pub(crate) fn speed(graph: &Graph, body: NodeHandle, before: Vec3) -> f32 {
    let change = velocity(graph, body).unwrap_or(before) - before;
    let mut hardest = 0.0f32;
    // A normal points from the first body to the second.
    let mut meet = |bodies: [NodeHandle; 2], normal: Vec3| {
        let (other, push) =
            if bodies[0] == body { (bodies[1], -normal) } else { (bodies[0], normal) };
        if change.dot(&push) > LEAST_CHANGE {
            hardest = hardest.max((velocity(graph, other).unwrap_or_default() - before).dot(&push));
        }
    };
    for child in graph[body].children().iter().filter_map(|it| hierarchy::node(graph, *it)) {
        let pairs =
            child.cast::<Collider>().into_iter().flat_map(|it| it.active_contacts(&graph.physics));
        for it in pairs.flat_map(|pair| pair.manifolds).filter(|it| !it.points.is_empty()) {
            meet([it.rigid_body1.to_base(), it.rigid_body2.to_base()], it.normal);
        }
        let in_2d = child.cast::<dim2::collider::Collider>().into_iter();
        let pairs = in_2d.flat_map(|it| it.active_contacts(&graph.physics2d));
        for it in pairs.flat_map(|pair| pair.manifolds).filter(|it| !it.points.is_empty()) {
            meet([it.rigid_body1.to_base(), it.rigid_body2.to_base()], it.normal.push(0.0));
        }
    }
    hardest
}
