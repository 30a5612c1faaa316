//! The dolly: where a shot is on its rail.

use crate::math::spline::Spline;
use crate::math::teleport::{TeleportDetector, DEFAULT_SNAP_DISTANCE};
use crate::runtime::prelude::*;
use crate::settings::rail::{RideBy, RideFacing, RideSettings};

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Dolly {
    /// Seconds since the shot last became live. It rides on while a blend leaves it.
    seconds: Option<f64>,
    was_live: bool,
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
}

/// What the dolly reads in one tick.
pub(super) struct DollyInput<'a> {
    pub settings: &'a RideSettings,
    pub spline: &'a Spline,
    pub rig: &'a RigInput,
    /// The shot's rail position.
    pub fraction: f32,
    pub subject: Option<Vec3>,
    /// The rotation of the shot's node.
    pub turned: Quat,
}

impl Dolly {
    pub fn advance(&mut self, input: DollyInput, dt: f32) -> Option<Pose> {
        let DollyInput { settings, spline, rig, .. } = input;
        self.has_jumped = false;
        let start = bounded(input.fraction, -1e4, 1e4) * spline.length();
        let along = match *settings.by {
            RideBy::Speed => start + (self.time(rig, dt) * f64::from(settings.speed())) as f32,
            RideBy::Position => start,
            RideBy::Nearest => {
                self.follow_nearest(&input, dt).map_or(start, |it| it + settings.ahead())
            }
        };
        self.along = spline.within(along);
        let (at, direction) = spline.at(along)?;
        let is_backwards = *settings.by == RideBy::Speed && settings.speed() < 0.0;
        let rotation = match *settings.facing {
            RideFacing::AlongRail => angles::rotation(angles::of_direction(if is_backwards {
                -direction
            } else {
                direction
            })),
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

    /// In a sequence, the ride goes by that sequence's clock, so that it can be scrubbed.
    fn time(&mut self, rig: &RigInput, dt: f32) -> f64 {
        if !std::mem::replace(&mut self.was_live, rig.is_live) && rig.is_live {
            self.has_jumped = self.seconds.replace(0.0).is_some();
        }
        let sequence_time = rig.sequence_time.map(f64::from);
        self.seconds = sequence_time.or(self.seconds.map(|seconds| seconds + f64::from(dt)));
        self.seconds.filter(|seconds| seconds.is_finite()).unwrap_or(0.0)
    }

    fn follow_nearest(
        &mut self,
        DollyInput { settings, spline, subject, .. }: &DollyInput,
        dt: f32,
    ) -> Option<f32> {
        if let Some(subject) = *subject {
            let step = self.nearest.map(|last| subject - last.subject).unwrap_or_default();
            let has_teleported = self.teleports.check(step, DEFAULT_SNAP_DISTANCE, dt);
            let last = self.nearest.filter(|last| !has_teleported && last.lag.is_finite());
            let goal = spline.nearest(subject, last.map(|last| last.goal));
            let lag = last.map_or(0.0, |last| {
                let (step, most) = (goal - last.goal, settings.max_speed() * dt);
                let eased = Damping::new(settings.half_life(), dt).lag_after(last.lag, step);
                settle(eased.clamp(last.lag + step - most, last.lag + step + most))
            });
            self.has_jumped = last.is_none();
            self.nearest = Some(NearestPoint { subject, goal: spline.within(goal), lag });
        }
        self.nearest.map(|it| it.goal - it.lag)
    }
}
