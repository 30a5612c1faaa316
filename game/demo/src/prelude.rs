//! What every script of the demo uses.

pub use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
pub use fyrox::core::{pool::Handle, variable::InheritableVariable};
pub use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
pub use fyrox::plugin::error::{GameError, GameResult};
pub use fyrox::scene::{graph::Graph, node::Node};
pub use fyrox::script::{ScriptContext, ScriptTrait};
pub use fyrox::{event::Event, graph::SceneGraph, keyboard::KeyCode};
pub use fyrox_camera_rig::*;

/// The script on a linked node.
pub fn script<T: ScriptTrait>(graph: &mut Graph, node: Handle<Node>) -> Result<&mut T, GameError> {
    let missing = || GameError::str(format!("A linked node has no {}", std::any::type_name::<T>()));
    graph.try_get_node_mut(node)?.try_get_script_mut().ok_or_else(missing)
}

/// A scene's first script of a kind, with its node.
pub fn first<T: ScriptTrait>(graph: &Graph) -> Option<(Handle<Node>, &T)> {
    graph.pair_iter().find_map(|(handle, node)| Some((handle, node.try_get_script()?)))
}

pub fn all<T: ScriptTrait>(graph: &mut Graph) -> impl Iterator<Item = &mut T> {
    graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut())
}

/// The length of this tick, which in a pause is nothing.
pub fn game_time(ctx: &mut ScriptContext) -> f32 {
    ctx.dt * f32::from(!SceneCameras::of(&mut ctx.scene.graph).is_paused())
}

pub fn is_in_cutscene(graph: &mut Graph) -> bool {
    view(graph, 0).is_some_and(|view| view.is_in_cutscene())
}

pub fn view_of(graph: &mut Graph, player: u32) -> Result<View<'_>, GameError> {
    view(graph, player).ok_or_else(|| GameError::str("The player has no camera"))
}
