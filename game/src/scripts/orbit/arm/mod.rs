//! The arm that neither clips nor pops.
//!
//! Every eye that it gives is proved clear in one of two ways: by sweeps from the pivot to it, or
//! by a sweep from the last eye to it. Easing only proposes; the proof decides.

mod forecast;
mod reach;
pub(crate) mod stance;

use self::forecast::{Forecast, Present};
use self::reach::{Radii, Root, SKIN};
use self::stance::{Drift, Placed, Stance};
use super::tuning::CollisionSettings;
use crate::motion::damp::{Damp, SETTLED};
use crate::motion::{response::TwoStages, Vec3};
use crate::seam::probe::Probe;

/// Metres a second at which the shoulder tucks in, when the eye is in no danger.
const TUCK_SPEED: f32 = 2.5;
/// Metres. A return this close to its end is over.
const ARRIVED: f32 = 5e-4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Arm {
    eye: Option<Vec3>,
    /// The share of the shoulder offset that is in use.
    side: f32,
    length: f32,
    /// A return has two stages, so that it starts softly. This is the first.
    lead: f32,
    /// The length asked for in the last tick, if nothing stood in its way.
    unhindered: Option<f32>,
    hidden_time: f32,
    forecast: Forecast,
}

impl Arm {
    pub fn advance(
        &mut self,
        settings: &CollisionSettings,
        stance: &Stance,
        drift: Drift,
        near_radius: f32,
        probe: &Probe,
        dt: f32,
    ) -> Placed {
        let radii = Radii::new(settings.radius(), near_radius);
        if !*settings.enabled {
            self.eye = None;
            let (anchor, length) = (stance.pivot, stance.length);
            return Placed {
                stance: *stance,
                anchor,
                eye: stance.eye(anchor, 1.0, length),
                length,
                radius: radii.roomy,
                hit: None,
            };
        }
        let root = Root::find(probe, stance, radii);
        let hit = match self.eye {
            Some(last_eye) => {
                self.follow_zoom(stance.length);
                let (free, hit) = self.ease_side(settings, stance, root, probe, dt);
                let now = Present {
                    settings,
                    probe,
                    stance,
                    root,
                    radii,
                    side: self.side,
                    length: self.length,
                    free,
                };
                self.forecast.advance(&now, drift, dt);
                let seen = self.ease_length(&now, dt);
                self.prove(&now, last_eye, dt);
                self.keep_in_sight(&now, seen, drift, dt);
                hit
            }
            None => {
                let (free, contact) = root.boom(probe, stance, 1.0);
                let length = root.in_sight(probe, stance, 1.0, free);
                let unhindered = Some(length).filter(|length| *length == stance.length);
                *self =
                    Self { side: root.side, length, lead: length, unhindered, ..Self::default() };
                contact.map(|contact| contact.point)
            }
        };
        let eye = *self.eye.insert(stance.eye(root.anchor, self.side, self.length));
        Placed {
            stance: *stance,
            anchor: root.anchor,
            eye,
            length: self.length,
            radius: root.radius,
            hit,
        }
    }

    /// Zoom has its own smoothing, so it passes straight through an arm that nothing holds.
    fn follow_zoom(&mut self, wanted: f32) {
        if let Some(before) = self.unhindered.filter(|before| *before != wanted) {
            let scale =
                |length: f32| if length >= before { wanted } else { length * wanted / before };
            (self.length, self.lead) = (scale(self.length), scale(self.lead));
        }
        self.length = self.length.min(wanted);
    }

