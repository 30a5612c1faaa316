//! Draws an orbit, for the game's debug lines and the editor's gizmos.

use super::arm::stance::{Placed, Stance};
use super::OrbitCamera;
use crate::motion::{blend::lerp, ordered, Vec2, Vec3};
use fyrox::core::color::Color;
use fyrox::scene::debug::{Line, SceneDrawingContext};

const ARM: Color = Color::opaque(255, 0, 200);
const PROBE: Color = Color::opaque(0, 110, 255);
const BLOCKED: Color = Color::opaque(255, 20, 0);
const LIMITS: Color = Color::opaque(0, 190, 70);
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
}
