//! The settings of a [`GunKickback`](crate::GunKickback).

use super::GunKickback;
use crate::view::{blend::settings::kick_curve, look::settings::RecoilSettings};
use crate::{prelude::*, shake::settings::Stacking};
use fyrox::core::math::curve::Curve;

settings! {
    /// Kick-back: how each shot pushes and turns the gun's model.
    GunKickSettings {
        /// Metres that a shot pushes the gun back.
        push: f32 = 0.06, [0.0, 2.0, 0.005, "m"];
        /// Degrees that a shot lifts the muzzle towards. It peaks lower, the slower that it snaps.
        rise: f32 = 4.0, [-90.0, 90.0, 0.1, "°"];
        /// The largest random turn of the muzzle to the left or right for each shot, in degrees.
        yaw: f32 = 1.0, [0.0, 90.0, 0.1, "°"];
        /// The largest random roll of the gun for each shot, in degrees.
        roll: f32 = 1.5, [0.0, 90.0, 0.1, "°"];
        /// Whether a shot's kick adds to one that is still playing, or replaces it.
        stacking: Stacking = Stacking::Add;
        /// The furthest that shots together push the gun back, in metres.
        max_push: f32 = 0.12, [0.0, 2.0, 0.005, "m"];
        /// The furthest that shots together turn the gun, in degrees.
        max_angle: f32 = 15.0, [0.0, 90.0, 0.5, "°"];
        /// Recovery: the half-life in seconds with which a kick dies down.
        return_half_life: f32 = 0.06, [0.0, 10.0, 0.005, "s"];
        /// Attack: the half-life in seconds with which the gun reaches a kick. Lower is snappier.
        snap_half_life: f32 = 0.012, [0.0, 10.0, 0.002, "s"];
        /// The fraction of the gun's turn that also shakes the camera.
        camera_share: f32 = 0.3, [0.0, 1.0, 0.05, "fraction"];
        /// The fraction by which a shot widens the field of view for a moment. Negative narrows it.
        fov_punch: f32 = 0.0, [-0.5, 0.5, 0.005, "fraction"];
        /// The point that the gun turns about, such as its grip or its stock, in metres from its
        /// origin: left, up and forward.
        pivot: Vector3<f32> = Vector3::zeros(), [-10.0, 10.0, 0.01, "m"];
        /// Multiplies the kick of a burst's first shot. The recoil's Reset Time ends a burst.
        first_shot: f32 = 1.0, [0.0, 10.0, 0.05, "×"];
        /// How hard a shot rumbles the player's gamepad, from 0 to 1.
        rumble: f32 = 0.0, [0.0, 1.0, 0.05, "fraction"];
        /// Makes a kick overshoot and ring as a spring does, this many times a second. At 0 it doesn't.
        ring_frequency: f32 = 0.0, [0.0, 60.0, 0.5, "Hz"];
        /// Makes each kick follow Curve, in place of rising and falling by the half-lives.
        use_curve: bool = false;
        /// Seconds that a kick takes to follow Curve.
        curve_duration: f32 = 0.35, [0.01, 60.0, 0.01, "s"];
        /// A kick's size over its time, which runs from 0 to 1. A size of 1 is the full kick.
        curve: Curve = kick_curve();
    }

    /// Aiming down the sights.
    SightsSettings {
        /// The gun's move from its resting position to its aiming one, in metres: left, up and
        /// forward.
        offset: Vector3<f32> = Vector3::zeros(), [-10.0, 10.0, 0.005, "m"];
        /// The gun's turn from its resting pose to its aiming one, in degrees of pitch, yaw and
        /// roll.
        rotation: Vector3<f32> = Vector3::zeros(), [-180.0, 180.0, 0.5, "° (pitch, yaw, roll)"];
        /// Seconds to raise or lower the sights.
        duration: f32 = 0.18, [0.0, 10.0, 0.01, "s"];
        /// Multiplies the field of view while aiming. Lower zooms in.
        fov_factor: f32 = 0.75, [0.02, 1.0, 0.01, "×"];
        /// Multiplies the look speed while aiming.
        sensitivity: f32 = 0.7, [0.0, 10.0, 0.05, "×"];
        /// Multiplies the kick's push while aiming.
        push_factor: f32 = 0.5, [0.0, 10.0, 0.05, "×"];
        /// Multiplies the kick's turn while aiming.
        turn_factor: f32 = 0.35, [0.0, 10.0, 0.05, "×"];
        /// Multiplies sway, bob and the landing dip while aiming.
        carry_factor: f32 = 0.15, [0.0, 10.0, 0.05, "×"];
    }

    /// Sway, bob and the landing dip, for a gun that is held in view.
    CarrySettings {
        /// Sway: the fraction of the view's turn that the gun lags behind by.
        sway: f32 = 0.25, [0.0, 1.0, 0.01, "fraction"];
        /// Sway damping: the half-life in seconds with which the gun catches up with the view.
        sway_half_life: f32 = 0.05, [0.0, 10.0, 0.005, "s"];
        /// The largest sway, in degrees.
        max_sway: f32 = 5.0, [0.0, 45.0, 0.5, "°"];
        /// Bob: metres that the gun swings to each side when walking at Bob Speed. It drops by half
        /// of that.
        bob: f32 = 0.012, [0.0, 1.0, 0.001, "m"];
        /// Metres walked in one cycle of the bob, to one side and back.
        stride: f32 = 3.2, [0.1, 100.0, 0.1, "m"];
        /// The walking speed at which the bob has its full size, in metres a second.
        bob_speed: f32 = 5.0, [0.1, 100.0, 0.1, "m/s"];
        /// The landing dip: metres for each metre a second of the fall's speed.
        dip: f32 = 0.012, [0.0, 1.0, 0.001, "m per m/s"];
        /// The deepest landing dip, in metres.
        max_dip: f32 = 0.12, [0.0, 2.0, 0.005, "m"];
    }

    /// The poses that `set_lowered` and `set_raised` move the gun to.
    PoseSettings {
        /// The move to the lowered pose, in metres: left, up and forward.
        lowered_offset: Vector3<f32> = Vector3::new(0.02, -0.05, -0.03), [-10.0, 10.0, 0.005, "m"];
        /// The turn to the lowered pose, in degrees of pitch, yaw and roll.
        lowered_rotation: Vector3<f32> = Vector3::new(15.0, 35.0, -10.0), [-180.0, 180.0, 0.5, "° (pitch, yaw, roll)"];
        /// The move to the raised pose, in metres: left, up and forward.
        raised_offset: Vector3<f32> = Vector3::new(-0.02, -0.03, -0.03), [-10.0, 10.0, 0.005, "m"];
        /// The turn to the raised pose, in degrees of pitch, yaw and roll.
        raised_rotation: Vector3<f32> = Vector3::new(-50.0, 0.0, 0.0), [-180.0, 180.0, 0.5, "° (pitch, yaw, roll)"];
        /// Seconds in which the gun gets half way to a pose.
        half_life: f32 = 0.08, [0.0, 10.0, 0.01, "s"];
    }

    /// The view model: how a gun that is held in view is drawn.
    ViewModelSettings {
        /// Draws the gun with a field of view of its own, so that the player's doesn't stretch it.
        own_fov: bool = false;
        /// The gun's vertical field of view, in degrees, if Own Fov is on.
        fov: f32 = 75.0, [1.0, 170.0, 1.0, "°"];
        /// The gun's vertical field of view while aiming, in degrees, if Own Fov is on.
        aiming_fov: f32 = 55.0, [1.0, 170.0, 1.0, "°"];
        /// Draws the gun in front of everything else, so that it never pokes through a wall.
        on_top: bool = false;
    }

    /// How a gun held in view keeps out of walls.
    WallSettings {
        /// Pulls the gun back, so that it doesn't clip into a wall.
        enabled: bool = true;
        /// Metres from the gun's origin to its muzzle. Left at 0.45, it is measured from the model.
        length: f32 = 0.45, [0.0, 10.0, 0.01, "m"];
        /// The half-life in seconds with which the gun comes forward again after a wall.
        return_half_life: f32 = 0.06, [0.0, 10.0, 0.005, "s"];
    }
}

