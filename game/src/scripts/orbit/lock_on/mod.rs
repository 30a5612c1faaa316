//! Keeps an enemy in the frame with the player, and while aiming, under the crosshair.

mod framing;
mod pick;

pub(crate) use self::pick::Order;
use self::pick::{Flick, Sight};
use super::subject::Subject;
use crate::motion::angles::{self, wrap};
use crate::motion::blend::{lerp, share_between, Fade};
use crate::motion::damp::{settle, Damp};
use crate::motion::{Vec2, Vec3};
use crate::rig::{frame::Frame, look::Look, own::Own, shot::Shot, targets::Mark};
use crate::seam::{lens::Optics, NodeHandle};
use crate::settings::orbit::LockOnSettings;
use fyrox::core::visitor::prelude::*;

/// Seconds over which the turn gathers speed.
const SPIN_UP: f32 = 0.15;
/// Metres. Closer than this over the ground, the bearing swings too wildly to follow.
const OVERHEAD: f32 = 0.4;
/// Metres up for each over the ground: where a target starts to count as above, and where it is.
const ABOVE: (f32, f32) = (0.3, 1.0);
/// The share of the way to the target that the pitch goes, which keeps the player in the frame too.
const PITCH_SHARE: f32 = 0.6;
/// Seconds. The camera backs off in time, and comes in again at leisure.
const PULL_HALF_LIVES: (f32, f32) = (0.08, 0.35);
/// The shoulder moves as the view turns, so the aim is found in steps.
const AIM_STEPS: usize = 4;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct LockOn {
    pub node: NodeHandle,
    hidden_time: f32,
    grip: Fade,
    /// Whether the node had a `LockTarget`, whose removal then ends the lock.
    is_marked: bool,
    /// Metres that the camera has backed off by. It outlasts the lock.
    pub pulled_back: f32,
    #[visit(skip)]
    last_goal: Option<Vec2>,
    #[visit(skip)]
    pub order: Option<Order>,
    #[visit(skip)]
    flick: Flick,
    #[visit(skip)]
    pub point: Option<Vec3>,
}

/// The orbit that locks on, in this tick.
pub(crate) struct Fighter<'a, 'b> {
    pub frame: &'a Frame<'b>,
    pub settings: &'a LockOnSettings,
    pub shot: &'a Shot,
    pub subject: Subject,
    pub optics: Option<Optics>,
    pub distance: f32,
    pub shoulder: f32,
    pub pitch_limits: (f32, f32),
    /// How far it is into aiming, from 0 to 1.
    pub aimed: f32,
}

impl LockOn {
    pub fn set(&mut self, node: NodeHandle) {
        if node != self.node {
            *self =
                Self { node, pulled_back: self.pulled_back, flick: self.flick, ..Self::default() };
        }
        self.order = None;
    }

    /// It steers the goal angles themselves, so letting go leaves the view where it is. `both` is
    /// only room to work in.
    pub fn advance(&mut self, fighter: &Fighter, look: &mut Look, both: &mut Own) {
        let now = fighter.frame.now;
        if self.node.is_some() {
            let flick =
                self.flick.advance(look.ignore_player(), fighter.settings.flick(), now.real_dt);
            self.order = self.order.or(flick);
        } else {
            self.flick = Flick::default();
        }
        let mark = self.choose(fighter, look.frame * Vec3::y(), both);
        self.point = mark.map(|mark| mark.point);
        let back = mark.map_or(0.0, |mark| self.steer(fighter, mark, look)) * (1.0 - fighter.aimed);
        let half_life = if back > self.pulled_back { PULL_HALF_LIVES.0 } else { PULL_HALF_LIVES.1 };
        self.pulled_back = Damp::new(half_life, now.dt).chase(self.pulled_back, back);
    }

