//! The settings of a [`GunKickback`](crate::GunKickback).

use super::{look::RecoilSettings, shake::Stacking};
use crate::settings::{prelude::*, settings, tuning};
use fyrox::core::algebra::Vector3;

settings! {
    /// What a shot does to the gun's model.
    GunKickSettings {
        /// Metres that a shot pushes the gun back.
        push: f32 = 0.06, [0.0, 2.0, 0.005];
        /// Degrees that a shot lifts the muzzle.
        rise: f32 = 4.0, [-90.0, 90.0, 0.1];
        /// Up to this many random degrees left or right.
        yaw: f32 = 1.0, [0.0, 90.0, 0.1];
        /// Up to this many random degrees of roll.
        roll: f32 = 1.5, [0.0, 90.0, 0.1];
        /// What a shot does while an earlier one is still playing.
        stacking: Stacking = Stacking::Add;
        /// The furthest that shots together push the gun back, in metres.
        max_push: f32 = 0.12, [0.0, 2.0, 0.005];
        /// The furthest that shots together turn the gun, in degrees.
        max_angle: f32 = 15.0, [0.0, 90.0, 0.5];
        /// Seconds for a kick to die down by half.
        return_half_life: f32 = 0.06, [0.0, 10.0, 0.005];
        /// Seconds for the gun to catch up with half of a kick. Lower is snappier.
        snap_half_life: f32 = 0.012, [0.0, 10.0, 0.002];
        /// The share of the turn that also shakes the camera.
        camera_share: f32 = 0.3, [0.0, 1.0, 0.05];
        /// The share by which a shot widens the field of view for a moment. Negative narrows it.
        fov_punch: f32 = 0.0, [-0.5, 0.5, 0.005];
    }

    /// Aiming down the sights.
    SightsSettings {
        /// Metres from the resting place to the aiming one: left, up and forward.
        offset: Vector3<f32> = Vector3::zeros(), [-10.0, 10.0, 0.005];
        /// Degrees of pitch, yaw and roll from the resting pose to the aiming one.
        rotation: Vector3<f32> = Vector3::zeros(), [-180.0, 180.0, 0.5];
        /// Seconds to raise or lower the sights.
        duration: f32 = 0.18, [0.0, 10.0, 0.01];
        /// Multiplies the field of view. Lower zooms in.
        fov_factor: f32 = 0.75, [0.02, 1.0, 0.01];
        /// Multiplies the look speed.
        sensitivity: f32 = 0.7, [0.0, 10.0, 0.05];
        /// Multiplies the kick's push.
        push_factor: f32 = 0.5, [0.0, 10.0, 0.05];
        /// Multiplies the kick's turn.
        turn_factor: f32 = 0.35, [0.0, 10.0, 0.05];
        /// Multiplies sway, bob and the landing dip.
        carry_factor: f32 = 0.15, [0.0, 10.0, 0.05];
    }

    /// How a gun held in view moves with its carrier.
    CarrySettings {
        /// The share of the view's turn that the gun trails by.
        sway: f32 = 0.25, [0.0, 1.0, 0.01];
        /// Seconds for the gun to catch up with half of a turn.
        sway_half_life: f32 = 0.05, [0.0, 10.0, 0.005];
        /// The furthest that it trails, in degrees.
        max_sway: f32 = 5.0, [0.0, 45.0, 0.5];
        /// Metres that the gun swings to each side at full bob. It drops by half of that.
        bob: f32 = 0.012, [0.0, 1.0, 0.001];
        /// Metres walked in one swing there and back.
        stride: f32 = 3.2, [0.1, 100.0, 0.1];
        /// The speed of full bob, in metres a second.
        bob_speed: f32 = 5.0, [0.1, 100.0, 0.1];
        /// Metres of dip on landing, for each metre a second of the fall.
        dip: f32 = 0.012, [0.0, 1.0, 0.001];
        /// The deepest dip, in metres.
        max_dip: f32 = 0.12, [0.0, 2.0, 0.005];
    }

    /// How a gun held in view keeps out of walls.
    WallSettings {
        /// Pulls the gun back near a wall.
        enabled: bool = true;
        /// Metres from the gun's origin to its muzzle.
        length: f32 = 0.45, [0.0, 10.0, 0.01];
        /// Seconds for the gun to come half of the way forward again.
        return_half_life: f32 = 0.06, [0.0, 10.0, 0.005];
    }
}

tuning! {
    /// All the settings of a [`GunKickback`](crate::GunKickback).
    GunTuning {
        /// What a shot does to the gun's model.
        kick: GunKickSettings,
        /// What a shot does to the aim.
        recoil: RecoilSettings,
        /// Aiming down the sights.
        sights: SightsSettings,
        /// Sway, bob and the landing dip, for a gun held in view.
        carry: CarrySettings,
        /// How a gun held in view keeps out of walls.
        wall: WallSettings,
    }
}
