//! The settings of a [`CameraShake`](crate::CameraShake).

use crate::{prelude::*, view::blend::settings::kick_curve};
use fyrox::{core::math::curve::Curve, scene::collider::BitMask};

choice! {
    /// What a kick does while an earlier one is still playing.
    Stacking "ca3e7a00-0104-4c6e-9d1b-5f0a1c2e3b04" {
        /// The new kick adds to the old one, up to the limit.
        #[default]
        Add,
        /// The new kick replaces the old one.
        Replace,
    }
}

settings! {
    /// Single jolts, such as a shot.
    ShakeKickSettings {
        /// The low end of a random kick, in degrees of pitch, yaw and roll. Negative pitch is up.
        min: Vector3<f32> = Vector3::new(-2.0, -1.0, -1.0), [-90.0, 90.0, 0.1, "° (pitch, yaw, roll)"];
        /// The high end of a random kick, in degrees of pitch, yaw and roll.
        max: Vector3<f32> = Vector3::new(-1.0, 1.0, 1.0), [-90.0, 90.0, 0.1, "° (pitch, yaw, roll)"];
        /// Whether a kick adds to one that is still playing, or replaces it.
        stacking: Stacking = Stacking::Add;
        /// Recovery: the half-life in seconds with which a kick dies down.
        return_half_life: f32 = 0.08, [0.0, 10.0, 0.005, "s"];
        /// Attack: the half-life in seconds with which the view reaches a kick. Lower is snappier.
        snap_half_life: f32 = 0.02, [0.0, 10.0, 0.005, "s"];
        /// Degrees that a hit of full strength tips the view away from where it came from.
        hit: f32 = 6.0, [0.0, 90.0, 0.1, "°"];
        /// Makes a kick overshoot and ring as a spring does, this many times a second. At 0 it doesn't.
        ring_frequency: f32 = 0.0, [0.0, 60.0, 0.5, "Hz"];
        /// Makes each kick follow Curve, in place of rising and falling by the half-lives.
        use_curve: bool = false;
        /// Seconds that a kick takes to follow Curve.
        curve_duration: f32 = 0.35, [0.01, 60.0, 0.01, "s"];
        /// A kick's size over its time, which runs from 0 to 1. A size of 1 is the full kick.
        curve: Curve = kick_curve();
    }

    /// Head bob and the landing dip.
    WalkSettings {
        /// Head bob: metres that the view swings to each side when walking at Bob Speed. It drops
        /// by half of that.
        bob: f32 = 0.0, [0.0, 1.0, 0.005, "m"];
        /// Metres walked in one cycle of the bob, to one side and back.
        stride: f32 = 3.2, [0.1, 100.0, 0.1, "m"];
        /// The walking speed at which the bob has its full size, in metres a second.
        bob_speed: f32 = 5.0, [0.1, 100.0, 0.1, "m/s"];
        /// The landing dip: metres for each metre a second of the fall's speed.
        dip: f32 = 0.0, [0.0, 1.0, 0.005, "m per m/s"];
        /// The deepest landing dip, in metres.
        max_dip: f32 = 0.4, [0.0, 2.0, 0.01, "m"];
    }

    /// Noise shake that builds up with hits and decays. Its amplitude is the square of the trauma.
    TraumaSettings {
        /// The shake's amplitude at full trauma, in degrees of pitch, yaw and roll.
        rotation: Vector3<f32> = Vector3::new(3.0, 3.0, 4.0), [0.0, 90.0, 0.1, "° (pitch, yaw, roll)"];
        /// The shake's amplitude at full trauma, in metres sideways, up and forward.
        position: Vector3<f32> = Vector3::new(0.06, 0.06, 0.03), [0.0, 10.0, 0.01, "m"];
        /// The fraction by which the field of view swings at full trauma.
        fov: f32 = 0.03, [0.0, 0.5, 0.005, "fraction"];
        /// The frequency of the trauma shake, in hertz.
        frequency: f32 = 9.0, [0.0, 100.0, 0.5, "Hz"];
        /// Seconds for full trauma to decay to zero.
        duration: f32 = 1.0, [0.01, 60.0, 0.05, "s"];
        /// Metres that a full-strength impulse pushes the view away from its source.
        impulse_push: f32 = 0.25, [0.0, 10.0, 0.01, "m"];
        /// The shake feels only impulses that have one of these channels.
        impulse_channels: BitMask = BitMask(u32::MAX);
    }

    /// A shake that goes on until it is stopped, such as a hand-held sway or an engine.
    SustainedSettings {
        /// Starts the sustained shake with the scene, without a call.
        autoplay: bool = false;
        /// The sustained shake's amplitude, in degrees of pitch, yaw and roll.
        rotation: Vector3<f32> = Vector3::new(0.5, 0.6, 0.3), [0.0, 90.0, 0.05, "° (pitch, yaw, roll)"];
        /// The sustained shake's amplitude, in metres sideways, up and forward.
        position: Vector3<f32> = Vector3::new(0.01, 0.01, 0.0), [0.0, 10.0, 0.005, "m"];
        /// The frequency of the sustained shake, in hertz.
        frequency: f32 = 0.3, [0.0, 100.0, 0.05, "Hz"];
        /// Seconds for the sustained shake to fade in or out.
        fade_time: f32 = 0.5, [0.0, 60.0, 0.05, "s"];
    }

    /// A gamepad's rumble, for the player who looks through this shake.
    RumbleSettings {
        /// The strength of the large motor at full trauma, from 0 to 1.
        trauma: f32 = 0.0, [0.0, 1.0, 0.05, "fraction"];
        /// The strength of the small motor for each degree of a kick.
        kick: f32 = 0.0, [0.0, 10.0, 0.05, "per °"];
    }

    /// Limits on all the shakes together.
    ShakeLimitSettings {
        /// The largest turn that all shakes together give the view, in degrees.
        max_angle: f32 = 20.0, [0.0, 90.0, 0.5, "°"];
        /// The largest move that all shakes together give the view, in metres.
        max_distance: f32 = 0.5, [0.0, 10.0, 0.01, "m"];
        /// The largest fraction by which punches together change the field of view.
        max_punch: f32 = 0.15, [0.0, 0.9, 0.01, "fraction"];
    }
}

tuning_groups! {
    /// All the settings of a [`CameraShake`](crate::CameraShake).
    ShakeTuning {
        /// Single jolts, such as a shot.
        kick: ShakeKickSettings,
        /// Noise shake that builds up with hits and decays.
        trauma: TraumaSettings,
        /// A shake that goes on until it is stopped.
        sustained: SustainedSettings,
        /// Limits on all the shakes together.
        limits: ShakeLimitSettings,
        /// Head bob and the landing dip.
        walk: WalkSettings,
        /// A gamepad's rumble.
        rumble: RumbleSettings,
    }
}

/// The shape of a kick, from a gun's or a shake's `kick` settings.
macro_rules! kick_shape {
    ($kick:expr, overshoot: $overshoot:expr) => {
        $crate::math::kick_response::KickShape {
            return_half_life: $kick.return_half_life(),
            snap_half_life: $kick.snap_half_life(),
            ring_frequency: $kick.ring_frequency(),
            curve: $kick.use_curve.then(|| (&*$kick.curve, $kick.curve_duration())),
            overshoot: $overshoot,
        }
    };
}
pub(crate) use kick_shape;
