//! The arm that neither clips nor pops. It shortens, and it gives way to the side.
//!
//! Its state is the eye's shift from where the orbit alone would put it, in the view's axes, so
//! turning and walking are never slowed. Each eye is proved clear, by a sweep from the last eye or
//! from the head.

mod forecast;
mod length;
mod root;
mod route;
mod sight;
pub(crate) mod stance;

use self::forecast::{Forecast, Turning};
use self::root::{Radii, Root};
use self::stance::{Drift, Placed, Stance};
use self::{length::Length, route::Route, sight::Trail};
use crate::motion::damp::{settle, Damp};
use crate::motion::{across, Vec3};
use crate::rig::ball;
use crate::seam::probe::Probe;
use crate::settings::orbit::CollisionSettings;

/// Shares of the top speed, for moves to the side: easing, stepping into sight, and following the
/// trail. The last two are urgent, as the player is hidden.
const EASING_SPEED: f32 = 0.4;
const PEEKING_SPEED: f32 = 0.7;
const TRAILING_SPEED: f32 = 0.6;
/// A move to the side shows more than one along the boom, so it is a little softer.
const SIDE_HALF_LIVES: f32 = 1.2;
/// With no slide, as while aiming, the crosshair must come to rest quickly.
const AIMED_HALF_LIVES: f32 = 0.25;
/// Below this share of its length, the arm gives up the lag, which would take the player out of
/// the picture.
const TOO_SHORT_FOR_LAG: f32 = 0.2;
/// Keeps a time that ends exactly on a tick on one side of it.
const TIME_SLACK: f32 = 1e-4;

/// What the arm has to work with.
#[derive(Clone, Copy)]
pub(crate) struct Around<'a> {
    pub settings: &'a CollisionSettings,
    pub probe: Probe<'a>,
    /// Metres from the eye to a corner of the near plane.
    pub near_radius: f32,
    /// Metres that the eye may leave the boom.
    pub slide: f32,
    pub drift: Drift,
}

impl Around<'_> {
    fn radii(&self) -> Radii {
        Radii::new(self.settings.radius(), self.near_radius)
    }

    /// Whether the player walks or turns, so that obstacles come and go.
    fn is_passing(&self) -> bool {
        !self.drift.is_still(self.settings.radius())
    }
}

/// The arm's place in the level, in this tick.
struct Present<'a> {
    around: Around<'a>,
    stance: &'a Stance,
    root: Root,
    route: Route,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Arm {
    eye: Option<Vec3>,
    length: Length,
    /// From the boom to the eye, in the view's axes.
    aside: Vec3,
    shoulder: f32,
    is_centred: bool,
    hidden_time: f32,
    turning: Turning,
    trail: Trail,
}

impl Arm {
    pub fn advance(&mut self, mut around: Around, stance: &Stance, dt: f32) -> Placed {
        if !*around.settings.enabled {
            self.eye = None;
            return Placed::unobstructed(stance, around.radii().roomy);
        }
        around.drift.turn_rate = self.turning.expect(around.drift.turn_rate, dt);
        let root = Root::find(&around.probe, stance, around.radii());
        let route = Route::find(&around, stance, root, self.is_centred);
        self.is_centred = route.is_centred;
        self.follow_shoulder(stance.shoulder);
        self.trail.advance(root.anchor, around.drift.carried, root.radius);

        // A gap that the near plane doesn't fit is no place to slide in.
        let last_eye = self.eye.filter(|_| root.radius >= around.radii().tight);
        let now = Present { around, stance, root, route };
        let slid = last_eye.and_then(|last_eye| {
            self.length.zoom(stance.length);
            let forecast = Forecast::new(&now, self.length.now, self.goal(stance));
            self.length.advance(&around, forecast, dt);
            self.ease_aside(&now, forecast, dt);
            let eye = self.travel(&now, last_eye + around.drift.carried, dt)?;
            self.keeps_sight(&now, eye, dt).then_some(eye)
        });
        let most = if last_eye.is_some() { self.length.now } else { stance.length };
        let eye = slid.unwrap_or_else(|| self.cut(&now, most));
        self.eye = Some(eye);
        let (length, hit) = (self.length.now, route.hit.map(|hit| hit.point));
        Placed { stance: *stance, anchor: root.anchor, eye, length, radius: root.radius, hit }
    }

    fn goal(&self, stance: &Stance) -> Vec3 {
        stance.free_eye(self.length.now) + stance.rotation() * self.aside
    }