tuning_groups! {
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
        /// The lowered and the raised pose.
        poses: PoseSettings,
        /// The view model: the gun's own field of view, and drawing it on top.
        view_model: ViewModelSettings,
    }
}

/// The paths of the settings that depend on a gun's model. A preset can't know the model, so any that
/// the designer has changed on the gun itself stay in force under one.
pub const MODEL_SETTINGS: [&str; 4] =
    ["sights.offset", "sights.rotation", "kick.pivot", "wall.length"];

impl GunKickback {
    /// The offset and the rotation align the sights together, so they come from the same place.
    fn has_own_sights(&self) -> bool {
        let own = &self.tuning.sights;
        let usual = SightsSettings::default();
        own.offset != usual.offset || own.rotation != usual.rotation
    }

    fn has_own_pivot(&self) -> bool {
        *self.tuning.kick.pivot != Vec3::zeros()
    }

    fn has_own_length(&self) -> bool {
        self.tuning.wall.length != WallSettings::default().length
    }

    /// The paths of those that have been changed.
    pub(super) fn own_model_settings(&self) -> Vec<&'static str> {
        let sights = self.has_own_sights();
        let are_own = [sights, sights, self.has_own_pivot(), self.has_own_length()];
        let all = MODEL_SETTINGS.into_iter().zip(are_own);
        all.filter(|(_, is_own)| *is_own).map(|(path, _)| path).collect()
    }

    pub(super) fn model_settings(&self) -> ModelSettings {
        let in_force = tuned!(self);
        let own_if = |is_own: bool| if is_own { &self.tuning } else { in_force };
        let sights = &own_if(self.has_own_sights()).sights;
        let mut length = own_if(self.has_own_length()).wall.length();
        if length == WallSettings::default().length() {
            length = self.state.barrel.length.unwrap_or(length);
        }
        ModelSettings {
            sights_offset: sights.offset(),
            sights_rotation: sights.rotation(),
            pivot: own_if(self.has_own_pivot()).kick.pivot(),
            length,
        }
    }
}

/// The values in force of the [`MODEL_SETTINGS`].
pub(super) struct ModelSettings {
    /// The move and the turn to the aiming pose.
    pub sights_offset: Vec3,
    pub sights_rotation: Vec3,
    pub pivot: Vec3,
    /// Metres from the gun's origin to its muzzle.
    pub length: f32,
}
