//! Lock-on: keeps an enemy on the screen with the player, and while aiming, under the crosshair.

pub(crate) mod candidates;
pub(crate) mod framing;
pub(crate) mod pick;
pub(crate) mod target;

use self::candidates::LockCandidate;
use self::pick::{Flick, LockRequest, TargetPicker};
use crate::orbit::{settings::LockOnSettings, target::OrbitTarget};
use crate::{math::angles::wrap, prelude::*};

/// Seconds over which the turn gathers speed.
const SPIN_UP: f32 = 0.15;
/// Metres. Closer than this over the ground, the bearing swings too wildly to follow.
const OVERHEAD: f32 = 0.4;
/// Slopes from the player at which a target starts to count as overhead, and fully does.
const ABOVE: (f32, f32) = (0.3, 1.0);
/// The fraction of the angle to the target that the view pitches by, which keeps the player on the
/// screen too.
const PITCH_FRACTION: f32 = 0.6;
/// Half-lives in seconds: the camera pulls back quickly, and returns slowly.
const PULL_HALF_LIVES: (f32, f32) = (0.08, 0.35);
/// The shoulder moves as the view turns, so the aim is found in steps.
const AIM_STEPS: usize = 4;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct LockOn {
    pub node: NodeHandle,
    hidden_time: f32,
    #[visit(rename = "Grip")]
    spin_up: EasedWeight,
    /// Whether the node had a `LockTarget`, whose removal then ends the lock.
    is_marked: bool,
    /// Metres that the camera has backed off by. It outlasts the lock.
    pub pulled_back: f32,
    #[visit(skip)]
    last_goal: Option<Vec2>,
    #[visit(skip)]
    pub request: Option<LockRequest>,
    #[visit(skip)]
    flick: Flick,
    #[visit(skip)]
    pub point: Option<Vec3>,
}

/// The orbit that locks on, in this tick.
pub(crate) struct LockOnInput<'a, 'b> {
    pub tick: &'a TickContext<'b>,
    pub settings: &'a LockOnSettings,
    pub rig_state: &'a RigState,
    pub subject: OrbitTarget,
    /// Where the arm starts: the pivot, as volumes and obstacles have moved it.
    pub anchor: Vec3,
    pub lens: Option<Lens>,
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
        self.request = None;
    }

    /// It steers the goal angles themselves, so releasing the lock leaves the view where it is.
    pub fn advance(&mut self, input: &LockOnInput, look: &mut Look, scratch: &mut IgnoreSet) {
        let time = input.tick.time;
        if self.node.is_some() {
            let flick =
                self.flick.advance(look.take_players_turn(), input.settings.flick(), time.real_dt);
            self.request = self.request.or(flick);
        } else {
            self.flick = Flick::default();
        }
        let candidate = self.choose(input, look.up_frame * Vec3::y(), scratch);
        self.point = candidate.map(|candidate| candidate.point);
        let back = candidate.map_or(0.0, |candidate| self.steer(input, candidate, look))
            * (1.0 - input.aimed);
        let half_life = if back > self.pulled_back { PULL_HALF_LIVES.0 } else { PULL_HALF_LIVES.1 };
        self.pulled_back = Damping::new(half_life, time.dt).approach(self.pulled_back, back);
    }

    fn choose(
        &mut self,
        input: &LockOnInput,
        up: Vec3,
        scratch: &mut IgnoreSet,
    ) -> Option<LockCandidate> {
        let LockOnInput { tick, settings, rig_state, subject, lens, .. } = *input;
        let locked = LockCandidate::of(tick.graph, self.node, up)
            .filter(|it| it.is_marked || !self.is_marked);
        let moves_on = self.node.is_some() && locked.is_none() && *settings.move_on;
        // A request that comes before the first view waits for it.
        let waiting = if rig_state.aim.is_none() { self.request } else { None };
        let request = if moves_on { Some(LockRequest::Best) } else { self.request };
        let picker = TargetPicker { tick, rig_state, lens, up, settings };
        let candidate =
            request.and_then(|request| picker.pick(request, locked, scratch)).or(locked);
        self.set(candidate.map(|candidate| candidate.node).unwrap_or_default());
        self.request = waiting;

        let candidate = candidate?;
        let is_seen = candidate.is_seen(subject.pivot, tick, &rig_state.ignore_set, scratch);
        self.hidden_time = if is_seen { 0.0 } else { self.hidden_time + tick.time.dt };
        self.is_marked = candidate.is_marked;
        let holds = (candidate.point - subject.pivot).norm()
            <= settings.max_distance() + settings.keep_distance()
            && self.hidden_time <= settings.max_hidden_time();
        if !holds {
            self.set(NodeHandle::NONE);
        }
        holds.then_some(candidate)
    }

    /// Returns the metres to back off by.
    fn steer(&mut self, input: &LockOnInput, candidate: LockCandidate, look: &mut Look) -> f32 {
        let settings = input.settings;
        let dt = input.tick.time.dt;
        let direction = look.up_frame.inverse() * (candidate.point - input.subject.pivot);
        let is_overhead = direction.xz().norm() < OVERHEAD;
        let bearing = angles::of_direction(direction);
        let (pitch, back) =
            input.fit_both(candidate, look, bearing.y * PITCH_FRACTION + settings.pitch());
        let framed = Vec2::new(bearing.x, pitch);
        let between = |from: Vec2, to: Vec2| Vec2::new(wrap(to.x - from.x), to.y - from.y);
        let mut goal = framed
            + between(
                framed,
                input.aim_at(look.up_frame.inverse() * (candidate.point - input.anchor)),
            ) * input.aimed;
        if is_overhead {
            goal.x = look.goal().x;
        }

        let last_goal = self.last_goal.unwrap_or(goal);
        self.last_goal = (!is_overhead).then_some(goal);
        let behind = between(look.goal(), last_goal);
        let step = between(last_goal, goal);
        // A crosshair must not trail a target that moves.
        let kept_up = step * input.aimed;
        let step = step * (1.0 - input.aimed);
        let turn = behind + step - Damping::new(settings.half_life(), dt).lag_after(behind, step);
        let spin_up = (self.spin_up.weight() + self.spin_up.advance(true, SPIN_UP, dt)) / 2.0;
        let fraction =
            (settings.max_turn_speed() * spin_up * dt / (turn + kept_up).norm().max(1e-9)).min(1.0);
        look.steer((turn * fraction).map(settle));
        look.carry((kept_up * fraction).map(settle));
        back
    }
}

