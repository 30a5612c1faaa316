//! Draws an orbit, for the game's debug lines and the editor's gizmos.

use super::OrbitCamera;
use crate::camera::arm::ideal::{IdealArm, SolvedArm};
use crate::diagnostics::gizmo_handle::GizmoHandle;
use crate::runtime::prelude::*;
use fyrox::core::color::Color;

const ARM: Color = gizmo::MAGENTA;
const PROBE: Color = gizmo::CYAN;
const BLOCKED: Color = gizmo::PINK;
const LIMITS: Color = gizmo::VIOLET;
const ARC_SEGMENTS: u32 = 24;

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
    pub(super) fn draw_limits(&self, lines: &mut SceneDrawingContext) {
        let Some(placed) = self.state.solver.placed else { return };
        let tuning = self.state.common.tuning(&self.tuning);
        let (low, high) = ordered(tuning.rotation.min_pitch(), tuning.rotation.max_pitch());
        let (near, far) = tuning.zoom.limits();
        let point = |fraction: f32, length: f32| {
            let angles = Vec2::new(placed.ideal.angles.x, lerp(low, high, fraction));
            IdealArm::turned_to(&placed.ideal, angles).eye(placed.ideal.pivot, 1.0, length)
        };
        let fractions = (0..=ARC_SEGMENTS).map(|index| index as f32 / ARC_SEGMENTS as f32);
        let inner = fractions.clone().map(|fraction| point(fraction, near));
        let outer = fractions.rev().map(|fraction| point(fraction, far));
        gizmo::polyline(lines, inner.chain(outer).chain([point(0.0, near)]), LIMITS);
        placed.draw(lines);
    }

    /// `feet` is the target's origin.
    pub(super) fn arm_handles(&self, feet: Vec3) -> Option<Vec<GizmoHandle>> {
        let (ideal, tuning) = (self.state.solver.placed?.ideal, self.tuned());
        let [back, up] =
            [0.0, 90.0].map(|pitch| ideal.turned_to(Vec2::new(ideal.angles.x, pitch)).back);
        let (shoulder, height) = (ideal.eye(ideal.pivot, 1.0, 0.0), (ideal.pivot - feet).dot(&up));
        let (distance, near) = (tuning.zoom.distance(), tuning.zoom.limits().0);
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
