//! Each script's gizmo, and the handles that drag its settings.

use super::gizmo::{self, GizmoHandle};
use crate::extras::rail::{self, spline::Spline, CameraRail};
use crate::extras::{fade::CameraFade, framing::FramingCamera, free_camera::FreeCamera};
use crate::extras::{impulse_source::ImpulseSource, sequence::CameraSequence, shot};
use crate::extras::{shot::FixedShot, volume::CameraVolume};
use crate::orbit::arm::{ideal::IdealArm, ideal::SolvedArm};
use crate::orbit::lock_on::{candidates::LockCandidate, target::LockTarget};
use crate::orbit::OrbitCamera;
use crate::view::volumes::{ActiveVolume, VolumeShape};
use crate::{engine::hierarchy::each_mesh, physics::region::WorldBox, prelude::*};
use fyrox::script::{Script, ScriptTrait};
use fyrox::{core::color::Color, scene::debug::SceneDrawingContext};

const ARM: Color = gizmo::MAGENTA;
const PROBE: Color = gizmo::CYAN;
const BLOCKED: Color = gizmo::PINK;
const LIMITS: Color = gizmo::VIOLET;
const ARC_SEGMENTS: u32 = 24;

pub(super) trait Gizmo {
    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext);

    fn gizmo_handles(&self, _graph: &Graph, _node: NodeHandle) -> Option<Vec<GizmoHandle>> {
        None
    }
}

/// `None` for a script that has no gizmo.
pub(super) fn of_script(script: &Script) -> Option<&dyn Gizmo> {
    fn cast<T: Gizmo + ScriptTrait>(script: &Script) -> Option<&dyn Gizmo> {
        Some(script.cast::<T>()?)
    }
    let casts = [
        cast::<OrbitCamera>,
        cast::<LockTarget>,
        cast::<FramingCamera>,
        cast::<FixedShot>,
        cast::<CameraSequence>,
        cast::<FreeCamera>,
        cast::<CameraFade>,
        cast::<ImpulseSource>,
        cast::<CameraVolume>,
        cast::<CameraRail>,
    ];
    casts.into_iter().find_map(|cast| cast(script))
}

/// Draws the gizmos of a node's scripts.
pub(super) fn draw(graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
    let all = hierarchy::node(graph, node).into_iter().flat_map(|node| node.scripts());
    for script in all.filter_map(of_script) {
        script.draw_gizmo(graph, node, lines);
    }
}

impl SolvedArm {
    pub(crate) fn draw(&self, lines: &mut SceneDrawingContext) {
        let shoulder = self.eye - self.ideal.back * self.length;
        gizmo::polyline(lines, [self.anchor, shoulder, self.eye], ARM);
        lines.draw_wire_sphere(self.anchor, 0.08, 12, ARM);
        lines.draw_wire_sphere(shoulder, 0.04, 8, ARM);
        lines.draw_wire_sphere(self.eye, self.radius, 20, PROBE);
        if let Some(hit) = self.hit {
            let unblocked = shoulder + self.ideal.back * self.ideal.length;
            gizmo::polyline(lines, [self.eye, unblocked], BLOCKED);
            lines.draw_wire_sphere(hit, 0.06, 8, BLOCKED);
        }
    }
}

impl OrbitCamera {
    /// The arm as last placed, with its pitch and zoom limits.
    fn draw_limits(&self, lines: &mut SceneDrawingContext) {
        let Some(arm) = self.state.solver.solved_arm else { return };
        let tuning = tuned!(self);
        let (low, high) = ordered(tuning.rotation.min_pitch(), tuning.rotation.max_pitch());
        let (near, far) = tuning.zoom.limits();
        let point = |fraction: f32, length: f32| {
            let angles = Vec2::new(arm.ideal.angles.x, lerp(low, high, fraction));
            IdealArm::turned_to(&arm.ideal, angles).eye(arm.ideal.pivot, 1.0, length)
        };
        let fractions = (0..=ARC_SEGMENTS).map(|index| index as f32 / ARC_SEGMENTS as f32);
        let inner = fractions.clone().map(|fraction| point(fraction, near));
        let outer = fractions.rev().map(|fraction| point(fraction, far));
        gizmo::polyline(lines, inner.chain(outer).chain([point(0.0, near)]), LIMITS);
        arm.draw(lines);
    }

