//! A dolly track: the spline that shots ride.

pub(crate) mod roll;
pub(crate) mod spline;

use self::spline::Spline;
use crate::prelude::*;

/// A dolly track: a spline through its node's children, in their order. A
/// [`FixedShot`](crate::FixedShot) rides it. Any node will do as a point, but for a rig or a
/// disabled one. Points may be spaced unevenly, and may move during a ride.
///
/// By `Speed`, a shot sets off when it becomes live, or with its blend in a cutscene, and stops at
/// the end of an open rail. By `Nearest`, where the rail doubles back it stays on its branch, until
/// another has been much nearer for 2 s, or is 8 m nearer. Facing `AlongRail`, it goes over the top
/// of a loop upside down, and a ride that reverses keeps facing the way that it set off. Walls
/// don't stop it, unless the shot has collision.
///
/// ```
/// # use fyrox::{core::algebra::Vector3, graph::SceneGraph};
/// # use fyrox::scene::{base::BaseBuilder, graph::Graph, pivot::PivotBuilder};
/// # use fyrox_camera_rig::{CameraRail, FixedShot};
/// # fn dolly(graph: &mut Graph, points: &[Vector3<f32>], shot: &mut FixedShot) {
/// let rail = PivotBuilder::new(BaseBuilder::new().with_script(CameraRail::default())).build(graph);
/// for position in points {
///     let point = PivotBuilder::new(BaseBuilder::new()).build(graph);
///     graph[point].set_position(*position);
///     graph.link_nodes(point, rail);
/// }
/// *shot.rail = rail.to_base();
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0010-4c6e-9d1b-5f0a1c2e3a10")]
#[visit(optional)]
pub struct CameraRail {
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: RailTuning,
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<RailTuning>,
}

#[derive(Clone, Debug, Default)]
struct State {
    spline: Spline,
}

script!(CameraRail(RailTuning), stages: [Markers]);

impl CameraRail {
    pub(crate) fn spline(&self) -> &Spline {
        &self.state.spline
    }

    /// The spline's length in metres, as of the last tick.
    pub fn length(&self) -> f32 {
        self.state.spline.length()
    }

    /// The point at a fraction of its length, in world space and as of the last tick.
    pub fn point(&self, fraction: f32) -> Option<Vector3<f32>> {
        let metres = bounded(fraction, -1e4, 1e4) * self.length();
        self.state.spline.at(metres).map(|(pose, _)| pose.position)
    }
}

/// The spline's points: the rail's enabled children, except rigs, as a shot that rides it may be
/// its child too.
pub(crate) fn point_nodes(
    graph: &Graph,
    rail: NodeHandle,
) -> impl Iterator<Item = NodeHandle> + '_ {
    let children = hierarchy::node(graph, rail).into_iter().flat_map(|rail| rail.children());
    let is_point = |child: &&NodeHandle| {
        hierarchy::node(graph, **child).is_some_and(|it| it.is_enabled() && !wiring::has_rig(it))
    };
    children.filter(is_point).copied()
}

pub(crate) fn points(graph: &Graph, rail: NodeHandle) -> impl Iterator<Item = Pose> + '_ {
    point_nodes(graph, rail).filter_map(|point| pose::drawn(graph, point))
}

impl CameraScript for CameraRail {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        let is_closed = *tuned!(self).closed;
        self.state.spline.set(points(tick.graph, tick.node), is_closed);
    }
}

choice! {
    /// What moves a shot along its rail.
    RideBy "ca3e7a00-010f-4c6e-9d1b-5f0a1c2e3b0f" {
        /// A constant speed, from when the shot becomes live.
        #[default]
        Speed,
        /// Only the shot's Rail Position, which an animation can key.
        Position,
        /// The point on the rail that is nearest its target, or else the player.
        Nearest,
    }
}

choice! {
    /// Which way a shot on a rail looks, when it has no target.
    RideFacing "ca3e7a00-0110-4c6e-9d1b-5f0a1c2e3b10" {
        /// In its direction of travel.
        #[default]
        AlongRail,
        /// By the rotations of the rail's points, interpolated.
        AsPoints,
        /// In the direction that its own node faces.
        AsNode,
    }
}

settings! {
    /// The dolly: how the shot moves along its rail's spline.
    RideSettings {
        /// What moves the shot along its rail.
        by: RideBy = RideBy::Speed;
        /// Which way the shot looks while it rides, if it has no target.
        facing: RideFacing = RideFacing::AlongRail;
        /// By Speed: the speed along the rail, in metres a second. Negative goes backwards.
        speed: f32 = 2.0, [-10000.0, 10000.0, 0.1, "m/s"];
        /// By Nearest: metres along the rail to stay ahead of the nearest point. Negative is
        /// behind.
        ahead: f32 = 0.0, [-10000.0, 10000.0, 0.1, "m"];
        /// By Nearest: the damping along the rail, as a half-life in seconds.
        half_life: f32 = 0.25, [0.0, 10.0, 0.01, "s"];
        /// By Nearest: the top speed along the rail, in metres a second.
        max_speed: f32 = 20.0, [0.01, 10000.0, 0.5, "m/s"];
    }

    /// All the settings of a [`CameraRail`](crate::CameraRail).
    RailTuning {
        /// Closes the spline into a loop, from the last point to the first.
        closed: bool = false;
    }
}
