//! Keeps a second node in the frame with the player.

use crate::motion::angles::{self, wrap};
use crate::motion::damp::{settle, Damp};
use crate::motion::{blend::Fade, Vec2, Vec3};
use crate::rig::look::Look;
use crate::seam::{extent, hierarchy, probe::Probe, NodeHandle};
use crate::settings::orbit::LockOnSettings;
use fyrox::core::visitor::prelude::*;

/// Seconds over which the turn gathers speed.
const SPIN_UP: f32 = 0.15;
/// Metres. Closer than this over the ground, the bearing swings too wildly to follow.
const OVERHEAD: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct LockOn {
    pub node: NodeHandle,
    hidden_time: f32,
    grip: Fade,
    #[visit(skip)]
    last_goal: Option<Vec2>,
}

impl LockOn {
    pub fn new(node: NodeHandle) -> Self {
        Self { node, ..Self::default() }
    }

    /// It steers the goal angles themselves, so letting go leaves the view where it is.
    pub fn steer(
        &mut self,
        settings: &LockOnSettings,
        pivot: Vec3,
        probe: &Probe,
        look: &mut Look,
        dt: f32,
    ) {
        let Some(point) = self.point(settings, pivot, probe, look.frame * Vec3::y(), dt) else {
            *self = Self::default();
            return;
        };
        look.ignore_player();
        let direction = look.frame.inverse() * (point - pivot);
        if direction.xz().norm() < OVERHEAD {
            self.last_goal = None;
            return;
        }
        // Only part of the way in pitch, which keeps the player in the frame too.
        let bearing = angles::of_direction(direction);
        let goal = Vec2::new(bearing.x, bearing.y * 0.6 + settings.pitch());
        let between = |from: Vec2, to: Vec2| Vec2::new(wrap(to.x - from.x), to.y - from.y);
        let last_goal = self.last_goal.replace(goal).unwrap_or(goal);
        let (behind, step) = (between(look.goal(), last_goal), between(last_goal, goal));
        let turn = behind + step - Damp::new(settings.half_life(), dt).trail(behind, step);
        let grip = (self.grip.weight() + self.grip.advance(true, SPIN_UP, dt)) / 2.0;
        look.steer(turn.cap_magnitude(settings.max_turn_speed() * grip * dt).map(settle));
    }

    /// Where the locked node is, unless it is time to let go.
    fn point(
        &mut self,
        settings: &LockOnSettings,
        pivot: Vec3,
        probe: &Probe,
        up: Vec3,
        dt: f32,
    ) -> Option<Vec3> {
        let graph = probe.graph;
        let point = extent::centre(graph, self.node, up)
            .filter(|_| hierarchy::is_enabled(graph, self.node))?;
        self.hidden_time =
            if probe.ray_to(pivot, point).is_some() { self.hidden_time + dt } else { 0.0 };
        let holds = (point - pivot).norm() <= settings.max_distance()
            && self.hidden_time <= settings.max_hidden_time();
        holds.then_some(point)
    }
}