    /// `feet` is the target's origin.
    fn arm_handles(&self, feet: Vec3) -> Option<Vec<GizmoHandle>> {
        let ideal = self.state.solver.solved_arm?.ideal;
        let tuning = tuned!(self);
        let [back, up] =
            [0.0, 90.0].map(|pitch| ideal.turned_to(Vec2::new(ideal.angles.x, pitch)).back);
        let shoulder = ideal.eye(ideal.pivot, 1.0, 0.0);
        let height = (ideal.pivot - feet).dot(&up);
        let distance = tuning.zoom.distance();
        let near = tuning.zoom.limits().0;
        let pitch = |name, field, value| GizmoHandle {
            arc: Some(up * near),
            color: LIMITS,
            ..GizmoHandle::new(name, field, value, shoulder, back * near)
        };
        Some(vec![
            GizmoHandle::new("Distance", "tuning.zoom.distance", distance, shoulder, ideal.back)
                .part_way(),
            GizmoHandle::new(
                "Shoulder",
                "tuning.pivot.shoulder",
                tuning.pivot.shoulder(),
                ideal.pivot,
                up.cross(&back),
            ),
            GizmoHandle {
                axis: Some(1),
                switches_off: Some("tuning.pivot.from_collider"),
                color: PROBE,
                ..GizmoHandle::new(
                    "Height",
                    "tuning.pivot.offset",
                    height,
                    ideal.pivot - up * height,
                    up,
                )
            },
            pitch("Min pitch", "tuning.rotation.min_pitch", tuning.rotation.min_pitch()),
            pitch("Max pitch", "tuning.rotation.max_pitch", tuning.rotation.max_pitch()),
        ])
    }
}

/// Lines that a rail's gizmo has for each point.
const LINES: usize = 16;

impl Gizmo for OrbitCamera {
    fn draw_gizmo(&self, _: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        self.draw_limits(lines);
    }

    fn gizmo_handles(&self, graph: &Graph, node: NodeHandle) -> Option<Vec<GizmoHandle>> {
        self.arm_handles(pose::drawn(graph, self.info().find_target(graph, node))?.position)
    }
}

impl Gizmo for LockTarget {
    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        if let Some(LockCandidate { point, centre, half_height, .. }) =
            LockCandidate::of(graph, node, Vec3::y())
        {
            lines.draw_wire_sphere(point, 0.15, 16, gizmo::MAGENTA);
            let ends = [-1.0, 1.0].map(|sign| centre + Vec3::y() * half_height * sign);
            gizmo::polyline(lines, ends, gizmo::MAGENTA);
        }
    }
}

impl Gizmo for FramingCamera {
    fn draw_gizmo(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let solver = &self.state.solver;
        if let Some((setup, view)) = solver.setup.zip(self.state.rig_state.view) {
            gizmo::zones(lines, setup.zones, view.pose, setup.frustum, setup.distance);
            gizmo::polyline(lines, [view.pose.position, view.anchor], gizmo::TEAL);
        }
        for sphere in solver.group.spheres(1.0).filter(|_| !self.others.is_empty()) {
            lines.draw_wire_sphere(sphere.point, sphere.radius, 24, gizmo::CYAN);
        }
        for (index, room) in solver.bounds.rooms.regions(graph) {
            let mut edges = solver.bounds.rooms.edges(index, room).peekable();
            if edges.peek().is_none() {
                gizmo::cuboid(lines, room, gizmo::VIOLET);
            }
            for edge in edges {
                gizmo::polyline(lines, edge, gizmo::VIOLET);
            }
        }
    }

    fn gizmo_handles(&self, _: &Graph, _: NodeHandle) -> Option<Vec<GizmoHandle>> {
        let view = self.state.rig_state.view?;
        let distance = tuned!(self).zoom.distance();
        let back = -view.pose.forward() * self.state.solver.setup?.distance;
        let origin = view.pose.position - back;
        Some(vec![GizmoHandle::new(
            "Distance",
            "tuning.zoom.distance",
            distance,
            origin,
            back / distance,
        )
        .part_way()])
    }
}

impl Gizmo for FixedShot {
    fn draw_gizmo(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let shot::State { rig_state, group_aim, frustum, .. } = &self.state;
        let tuning = tuned!(self);
        if let Some(rail) = hierarchy::script::<CameraRail>(graph, *self.rail) {
            rail.draw_gizmo(graph, *self.rail, lines);
        }
        let Some((view, frustum)) =
            rig_state.view.zip(*frustum).filter(|_| !group_aim.group.is_empty())
        else {
            return;
        };
        gizmo::polyline(lines, [view.pose.position, group_aim.group.mean()], gizmo::TEAL);
        if *tuning.composes {
            let depth = (group_aim.group.mean() - view.pose.position).norm();
            gizmo::zones(lines, tuning.compose.screen_zones(), view.pose, frustum, depth);
        }
        for sphere in group_aim
            .group
            .spheres(1.0)
            .filter(|_| *tuning.zoom.hold_size || !self.others.is_empty())
        {
            lines.draw_wire_sphere(sphere.point, sphere.radius, 24, gizmo::CYAN);
        }
    }
}

