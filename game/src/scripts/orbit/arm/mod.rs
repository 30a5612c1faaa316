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
use crate::motion::damp::{Damp, SETTLED};
use crate::motion::{response::TwoStages, Vec3};
use crate::seam::probe::{Contact, Probe};
use crate::settings::orbit::CollisionSettings;

/// Metres a second at which the shoulder tucks in, when the eye is in no danger.
const TUCK_SPEED: f32 = 2.5;
/// Seconds. One obstacle often has another close behind, as a door's frame has its lintel, so a
/// fast move in is not taken back at once.
const DWELL: f32 = 0.25;
/// A shoulder whose share is this close to its goal has arrived.
const ARRIVED: f32 = 5e-4;
/// Metres beyond its goal that a return aims, so that it ends rather than creeps.
const OVERREACH: f32 = 0.06;
/// Metres. A wider probe touches walls at the pivot, where it needs a sweep in every tick.
const SLIMMER_THAN_A_BODY: f32 = 0.32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Arm {
    eye: Option<Vec3>,
    /// Where the shoulder was last found clear.
    shoulder: Vec3,
    /// The share of the shoulder offset that is in use.
    side: f32,
    length: f32,
    /// A return has two stages, so that it starts softly. This is the first.
    lead: f32,
    /// The length asked for in the last tick, if nothing stood in its way.
    unhindered: Option<f32>,
    hidden_time: f32,
    /// Seconds left to stay in after a fast move in.
    dwell: f32,
    forecast: Forecast,
    /// Seconds since the shoulder and the sight of the head were both found clear.
    roomy_for: Option<f32>,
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
        let Some(last_eye) = self.eye else { return self.settle(stance, radii, probe) };
        let is_plan_due = self.forecast.advance(settings, drift, dt);
        self.follow_zoom(stance.length);

        // Whatever comes between the eye and the head gets its grace time anyway. So a roomy arm is
        // searched whole only with each plan, and in between just enough is swept to prove the eye.
        let unsearched = self.roomy_for.take().map(|time| time + dt);
        let is_glance =
            !is_plan_due && unsearched.is_some_and(|time| time < INTERVAL.min(settings.grace()));
        if is_glance
            && self.unhindered.is_some()
            && self.length == stance.length
            && probe.sweep_to(last_eye, eye, radii.roomy).is_none()
        {
            (self.eye, self.roomy_for, self.unhindered) =
                (Some(eye), unsearched, Some(stance.length));
            return unobstructed;
        }
        let roomy = Root { anchor: stance.pivot, side: 1.0, radius: radii.roomy };
        // A boom that is far shorter than it was needs the whole search.
        let least = (self.length - settings.max_speed() * dt).max(0.0);
        // Triangle meshes are hollow, so a shoulder that leapt might have landed inside one.
        let has_crept = (stance.pivot + stance.offset - self.shoulder).norm() < 1.9 * radii.roomy;
        let glanced = (is_glance && has_crept)
            .then(|| roomy.boom(probe, stance, 1.0))
            .filter(|(free, _)| *free > least);
        let root = if glanced.is_some() { roomy } else { Root::find(probe, stance, radii) };
        let (free, hit) =
            glanced.unwrap_or_else(|| self.ease_side(settings, stance, root, probe, dt));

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
        let seen =
            if glanced.is_some() { free } else { root.in_sight(probe, stance, self.side, free) };
        self.ease_length(settings, stance.length, seen, dt);
        self.prove(&now, last_eye, dt);
        if glanced.is_some() {
            self.roomy_for = unsearched;
        } else {
            self.keep_in_sight(&now, seen, drift, unsearched.map_or(dt, |time| (time + dt) / 2.0));
            let is_roomy = root == roomy
                && self.side == 1.0
                && seen == free
                && self.length <= free
                && self.hidden_time == 0.0;
            self.roomy_for = (is_roomy && radii.roomy <= SLIMMER_THAN_A_BODY).then_some(0.0);
        }
        self.placed(stance, root, radii, probe, hit)
    }

    fn settle(&mut self, stance: &Stance, radii: Radii, probe: &Probe) -> Placed {
        let root = Root::find(probe, stance, radii);
        let (free, hit) = root.boom(probe, stance, 1.0);
        let length = root.in_sight(probe, stance, 1.0, free);
        let unhindered = Some(length).filter(|length| *length == stance.length);
        *self = Self { side: root.side, length, lead: length, unhindered, ..Self::default() };
        self.placed(stance, root, radii, probe, hit)
    }

    fn placed(
        &mut self,
        stance: &Stance,
        root: Root,
        radii: Radii,
        probe: &Probe,
        hit: Option<Contact>,
    ) -> Placed {
        let Root { anchor, radius, .. } = root;
        self.shoulder = stance.eye(anchor, self.side, 0.0);
        let eye = *self.eye.insert(root.room_for(
            probe,
            stance.eye(anchor, self.side, self.length),
            radii,
        ));
        Placed {
            stance: *stance,
            anchor,
            eye,
            length: self.length,
            radius,
            hit: hit.map(|hit| hit.point),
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

    /// Gives the boom's free length from the new shoulder, and what ends it.
    fn ease_side(
        &mut self,
        settings: &CollisionSettings,
        stance: &Stance,
        root: Root,
        probe: &Probe,
        dt: f32,
    ) -> (f32, Option<Contact>) {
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
        boom
    }

    /// `seen` is the longest length that is clear and in sight.
    fn ease_length(&mut self, settings: &CollisionSettings, wanted: f32, seen: f32, dt: f32) {
        self.dwell = (self.dwell - dt).max(0.0);
        let goal = if self.dwell > 0.0 {
            self.length.min(seen)
        } else {
            seen.min(self.forecast.ceiling(self.length))
        };
        self.unhindered = (goal == wanted).then_some(goal);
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
            let pull = self.forecast.pull(self.length, settings.max_speed(), dt);
            if pull > settings.max_speed() * dt / 2.0 {
                self.dwell = DWELL;
            }
            self.length -= pull;
            self.lead = self.length;
        }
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
