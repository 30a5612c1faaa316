//! How far the player has turned a look ahead of its last tick.
//!
//! That turn is drawn at once, with the look's smoothing run at the frame rate. When a tick takes
//! it over, it is left out of that tick's motion, so it is never drawn twice. Whatever a tick does
//! that was not foreseen, such as recoil, is motion like any other.

use crate::motion::damp::{settle, Damp};
use crate::motion::{angles, blend::lerp, Pose, Quat, Vec2, Vec3};
use crate::rig::look::{input::Relay, Look};
use crate::rig::roles::{Director, Rig, Steered};
use crate::seam::{mouse::Mouse, role, NodeHandle};
use fyrox::scene::graph::Graph;

/// Angles are in degrees of yaw and pitch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lead {
    /// The turn that the next tick is expected to get.
    expected: Vec2,
    /// The turn that the last frame had got, beyond the last tick's.
    got: Vec2,
    /// What smoothing still holds back of those turns, in the ticks and in the frames.
    tick_lag: Vec2,
    frame_lag: Vec2,
    /// The part of the last tick's turn that frames had drawn already.
    pub taken: Vec2,
    /// In this frame.
    pub ahead: Vec2,
    /// At the start and the end of the motion that frames are on.
    pitch: (f32, f32),
    up: Vec3,
}

/// The turn that the player has asked of a rig, by some seconds after its last tick.
pub(super) fn asked(graph: &mut Graph, rig: NodeHandle, mouse: &Mouse, seconds: f32) -> Vec2 {
    let director = role::get::<dyn Rig>(graph, rig).map(|rig| rig.shot().director());
    let director = role::get_mut::<dyn Director>(graph, director.unwrap_or_default());
    let relay: Relay = director.map(|director| *director.relay()).unwrap_or_default();
    role::get::<dyn Steered>(graph, rig).map_or_else(Vec2::zeros, |rig| {
        let counts = if rig.player() == 0 { mouse.heard(rig.grip()).counts } else { Vec2::zeros() };
        rig.look().foresee(counts, relay, seconds)
    })
}

impl Lead {
    /// Comes last before a tick.
    pub fn expect(&mut self, turn: Vec2) {
        self.expected = turn;
    }

    pub fn tick(&mut self, look: &Look, dt: f32) {
        let (pitch, up) = (look.angles().y, look.frame * Vec3::y());
        if look.habits.has_snapped || self.up == Vec3::zeros() {
            *self = Self { pitch: (pitch, pitch), up, ..Self::default() };
            return;
        }
        let lag = Damp::new(look.habits.half_life, dt).trail(self.tick_lag, self.expected);
        self.taken = self.expected + self.tick_lag - lag;
        (self.tick_lag, self.got) = (lag.map(settle), self.got - self.expected);
        (self.pitch, self.up) = ((self.pitch.1 + self.taken.y, pitch), up);
    }

    /// `share` is how far the frame is along the last tick's motion.
    pub fn frame(&mut self, look: &Look, asked: Vec2, share: f32, dt: f32) {
        let step = asked - std::mem::replace(&mut self.got, asked);
        self.frame_lag =
            Damp::new(look.habits.half_life, dt).trail(self.frame_lag, step).map(settle);
        self.ahead = asked + self.tick_lag - self.frame_lag;
        let (pitch, (low, high)) = (lerp(self.pitch.0, self.pitch.1, share), look.habits.limits);
        self.ahead.y = (pitch + self.ahead.y).clamp(low, high) - pitch;
    }

    /// Turns a view about a point, as the look would.
    pub fn swing(&self, pose: Pose, pivot: Vec3, turn: Vec2) -> Pose {
        if turn == Vec2::zeros() {
            return pose;
        }
        let pitch = angles::rotation(Vec2::new(0.0, turn.y));
        let rotation =
            Quat::from_scaled_axis(self.up * turn.x.to_radians()) * pose.rotation * pitch;
        let arm = pose.rotation.inverse() * (pose.position - pivot);
        Pose { position: pivot + rotation * arm, rotation }
    }
}
