//! Switches on interpolation between ticks, for fast displays.

use crate::prelude::*;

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
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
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
    pub(crate) common: CommonState<SmoothFramesTuning>,
}

script!(SmoothFrames(SmoothFramesTuning), stages: [SelectRigs]);

impl CameraScript for SmoothFrames {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        if *tuned!(self).enabled {
            let request = &mut tick.shared.interpolation;
            let speed = tuned!(self).snap_speed();
            request.snap_speed = Some(request.snap_speed.map_or(speed, |other| other.min(speed)));
            request.nodes.extend(self.nodes.iter());
        }
    }
}

settings! {
    /// All the settings of a [`SmoothFrames`](crate::SmoothFrames).
    SmoothFramesTuning {
        /// Turns interpolation on. Off, each frame shows the last tick as it is.
        enabled: bool = true;
        /// A node whose velocity changes by this many metres a second in one tick has teleported,
        /// and is not interpolated.
        snap_speed: f32 = 30.0, [0.01, 100000.0, 1.0];
    }
}
