//! Switches on interpolation between ticks, for fast displays.

use crate::runtime::prelude::*;
use crate::settings::window::SmoothFramesTuning;

/// Frame interpolation: moves the cameras, their guns and their targets in every frame, however
/// fast the display is.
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
    /// More nodes to interpolate between ticks, such as enemies, each with all that is below it.
    pub nodes: InheritableVariable<Vec<Handle<Node>>>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: SmoothFramesTuning,
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    common: CommonState<SmoothFramesTuning>,
}

script!(SmoothFrames(SmoothFramesTuning), stages: [SelectRigs]);

impl CameraScript for SmoothFrames {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        if *self.tuned().enabled {
            let (request, speed) = (&mut tick.shared.interpolation, self.tuned().snap_speed());
            request.snap_speed = Some(request.snap_speed.map_or(speed, |other| other.min(speed)));
            request.nodes.extend(self.nodes.iter());
        }
    }
}
