//! The settings of a [`GunKickback`](crate::GunKickback).

use super::{look::RecoilSettings, prelude::*, settings, shake::Stacking, tuning};
use fyrox::core::algebra::Vector3;

settings! {
    /// Kick-back: how each shot pushes and turns the gun's model.
    GunKickSettings {
        /// Metres that a shot pushes the gun back.
        push: f32 = 0.06, [0.0, 2.0, 0.005];
        /// Degrees that a shot lifts the muzzle.
        rise: f32 = 4.0, [-90.0, 90.0, 0.1];
        /// The largest random turn of the muzzle to the left or right for each shot, in degrees.
        yaw: f32 = 1.0, [0.0, 90.0, 0.1];
        /// The largest random roll of the gun for each shot, in degrees.
        roll: f32 = 1.5, [0.0, 90.0, 0.1];
        /// Whether a shot's kick adds to one that is still playing, or replaces it.
        stacking: Stacking = Stacking::Add;
        /// The furthest that shots together push the gun back, in metres.
        max_push: f32 = 0.12, [0.0, 2.0, 0.005];
        /// The furthest that shots together turn the gun, in degrees.
        max_angle: f32 = 15.0, [0.0, 90.0, 0.5];
        /// Recovery: the half-life in seconds with which a kick dies down.
        return_half_life: f32 = 0.06, [0.0, 10.0, 0.005];
        /// Attack: the half-life in seconds with which the gun reaches a kick. Lower is snappier.
        snap_half_life: f32 = 0.012, [0.0, 10.0, 0.002];
        /// The fraction of the gun's turn that also shakes the camera.
        camera_share: f32 = 0.3, [0.0, 1.0, 0.05];
        /// The fraction by which a shot widens the field of view for a moment. Negative narrows it.
        fov_punch: f32 = 0.0, [-0.5, 0.5, 0.005];
    }

    /// Aiming down the sights.
    SightsSettings {
        /// The gun's move from its resting position to its aiming one, in metres: left, up and
        /// forward.
        offset: Vector3<f32> = Vector3::zeros(), [-10.0, 10.0, 0.005];
        /// The gun's turn from its resting pose to its aiming one, in degrees of pitch, yaw and
        /// roll.
        #[reflect(tag = "pitch_yaw_roll")]
        rotation: Vector3<f32> = Vector3::zeros(), [-180.0, 180.0, 0.5];
        /// Seconds to raise or lower the sights.
        duration: f32 = 0.18, [0.0, 10.0, 0.01];
        /// Multiplies the field of view while aiming. Lower zooms in.
        fov_factor: f32 = 0.75, [0.02, 1.0, 0.01];
        /// Multiplies the look speed while aiming.
        sensitivity: f32 = 0.7, [0.0, 10.0, 0.05];
        /// Multiplies the kick's push while aiming.
        push_factor: f32 = 0.5, [0.0, 10.0, 0.05];
        /// Multiplies the kick's turn while aiming.
        turn_factor: f32 = 0.35, [0.0, 10.0, 0.05];
        /// Multiplies sway, bob and the landing dip while aiming.
        carry_factor: f32 = 0.15, [0.0, 10.0, 0.05];
    }

    /// Sway, bob and the landing dip, for a gun that is held in view.
    CarrySettings {
        /// Sway: the fraction of the view's turn that the gun lags behind by.
        sway: f32 = 0.25, [0.0, 1.0, 0.01];
        /// Sway damping: the half-life in seconds with which the gun catches up with the view.
        sway_half_life: f32 = 0.05, [0.0, 10.0, 0.005];
        /// The largest sway, in degrees.
        max_sway: f32 = 5.0, [0.0, 45.0, 0.5];
        /// Bob: metres that the gun swings to each side when walking at Bob Speed. It drops by half
        /// of that.
        bob: f32 = 0.012, [0.0, 1.0, 0.001];
        /// Metres walked in one cycle of the bob, to one side and back.
        stride: f32 = 3.2, [0.1, 100.0, 0.1];
        /// The walking speed at which the bob has its full size, in metres a second.
        bob_speed: f32 = 5.0, [0.1, 100.0, 0.1];
        /// The landing dip: metres for each metre a second of the fall's speed.
        dip: f32 = 0.012, [0.0, 1.0, 0.001];
        /// The deepest landing dip, in metres.
        max_dip: f32 = 0.12, [0.0, 2.0, 0.005];
    }

    /// How a gun held in view keeps out of walls.
    WallSettings {
        /// Pulls the gun back, so that it doesn't clip into a wall.
        enabled: bool = true;
        /// Metres from the gun's origin to its muzzle.
        length: f32 = 0.45, [0.0, 10.0, 0.01];
        /// The half-life in seconds with which the gun comes forward again after a wall.
        return_half_life: f32 = 0.06, [0.0, 10.0, 0.005];
    }
}

tuning! {
    /// All the settings of a [`GunKickback`](crate::GunKickback).
    GunTuning {
        /// Kick-back: how each shot pushes and turns the gun's model.
        kick: GunKickSettings,
        /// Aim recoil: the spray pattern, the random spread and the recovery.
        recoil: RecoilSettings,
        /// Aiming down the sights.
        sights: SightsSettings,
        /// Sway, bob and the landing dip, for a gun held in view.
        carry: CarrySettings,
        /// How a gun held in view keeps out of walls.
        wall: WallSettings,
    }
}