impl Gizmo for CameraSequence {
    fn draw_gizmo(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let views = self.shots.iter().filter_map(|it| wiring::rig_state(graph, it.rig)?.view);
        gizmo::polyline(lines, views.clone().map(|view| view.pose.position), gizmo::VIOLET);
        for view in views {
            lines.draw_wire_sphere(view.pose.position, 0.25, 12, gizmo::VIOLET);
            gizmo::polyline(lines, [view.pose.position, view.pose.apply(Vec3::z())], gizmo::TEAL);
        }
    }
}

impl Gizmo for FreeCamera {
    fn draw_gizmo(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let is_theirs = |node: &Node| {
            wiring::rig_on(node)
                .is_some_and(|rig| rig.look().is_some() && rig.info().player == *self.player)
        };
        let rig = hierarchy::below(graph, graph.get_root(), is_theirs);
        if let Some(centre) = extent::centre(graph, wiring::subject_of(graph, rig), Vec3::y()) {
            lines.draw_wire_sphere(centre, tuned!(self).flight.max_distance(), 48, gizmo::VIOLET);
        }
    }
}

impl Gizmo for CameraFade {
    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        each_mesh(graph, node, &mut |_, mesh| {
            lines.draw_oob(&mesh.local_bounding_box(), mesh.global_transform(), gizmo::VIOLET)
        });
    }
}

impl Gizmo for ImpulseSource {
    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        if let Some(at) = pose::drawn(graph, node) {
            lines.draw_wire_sphere(at.position, tuned!(self).radius(), 48, gizmo::PINK);
        }
    }
}

impl Gizmo for CameraVolume {
    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        let Some(ActiveVolume { pose, shape, half_size, drift, .. }) = self.to_active(graph, node)
        else {
            return;
        };
        let depth = tuned!(self).area.fade_depth();
        for (inset, color) in [(depth, gizmo::TEAL), (0.0, gizmo::CYAN)] {
            let half = (half_size - Vec3::new(inset, 0.0, inset)).sup(&Vec3::zeros());
            match shape {
                VolumeShape::Box => gizmo::cuboid(lines, WorldBox { pose, half }, color),
                VolumeShape::Ball => lines.draw_wire_sphere(pose.position, half.x, 32, color),
                VolumeShape::Everywhere => {}
            }
        }
        let tip = pose.apply(Vec3::z() * 1.5);
        let tails = [Vec3::zeros(), Vec3::new(0.3, 0.0, 1.1), Vec3::new(-0.3, 0.0, 1.1)];
        for tail in tails.into_iter().filter(|_| drift.is_some()) {
            gizmo::polyline(lines, [pose.apply(tail), tip], gizmo::CYAN);
        }
    }

    fn gizmo_handles(&self, graph: &Graph, node: NodeHandle) -> Option<Vec<GizmoHandle>> {
        let ActiveVolume { pose, shape, half_size, .. } = self.to_active(graph, node)?;
        let size = tuned!(self).area.size();
        // A face lies at `side` times the half size along an axis.
        let handle = |axis: usize, side: f32| {
            let name = ["Width", "Height", "Depth"][axis];
            let size = size[axis];
            let outward = pose.rotation * Vec3::ith(axis, side * half_size[axis] / size.max(1e-6));
            let from_centre = GizmoHandle {
                axis: Some(axis),
                color: gizmo::CYAN,
                ..GizmoHandle::new(name, "tuning.area.size", size, pose.position, outward)
            };
            match shape {
                VolumeShape::Box => from_centre.with_opposite_face_fixed(),
                _ => from_centre,
            }
        };
        Some(match shape {
            VolumeShape::Box => (0..3).flat_map(|it| [handle(it, 1.0), handle(it, -1.0)]).collect(),
            VolumeShape::Ball => vec![handle(0, 1.0)],
            VolumeShape::Everywhere => Vec::new(),
        })
    }
}

impl Gizmo for CameraRail {
    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        // The editor draws rails that have had no tick.
        let mut spline = Spline::default();
        spline.set(rail::points(graph, node), *tuned!(self).closed);
        let count = rail::points(graph, node).count() * LINES;
        let curve =
            (0..=count).filter_map(|it| spline.at(spline.length() * it as f32 / count as f32));
        gizmo::polyline(lines, curve.map(|(pose, _)| pose.position), gizmo::MAGENTA);
        for (index, point) in rail::points(graph, node).enumerate() {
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
}
