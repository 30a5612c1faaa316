//! The settings of a [`CameraShake`](crate::CameraShake).

use crate::settings::{choice, prelude::*, settings, tuning};
use fyrox::core::algebra::Vector3;

choice! {
    /// What a kick does while an earlier one is still playing.
    Stacking "ca3e7a00-0104-4c6e-9d1b-5f0a1c2e3b04" {
        /// It adds to it, up to the cap.
        #[default]
        Add,
        /// It takes its place.
        Replace,
    }
}

settings! {
    /// Single jolts, such as a shot.
    ShakeKickSettings {
        /// The low end of a random kick, in degrees of pitch, yaw and roll. Negative pitch is up.
        min: Vector3<f32> = Vector3::new(-2.0, -1.0, -1.0), [-90.0, 90.0, 0.1];
        /// The high end of a random kick, in degrees of pitch, yaw and roll.
        max: Vector3<f32> = Vector3::new(-1.0, 1.0, 1.0), [-90.0, 90.0, 0.1];
        /// What a kick does while an earlier one is still playing.
        stacking: Stacking = Stacking::Add;
        /// Seconds for a kick to die down by half.
        return_half_life: f32 = 0.08, [0.0, 10.0, 0.005];
        /// Seconds for the view to catch up with half of a kick. Lower is snappier.
        snap_half_life: f32 = 0.02, [0.0, 10.0, 0.005];
        /// Degrees that a hit of full strength tips the view away from where it came from.
        hit: f32 = 6.0, [0.0, 90.0, 0.1];
    }

    /// How the view itself moves with the player's steps.
    WalkSettings {
        /// Metres that the view swings to each side at full bob. It drops by half of that.
        bob: f32 = 0.0, [0.0, 1.0, 0.005];
        /// Metres walked in one swing there and back.
        stride: f32 = 3.2, [0.1, 100.0, 0.1];
        /// The speed of full bob, in metres a second.
        bob_speed: f32 = 5.0, [0.1, 100.0, 0.1];
        /// Metres of dip on landing, for each metre a second of the fall.
        dip: f32 = 0.0, [0.0, 1.0, 0.005];
        /// The deepest dip, in metres.
        max_dip: f32 = 0.4, [0.0, 2.0, 0.01];
    }

    /// A rumble that builds up with hits and dies away. Its size is the square of the trauma.
    TraumaSettings {
        /// Degrees of pitch, yaw and roll at full trauma.
        rotation: Vector3<f32> = Vector3::new(3.0, 3.0, 4.0), [0.0, 90.0, 0.1];
        /// Metres sideways, up and forward at full trauma.
        position: Vector3<f32> = Vector3::new(0.06, 0.06, 0.03), [0.0, 10.0, 0.01];
        /// The share by which the field of view swings at full trauma.
        fov: f32 = 0.03, [0.0, 0.5, 0.005];
        /// Swings a second.
        frequency: f32 = 9.0, [0.0, 100.0, 0.5];
        /// Seconds for full trauma to die away.
        duration: f32 = 1.0, [0.01, 60.0, 0.05];
        /// Metres that a full-strength impulse pushes the view away from its source.
        impulse_push: f32 = 0.25, [0.0, 10.0, 0.01];
    }

    /// A shake that goes on until it is stopped, such as a hand-held sway or an engine.
    SustainedSettings {
        /// Plays from the start, with no call.
        autoplay: bool = false;
        /// Degrees of pitch, yaw and roll.
        rotation: Vector3<f32> = Vector3::new(0.5, 0.6, 0.3), [0.0, 90.0, 0.05];
        /// Metres sideways, up and forward.
        position: Vector3<f32> = Vector3::new(0.01, 0.01, 0.0), [0.0, 10.0, 0.005];
        /// Swings a second.
        frequency: f32 = 0.3, [0.0, 100.0, 0.05];
        /// Seconds to fade in or out.
        fade_time: f32 = 0.5, [0.0, 60.0, 0.05];
    }

    /// The most that all shakes together can do.
    ShakeLimitSettings {
        /// The largest turn away from rest, in degrees.
        max_angle: f32 = 20.0, [0.0, 90.0, 0.5];
        /// The largest move away from rest, in metres.
        max_distance: f32 = 0.5, [0.0, 10.0, 0.01];
        /// The largest share by which punches together change the field of view.
        max_punch: f32 = 0.15, [0.0, 0.9, 0.01];
    }
}

tuning! {
    /// All the settings of a [`CameraShake`](crate::CameraShake).
    ShakeTuning {
        /// Single jolts, such as a shot.
        kick: ShakeKickSettings,
        /// A rumble that builds up with hits and dies away.
        trauma: TraumaSettings,
        /// A shake that goes on until it is stopped.
        sustained: SustainedSettings,
        /// The most that all shakes together can do.
        limits: ShakeLimitSettings,
        /// Head bob and the landing dip.
        walk: WalkSettings,
    }
}
