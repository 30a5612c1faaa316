//! The dolly: where a shot is on its rail.

use crate::extras::rail::{spline::Spline, RideBy, RideFacing, RideSettings};
use crate::{math::teleport::DEFAULT_SNAP_DISTANCE, prelude::*};

/// Another branch of the rail takes over once it has been less than this fraction as far away for
/// this many seconds, or at once if it is also this many metres nearer.
const MUCH_NEARER: f32 = 0.6;
const LOST_TIME: f32 = 2.0;
const FAR_NEARER: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Dolly {
    /// Seconds since the shot last became live. It rides on while a blend leaves it.
    seconds: Option<f64>,
    was_live: bool,
    /// `None` until the ride has begun.
    cruise: Option<Cruise>,
    nearest: Option<NearestPoint>,
    /// Metres from the start of the rail.
    #[visit(skip)]
    pub along: f32,
    #[visit(skip)]
    pub has_jumped: bool,
    #[visit(skip)]
    teleports: TeleportDetector,
    /// A sequence's seconds on this shot, as of the last tick.
    #[visit(skip)]
    sequence_time: f32,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct NearestPoint {
    subject: Vec3,
    /// Metres along the rail, and how far the shot is behind that.
    goal: f32,
    lag: f32,
    /// Seconds for which another branch of the rail has been much nearer.
    lost_time: f32,
}

impl NearestPoint {
    /// Metres along the rail to go to now. It keeps to its branch where the rail doubles back, until
    /// another is far nearer, or has been much nearer for a while.
    fn next_goal(&mut self, spline: &Spline, subject: Vec3, dt: f32) -> f32 {
        let on_branch = spline.nearest_from(subject, self.goal);
        let away = |metres| spline.at(metres).map_or(0.0, |(at, _)| (at.position - subject).norm());
        let other = spline.nearest(subject, away(on_branch) * MUCH_NEARER);
        self.lost_time = other.map_or(0.0, |_| self.lost_time + dt);
        let other = other
            .filter(|it| self.lost_time > LOST_TIME || away(on_branch) - away(*it) > FAR_NEARER);
        other.map_or(on_branch, |other| self.goal + spline.travel(self.goal, other))
    }
}

/// A ride by speed is at `offset + speed × seconds`, so that a sequence can scrub it.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct Cruise {
    speed: f32,
    /// Metres that keep the shot in place when the speed changes.
    offset: f64,
    /// Whether it first set off backwards. If it reverses later, it doesn't turn round.
    faces_back: Option<bool>,
}

/// What the dolly reads in one tick.
pub(super) struct DollyInput<'a> {
    pub settings: &'a RideSettings,
    pub spline: &'a Spline,
    pub rig: &'a RigInput<'a>,
    /// The shot's rail position.
    pub fraction: f32,
    pub subject: Option<Vec3>,
    /// The rotation of the shot's node.
    pub turned: Quat,
}

impl Dolly {
    pub fn advance(&mut self, input: DollyInput, dt: f32) -> Option<Pose> {
        let DollyInput { settings, spline, .. } = input;
        self.has_jumped = false;
        let start = bounded(input.fraction, -1e4, 1e4) * spline.length();
        let along = match *settings.by {
            RideBy::Speed => self.ride_at_speed(&input, start, dt),
            RideBy::Position => start,
            RideBy::Nearest => {
                self.follow_nearest(&input, dt).map_or(start, |it| it + settings.ahead())
            }
        };
        self.along = spline.within(along);
        let (at, _) = spline.at(along)?;
        let faces_back = *settings.by == RideBy::Speed
            && self.cruise.is_some_and(|it| it.faces_back == Some(true));
        let rotation = match *settings.facing {
            RideFacing::AlongRail if faces_back => {
                spline.facing_at(along)? * angles::yaw_rotation(180.0)
            }
            RideFacing::AlongRail => spline.facing_at(along)?,
            RideFacing::AsPoints => at.rotation,
            RideFacing::AsNode => input.turned,
        };
        Some(Pose { rotation, ..at })
    }

    /// Whether the shot's sequence has jumped in time, so that no damping may carry over.
    pub fn was_scrubbed(&mut self, sequence_time: Option<f32>, dt: f32) -> bool {
        /// Seconds.
        const SLACK: f32 = 1e-3;
        let last = std::mem::replace(&mut self.sequence_time, sequence_time.unwrap_or(0.0));
        sequence_time.is_some_and(|time| !(-SLACK..=dt + SLACK).contains(&(time - last)))
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        if let Some(nearest) = &mut self.nearest {
            nearest.subject += by;
        }
    }

    /// Returns metres along the rail. In a sequence, the ride goes by that sequence's clock.
    fn ride_at_speed(
        &mut self,
        DollyInput { settings, spline, rig, .. }: &DollyInput,
        start: f32,
        dt: f32,
    ) -> f32 {
        let has_gone_live = rig.is_live && !self.was_live;
        self.was_live = rig.is_live;
        if has_gone_live {
            self.has_jumped = self.seconds.replace(0.0).is_some();
            self.cruise = None;
        }
        let usable = |seconds: Option<f64>| seconds.filter(|it| it.is_finite()).unwrap_or(0.0);
        let before = usable(self.seconds);
        self.seconds =
            rig.sequence_time.map(f64::from).or(self.seconds.map(|it| it + f64::from(dt)));
        let now = usable(self.seconds);
        let speed = settings.speed();
        self.cruise.take_if(|it| now < before || !it.offset.is_finite());
        let cruise = self.cruise.get_or_insert(Cruise { speed, ..Cruise::default() });
        if cruise.speed != speed {
            let reached =
                spline.within(start + (cruise.offset + before * f64::from(cruise.speed)) as f32);
            cruise.speed = speed;
            cruise.offset = f64::from(reached - start) - before * f64::from(speed);
        }
        cruise.faces_back = cruise.faces_back.or((speed != 0.0).then_some(speed < 0.0));
        start + (cruise.offset + now * f64::from(speed)) as f32
    }

    fn follow_nearest(
        &mut self,
        DollyInput { settings, spline, subject, .. }: &DollyInput,
        dt: f32,
    ) -> Option<f32> {
        if let Some(subject) = *subject {
            let step = self.nearest.map(|last| subject - last.subject).unwrap_or_default();
            let has_teleported = self.teleports.check(step, DEFAULT_SNAP_DISTANCE, dt);
            let mut last = self.nearest.filter(|last| !has_teleported && last.lag.is_finite());
            let goal = match &mut last {
                Some(last) => last.next_goal(spline, subject, dt),
                None => spline.nearest(subject, f32::INFINITY).unwrap_or(0.0),
            };
            let lost_time = last.map_or(0.0, |last| last.lost_time);
            let lag = last.map_or(0.0, |last| {
                let step = goal - last.goal;
                let most = settings.max_speed() * dt;
                let eased = Damping::new(settings.half_life(), dt).lag_after(last.lag, step);
                settle(eased.clamp(last.lag + step - most, last.lag + step + most))
            });
            self.has_jumped = last.is_none();
            self.nearest =
                Some(NearestPoint { subject, goal: spline.within(goal), lag, lost_time });
        }
        self.nearest.map(|it| it.goal - it.lag)
    }
}
