//! Tunes interpolation between ticks, or switches it off.

use crate::prelude::*;
use crate::view::context::DEFAULT_SNAP_SPEED;

/// Tunes frame interpolation, or switches it off. It is on without this script: all that moves does so
/// in every frame, however fast the display is.
///
/// Put one on any node. The game's ticks are the same with interpolation and without it.
///
/// ```
/// # use fyrox::scene::{base::BaseBuilder, graph::Graph, pivot::PivotBuilder};
/// # use fyrox_camera_rig::SmoothFrames;
/// # fn switch_off(graph: &mut Graph) {
/// let mut smooth = SmoothFrames::default();
/// *smooth.tuning.enabled = false;
/// PivotBuilder::new(BaseBuilder::new().with_script(smooth)).build(graph);
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-000a-4c6e-9d1b-5f0a1c2e3a0a")]
#[visit(optional)]
pub struct SmoothFrames {
    /// Nodes whose moves must be noticed at once, each with all that is below it. In a large scene, one
    /// that is no body and has no script may otherwise judder for a moment as it starts.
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
        let request = &mut tick.shared.interpolation;
        if *tuned!(self).enabled {
            let speed = tuned!(self).snap_speed();
            request.snap_speed = Some(request.snap_speed.map_or(speed, |other| other.min(speed)));
            request.nodes.extend(self.nodes.iter());
        } else {
            request.is_refused = true;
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
        snap_speed: f32 = DEFAULT_SNAP_SPEED, [0.01, 100000.0, 1.0, "m/s"];
    }
}
