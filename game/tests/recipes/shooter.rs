use fyrox::core::{algebra::Vector3, pool::Handle};
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::{look_of, GunKickback};

/// Gives the point where the bullet lands.
pub fn shoot(graph: &mut Graph, rig: Handle<Node>, gun: Handle<Node>) -> Option<Vector3<f32>> {
    let muzzle = graph[gun].global_position();
    let aim = look_of(graph, rig)?.aim_point(muzzle, 200.0)?;
    graph[gun].try_get_script_mut::<GunKickback>()?.fire();
    Some(aim.obstruction.map_or(aim.position, |cover| cover.position))
}
