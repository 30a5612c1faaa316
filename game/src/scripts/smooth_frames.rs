//! Frames between ticks, for fast displays.

use crate::files::preset::PresetResource;
use crate::rig::frame::{Frame, Stage};
use crate::rig::part::{Part, Presence};
use crate::rig::script::script;
use crate::rig::slot::Slot;
use crate::settings::{prelude::*, window::SmoothFramesTuning};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;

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
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: SmoothFramesTuning,
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    slot: Slot<SmoothFramesTuning>,
    presence: Presence,
}

script!(SmoothFrames(SmoothFramesTuning));

impl Part for SmoothFrames {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Choose]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        if *self.tuned().enabled {
            let (wish, speed) = (&mut frame.commons.smoothing, self.tuned().snap_speed());
            wish.snap_speed = Some(wish.snap_speed.map_or(speed, |other| other.min(speed)));
            wish.nodes.extend(self.nodes.iter());
        }
    }
}