    fn choose(&mut self, fighter: &Fighter, up: Vec3, both: &mut Own) -> Option<Mark> {
        let Fighter { frame, settings, shot, subject, optics, .. } = *fighter;
        let locked =
            Mark::of(frame.graph, self.node, up).filter(|it| it.is_marked || !self.is_marked);
        let moves_on = self.node.is_some() && locked.is_none() && *settings.move_on;
        // An order that comes before the first view waits for it.
        let waiting = self.order.filter(|_| shot.aim.is_none());
        let order = if moves_on { Some(Order::Best) } else { self.order };
        let sight = Sight { frame, shot, optics, up, max_distance: settings.max_distance() };
        let mark = order.and_then(|order| sight.pick(order, locked, both)).or(locked);
        self.set(mark.map(|mark| mark.node).unwrap_or_default());
        self.order = waiting;

        let mark = mark?;
        let is_seen = mark.is_seen(subject.pivot, frame, &shot.own, both);
        self.hidden_time = if is_seen { 0.0 } else { self.hidden_time + frame.now.dt };
        self.is_marked = mark.is_marked;
        let holds = (mark.point - subject.pivot).norm() <= settings.max_distance()
            && self.hidden_time <= settings.max_hidden_time();
        if !holds {
            self.set(NodeHandle::NONE);
        }
        holds.then_some(mark)
    }

    /// Gives the metres to back off by.
    fn steer(&mut self, fighter: &Fighter, mark: Mark, look: &mut Look) -> f32 {
        let (settings, dt) = (fighter.settings, fighter.frame.now.dt);
        let way = look.frame.inverse() * (mark.point - fighter.subject.pivot);
        let is_overhead = way.xz().norm() < OVERHEAD;
        let bearing = angles::of_direction(way);
        let (pitch, back) =
            fighter.frame_both(mark, look, bearing.y * PITCH_SHARE + settings.pitch());
        let framed = Vec2::new(bearing.x, pitch);
        let between = |from: Vec2, to: Vec2| Vec2::new(wrap(to.x - from.x), to.y - from.y);
        let mut goal = framed + between(framed, fighter.aim_at(way)) * fighter.aimed;
        if is_overhead {
            goal.x = look.goal().x;
        }

        let last_goal =
            std::mem::replace(&mut self.last_goal, (!is_overhead).then_some(goal)).unwrap_or(goal);
        let (behind, step) = (between(look.goal(), last_goal), between(last_goal, goal));
        // A crosshair must not trail a target that moves.
        let (kept_up, step) = (step * fighter.aimed, step * (1.0 - fighter.aimed));
        let turn = behind + step - Damp::new(settings.half_life(), dt).trail(behind, step);
        let grip = (self.grip.weight() + self.grip.advance(true, SPIN_UP, dt)) / 2.0;
        let share =
            (settings.max_turn_speed() * grip * dt / (turn + kept_up).norm().max(1e-9)).min(1.0);
        look.steer((turn * share).map(settle));
        look.carry((kept_up * share).map(settle));
        back
    }
}

impl Fighter<'_, '_> {
    fn frame_both(&self, mark: Mark, look: &Look, wanted: f32) -> (f32, f32) {
        let Some(optics) = self.optics else { return (wanted, 0.0) };
        let (up, height) = (look.frame * Vec3::y(), self.subject.height);
        // The view is on its way round to a target beside it, but can't keep up with one above it.
        let from_side = |point: Vec3| {
            let way = look.frame.inverse() * (point - self.subject.pivot);
            let (flat, ahead) =
                (way.xz().norm(), way.dot(&(angles::turn(look.angles().x) * Vec3::z())));
            Vec2::new(
                lerp(flat, ahead, share_between(ABOVE.0, ABOVE.1, way.y / flat.max(1e-3))),
                way.y,
            )
        };
        let [low, high] =
            [-1.0, 1.0].map(|way| from_side(mark.centre + up * mark.half_height * way));
        let points =
            [Vec2::y() * -height, Vec2::y() * height / 7.0, low, high, from_side(mark.point)];
        let scene =
            framing::Scene { points, height, fov: optics.fov, pitch_limits: self.pitch_limits };
        scene.fit(wanted, self.distance, self.settings.max_pull_back())
    }

    /// The angles at which the line through the crosshair meets a point, `way` from the pivot.
    fn aim_at(&self, way: Vec3) -> Vec2 {
        let beside = self.shot.aim.map_or(Vec3::x() * -self.shoulder, |view| {
            let eye = view.pose.rotation.inverse() * (view.pose.position - view.anchor);
            Vec3::new(eye.x, eye.y, 0.0).cap_magnitude(way.norm() * 0.7)
        });
        let step = |angles, _| angles::of_direction(way - angles::rotation(angles) * beside);
        let aim = (0..AIM_STEPS).fold(angles::of_direction(way), step);
        Vec2::new(aim.x, aim.y.clamp(self.pitch_limits.0, self.pitch_limits.1))
    }
}
