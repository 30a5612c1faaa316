//! Predicts the player's turn since the last tick, so that the look has no added latency.
//!
//! That turn is drawn at once, with the look's damping run at the frame rate. When a tick then
//! applies it, it is left out of that tick's interpolated motion, so it is never drawn twice.
//! Whatever a tick adds that was not predicted, such as recoil, is interpolated as usual.

use crate::input::{devices::Devices, player_input::LookCalls};
use crate::prelude::*;

/// Angles are in degrees of yaw and pitch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LookPrediction {
    /// The turn that the next tick is expected to get.
    expected: Vec2,
    /// The input that had arrived by the last frame, beyond the last tick's.
    got: Vec2,
    /// What damping still holds back of those turns, in the ticks and in the frames.
    tick_lag: Vec2,
    frame_lag: Vec2,
    /// The part of the last tick's turn that frames had drawn already.
    pub already_drawn: Vec2,
    /// The turn to add in this frame.
    pub ahead: Vec2,
    /// The pitch at the two ticks that frames interpolate between.
    pitch: (f32, f32),
    up: Vec3,
}

/// The turn that the player has asked of a rig, by some seconds after its last tick.
pub(super) fn asked(graph: &Graph, rig: NodeHandle, devices: &Devices, seconds: f32) -> Vec2 {
    let Some(rig) = wiring::rig(graph, rig) else { return Vec2::zeros() };
    let Some(look) = rig.look() else { return Vec2::zeros() };
    let RigInfo { player, capture_mode, .. } = rig.info();
    let hears_mouse = player == 0 && !rig.rig_state().is_deaf;
    let counts = if hears_mouse { devices.mouse.delta(capture_mode).counts } else { Vec2::zeros() };
    let is_directed = rig.rig_state().is_bound_and_live();
    let calls = if is_directed { devices.calls.of(player) } else { LookCalls::default() };
    look.predict_turn(counts, calls, seconds)
}

impl LookPrediction {
    /// Called last before a tick.
    pub fn expect(&mut self, turn: Vec2) {
        self.expected = turn;
    }

    pub fn tick(&mut self, look: &Look, dt: f32) {
        let pitch = look.angles().y;
        let up = look.up_frame * Vec3::y();
        if look.damping.has_snapped || self.up == Vec3::zeros() {
            *self = Self { pitch: (pitch, pitch), up, ..Self::default() };
            return;
        }
        let lag = Damping::new(look.damping.half_life, dt).lag_after(self.tick_lag, self.expected);
        self.already_drawn = self.expected + self.tick_lag - lag;
        self.tick_lag = lag.map(settle);
        self.got -= self.expected;
        self.pitch = (self.pitch.1 + self.already_drawn.y, pitch);
        self.up = up;
    }

    /// `fraction` is how far the frame is along the last tick's motion.
    pub fn begin_frame(&mut self, look: &Look, asked: Vec2, fraction: f32, dt: f32) {
        let step = asked - self.got;
        self.got = asked;
        self.frame_lag =
            Damping::new(look.damping.half_life, dt).lag_after(self.frame_lag, step).map(settle);
        self.ahead = asked + self.tick_lag - self.frame_lag;
        let pitch = lerp(self.pitch.0, self.pitch.1, fraction);
        let (low, high) = look.limits.pitch;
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
