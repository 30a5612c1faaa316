//! The settings that depend on a gun's model. A preset can't know the model, so any that the designer
//! has changed on the gun itself stay in force under one.

use super::GunKickback;
use crate::runtime::prelude::*;
use crate::settings::gun::{GunTuning, SightsSettings, WallSettings};

/// Their paths in a gun's tuning.
pub const MODEL_SETTINGS: [&str; 4] =
    ["sights.offset", "sights.rotation", "kick.pivot", "wall.length"];

impl GunKickback {
    /// The offset and the rotation align the sights together, so they come from the same place.
    fn has_own_sights(&self) -> bool {
        let (own, usual) = (&self.tuning.sights, SightsSettings::default());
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

    fn own_tuning_if(&self, is_own: bool) -> &GunTuning {
        if is_own {
            &self.tuning
        } else {
            self.tuned()
        }
    }

    /// The move and the turn to the aiming pose.
    pub(super) fn sights_pose(&self) -> (Vec3, Vec3) {
        let sights = &self.own_tuning_if(self.has_own_sights()).sights;
        (sights.offset(), sights.rotation())
    }

    pub(super) fn pivot(&self) -> Vec3 {
        self.own_tuning_if(self.has_own_pivot()).kick.pivot()
    }

    /// Metres from the gun's origin to its muzzle.
    pub(super) fn length(&self) -> f32 {
        self.own_tuning_if(self.has_own_length()).wall.length()
    }
}
