//! Swings the view in behind the target.

use super::subject::Subject;
use crate::motion::angles::{self, wrap};
use crate::motion::damp::{settle, Damp};
use crate::motion::{Vec2, Vec3};
use crate::rig::look::Look;
use crate::settings::orbit::{RecentreOn, RecentreSettings};

/// Metres a second. Below it, travel has no direction worth following.
const CRAWL: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Recentre {
    left_alone: f32,
    last_heading: Option<f32>,
}

impl Recentre {
    pub fn steer(
        &mut self,
        settings: &RecentreSettings,
        subject: &Subject,
        look: &mut Look,
        is_busy: bool,
        dt: f32,
    ) {
        self.left_alone =
            if is_busy || look.is_player_turning() { 0.0 } else { self.left_alone + dt };
        let travel = look.frame.inverse() * subject.velocity;
        let (direction, least) = match *settings.on {
            RecentreOn::Heading => (look.frame.inverse() * subject.rotation * Vec3::z(), 0.0),
            RecentreOn::Travel => (travel, CRAWL),
        };
        let has_heading =
            travel.xz().norm() >= settings.min_speed().max(least) && direction.xz().norm() > 1e-3;
        let heading = has_heading.then(|| angles::of_direction(direction).x);
        let last_heading = std::mem::replace(&mut self.last_heading, heading);
        let active = (self.left_alone - settings.delay()).min(dt);
        let Some(heading) = heading.filter(|_| active > 0.0) else { return };

        let damp = Damp::new(settings.half_life(), active);
        let step = last_heading.map_or(0.0, |last| wrap(heading - last)) * active / dt;
        let behind = wrap(heading - step - look.goal().x);
        let yaw = behind + step - damp.trail(behind, step);
        let pitch = if *settings.level_pitch {
            (settings.pitch() - look.goal().y) * (1.0 - damp.keep)
        } else {
            0.0
        };
        look.steer(Vec2::new(yaw, pitch).map(settle));
    }
}
