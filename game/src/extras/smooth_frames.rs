//! Tunes interpolation between ticks, or switches it off.

use crate::prelude::*;
use crate::view::context::DEFAULT_SNAP_SPEED;

/// Tunes frame interpolation, or switches it off. It is on without this script: all that moves does
/// so in every frame, however fast the display is. Put one on any node. Several act as one.
///
/// The game's ticks are the same with it and without, to the bit. Only global transforms and
/// cameras' matrices change, for the length of a frame. A plugin's `on_os_event`, and a script that
/// comes before the `SceneCameras` node, still see those in the first event after it.
///
/// Cameras, their targets, rigid bodies, scripted nodes and whatever has moved in the last 600
/// ticks are looked at in every tick. Other nodes take turns, 256 in a tick. A snap, a teleport, a
/// cut and a shift of the origin are drawn at once. It does nothing in a pause with no free camera,
/// with no window, or while frames come a tenth more slowly than ticks.
///
/// - A game with a loop of its own must pass scripts the same events as the engine's executor.
/// - On Wayland and the web, motion may be carried on for up to a tick, so what stops dead is drawn
///   that much too far for one frame.
/// - A stick that is let go at once takes back up to a tick of its turn, and a free camera's look
///   is a tick late.
/// - Particles move once a tick, with their emitter smoothed.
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