    /// Gives the boom's free length from the new shoulder, and the point that ends it.
    fn ease_side(
        &mut self,
        settings: &CollisionSettings,
        stance: &Stance,
        root: Root,
        probe: &Probe,
        dt: f32,
    ) -> (f32, Option<Vec3>) {
        let before = self.side;
        if root.side < before {
            self.side = root.side.max(before - TUCK_SPEED * dt / stance.offset.norm().max(SETTLED));
        } else if root.side > before {
            let eased = Damp::new(settings.return_half_life(), dt).chase(before, root.side);
            self.side = if root.side - eased < ARRIVED { root.side } else { eased };
        }
        let mut boom = root.boom(probe, stance, self.side);
        // Just through a doorway, the shoulder stays in rather than put the frame across the boom.
        if self.side > before && boom.0 < self.length - SKIN {
            let tucked = root.boom(probe, stance, before);
            if tucked.0 > boom.0 + root.radius {
                (self.side, boom) = (before, tucked);
            }
        }
        (boom.0, boom.1.map(|contact| contact.point))
    }

    /// Gives the longest length that is clear and in sight.
    fn ease_length(&mut self, now: &Present, dt: f32) -> f32 {
        let Present { settings, probe, stance, root, side, free, .. } = *now;
        let seen = root.in_sight(probe, stance, side, free);
        let goal = seen.min(self.forecast.ceiling(self.length));
        self.unhindered = (goal == stance.length).then_some(goal);
        if goal > self.length {
            let half_life = settings.return_half_life();
            let step = TwoStages::new(half_life * 0.6, half_life * 0.3, dt);
            let lead = self.lead.clamp(self.length, goal) - goal;
            let eased = (self.length - goal) * step.shown_keep + lead * step.handed;
            let eased = if eased > -ARRIVED { goal } else { goal + eased };
            self.length = eased.min(self.length + settings.max_speed() * dt);
            self.lead = goal + lead * step.goal_keep;
        } else {
            self.length -= self.forecast.pull(self.length, settings.max_speed(), dt);
            self.lead = self.length;
        }
        seen
    }

    /// Keeps the proposed eye if it can be proved clear, and otherwise cuts in as little as it can.
    fn prove(&mut self, now: &Present, last_eye: Vec3, dt: f32) {
        let Present { settings, probe, stance, root, free, .. } = *now;
        let stride = settings.max_speed() * dt;
        if now.length - free <= stride.min(2.0 * root.radius).max(2.0 * SKIN) {
            self.length = self.length.min(free);
        }
        if self.length <= free && self.side <= root.side {
            return;
        }
        let tucked = self.side.min(root.side);
        let shorter = (now.length - stride).max(0.0);
        let candidates = [
            (self.side, self.length),
            (tucked, self.length),
            (tucked, now.length),
            (tucked, (now.length + shorter) / 2.0),
            (tucked, shorter),
        ];
        let is_safe = |&(side, length): &(f32, f32)| {
            (length <= free && side <= root.side)
                || (settings.grace() > 0.0
                    && probe
                        .sweep_to(
                            last_eye,
                            stance.eye(root.anchor, side, length),
                            root.radius - SKIN,
                        )
                        .is_none())
        };
        (self.side, self.length) = candidates.into_iter().find(is_safe).unwrap_or((tucked, free));
        self.lead = self.lead.min(self.length);
    }

    /// Cuts in once the head has been hidden for the grace time. At rest, the crosshair counts too.
    fn keep_in_sight(&mut self, now: &Present, seen: f32, drift: Drift, dt: f32) {
        let Present { settings, probe, stance, root, free, .. } = *now;
        let eye = stance.eye(root.anchor, self.side, self.length);
        let is_still = drift.velocity.norm() < 0.1 && drift.turn_rate.norm() < 2.0;
        let is_hidden = (self.length != seen || self.side > root.side)
            && (probe.ray_to(root.anchor, eye).is_some()
                || (is_still
                    && self.length > free
                    && probe.ray(eye, -stance.back, self.length).is_some()));
        self.hidden_time = if is_hidden { self.hidden_time + dt } else { 0.0 };
        if is_hidden && self.hidden_time > settings.grace() - 1e-4 {
            self.side = self.side.min(root.side);
            self.length = root.in_sight(probe, stance, self.side, self.length.min(free));
            (self.lead, self.hidden_time) = (self.length, 0.0);
        }
    }
}
