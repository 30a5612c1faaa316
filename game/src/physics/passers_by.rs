//! Passers-by: other characters and small loose things. They don't push a camera or a gun.

use super::shape::{self, Shape};
use super::{region::WorldBox, sweep};
use crate::engine::{hierarchy::node, prelude::*};
use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use fyrox::scene::collider::{Collider, ColliderShape};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};

/// In the tag of a body or a collider, these overrule its shape and size.
const BLOCK_TAG: &str = "BlockCamera";
const PASS_TAG: &str = "PassCamera";

/// Metres. A player who has no collider is taken to be this tall.
pub(crate) const USUAL_PLAYER_HEIGHT: f32 = 1.8;
/// In heights of the player: the tallest and the widest character, and the longest loose thing.
const TALLEST_CHARACTER: f32 = 2.0;
const WIDEST_CHARACTER: f32 = 1.0;
const LONGEST_LOOSE_THING: f32 = 0.6;

/// Whether a collider belongs to a passer-by, for a player who is `player_height` metres tall.
pub(crate) fn includes(graph: &Graph, collider: &Collider, player_height: f32) -> bool {
    let Some(body) = node(graph, collider.parent()).and_then(|it| it.cast::<RigidBody>()) else {
        return false;
    };
    for tag in [collider.tag(), body.tag()] {
        if tag.contains(BLOCK_TAG) {
            return false;
        }
        if tag.contains(PASS_TAG) {
            return true;
        }
    }
    if body.body_type() == RigidBodyType::Static {
        return false;
    }
    let Some(bounds) = solid_bounds(graph, body) else { return false };
    let size = (bounds.max - bounds.min) / player_height;
    let is_loose = body.body_type() == RigidBodyType::Dynamic;
    let has_characters_size = size.y <= TALLEST_CHARACTER && size.xz().max() <= WIDEST_CHARACTER;
    (is_loose && size.max() <= LONGEST_LOOSE_THING)
        || (has_characters_size && stands(graph, body, size))
}

/// Whether a body is built as characters are: with a capsule, or else upright and kept from toppling.
fn stands(graph: &Graph, body: &RigidBody, size: Vec3) -> bool {
    let has_capsule =
        solids(graph, body).any(|(_, it)| matches!(it.shape(), ColliderShape::Capsule(_)));
    let cannot_topple = body.is_x_rotation_locked() && body.is_z_rotation_locked();
    // A swinging door can't topple either, but it is flat.
    let is_upright = size.y >= size.xz().max() && size.xz().min() * 3.0 >= size.xz().max();
    has_capsule || (cannot_topple && is_upright)
}

fn solids<'a>(
    graph: &'a Graph,
    body: &'a RigidBody,
) -> impl Iterator<Item = (NodeHandle, &'a Collider)> {
    let colliders = body.children().iter().filter_map(|child| {
        let collider = node(graph, *child)?.cast::<Collider>()?;
        Some((*child, collider))
    });
    colliders.filter(|(_, it)| it.is_enabled() && !it.is_sensor())
}

/// The box around a body's solid colliders, in its own axes.
fn solid_bounds(graph: &Graph, body: &RigidBody) -> Option<AxisAlignedBoundingBox> {
    let mut all = AxisAlignedBoundingBox::default();
    for (handle, _) in solids(graph, body) {
        let bounds = match shape::of(&graph[handle])? {
            Shape::Primitive(it) => {
                let local = WorldBox { pose: pose::local(graph, handle), half: it.half_extents() };
                let pose = Pose { position: local.pose.apply(it.centre), ..local.pose };
                AxisAlignedBoundingBox::unit().transform(&WorldBox { pose, ..local }.matrix())
            }
            Shape::Mesh(source) => {
                let mesh = node(graph, source)?;
                let to_body = pose::without_scale(&body.global_transform()).inverse();
                let to_body = pose::Placement { pose: to_body, scale: Vec3::repeat(1.0) }.matrix();
                mesh.local_bounding_box().transform(&(to_body * mesh.global_transform()))
            }
            Shape::Level(_) => return None,
        };
        all.add_box(bounds);
    }
    all.is_valid().then_some(all)
}

/// The box around a body's solid colliders, where it is drawn.
pub(crate) fn drawn_box(graph: &Graph, body: NodeHandle) -> Option<WorldBox> {
    let bounds = solid_bounds(graph, node(graph, body)?.cast()?)?;
    let at = pose::drawn(graph, body)?;
    let pose = Pose { position: at.apply(bounds.center()), ..at };
    Some(WorldBox { pose, half: bounds.half_extents() })
}

/// Visits the body of each passer-by near a line, once for each of its colliders.
pub(crate) fn each_near(
    graph: &Graph,
    [from, to]: [Vec3; 2],
    player_height: f32,
    visit: &mut dyn FnMut(NodeHandle),
) {
    let radius = (to - from).norm() / 2.0 + player_height / 2.0;
    sweep::each_near(graph, from.lerp(&to, 0.5), radius, |collider| {
        if !collider.is_sensor() && includes(graph, collider, player_height) {
            visit(collider.parent());
        }
    });
}
