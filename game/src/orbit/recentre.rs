//! Swings the view in behind the target.

use super::settings::{RecentreOn, RecentreSettings};
use super::target::OrbitTarget;
use crate::{math::angles::wrap, prelude::*};

/// Metres a second. Below it, travel has no direction worth following.
const CRAWL: f32 = 0.05;
/// Seconds. Evens out the steering that a look into a turn goes by.
const TURN_HALF_LIFE: f32 = 0.15;
/// Degrees.
const FURTHEST_INTO_TURN: f32 = 35.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Recentre {
    last_heading: Option<f32>,
    /// The angles of the way that the target last faced or went.
    last_angles: Option<Vec2>,
    /// Degrees a second.
    turn_rate: f32,
}

impl Recentre {
    pub fn steer(
        &mut self,
        settings: &RecentreSettings,
        subject: &OrbitTarget,
        look: &mut Look,
        idle_time: f32,
        dt: f32,
    ) {
        let travel = look.up_frame.inverse() * subject.velocity;
        let (direction, least) = match *settings.on {
            RecentreOn::Heading => (look.up_frame.inverse() * subject.rotation * Vec3::z(), 0.0),
            RecentreOn::Travel => (travel, CRAWL),
        };
        let has_heading =
            travel.xz().norm() >= settings.min_speed().max(least) && direction.xz().norm() > 1e-3;
        let angles =
            (direction.xz().norm() > least.max(1e-3)).then(|| angles::of_direction(direction));
        let turned = angles.zip(self.last_angles).map_or(0.0, |(now, last)| wrap(now.x - last.x));
        self.turn_rate =
            Damping::new(TURN_HALF_LIFE, dt).approach(self.turn_rate, turned / dt.max(1e-6));
        self.last_angles = angles.or(self.last_angles);
        let angles = self.last_angles.unwrap_or_else(|| look.angles_of(subject.rotation));
        let rest_pitch = settings.pitch() + angles.y * settings.follow_slope();
        look.recentre_towards(Vec2::new(angles.x, rest_pitch), dt);

        let lead = self.turn_rate * settings.look_into_turn();
        let heading =
            has_heading.then(|| angles.x + lead.clamp(-FURTHEST_INTO_TURN, FURTHEST_INTO_TURN));
        let last_heading = self.last_heading;
        self.last_heading = heading;
        let active = (idle_time - settings.delay()).min(dt);
        if active <= 0.0 || !*settings.enabled {
            return;
        }
        let Some(heading) = heading else { return };

        let damping = Damping::new(settings.half_life(), active);
        let step = last_heading.map_or(0.0, |last| wrap(heading - last)) * active / dt;
        let behind = wrap(heading - step - look.goal().x);
        let yaw = behind + step - damping.lag_after(behind, step);
        let pitch = if *settings.level_pitch {
            (rest_pitch - look.goal().y) * (1.0 - damping.keep)
        } else {
            0.0
        };
        look.steer(Vec2::new(yaw, pitch).map(settle));
    }
}
