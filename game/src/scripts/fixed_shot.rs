//! A camera position that the level designer chose.

use super::part::{script, Part, Ticker};
use super::problem::Problem;
use super::rig::{Shot, View};
use super::{director, wiring};
use crate::motion::angles::{self, wrap};
use crate::motion::damp::{settle, Damp};
use crate::motion::{Pose, Vec2, Vec3};
use crate::seam::{extent, hierarchy, late::Stage, pose, Frame, NodeHandle};
use crate::settings::{prelude::*, settings};
use fyrox::core::pool::Handle;
use fyrox::scene::{collider::Collider, graph::Graph, node::Node};

settings! {
    /// All the settings of a [`FixedShot`].
    FixedShotTuning {
        /// Uses the field of view below in place of the camera's.
        own_fov: bool = false;
        /// The vertical field of view, in degrees.
        fov: f32 = 60.0, [1.0, 170.0, 1.0];
        /// Seconds to make half of a turn towards the target.
        half_life: f32 = 0.12, [0.0, 10.0, 0.01];
    }
}

/// A view from where its node stands, which may watch a target. A
/// [`CameraDirector`](crate::CameraDirector) blends to it.
///
/// ```
/// # use fyrox::core::pool::Handle;
/// # use fyrox::scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder};
/// # use fyrox_camera_rig::FixedShot;
/// # fn watch_room(graph: &mut Graph, player: Handle<Node>, sensor: Handle<Node>) {
/// let mut shot = FixedShot::default();
/// *shot.target = player;
/// *shot.zone = sensor;
/// PivotBuilder::new(BaseBuilder::new().with_script(shot)).build(graph);
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0006-4c6e-9d1b-5f0a1c2e3a06")]
#[visit(optional)]
pub struct FixedShot {
    /// The node to watch. Left empty, the shot looks the way that its node is turned.
    pub target: InheritableVariable<Handle<Node>>,
    /// A sensor collider, or its body. The shot is live while the player is in it.
    pub zone: InheritableVariable<Handle<Node>>,
    /// Only for a shot with no director. Left empty, it is the nearest camera below.
    pub camera: InheritableVariable<Handle<Node>>,
    /// A director shows the rig with the highest priority. A shot with a zone competes only with other zones.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// All the settings.
    pub tuning: FixedShotTuning,
    #[reflect(hidden)]
    pub(crate) state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct State {
    pub shot: Shot,
    /// The bearing of the target in the last tick, and the lag behind it.
    #[visit(skip)]
    watching: Option<(Vec2, Vec2)>,
    #[visit(skip)]
    ticker: Ticker,
}

script!(FixedShot);

impl FixedShot {
    fn watch(&mut self, frame: &mut Frame) {
        let (graph, node) = (&mut *frame.graph, frame.node);
        let camera = wiring::camera(graph, node, *self.camera);
        self.state.shot.begin(graph, camera);
        let Some(Pose { position, mut rotation }) = pose::drawn(graph, node) else { return };
        let point = extent::centre(graph, *self.target, Vec3::y())
            .filter(|_| !hierarchy::is_within(graph, *self.target, node));
        if let Some(direction) = point.and_then(|point| (point - position).try_normalize(1e-4)) {
            let bearing = angles::of_direction(direction);
            let (last, lag) = self.state.watching.unwrap_or((bearing, Vec2::zeros()));
            let lag = Damp::new(self.tuning.half_life(), frame.dt)
                .trail(lag, (bearing - last).map(wrap))
                .map(settle);
            self.state.watching = Some((bearing, lag));
            rotation = angles::rotation(bearing - lag);
            pose::write_world_rotation(graph, node, rotation);
        }
        let position = position + rotation * wiring::camera_offset(graph, node, camera);
        let view = View {
            pose: Pose { position, rotation },
            fov: self.tuning.own_fov.then(|| self.tuning.fov().to_radians()),
            fov_factor: 1.0,
            anchor: position,
            owner: hierarchy::whole_of(graph, *self.target),
        };
        self.state.shot.show(frame, camera, view);
    }
}

impl Part for FixedShot {
    const NAME: &'static str = "FixedShot";
    const LAST: Stage = Stage::Look;

    fn ticker(&mut self) -> &mut Ticker {
        &mut self.state.ticker
    }

    fn start(&mut self, graph: &mut Graph, node: NodeHandle, _: Option<&fyrox::window::Window>) {
        director::introduce(graph, node);
    }

    fn run(&mut self, stage: Stage, frame: &mut Frame) {
        if stage == Stage::Look && !wiring::is_second_writer(frame.graph, frame.node, self) {
            self.watch(frame);
        }
    }

    fn problems(&self, graph: &Graph, node: NodeHandle, report: &mut dyn FnMut(Problem)) {
        wiring::check(graph, node, self, &[*self.target, *self.zone, *self.camera], report);
        if wiring::lacks_camera(graph, node, *self.camera, &self.state.shot) {
            report(Problem::NoDirector);
        }
        let is_sensor = |node: &Node| node.cast::<Collider>().is_some_and(Collider::is_sensor);
        if hierarchy::node(graph, *self.zone).is_some()
            && hierarchy::below(graph, *self.zone, is_sensor).is_none()
        {
            report(Problem::ZoneWithoutSensor);
        }
    }
}
