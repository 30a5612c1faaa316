//! Frames between ticks, for fast displays.

use crate::rig::frame::{Frame, Stage};
use crate::rig::part::{Part, Presence};
use crate::rig::script::script;
use crate::settings::{prelude::*, settings};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;

settings! {
    /// All the settings of a [`SmoothFrames`].
    SmoothFramesTuning {
        /// Off, each frame shows the last tick as it is.
        enabled: bool = true;
        /// Metres a second. A node whose speed changes by more in one tick was put there, and is drawn there at once.
        snap_speed: f32 = 30.0, [0.01, 100000.0, 1.0];
    }
}

/// Moves the cameras, their guns and their targets on every frame, however fast the display is.
///
/// Put one on any node. The game's ticks are the same with it and without it.
///
/// ```
/// # use fyrox::core::pool::Handle;
/// # use fyrox::scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder};
/// # use fyrox_camera_rig::SmoothFrames;
/// # fn smooth(graph: &mut Graph, enemies: Handle<Node>) {
/// let mut smooth = SmoothFrames::default();
/// smooth.nodes.push(enemies);
/// PivotBuilder::new(BaseBuilder::new().with_script(smooth)).build(graph);
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-000a-4c6e-9d1b-5f0a1c2e3a0a")]
#[visit(optional)]
pub struct SmoothFrames {
    /// More nodes to move between ticks, such as enemies, each with all that is below it.
    pub nodes: InheritableVariable<Vec<Handle<Node>>>,
    /// All the settings.
    pub tuning: SmoothFramesTuning,
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    presence: Presence,
}

script!(SmoothFrames);

impl Part for SmoothFrames {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Choose]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        if *self.tuning.enabled {
            let (wish, speed) = (&mut frame.commons.smoothing, self.tuning.snap_speed());
            wish.snap_speed = Some(wish.snap_speed.map_or(speed, |other| other.min(speed)));
            wish.nodes.extend(self.nodes.iter());
        }
    }
}
