//! Sets off an impulse from the game's own code.

use super::scene_cameras::SceneCameras;
use crate::camera::{impulse::Impulse, prelude::*};

impl Impulse {
    /// Shakes every camera in range.
    pub fn apply(&self, graph: &mut Graph) {
        if !SceneCameras::is_needed(graph) {
            return;
        }
        SceneCameras::with(graph, |cameras, graph| {
            let script_nodes = &cameras.scheduler(graph).shared.registry.script_nodes;
            self.shake_all(graph, script_nodes, NodeHandle::NONE);
        });
    }
}
