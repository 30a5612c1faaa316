//! A sample rig, which circles its target. `docs/contributing.md` says how it was added. Only the
//! unit tests are built with it.

use crate::{prelude::*, view::blend::settings::BlendSettings};

/// Looks down at its target, and circles it while it is live.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0020-4c6e-9d1b-5f0a1c2e3a20")]
#[visit(optional)]
pub struct HoverCamera {
    /// The node to follow. Left empty, it is the nearest rigid body above.
    pub target: InheritableVariable<Handle<Node>>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: HoverTuning,
    #[reflect(hidden)]
    state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    common: CommonState<HoverTuning>,
}

// The doc comments are the inspector's tooltips. The brackets hold a minimum, a maximum and a step.
settings! {
    /// All the settings of a [`HoverCamera`].
    HoverTuning {
        /// Degrees a second that the camera circles by.
        speed: f32 = 10.0, [-360.0, 360.0, 1.0, "°/s"];
    } +
    /// The blend that a director uses when it switches to this rig.
    blend: BlendSettings;
}

/// A saved game keeps each field that is not skipped.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    yaw: f32,
    #[visit(skip)]
    rig_state: RigState,
}

rig!(HoverCamera(HoverTuning));

impl CameraScript for HoverCamera {}

impl Rig for HoverCamera {
    fn info(&self) -> RigInfo<'_> {
        RigInfo { target: *self.target, ..RigInfo::new(RigKind::Follow) }
    }

    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput> {
        let target = pose::drawn(tick.graph, input.target)?.position;
        // A rig runs on standby too.
        if input.is_live {
            // `speed()` keeps the setting within its range, which `*speed` doesn't.
            self.state.yaw += tuned!(self).speed() * tick.time.dt;
        }
        self.state.yaw = angles::wrap(self.state.yaw);
        let rotation = angles::rotation(Vec2::new(self.state.yaw, 45.0));
        Some(input.node_at(Pose { position: target - rotation * Vec3::z() * 8.0, rotation }))
    }
}

#[test]
fn it_circles_its_target_at_the_tuned_speed() {
    use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder, pivot::PivotBuilder};
    let mut graph = Graph::new();
    let mut hover = HoverCamera::default();
    *hover.target = PivotBuilder::new(BaseBuilder::new()).build(&mut graph).to_base();
    let camera = CameraBuilder::new(BaseBuilder::new().with_script(hover)).build(&mut graph);
    crate::tooling::tick(&mut graph, 9.0, None);
    let eye = pose::drawn(&graph, camera.to_base()).unwrap().position;
    assert!((eye - Vec3::new(-1.0, 1.0, 0.0).normalize() * 8.0).norm() < 1e-4, "{eye}");
}