    /// A shoulder that moves the way that the eye was pushed takes the push up.
    fn follow_shoulder(&mut self, shoulder: f32) {
        let leftward = std::mem::replace(&mut self.shoulder, shoulder) - shoulder;
        self.aside.x -= leftward.clamp(self.aside.x.min(0.0), self.aside.x.max(0.0));
    }

    fn ease_aside(&mut self, now: &Present, forecast: Forecast, dt: f32) {
        let Present { around, stance, root, route } = now;
        let (view, stride) = (stance.rotation(), around.settings.max_speed() * dt);
        let may_peek = self.length.now > route.length && around.slide > 0.0;
        let peek =
            may_peek.then(|| sight::step_to_sight(&around.probe, *root, self.goal(stance), view));
        if let Some(step) = peek.flatten() {
            self.aside += step.cap_magnitude(stride * PEEKING_SPEED);
            return;
        }
        if forecast.is_in_row && self.aside.norm() < stance.offset.norm() + root.radius {
            return;
        }
        let shortness = (1.0 - self.length.now / (stance.length * TOO_SHORT_FOR_LAG)).max(0.0);
        let unused = match (route.is_centred, forecast.is_centring) {
            (true, _) => Vec3::zeros(),
            (false, true) => stance.offset,
            (false, false) => stance.shift * shortness,
        };
        let goal = view.inverse() * (route.aside(self.length.now) - unused * root.side);
        let softness = if around.slide > 0.0 { SIDE_HALF_LIVES } else { AIMED_HALF_LIVES };
        let keep = Damp::new(around.settings.return_half_life() * softness, dt).keep;
        let eased = goal + ((self.aside - goal) * keep).map(settle);
        let (step, most) = (eased - self.aside, stride * EASING_SPEED);
        self.aside =
            if step.norm() <= most { eased } else { self.aside + step.cap_magnitude(most) };
    }

    /// Takes the eye as near to its goal as it gets. There is no eye if it is dragged too far.
    fn travel(&mut self, now: &Present, last_eye: Vec3, dt: f32) -> Option<Vec3> {
        let Present { around, stance, root, route } = now;
        let (probe, skin, eased) = (&around.probe, around.radii().skin, self.goal(stance));
        let off_route = (eased - route.point(stance, self.length.now)).norm();
        let is_lost =
            self.hidden_time > 0.0 && (self.length.now > route.length || off_route > root.radius);
        let way =
            (is_lost && around.slide > 0.0).then(|| self.trail.newest_in_sight(probe, last_eye));
        let pull = around.settings.max_speed() * dt * TRAILING_SPEED;
        let goal = way.flatten().map_or(eased, |way| eased + (way - eased).cap_magnitude(pull));

        // The route runs right along walls, where a ball of the full size would graze them.
        let radius = if off_route < skin { root.radius - skin } else { root.radius };
        let is_clear = |from: Vec3| probe.sweep_to(from, goal, radius).is_none();
        let is_reached = is_clear(last_eye) || is_clear(root.anchor);
        let eye = if is_reached { goal } else { ball::slide(probe, last_eye, goal, radius)? };
        if eye == eased {
            return Some(eye);
        }
        self.length.now =
            (self.length.now + (eye - eased).dot(&stance.back)).clamp(0.0, stance.length);
        self.aside = stance.rotation().inverse() * (eye - stance.free_eye(self.length.now));
        (across(eye - route.point(stance, 0.0), stance.back).norm() < around.slide).then_some(eye)
    }

    /// Not once the head has been hidden for the grace time.
    fn keeps_sight(&mut self, now: &Present, eye: Vec3, dt: f32) -> bool {
        let is_hidden = now.around.probe.ray_to(now.root.anchor, eye).is_some();
        self.hidden_time = if is_hidden { self.hidden_time + dt } else { 0.0 };
        !is_hidden || self.hidden_time < now.around.settings.grace() - TIME_SLACK
    }

    /// Puts the eye on the route at once, in front of even a thin obstacle.
    fn cut(&mut self, now: &Present, most: f32) -> Vec3 {
        let Present { around, stance, root, .. } = now;
        let at_rest = Around { drift: Drift::default(), ..*around };
        let route = Route::find(&at_rest, stance, *root, self.is_centred);
        let length = route.length.min(most);
        (self.length, self.hidden_time) = (Length::at(length, stance.length), 0.0);
        (self.aside, self.is_centred) =
            (stance.rotation().inverse() * route.aside(length), route.is_centred);
        root.room_for(&around.probe, route.point(stance, length), self.eye, around.radii())
    }
}
