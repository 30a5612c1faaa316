//! Moves the arm's shift by acceleration alone, so that it never starts or stops dead.
//!
//! A spring pulls it to its goal. Where that would miss a deadline, it takes the least acceleration
//! that arrives in time.

use crate::{orbit::settings::CollisionSettings, prelude::*};

/// Seconds in which the hardest acceleration reaches the top speed.
const ACCELERATION_TIME: f32 = 0.045;
/// A steady acceleration of `2 * gap / time²` just closes a gap. A forecast is often late, so the arm
/// takes more than that: a little across the view, where it shows most, and more along it.
const URGENCY: [f32; 3] = [2.5, 2.5, 5.0];
/// Seconds. A nearer deadline counts as this far off, or the last centimetre would ask for a jolt.
const SHORTEST_NOTICE: f32 = 0.08;
/// Multiplies the top speed while the player is out of sight, as the only other way is a cut.
const CHASING_SPEED: f32 = 1.5;
/// Metres from its goal, at which the arm has arrived.
const ARRIVED: f32 = 2e-4;

/// A shift that the arm must have reached by some time. On each axis, a larger one meets it too.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Deadline {
    /// Seconds from now.
    pub time: f32,
    pub shift: Vec3,
}

pub(super) struct ArmPlan<'a> {
    pub goal: Vec3,
    /// Of the spring, on each axis.
    pub half_lives: Vec3,
    pub deadlines: &'a [Deadline],
    /// The direction in which to accelerate hardest, if the player is out of sight.
    pub chase: Option<Vec3>,
    /// Metres that the arm may come in past its deepest deadline, while it brakes.
    pub overrun: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Momentum {
    /// From the unobstructed eye to the real one, in the view's axes. Its `z` shortens the arm.
    pub shift: Vec3,
    pub velocity: Vec3,
}

impl Momentum {
    pub fn at(shift: Vec3) -> Self {
        Self { shift, velocity: Vec3::zeros() }
    }

    pub fn advance(&mut self, plan: &ArmPlan, settings: &CollisionSettings, dt: f32) {
        if dt == 0.0 {
            return;
        }
        let gentle = settings.max_speed() / settings.return_half_life().max(1e-6);
        let hardest = gentle.max(settings.max_speed() / ACCELERATION_TIME);
        let mut wanted = Vec3::from_fn(|axis, _| {
            let sprung = self.sprung_velocity(plan, axis, gentle, dt);
            self.velocity_in_time(plan, axis, sprung, dt)
        });
        wanted.z = wanted.z.min(self.speed_to_stop_from(plan, gentle));
        wanted += plan.chase.unwrap_or_default() * hardest * dt;

        let change = wanted - self.velocity;
        let across = change.xy().cap_magnitude(hardest * dt);
        let along = change.z.clamp(-hardest * dt, hardest * dt);
        let haste = if plan.chase.is_some() { CHASING_SPEED } else { 1.0 };
        let top_speed = settings.max_speed() * haste;
        self.velocity = (self.velocity + across.push(along)).cap_magnitude(top_speed);
        self.shift += self.velocity * dt;
        self.come_to_rest(plan.goal, dt);
    }

    /// The velocity that a critically damped spring asks for, at no more than an `acceleration`.
    fn sprung_velocity(&self, plan: &ArmPlan, axis: usize, acceleration: f32, dt: f32) -> f32 {
        let keep = Damping::of_spring(plan.half_lives[axis], dt).keep;
        let gap = plan.goal[axis] - self.shift[axis];
        let now = self.velocity[axis];
        let next = now * keep.powi(2) + gap * (1.0 - keep).powi(2) / dt;
        next.clamp(now - acceleration * dt, now + acceleration * dt)
    }

    /// The velocity nearest to the `wanted` one that meets every deadline.
    fn velocity_in_time(&self, plan: &ArmPlan, axis: usize, wanted: f32, dt: f32) -> f32 {
        let now = self.velocity[axis];
        let mut least = f32::MIN;
        let mut most = f32::MAX;
        for deadline in plan.deadlines {
            let needed = settle(deadline.shift[axis]);
            let gap = needed - self.shift[axis];
            let time = deadline.time.max(SHORTEST_NOTICE).max(dt);
            let acceleration = URGENCY[axis] * (gap - now * time) / (time * time);
            let next = now + acceleration * dt;
            if needed > 0.0 {
                least = least.max(next.min(gap.max(0.0) / dt));
            } else if needed < 0.0 && axis != 2 {
                most = most.min(next.max(gap.min(0.0) / dt));
            }
        }
        // Between obstacles on both sides, it keeps to the middle.
        if least > most {
            (least + most) / 2.0
        } else {
            wanted.clamp(least, most)
        }
    }

    /// The fastest that the arm may shorten, and still stop where it needs to.
    fn speed_to_stop_from(&self, plan: &ArmPlan, braking: f32) -> f32 {
        let deepest = plan.deadlines.iter().map(|it| it.shift.z).fold(plan.goal.z, f32::max);
        let room = (deepest - self.shift.z).max(0.0) + plan.overrun;
        (2.0 * braking * room).sqrt()
    }

    /// A spring alone would creep for ever.
    fn come_to_rest(&mut self, goal: Vec3, dt: f32) {
        for axis in 0..3 {
            let left = (goal[axis] - self.shift[axis]).abs() + (self.velocity[axis] * dt).abs();
            if left < ARRIVED {
                self.shift[axis] = goal[axis];
                self.velocity[axis] = 0.0;
            }
        }
    }
}
