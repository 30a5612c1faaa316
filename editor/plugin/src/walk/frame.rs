//! One tick of a walk: where the player was, and what they did to the camera. It holds no setting, so
//! it can be replayed under any tuning.

use crate::steps;
use fyrox::core::algebra::{Isometry3, Vector2};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::{view, CameraSequence, FramingCamera, OrbitCamera};

/// Who walks.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Player {
    pub number: u32,
    pub body: Handle<Node>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct CameraInput {
    /// Yaw and pitch, in degrees.
    pub turn: Vector2<f32>,
    pub zoom_notches: f32,
    pub is_aiming: bool,
    /// Whether they go on from a shot that waits, or skip a cutscene that doesn't.
    pub goes_on: bool,
}

#[derive(Clone, Copy, Default)]
pub struct WalkFrame {
    /// The body's, in the world.
    pub pose: Isometry3<f32>,
    /// The look's yaw and pitch before this tick, for a replay that starts here.
    pub angles: Option<Vector2<f32>>,
    pub input: CameraInput,
}

impl WalkFrame {
    /// The player as they are now.
    pub fn of(graph: &mut Graph, player: Player) -> Self {
        let angles = view(graph, player.number)
            .and_then(|mut view| view.look().map(|look| Vector2::new(look.yaw(), look.pitch())));
        Self { pose: crate::selection::pose(graph, player.body), angles, ..Self::default() }
    }

    pub fn place_body(&self, graph: &mut Graph, player: Player) {
        let Ok(parent) = graph.try_get_node(player.body).map(|it| it.parent()) else { return };
        let position = steps::to_local(graph, parent, self.pose.translation.vector);
        let rotation =
            crate::selection::pose(graph, parent).rotation.inverse() * self.pose.rotation;
        graph[player.body].set_position(position);
        graph[player.body].set_rotation(rotation);
    }

    pub fn restore_angles(&self, graph: &mut Graph, player: Player) -> Option<()> {
        let angles = self.angles?;
        let mut view = view(graph, player.number)?;
        let mut look = view.look()?;
        look.set_angles(angles.x, angles.y);
        look.snap();
        Some(())
    }

    /// Does what the game would, before the cameras' tick.
    pub fn perform(&self, graph: &mut Graph, player: Player) {
        self.place_body(graph, player);
        let CameraInput { turn, zoom_notches, is_aiming, goes_on } = self.input;
        let Some(mut view) = view(graph, player.number) else { return };
        view.set_aiming(is_aiming);
        if let Some(mut look) = view.look().filter(|_| turn != Vector2::zeros()) {
            look.add_look(turn.x, turn.y);
        }
        if let Some(rig) = view.rig().filter(|_| zoom_notches != 0.0) {
            zoom(&mut graph[rig], zoom_notches);
        }
        if goes_on {
            graph.linear_iter_mut().filter_map(|it| it.try_get_script_mut()).for_each(go_on);
        }
    }
}

pub fn zoom(rig: &mut Node, notches: f32) {
    if let Some(orbit) = rig.try_get_script_mut::<OrbitCamera>() {
        orbit.zoom(notches);
    } else if let Some(framing) = rig.try_get_script_mut::<FramingCamera>() {
        framing.zoom(notches);
    }
}

fn go_on(sequence: &mut CameraSequence) {
    match sequence.current_shot() {
        Some(index) if sequence.shots[index].waits => sequence.next_shot(),
        Some(_) => sequence.skip(),
        None => {}
    }
}