impl LockOnInput<'_, '_> {
    fn fit_both(&self, candidate: LockCandidate, look: &Look, wanted: f32) -> (f32, f32) {
        let Some(lens) = self.lens else { return (wanted, 0.0) };
        let up = look.up_frame * Vec3::y();
        let height = self.subject.height;
        // The view is on its way round to a target beside it, but can't keep up with one above it.
        let from_side = |point: Vec3| {
            let direction = look.up_frame.inverse() * (point - self.subject.pivot);
            let flat = direction.xz().norm();
            let ahead = direction.dot(&(angles::yaw_rotation(look.angles().x) * Vec3::z()));
            Vec2::new(
                lerp(flat, ahead, inverse_lerp(ABOVE.0, ABOVE.1, direction.y / flat.max(1e-3))),
                direction.y,
            )
        };
        let [low, high] =
            [-1.0, 1.0].map(|side| from_side(candidate.centre + up * candidate.half_height * side));
        let points =
            [Vec2::y() * -height, Vec2::y() * height / 7.0, low, high, from_side(candidate.point)];
        let scene =
            framing::LockFraming { points, height, fov: lens.fov, pitch_limits: self.pitch_limits };
        scene.fit(wanted, self.distance, self.settings.max_pull_back())
    }

    /// The angles at which the line through the crosshair meets a point, `direction` from the anchor.
    fn aim_at(&self, direction: Vec3) -> Vec2 {
        let beside = self.rig_state.aim.map_or(Vec3::x() * -self.shoulder, |view| {
            let eye = view.pose.rotation.inverse() * (view.pose.position - view.anchor);
            Vec3::new(eye.x, eye.y, 0.0).cap_magnitude(direction.norm() * 0.7)
        });
        let step = |angles, _| angles::of_direction(direction - angles::rotation(angles) * beside);
        let aim = (0..AIM_STEPS).fold(angles::of_direction(direction), step);
        Vec2::new(aim.x, aim.y.clamp(self.pitch_limits.0, self.pitch_limits.1))
    }
}
