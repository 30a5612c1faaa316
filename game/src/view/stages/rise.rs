//! Swings an arm up, to see over what is in the way or is about to be.

use crate::orbit::arm::{ideal::ArmMotion, ideal::IdealArm};
use crate::physics::collide_and_slide::push_clear;
use crate::{prelude::*, view::settings::RigCollision};

/// Degrees between the pitches that are tried, and how often the gap to the last is then halved.
const STEP: f32 = 6.0;
const HALVINGS: usize = 4;
/// It is swept this much thicker than the arm, so that the arm then has room.
const MARGIN: f32 = 1.25;
/// In multiples of the look-ahead. A rise takes longer than coming forward does.
const TIMES: [f32; 4] = [0.0, 0.5, 1.0, 1.6];
/// Degrees that the need must fall by before the camera sinks, so that a sway doesn't move it.
const SLACK: f32 = 2.0;
/// Seconds that it stays up after an obstacle, in case another comes.
const DWELL: f32 = 0.6;
/// Where no pitch is clear, the lowest that has this fraction of the best one's length is taken.
const NEARLY_BEST: f32 = 0.8;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rise {
    /// Degrees. `None` until the first tick, in which it is instant.
    goal: Option<f32>,
    rest: Spring<1>,
    waited: f32,
    pub blocker: NodeHandle,
}

impl Rise {
    pub fn degrees(&self) -> f32 {
        self.goal.unwrap_or(0.0) + self.rest.left.x
    }

    /// Returns whether rising is enough, now and for what is coming.
    pub fn advance(
        &mut self,
        arm: &IdealArm,
        motion: &ArmMotion,
        settings: &RigCollision,
        near_radius: f32,
        probe: &Probe,
        dt: f32,
    ) -> bool {
        let radius = settings.radius.max(near_radius) * MARGIN;
        let most = (settings.max_pitch - arm.angles.y).max(0.0);
        let walk = motion.velocity * settings.look_ahead;
        let times = if motion.is_still(settings.radius) { &TIMES[..1] } else { &TIMES[..] };
        let mut needed = 0.0f32;
        let mut is_enough = true;
        for time in times {
            let ahead = walk * *time;
            let walked =
                arm.pivot + ahead * probe.clear_fraction(arm.pivot, arm.pivot + ahead, radius);
            let mut then = *arm;
            then.pivot = push_clear(probe, walked, radius * 1.05).unwrap_or(walked);
            let (degrees, is_clear) = self.least(&then, most, radius, probe);
            needed = needed.max(degrees);
            is_enough = is_enough && is_clear;
        }

        let goal = self.goal.unwrap_or(needed);
        let before = self.degrees();
        let may_sink = needed < goal - SLACK || needed == 0.0;
        self.waited = if may_sink { self.waited + dt } else { 0.0 };
        let next = if needed > goal || self.waited > DWELL { needed } else { goal }.min(most);
        self.rest.left.x += goal - next;
        let is_first = self.goal.replace(next).is_none();
        let half_life = settings.return_half_life * if self.rest.left.x > 0.0 { 2.0 } else { 1.0 };
        self.rest.advance(if is_first { 0.0 } else { half_life }, dt);
        let stride = (settings.max_speed * dt / arm.length.max(radius)).to_degrees();
        let excess = self.degrees() - self.degrees().clamp(before - stride, before + stride);
        if !is_first {
            self.rest.left.x -= excess;
        }
        is_enough
    }

    /// The least rise at which an arm is clear, or else nearly as long as it can be, and which of those.
    fn least(&mut self, arm: &IdealArm, most: f32, radius: f32, probe: &Probe) -> (f32, bool) {
        let hit = |degrees: f32| {
            probe.sweep(
                arm.pivot,
                arm.turned_to(arm.angles + Vec2::y() * degrees).back,
                arm.length,
                radius,
            )
        };
        let Some(first) = hit(0.0) else { return (0.0, true) };
        self.blocker = first.collider;
        let mut best = (0.0, first.distance);
        for step in 1..=(most / STEP).ceil() as u32 {
            let mut low = (step - 1) as f32 * STEP;
            let mut high = (step as f32 * STEP).min(most);
            let Some(contact) = hit(high) else {
                for _ in 0..HALVINGS {
                    let middle = (low + high) / 2.0;
                    *(if hit(middle).is_some() { &mut low } else { &mut high }) = middle;
                }
                return (high, true);
            };
            if contact.distance * NEARLY_BEST > best.1 {
                best = (high, contact.distance);
            }
        }
        (best.0, false)
    }
}
