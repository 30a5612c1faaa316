//! Stands the player beside the speaker of a previewed dialogue, where the game would have them.

use super::PreviewNodes;
use crate::create::shots::TALKING_DISTANCE;
use crate::walk::frame::{Player, WalkFrame};
use crate::{selection, walk::walker::Figure};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::tooling::{self, Level};
use fyrox_camera_rig::{tuning::Staging, CameraSequence, FixedShot};

/// Degrees from the way that the speaker faces, in the order that they are tried.
const TURNS: [f32; 8] = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];

/// The one whom a previewed shot, or the first that stages a dialogue, has the player speak with.
fn speaker(graph: &Graph, nodes: PreviewNodes, body: Handle<Node>) -> Option<Handle<Node>> {
    let sequence = graph.try_get_script_of::<CameraSequence>(nodes.sequence).ok();
    let listed = sequence.iter().flat_map(|it| it.shots.iter().map(|shot| shot.rig));
    let rigs = [nodes.previewed_node].into_iter().chain(listed);
    let mut shots = rigs.filter_map(|rig| graph.try_get_script_of::<FixedShot>(rig).ok());
    let shot = shots.find(|it| *it.active_tuning().dialogue.staging != Staging::Off)?;
    let partner = if shot.partner.is_some() { *shot.partner } else { body };
    match [*shot.target, partner] {
        [speaker, other] | [other, speaker] if other == body && speaker != body => Some(speaker),
        _ => None,
    }
}

/// It needs a tick to know who the player is. One who stands near already is left there.
pub fn bring_player_to_speaker(graph: &mut Graph, nodes: PreviewNodes) -> Option<()> {
    let player: Player = nodes.player(graph)?;
    let speaker = speaker(graph, nodes, player.body)?;
    let figure = Figure::of(graph, player.body)?;
    let centre = tooling::middle_of(graph, speaker)?;
    if (centre - figure.feet).norm() < 2.0 * TALKING_DISTANCE {
        return None;
    }
    let whole = tooling::body_above(graph, speaker).unwrap_or(speaker);
    let level = Level::without(graph, &[player.body, whole]);
    let gaze = selection::pose(graph, speaker) * Vector3::z();
    let ways = TURNS.map(|turn| {
        let yaw = gaze.x.atan2(gaze.z) + turn.to_radians();
        Vector3::new(yaw.sin(), 0.0, yaw.cos())
    });
    let room = |way: Vector3<f32>| {
        level.sweep(centre, way, TALKING_DISTANCE, figure.radius()).unwrap_or(TALKING_DISTANCE)
    };
    let way = ways.into_iter().min_by(|a, b| room(*b).total_cmp(&room(*a)))?;
    let beside = centre + way * room(way);
    let depth = level.sweep(beside, -Vector3::y(), figure.height, figure.radius());
    let drop = depth.map_or(figure.height / 2.0, |depth| depth + figure.radius());

    let mut frame = WalkFrame { pose: selection::pose(graph, player.body), ..WalkFrame::default() };
    frame.pose.translation.vector += beside - Vector3::y() * drop - figure.feet;
    if !figure.is_2d {
        frame.pose.rotation = UnitQuaternion::face_towards(&-way, &Vector3::y());
    }
    frame.place_body(graph, player);
    Some(())
}
