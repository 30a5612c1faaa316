//! Rigs that follow the selected node, and the director.

use super::context::{scripted, CreateContext};
use fyrox::core::algebra::{Isometry3, UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::camera::{OrthographicProjection, Projection};
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::{
    tooling, CameraDirector, FirstPersonLook, FramingCamera, GunKickback, OrbitCamera,
};

/// Degrees down.
const ORBIT_PITCH: f32 = 10.0;
const TOP_DOWN_PITCH: f32 = 55.0;
/// Degrees. The engine's default camera is just under this on a 21:9 screen.
pub const MAX_HORIZONTAL_FOV: f32 = 125.0;
/// Metres from a first-person camera.
pub const GUN_PLACE: Vector3<f32> = Vector3::new(-0.16, -0.15, 0.32);

fn pitched(point: Vector3<f32>, degrees: f32) -> Isometry3<f32> {
    Isometry3::from_parts(
        point.into(),
        UnitQuaternion::from_scaled_axis(Vector3::x() * degrees.to_radians()),
    )
}

/// The topmost nodes that hold meshes and no camera, below a player or else the player itself.
fn models(graph: &Graph, player: Handle<Node>) -> Vec<Handle<Node>> {
    let holds =
        |node, is_wanted: fn(&Node) -> bool| graph.traverse_iter(node).any(|(_, it)| is_wanted(it));
    let tops = if graph[player].is_mesh() { &[player][..] } else { graph[player].children() };
    tops.iter()
        .copied()
        .filter(|top| holds(*top, Node::is_mesh) && !holds(*top, Node::is_camera))
        .collect()
}

pub fn third_person(ctx: &mut CreateContext) -> Handle<Node> {
    let head = ctx.selected.and_then(|player| tooling::head_of(ctx.graph, player));
    let mut orbit = OrbitCamera::following(ctx.selected.unwrap_or_default());
    *orbit.hidden_when_close = ctx.selected.map(|it| models(ctx.graph, it)).unwrap_or_default();
    let tuning = &mut orbit.tuning;
    (*tuning.lock_on.prefer_near, *tuning.lock_on.keep_distance) = (8.0, 5.0);
    *tuning.lens.max_horizontal_fov = MAX_HORIZONTAL_FOV;
    *tuning.aim.max_correction = 5.0;
    let pose = pitched(head.unwrap_or_default() + Vector3::new(-0.5, 0.9, -4.9), ORBIT_PITCH);
    let rig = ctx.add_posed(ctx.root, scripted("Camera Rig", orbit), pose);
    ctx.add_camera(rig, Projection::default());
    rig
}

pub fn first_person(ctx: &mut CreateContext) -> Handle<Node> {
    let eyes = ctx.selected.and_then(|player| tooling::head_of(ctx.graph, player));
    let mut look = FirstPersonLook::default();
    *look.tuning.lens.max_horizontal_fov = MAX_HORIZONTAL_FOV;
    let head = scripted("Head", look);
    let head = ctx.add_at(ctx.selected.unwrap_or(ctx.root), head, eyes.unwrap_or_default());
    let camera = ctx.add_camera(head, Projection::default());
    let gun = ctx.add(camera, scripted("Gun", GunKickback::default()));
    ctx.graph[gun].set_position(GUN_PLACE);
    head
}

fn framing(
    ctx: &mut CreateContext,
    name: &str,
    pitch: f32,
    projection: Projection,
) -> Handle<Node> {
    let mut framing = FramingCamera::following(ctx.selected.unwrap_or_default());
    *framing.tuning.lead.exact_peek = true;
    *framing.tuning.lens.max_horizontal_fov = MAX_HORIZONTAL_FOV;
    let middle = ctx.selected.and_then(|player| tooling::middle_of(ctx.graph, player));
    let back = Isometry3::translation(0.0, 0.0, -*framing.tuning.zoom.distance);
    let pose = pitched(middle.unwrap_or_default(), pitch) * back;
    let rig = ctx.add_posed(ctx.root, scripted(name, framing), pose);
    ctx.add_camera(rig, projection);
    rig
}

pub fn top_down(ctx: &mut CreateContext) -> Handle<Node> {
    framing(ctx, "Top-Down Rig", TOP_DOWN_PITCH, Projection::default())
}

pub fn two_d(ctx: &mut CreateContext) -> Handle<Node> {
    framing(ctx, "2D Rig", 0.0, Projection::Orthographic(OrthographicProjection::default()))
}

pub fn director(ctx: &mut CreateContext) -> Handle<Node> {
    let director = ctx.add(ctx.root, scripted("Camera Director", CameraDirector::default()));
    ctx.add_camera(director, Projection::default());
    director
}
