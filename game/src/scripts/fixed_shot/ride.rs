//! Where a shot is on its rail.

use crate::motion::damp::{settle, Damp};
use crate::motion::{angles, bounded, path::Path, Pose, Quat, Vec3};
use crate::rig::{roles::JUMP, shot::Shot};
use crate::settings::rail::{RideBy, RideFacing, RideSettings};
use fyrox::core::visitor::prelude::*;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Ride {
    /// Since the shot last became live. It rides on while a blend leaves it.
    seconds: Option<f64>,
    was_live: bool,
    nearest: Option<Nearest>,
    /// In metres.
    #[visit(skip)]
    pub along: f32,
    #[visit(skip)]
    pub has_jumped: bool,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct Nearest {
    subject: Vec3,
    /// Metres along the rail, and how far the shot is behind that.
    goal: f32,
    lag: f32,
}

/// What a ride goes by in one tick.
pub(super) struct Ticket<'a> {
    pub settings: &'a RideSettings,
    pub path: &'a Path,
    pub shot: &'a Shot,
    /// The shot's rail position.
    pub share: f32,
    pub subject: Option<Vec3>,
    /// The rotation of the shot's node.
    pub turned: Quat,
}

impl Ride {
    pub fn advance(&mut self, ticket: Ticket, dt: f32) -> Option<Pose> {
        let Ticket { settings, path, shot, .. } = ticket;
        self.has_jumped = false;
        let start = bounded(ticket.share, -1e4, 1e4) * path.length();
        let along = match *settings.by {
            RideBy::Speed => start + (self.time(shot, dt) * f64::from(settings.speed())) as f32,
            RideBy::Position => start,
            RideBy::Nearest => self.chase(&ticket, dt).map_or(start, |it| it + settings.ahead()),
        };
        self.along = path.within(along);
        let (at, way) = path.at(along)?;
        let is_backwards = *settings.by == RideBy::Speed && settings.speed() < 0.0;
        let rotation = match *settings.facing {
            RideFacing::AlongRail => {
                angles::rotation(angles::of_direction(if is_backwards { -way } else { way }))
            }
            RideFacing::AsPoints => at.rotation,
            RideFacing::AsNode => ticket.turned,
        };
        Some(Pose { rotation, ..at })
    }

    /// A sequence has its own clock, so that it can be scrubbed.
    fn time(&mut self, shot: &Shot, dt: f32) -> f64 {
        if !std::mem::replace(&mut self.was_live, shot.is_live) && shot.is_live {
            self.has_jumped = self.seconds.replace(0.0).is_some();
        }
        let cue = shot.cue().map(f64::from);
        self.seconds = cue.or(self.seconds.map(|seconds| seconds + f64::from(dt)));
        self.seconds.filter(|seconds| seconds.is_finite()).unwrap_or(0.0)
    }

    fn chase(&mut self, Ticket { settings, path, subject, .. }: &Ticket, dt: f32) -> Option<f32> {
        if let Some(subject) = *subject {
            let last = self
                .nearest
                .filter(|last| (subject - last.subject).norm() < JUMP && last.lag.is_finite());
            let goal = path.nearest(subject, last.map(|last| last.goal));
            let lag = last.map_or(0.0, |last| {
                let (step, most) = (goal - last.goal, settings.max_speed() * dt);
                let eased = Damp::new(settings.half_life(), dt).trail(last.lag, step);
                settle(eased.clamp(last.lag + step - most, last.lag + step + most))
            });
            self.has_jumped = last.is_none();
            self.nearest = Some(Nearest { subject, goal: path.within(goal), lag });
        }
        self.nearest.map(|it| it.goal - it.lag)
    }
}
