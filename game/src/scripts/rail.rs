//! A path for shots to ride.

use crate::files::preset::PresetResource;
use crate::motion::{bounded, path::Path, Pose, Vec3};
use crate::rig::frame::{Frame, Stage};
use crate::rig::part::{Part, Presence};
use crate::rig::roles::{Rig, Track};
use crate::rig::{check::Check, problem::Problem, script::script, sketch, slot::Slot};
use crate::seam::{hierarchy, pose, role, NodeHandle};
use crate::settings::{prelude::*, rail::RailTuning};
use fyrox::core::algebra::Vector3;
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph};

/// Lines that the gizmo has for each point.
const LINES: usize = 16;

/// A smooth path through its node's children, in their order. A [`FixedShot`](crate::FixedShot)
/// rides it.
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
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: RailTuning,
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    path: Path,
    slot: Slot<RailTuning>,
    presence: Presence,
}

script!(CameraRail(RailTuning): Track);

impl CameraRail {
    /// In metres, as of the last tick.
    pub fn length(&self) -> f32 {
        self.state.path.length()
    }

    /// The point at a share of its length, in world space and as of the last tick.
    pub fn point(&self, share: f32) -> Option<Vector3<f32>> {
        let metres = bounded(share, -1e4, 1e4) * self.length();
        self.state.path.at(metres).map(|(pose, _)| pose.position)
    }
}

/// A shot that rides the rail may be its child too.
fn points(graph: &Graph, rail: NodeHandle) -> impl Iterator<Item = Pose> + '_ {
    let children = hierarchy::node(graph, rail).into_iter().flat_map(|rail| rail.children());
    let is_point = |child: &&NodeHandle| {
        hierarchy::node(graph, **child)
            .is_some_and(|it| it.is_enabled() && !role::has::<dyn Rig>(it))
    };
    children.filter(is_point).filter_map(|child| pose::drawn(graph, *child))
}

impl Track for CameraRail {
    fn path(&self) -> &Path {
        &self.state.path
    }
}

impl Part for CameraRail {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Offer]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        let is_closed = *self.tuned().closed;
        self.state.path.set(points(frame.graph, frame.node), is_closed);
    }

    fn sketch(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        let count = points(graph, node).count() * LINES;
        let curve = (0..=count).filter_map(|index| self.point(index as f32 / count as f32));
        sketch::polyline(lines, curve, sketch::MAGENTA);
        for (index, point) in points(graph, node).enumerate() {
            // The start is the larger, and each shows the way that it is turned.
            lines.draw_wire_sphere(
                point.position,
                if index == 0 { 0.3 } else { 0.15 },
                12,
                sketch::MAGENTA,
            );
            sketch::polyline(lines, [point.position, point.apply(Vec3::z() * 0.8)], sketch::TEAL);
        }
    }

    fn problems(&self, check: &mut Check) {
        let graph = check.graph;
        let mut all = points(graph, check.node).map(|point| point.position);
        let has_two = all.next().is_some_and(|first| all.any(|other| other != first));
        check.report_if(!has_two, Problem::TooFewPoints);
    }
}
