//! The arm that neither clips nor pops.
//!
//! Every eye that it gives is proved clear in one of two ways: by sweeps from the pivot to it, or
//! by a sweep from the last eye to it. Easing only proposes; the proof decides.

mod forecast;
mod path;
mod reach;
pub(crate) mod stance;

use self::forecast::{Forecast, INTERVAL};
use self::reach::{Radii, Root, SKIN};
use self::stance::{Drift, Placed, Stance};
use super::tuning::CollisionSettings;
use crate::motion::damp::{Damp, SETTLED};
use crate::motion::{response::TwoStages, Vec3};
use crate::seam::probe::Probe;

/// Metres a second at which the shoulder tucks in, when the eye is in no danger.
const TUCK_SPEED: f32 = 2.5;
/// A shoulder whose share is this close to its goal has arrived.
const ARRIVED: f32 = 5e-4;
/// Metres beyond its goal that a return aims, so that it ends rather than creeps.
const OVERREACH: f32 = 0.06;
/// Metres. A wider probe touches walls at the pivot, where it needs a sweep in every tick.
const SLIMMER_THAN_A_BODY: f32 = 0.32;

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
    /// Seconds since the whole arm was swept and found to be in the open.
    in_the_open: Option<f32>,
}

/// The arm as it is now.
#[derive(Clone, Copy)]
struct Present<'a> {
    settings: &'a CollisionSettings,
    probe: &'a Probe<'a>,
    stance: &'a Stance,
    root: Root,
    radii: Radii,
    side: f32,
    length: f32,
    /// The boom's free length.
    free: f32,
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
        let eye = stance.eye(stance.pivot, 1.0, stance.length);
        let unobstructed = Placed {
            stance: *stance,
            anchor: stance.pivot,
            eye,
            length: stance.length,
            radius: radii.roomy,
            hit: None,
        };
        if !*settings.enabled {
            self.eye = None;
            return unobstructed;
        }
        let is_plan_due = self.forecast.advance(settings, drift, dt);
        let unswept_time = self.in_the_open.take().map(|time| time + dt);
        // Whatever crosses an open arm gets its grace time, so between plans only the eye is swept.
        let is_fresh =
            !is_plan_due && unswept_time.is_some_and(|time| time < INTERVAL.min(settings.grace()));
        if is_fresh && self.eye.is_some_and(|last| probe.sweep_to(last, eye, radii.roomy).is_none())
        {
            self.follow_zoom(stance.length);
            (self.eye, self.in_the_open, self.unhindered) =
                (Some(eye), unswept_time, Some(stance.length));
            return unobstructed;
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
                if is_plan_due {
                    self.forecast.plan(&now, drift);
                }
                let seen = self.ease_length(&now, dt);
                self.prove(&now, last_eye, dt);
                self.keep_in_sight(&now, seen, drift, unswept_time.unwrap_or(dt));
                let is_open = self.unhindered == Some(self.length)
                    && self.side.min(root.side) == 1.0
                    && root.anchor == stance.pivot;
                self.in_the_open = (is_open && radii.roomy <= SLIMMER_THAN_A_BODY).then_some(0.0);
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
            let aim = goal + OVERREACH;
            let lead = self.lead.clamp(self.length, aim) - aim;
            let eased = aim + (self.length - aim) * step.shown_keep + lead * step.handed;
            self.length =
                eased.clamp(self.length, goal).min(self.length + settings.max_speed() * dt);
            self.lead = aim + lead * step.goal_keep;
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

        let is_hidden = (self.length != seen || self.side > root.side)
            && (probe.ray_to(root.anchor, eye).is_some()
                || (drift.is_still()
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
