//! Gives a weapon's model a kick-back that fits it.

use super::context::{above, holds, scripted, CreateContext};
use super::rigs::rounded;
use fyrox::core::algebra::{Isometry3, Vector3};
use fyrox::core::{math::aabb::AxisAlignedBoundingBox, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::{tooling, GunKickback};

/// Metres from a first-person camera.
const GUN_PLACE: Vector3<f32> = Vector3::new(-0.16, -0.15, 0.32);
/// Degrees between a model's +Z and the view, within which that is where its muzzle points.
const MOST_TURNED: f32 = 25.0;

/// For a first-person camera, to put a model below.
pub fn empty_gun() -> Node {
    let mut gun = scripted("Gun", GunKickback::default());
    gun.set_position(GUN_PLACE);
    gun
}

/// Whether a node could be a weapon's model that has no kick-back yet.
fn is_model(graph: &Graph, node: Handle<Node>) -> bool {
    let has_kickback = |it: &Node| it.has_script::<GunKickback>();
    let is_kicked = |model: &Node| {
        let mut guns =
            model.children().iter().filter_map(|it| graph[*it].try_get_script::<GunKickback>());
        has_kickback(model) || guns.any(|gun| *gun.model == model.handle())
    };
    holds(graph, node, Node::is_mesh)
        && !holds(graph, node, |it| it.is_camera() || has_kickback(it))
        && above(graph, node, is_kicked).is_none()
        && tooling::body_above(graph, node) != Some(node)
}

/// Whether a node is such a model, held before a camera.
pub fn is_held_model(graph: &Graph, node: Handle<Node>) -> bool {
    above(graph, node, Node::is_camera).is_some() && is_model(graph, node)
}

/// The box round a model's meshes, along the axes of `frame`. A hidden one, such as a muzzle flash,
/// is left out.
fn bounds(graph: &Graph, model: Handle<Node>, frame: Isometry3<f32>) -> AxisAlignedBoundingBox {
    let is_shown =
        |mesh| above(graph, mesh, |it| it.handle() == model || !it.visibility()) == Some(model);
    let meshes = graph.traverse_iter(model).filter(|(it, node)| node.is_mesh() && is_shown(*it));
    let mut bounds = AxisAlignedBoundingBox::default();
    for own in meshes
        .map(|(_, it)| (it.local_bounding_box(), it.global_transform()))
        .filter(|it| it.0.is_valid())
    {
        bounds.add_box(own.0.transform(&(frame.inverse().to_homogeneous() * own.1)));
    }
    bounds
}

/// A kick-back for a model, which pivots at `frame` and fires along its +Z.
fn fitted(ctx: &CreateContext, model: Handle<Node>, frame: Isometry3<f32>) -> GunKickback {
    let (graph, mut gun) = (&*ctx.graph, GunKickback::default());
    let along_barrel = bounds(graph, model, frame);
    if !along_barrel.is_valid() {
        return gun;
    }
    *gun.tuning.wall.length = rounded(along_barrel.max.z).max(0.0);
    gun.tuning.kick.pivot.z = rounded(along_barrel.min.z);
    if let Some(view) = above(graph, model, Node::is_camera).map(|it| ctx.pose(it)) {
        // A first guess puts the model's top on the crosshair.
        let in_view = bounds(graph, model, view);
        let shift = view * Vector3::new(-in_view.center().x, -in_view.max.y, 0.0);
        let parent = ctx.pose(graph[model].parent());
        *gun.tuning.sights.offset = parent.inverse_transform_vector(&shift).map(rounded);
    }
    gun
}

/// The script goes on a new child of the model. The engine would lose the values of the model's own
/// scripts, in every instance of a prefab, if the model got one more script or another parent.
fn add_to_model(ctx: &mut CreateContext, model: Handle<Node>) -> Handle<Node> {
    let own = ctx.pose(model);
    let view = above(ctx.graph, model, Node::is_camera).map_or(own, |it| ctx.pose(it));
    let is_turned = (own * Vector3::z()).angle(&(view * Vector3::z())) > MOST_TURNED.to_radians();
    let frame = if is_turned { Isometry3::from_parts(own.translation, view.rotation) } else { own };
    let mut gun = fitted(ctx, model, frame);
    *gun.model = model;
    ctx.notes.push(format!(
        "The muzzle is {} m ahead of the gun's origin. Press Aim, and drag the sights onto the crosshair. \
        Your code calls view(graph, 0)?.fire().",
        *gun.tuning.wall.length
    ));
    ctx.add_posed(model, scripted("Kick-Back", gun), frame)
}

pub fn gun(ctx: &mut CreateContext) -> Handle<Node> {
    match ctx.selected {
        Some(model) if is_model(ctx.graph, model) => add_to_model(ctx, model),
        Some(camera) if ctx.graph[camera].is_camera() => ctx.add(camera, empty_gun()),
        parent => ctx.add(parent.unwrap_or(ctx.root), scripted("Gun", GunKickback::default())),
    }
}
