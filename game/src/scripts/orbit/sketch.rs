//! Draws an orbit, for the game's debug lines and the editor's gizmos.

use super::arm::stance::{Placed, Stance};
use super::OrbitCamera;
use crate::motion::{blend::lerp, ordered, Vec2, Vec3};
use crate::rig::{knob::Knob, sketch};
use fyrox::core::color::Color;
use fyrox::scene::debug::{Line, SceneDrawingContext};

const ARM: Color = sketch::MAGENTA;
const PROBE: Color = sketch::CYAN;
const BLOCKED: Color = sketch::PINK;
const LIMITS: Color = sketch::VIOLET;
const ARC_SEGMENTS: u32 = 24;

fn line(lines: &mut SceneDrawingContext, begin: Vec3, end: Vec3, color: Color) {
    lines.add_line(Line { begin, end, color });
}

impl Placed {
    pub(crate) fn draw(&self, lines: &mut SceneDrawingContext) {
        let shoulder = self.eye - self.stance.back * self.length;
        line(lines, self.anchor, shoulder, ARM);
        line(lines, shoulder, self.eye, ARM);
        lines.draw_wire_sphere(self.anchor, 0.08, 12, ARM);
        lines.draw_wire_sphere(shoulder, 0.04, 8, ARM);
        lines.draw_wire_sphere(self.eye, self.radius, 20, PROBE);
        if let Some(hit) = self.hit {
            line(lines, self.eye, shoulder + self.stance.back * self.stance.length, BLOCKED);
            lines.draw_wire_sphere(hit, 0.06, 8, BLOCKED);
        }
    }
}

impl OrbitCamera {
    /// The arm as last placed, with its pitch and zoom limits.
    pub(super) fn sketch_limits(&self, lines: &mut SceneDrawingContext) {
        let Some(placed) = self.state.pipeline.placed else { return };
        let tuning = self.state.slot.or(&self.tuning);
        let (low, high) = ordered(tuning.rotation.min_pitch(), tuning.rotation.max_pitch());
        let (near, far) = tuning.zoom.limits();
        let point = |share: f32, length: f32| {
            let angles = Vec2::new(placed.stance.angles.x, lerp(low, high, share));
            Stance::turned_to(&placed.stance, angles).eye(placed.stance.pivot, 1.0, length)
        };
        for segment in 0..ARC_SEGMENTS {
            let [from, to] = [segment, segment + 1].map(|index| index as f32 / ARC_SEGMENTS as f32);
            for length in [near, far] {
                line(lines, point(from, length), point(to, length), LIMITS);
            }
        }
        for share in [0.0, 1.0] {
            line(lines, point(share, near), point(share, far), LIMITS);
        }
        placed.draw(lines);
    }

    /// `feet` is the target's origin.
    pub(super) fn arm_knobs(&self, feet: Vec3) -> Option<Vec<Knob>> {
        let (stance, tuning) = (self.state.pipeline.placed?.stance, self.tuned());
        let [back, up] =
            [0.0, 90.0].map(|pitch| stance.turned_to(Vec2::new(stance.angles.x, pitch)).back);
        let (shoulder, height) =
            (stance.eye(stance.pivot, 1.0, 0.0), (stance.pivot - feet).dot(&up));
        let (distance, near) = (tuning.zoom.distance(), tuning.zoom.limits().0);
        let pitch = |name, field, value| Knob {
            arc: Some(up * near),
            color: LIMITS,
            ..Knob::new(name, field, value, shoulder, back * near)
        };
        Some(vec![
            Knob::new("Distance", "tuning.zoom.distance", distance, shoulder, stance.back),
            Knob::new(
                "Shoulder",
                "tuning.pivot.shoulder",
                tuning.pivot.shoulder(),
                stance.pivot,
                up.cross(&back),
            ),
            Knob {
                axis: Some(1),
                switches_off: Some("tuning.pivot.from_collider"),
                color: PROBE,
                ..Knob::new("Height", "tuning.pivot.offset", height, stance.pivot - up * height, up)
            },
            pitch("Min pitch", "tuning.rotation.min_pitch", tuning.rotation.min_pitch()),
            pitch("Max pitch", "tuning.rotation.max_pitch", tuning.rotation.max_pitch()),
        ])
    }
}
