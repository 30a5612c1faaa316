//! A dolly track: the spline that shots ride.

use crate::camera::roles::SplineSource;
use crate::math::spline::Spline;
use crate::runtime::prelude::*;
use crate::settings::rail::RailTuning;

/// Lines that the gizmo has for each point.
const LINES: usize = 16;

/// A dolly track: a spline through its node's children, in their order. A
/// [`FixedShot`](crate::FixedShot) rides it.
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
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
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
}

#[derive(Clone, Debug, Default)]
struct State {
    spline: Spline,
    common: CommonState<RailTuning>,
}

script!(CameraRail(RailTuning), roles: [SplineSource], stages: [Markers]);

impl CameraRail {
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
        hierarchy::node(graph, **child)
            .is_some_and(|it| it.is_enabled() && !role::has::<dyn Rig>(it))
    };
    children.filter(is_point).copied()
}

fn points(graph: &Graph, rail: NodeHandle) -> impl Iterator<Item = Pose> + '_ {
    point_nodes(graph, rail).filter_map(|point| pose::drawn(graph, point))
}

impl SplineSource for CameraRail {
    fn spline(&self) -> &Spline {
        &self.state.spline
    }
}

impl CameraScript for CameraRail {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        let is_closed = *self.tuned().closed;
        self.state.spline.set(points(tick.graph, tick.node), is_closed);
    }

    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        // The editor draws rails that have had no tick.
        let mut spline = Spline::default();
        spline.set(points(graph, node), *self.tuned().closed);
        let count = points(graph, node).count() * LINES;
        let curve =
            (0..=count).filter_map(|it| spline.at(spline.length() * it as f32 / count as f32));
        gizmo::polyline(lines, curve.map(|(pose, _)| pose.position), gizmo::MAGENTA);
        for (index, point) in points(graph, node).enumerate() {
            // The first point is drawn larger, and each shows the direction that it faces.
            lines.draw_wire_sphere(
                point.position,
                if index == 0 { 0.3 } else { 0.15 },
                12,
                gizmo::MAGENTA,
            );
            gizmo::polyline(lines, [point.position, point.apply(Vec3::z() * 0.8)], gizmo::TEAL);
        }
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        let graph = check.graph;
        let mut all = points(graph, check.node).map(|point| point.position);
        let has_two = all.next().is_some_and(|first| all.any(|other| other != first));
        check.report_if(!has_two, Problem::TooFewPoints);
    }
}
