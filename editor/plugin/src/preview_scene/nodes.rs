//! Which nodes a preview of the selected one is about.

use crate::walk::frame::Player;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::{
    tooling, CameraRail, CameraSequence, CameraShake, FirstPersonLook, FixedShot, GunKickback,
    OrbitCamera,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PreviewNodes {
    /// The node whose gizmos are drawn.
    pub script_node: Handle<Node>,
    /// The node whose view is shown.
    pub previewed_node: Handle<Node>,
    /// The sequence that is, or lists, that node.
    pub sequence: Handle<Node>,
}

/// The selected node if it holds one of our scripts, or the rail whose point it is.
pub fn script_node(graph: &Graph, selected: Handle<Node>) -> Handle<Node> {
    let Ok(node) = graph.try_get_node(selected) else { return Handle::NONE };
    let is_point =
        graph.try_get_node(node.parent()).is_ok_and(|it: &Node| it.has_script::<CameraRail>());
    match (tooling::has_script(node), is_point) {
        (true, _) => selected,
        (false, true) => node.parent(),
        (false, false) => Handle::NONE,
    }
}

fn find<T: ScriptTrait>(
    graph: &Graph,
    is_wanted: impl Fn(Handle<Node>, &T) -> bool,
) -> Option<Handle<Node>> {
    let mut scripts =
        graph.pair_iter().filter_map(|(at, node)| Some((at, node.try_get_script::<T>()?)));
    scripts.find(|(at, script)| is_wanted(*at, script)).map(|(at, _)| at)
}

impl PreviewNodes {
    /// A rail is seen from a shot that rides it, and a gun on the camera in first person.
    pub fn of(graph: &Graph, script_node: Handle<Node>) -> Self {
        let is_in_view = graph[script_node].has_script::<GunKickback>()
            && graph.find_up(script_node, &mut Node::is_camera).is_some();
        let previewed_node = find(graph, |_, shot: &FixedShot| *shot.rail == script_node)
            .or_else(|| find(graph, |_, _: &FirstPersonLook| is_in_view))
            .unwrap_or(script_node);
        let lists = |at, it: &CameraSequence| {
            at == previewed_node
                || graph[previewed_node].has_script::<FixedShot>()
                    && it.shots.iter().any(|shot| shot.rig == previewed_node)
        };
        Self { script_node, previewed_node, sequence: find(graph, lists).unwrap_or_default() }
    }

    /// Seconds into the sequence at which the blend to the previewed shot is over.
    pub fn start_time(&self, graph: &Graph) -> f32 {
        let Ok(sequence) = graph.try_get_script_of::<CameraSequence>(self.sequence) else {
            return 0.0;
        };
        let mut shots = sequence.shots.iter().zip(tooling::shot_times(sequence));
        shots
            .find(|(shot, _)| shot.rig == self.previewed_node)
            .map_or(0.0, |(_, (_, blended))| blended)
    }

    pub fn player_number(&self, graph: &Graph) -> u32 {
        let sequence = graph.try_get_script_of::<CameraSequence>(self.sequence);
        sequence.map_or_else(|_| tooling::player_of(graph, self.previewed_node), |it| *it.player)
    }

    /// The one whose view it is, if they have a character. After a tick.
    pub fn player(&self, graph: &Graph) -> Option<Player> {
        let number = self.player_number(graph);
        let (_, body) = tooling::camera_and_body(graph, number);
        graph.is_valid_handle(body).then_some(Player { number, body })
    }

    /// After a tick. A volume, say, has no camera, and is seen through the player's.
    pub fn camera(&self, graph: &Graph) -> Handle<Node> {
        let is_gun = graph[self.script_node].has_script::<GunKickback>();
        let viewer = [self.sequence, if is_gun { self.script_node } else { self.previewed_node }]
            .into_iter()
            .find(|it| it.is_some());
        let own = tooling::camera_of(graph, viewer.unwrap_or_default());
        if own.is_some() || is_gun {
            return own;
        }
        tooling::camera_and_body(graph, self.player_number(graph)).0
    }

    /// The orbit that the view comes from.
    pub fn orbit(&self, graph: &Graph) -> Option<Handle<Node>> {
        let own = tooling::rig_of(graph, self.previewed_node);
        let rig = if own.is_some() { own } else { tooling::rig_of(graph, self.camera(graph)) };
        (self.sequence.is_none() && graph.try_get_script_of::<OrbitCamera>(rig).is_ok())
            .then_some(rig)
    }

    /// The shake that moves the view.
    pub fn shake(&self, graph: &Graph) -> Option<Handle<Node>> {
        let camera = Some(self.camera(graph))
            .filter(|it| graph.is_valid_handle(*it) && self.sequence.is_none())?;
        if graph[self.script_node].has_script::<CameraShake>() {
            return Some(self.script_node);
        }
        Some(tooling::shake_of(graph, camera)).filter(|it| it.is_some())
    }

    /// The selected node if it is a gun, or else the visible gun that kicks its view.
    pub fn gun(&self, graph: &Graph) -> Option<Handle<Node>> {
        let camera =
            Some(self.camera(graph)).filter(|it| it.is_some() && self.sequence.is_none())?;
        let is_held = |at: Handle<Node>| {
            graph[at].global_visibility() && tooling::camera_of(graph, at) == camera
        };
        find(graph, |at, _: &GunKickback| at == self.script_node)
            .or_else(|| find(graph, |at, _: &GunKickback| is_held(at)))
    }
}
