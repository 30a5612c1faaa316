//! The calls and the message that the orbit and the first-person look both have.

use super::settings::RecoilSettings;
use crate::prelude::*;

/// A message for an [`OrbitCamera`](crate::OrbitCamera), a
/// [`FirstPersonLook`](crate::FirstPersonLook) or a [`CameraDirector`](crate::CameraDirector). Each
/// variant does what the method of that name on [`LookControls`](crate::LookControls) does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum LookMessage {
    /// Sets the yaw and the pitch, in degrees.
    SetAngles(f32, f32),
    /// Turns by a yaw and a pitch, in degrees.
    AddLook(f32, f32),
    /// Turns by mouse counts: right and down.
    AddMouse(f32, f32),
    /// Sets the look stick's tilt: right and up, from −1 to 1.
    SetStick(f32, f32),
    /// Adds one shot's aim recoil.
    AddRecoil(RecoilSettings),
    /// Frees the cursor if true, or captures it again.
    SetCursorFree(bool),
    /// Skips all damping once.
    Snap,
    /// Looks backwards while true.
    SetLookingBack(bool),
    /// Swings to the direction that the player faces.
    Recentre,
}

impl LookMessage {
    /// Does it to a rig that the player turns.
    pub(crate) fn apply_to(&self, rig: &mut dyn Rig) {
        let seed = rig.info().seed;
        let Some(look) = rig.look_mut() else { return };
        match self {
            Self::SetAngles(yaw, pitch) => look.set_angles(*yaw, *pitch),
            Self::AddLook(yaw, pitch) => look.add_look(*yaw, *pitch),
            Self::AddMouse(right, down) => look.input.calls.add_counts(*right, *down),
            Self::SetStick(right, up) => look.input.calls.set_stick(*right, *up),
            Self::AddRecoil(settings) => look.add_recoil(settings, seed),
            Self::SetLookingBack(back) => look.input.calls.is_looking_back = *back,
            Self::Recentre => look.is_recentring = true,
            Self::SetCursorFree(free) => rig.rig_state_mut().cursor.set_free(*free),
            Self::Snap => rig.skip_damping(),
        }
    }
}

/// Adds the public look calls to a rig. It needs the fields `state.look`, `seed` and `player`.
macro_rules! steerable {
    ($rig:ty) => {
        const _: () = {
            use fyrox::core::algebra::Vector3;
            use $crate::view::look::aim::{AimPoint, AimRay};
            use $crate::view::look::settings::RecoilSettings;

            impl $rig {
                /// Sets the angles to turn to, in degrees. Positive yaw is left and positive pitch
                /// is down. Yaw takes the shorter direction.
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
                    self.state.look.input.calls.add_counts(right, down);
                }

                /// Sets the look stick's tilt, from −1 to 1. It applies until it is set again, or
                /// until the rig stops being live.
                pub fn set_stick(&mut self, right: f32, up: f32) {
                    self.state.look.input.calls.set_stick(right, up);
                }

                /// Moves the aim by one shot of a spray pattern. A
                /// [`GunKickback`](crate::GunKickback) does this for you.
                pub fn add_recoil(&mut self, settings: &RecoilSettings) {
                    self.state.look.add_recoil(settings, *self.seed);
                }

                /// Frees the cursor for a menu, or takes it back. Unlike after Escape, a click
                /// doesn't capture it again.
                pub fn set_cursor_free(&mut self, free: bool) {
                    self.state.rig_state.cursor.set_free(free);
                }

                /// Turns the view by 180°, at once, until it is set again or the rig stops being
                /// live. The angles and the walking directions don't change.
                pub fn set_looking_back(&mut self, back: bool) {
                    self.state.look.input.calls.is_looking_back = back;
                }

                /// Swings quickly to the direction that the player faces. Look input cancels it.
                pub fn recentre(&mut self) {
                    self.state.look.is_recentring = true;
                }

                /// Whether the cursor is captured. It agrees with
                /// [`SceneCameras`](crate::SceneCameras), in a free camera's flight too. The mouse
                /// is the first player's, so for any other player it is false.
                pub fn is_cursor_captured(&self) -> bool {
                    *self.player == 0 && self.state.rig_state.cursor.is_captured()
                }

                /// The shown yaw, from −180° to 180°. Positive is left.
                pub fn yaw(&self) -> f32 {
                    self.state.look.angles().x
                }

                /// The shown pitch, in degrees. Positive is down.
                pub fn pitch(&self) -> f32 {
                    self.state.look.angles().y
                }

                /// The forward walking direction: a horizontal unit vector in world space.
                pub fn flat_forward(&self) -> Vector3<f32> {
                    self.state.look.flat(Vector3::z())
                }

                /// The rightward walking direction: a horizontal unit vector in world space.
                pub fn flat_right(&self) -> Vector3<f32> {
                    self.state.look.flat(-Vector3::x())
                }

                /// The ray through the crosshair as last drawn, without shake. `None` before the
                /// first tick.
                pub fn aim_ray(&self) -> Option<AimRay> {
                    self.state.rig_state.aim_ray()
                }

                /// What the crosshair is on within `range` metres, and whether a shot from `muzzle`
                /// reaches it. Sensors and the player's own colliders are ignored.
                pub fn aim_point(
                    &self,
                    graph: &Graph,
                    muzzle: Vector3<f32>,
                    range: f32,
                ) -> Option<AimPoint> {
                    let rig_state = &self.state.rig_state;
                    Some(rig_state.aim_point(graph, rig_state.aim?, muzzle, range))
                }
            }
        };
    };
}

pub(crate) use steerable;
