//! Rigs that follow the selected node, and the director.

use super::site::{scripted, Site};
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
    let holds = |node, is_it: fn(&Node) -> bool| graph.traverse_iter(node).any(|(_, it)| is_it(it));
    let tops = if graph[player].is_mesh() { &[player][..] } else { graph[player].children() };
    tops.iter()
        .copied()
        .filter(|top| holds(*top, Node::is_mesh) && !holds(*top, Node::is_camera))
        .collect()
}

pub fn third_person(site: &mut Site) -> Handle<Node> {
    let head = site.selected.and_then(|player| tooling::head_of(site.graph, player));
    let mut orbit = OrbitCamera::following(site.selected.unwrap_or_default());
    *orbit.hidden_when_close = site.selected.map(|it| models(site.graph, it)).unwrap_or_default();
    let pose = pitched(head.unwrap_or_default() + Vector3::new(-0.5, 0.9, -4.9), ORBIT_PITCH);
    let rig = site.add_posed(site.root, scripted("Camera Rig", orbit), pose);
    site.add_camera(rig, Projection::default());
    rig
}

pub fn first_person(site: &mut Site) -> Handle<Node> {
    let eyes = site.selected.and_then(|player| tooling::head_of(site.graph, player));
    let head = scripted("Head", FirstPersonLook::default());
    let head = site.add_at(site.selected.unwrap_or(site.root), head, eyes.unwrap_or_default());
    let camera = site.add_camera(head, Projection::default());
    let gun = site.add(camera, scripted("Gun", GunKickback::default()));
    site.graph[gun].set_position(GUN_PLACE);
    head
}

fn framing(site: &mut Site, name: &str, pitch: f32, projection: Projection) -> Handle<Node> {
    let framing = FramingCamera::following(site.selected.unwrap_or_default());
    let middle = site.selected.and_then(|player| tooling::middle_of(site.graph, player));
    let back = Isometry3::translation(0.0, 0.0, -*framing.tuning.zoom.distance);
    let pose = pitched(middle.unwrap_or_default(), pitch) * back;
    let rig = site.add_posed(site.root, scripted(name, framing), pose);
    site.add_camera(rig, projection);
    rig
}

pub fn top_down(site: &mut Site) -> Handle<Node> {
    framing(site, "Top-Down Rig", TOP_DOWN_PITCH, Projection::default())
}

pub fn flat(site: &mut Site) -> Handle<Node> {
    framing(site, "2D Rig", 0.0, Projection::Orthographic(OrthographicProjection::default()))
}

pub fn director(site: &mut Site) -> Handle<Node> {
    let director = site.add(site.root, scripted("Camera Director", CameraDirector::default()));
    site.add_camera(director, Projection::default());
    director
}
