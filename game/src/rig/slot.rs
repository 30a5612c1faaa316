//! Chooses between a script's preset and its own tuning.

use super::{PresetResource, PresetTuning};
use crate::scripts::problem::Problem;
use crate::seam::reload::reload_changed_files;
use crate::tuning::{GunTuning, OrbitTuning, ShakeTuning};
use fyrox::script::ScriptContext;

pub(crate) trait Kind: Clone + Default + PartialEq {
    fn of(tuning: &PresetTuning) -> Option<&Self>;
}

macro_rules! kinds {
    ($($variant:ident: $tuning:ty),*) => {$(
        impl Kind for $tuning {
            fn of(tuning: &PresetTuning) -> Option<&Self> {
                match tuning {
                    PresetTuning::$variant(tuning) => Some(tuning),
                    _ => None,
                }
            }
        }
    )*};
}
kinds!(Orbit: OrbitTuning, Shake: ShakeTuning, Gun: GunTuning);

/// A copy of the preset's last good values, so that no lock is held through a tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slot<T>(Option<Box<T>>);

impl<T: Kind> Slot<T> {
    pub fn refresh(&mut self, preset: &Option<PresetResource>) {
        let Some(preset) = preset else {
            self.0 = None;
            return;
        };
        let state = preset.state();
        if let Some(tuning) = state.data_ref().and_then(|preset| T::of(&preset.tuning)) {
            if self.0.as_deref() != Some(tuning) {
                self.0 = Some(Box::new(tuning.clone()));
            }
        }
    }

    pub fn or<'a>(&'a self, own: &'a T) -> &'a T {
        self.0.as_deref().unwrap_or(own)
    }
}

/// Call every tick, so that saving a preset's file retunes the game.
pub(crate) fn watch(preset: &Option<PresetResource>, ctx: &ScriptContext) {
    if preset.is_some() {
        reload_changed_files(ctx.resource_manager);
    }
}

/// Reads the tuning that would be in force, for a script that may not be running.
pub(crate) fn with_tuning<T: Kind, R>(
    preset: &Option<PresetResource>,
    own: &T,
    read: impl FnOnce(&T) -> R,
) -> R {
    let state = preset.as_ref().map(|preset| preset.state());
    read(state.as_ref().and_then(|state| T::of(&state.data_ref()?.tuning)).unwrap_or(own))
}

pub(crate) fn check<T: Kind>(
    preset: &Option<PresetResource>,
    own: &T,
    report: &mut dyn FnMut(Problem),
) {
    let Some(preset) = preset else { return };
    if preset.is_failed_to_load() {
        return report(Problem::PresetBroken);
    }
    match preset.state().data_ref().map(|preset| T::of(&preset.tuning)) {
        Some(None) => report(Problem::PresetOfOtherKind),
        Some(Some(tuning)) if own != tuning && *own != T::default() => {
            report(Problem::PresetOverrides)
        }
        _ => {}
    }
}
