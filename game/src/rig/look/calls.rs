//! The calls and the message that the orbit and the first-person look both have.

use crate::settings::look::RecoilSettings;
use fyrox::script::ScriptMessagePayload;

/// A message for an [`OrbitCamera`](crate::OrbitCamera), a
/// [`FirstPersonLook`](crate::FirstPersonLook) or a [`CameraDirector`](crate::CameraDirector). Each
/// variant does what the method of that name on [`LookControls`](crate::LookControls) does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum LookMessage {
    /// Yaw and pitch, in degrees.
    SetAngles(f32, f32),
    /// Yaw and pitch, in degrees.
    AddLook(f32, f32),
    /// Counts to the right and down.
    AddMouse(f32, f32),
    /// Tilt to the right and up.
    SetStick(f32, f32),
    /// One shot's worth.
    AddRecoil(RecoilSettings),
    /// Whether the cursor is free.
    SetCursorFree(bool),
    /// Skips all smoothing once.
    Snap,
    /// Whether the view is turned round.
    SetLookingBack(bool),
    /// Swings to the front, now.
    Recentre,
}

/// Needs `state.look`, `state.shot` and `seed`.
macro_rules! look_calls {
    ($rig:ty) => {
        const _: () = {
            use fyrox::core::algebra::Vector3;
            use fyrox::scene::graph::Graph;
            use $crate::rig::look::aim::{AimPoint, AimRay};
            use $crate::settings::look::RecoilSettings;

            impl $rig {
                /// Sets the goal angles, in degrees. Positive yaw is left and positive pitch is
                /// down. Yaw goes the short way round.
                pub fn set_angles(&mut self, yaw: f32, pitch: f32) {
                    self.state.look.set_angles(yaw, pitch);
                }

                /// Turns by these degrees, as the player's own input. Sensitivity and inversion
                /// don't apply.
                pub fn add_look(&mut self, yaw: f32, pitch: f32) {
                    self.state.look.add_look(yaw, pitch);
                }

                /// Turns by mouse counts, for a game that reads the mouse itself. Sensitivity and
                /// inversion apply.
                pub fn add_mouse(&mut self, right: f32, down: f32) {
                    self.state.look.input.add_counts(right, down);
                }

                /// Sets the look stick's tilt, from −1 to 1. It holds until it is set again,
                /// or until the rig stops being live.
                pub fn set_stick(&mut self, right: f32, up: f32) {
                    self.state.look.input.set_stick(right, up);
                }

                /// Moves the aim by one shot of a spray pattern. A
                /// [`GunKickback`](crate::GunKickback) does this for you.
                pub fn add_recoil(&mut self, settings: &RecoilSettings) {
                    self.state.look.add_recoil(settings, *self.seed);
                }

                /// Frees the cursor for a menu, or takes it back. Unlike after Escape, a click
                /// doesn't capture it again.
                pub fn set_cursor_free(&mut self, free: bool) {
                    self.state.look.cursor.request(free);
                }

                /// Turns the view right round, at once, until it is set again or the rig stops
                /// being live. The angles and the ways to walk stay as they are.
                pub fn set_looking_back(&mut self, back: bool) {
                    self.state.look.wants_back = back;
                }

                /// Swings quickly to the way that the player faces. Look input cancels it.
                pub fn recentre(&mut self) {
                    self.state.look.is_homing = true;
                }

                /// Whether the built-in mouse handling holds the cursor.
                pub fn is_cursor_captured(&self) -> bool {
                    self.state.look.cursor.is_captured()
                }

                /// The shown yaw, from −180° to 180°. Positive is left.
                pub fn yaw(&self) -> f32 {
                    self.state.look.angles().x
                }

                /// The shown pitch, in degrees. Positive is down.
                pub fn pitch(&self) -> f32 {
                    self.state.look.angles().y
                }

                /// The way to walk forward: level, one metre long, in world space.
                pub fn flat_forward(&self) -> Vector3<f32> {
                    self.state.look.flat(Vector3::z())
                }

                /// The way to walk right: level, one metre long, in world space.
                pub fn flat_right(&self) -> Vector3<f32> {
                    self.state.look.flat(-Vector3::x())
                }

                /// The line through the middle of the view last drawn, free of shake. There is
                /// none before the first tick.
                pub fn aim_ray(&self) -> Option<AimRay> {
                    self.state.shot.aim_ray()
                }

                /// What the crosshair is on within `range` metres, and whether a shot from
                /// `muzzle` reaches it. Sensors and what is the player's own don't count.
                pub fn aim_point(
                    &self,
                    graph: &Graph,
                    muzzle: Vector3<f32>,
                    range: f32,
                ) -> Option<AimPoint> {
                    let shot = &self.state.shot;
                    Some(shot.aim_point(graph, shot.aim?, muzzle, range))
                }
            }
        };
    };
}

pub(crate) use look_calls;
