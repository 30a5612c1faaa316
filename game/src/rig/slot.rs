//! Chooses between a script's preset and its own tuning.

use super::problem::Problem;
use crate::files::preset::{PresetResource, PresetTuning};
use crate::settings;

pub(crate) trait Kind: Clone + Default + PartialEq {
    fn of(tuning: &PresetTuning) -> Option<&Self>;
    fn into_preset(self) -> PresetTuning;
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

            fn into_preset(self) -> PresetTuning {
                PresetTuning::$variant(self)
            }
        }
    )*};
}
kinds!(
    Orbit: settings::orbit::OrbitTuning,
    Shake: settings::shake::ShakeTuning,
    Gun: settings::gun::GunTuning,
    FirstPerson: settings::first_person::FirstPersonTuning,
    Impulse: settings::impulse::ImpulseTuning,
    FixedShot: settings::fixed_shot::FixedShotTuning,
    Director: settings::director::DirectorTuning,
    SplitScreen: settings::window::SplitScreenTuning,
    SmoothFrames: settings::window::SmoothFramesTuning,
    Volume: settings::volume::VolumeTuning,
    LockTarget: settings::lock::LockTargetTuning,
    Fade: settings::window::FadeTuning,
    FreeCamera: settings::free::FreeCameraTuning,
    Framing: settings::framing::FramingTuning,
    Rail: settings::rail::RailTuning,
    Sequence: settings::sequence::SequenceTuning
);

/// A copy of the preset's last good values, so that no lock is held through a tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slot<T>(Option<(PresetResource, Box<T>)>);

impl<T: Kind> Slot<T> {
    /// The last values hold while the next preset loads, and while their own file is broken.
    pub fn refresh(&mut self, preset: &Option<PresetResource>) {
        let Some(preset) = preset else {
            self.0 = None;
            return;
        };
        let is_same = self.0.as_ref().is_some_and(|(source, _)| source == preset);
        if preset.is_loading() {
            return;
        }
        match preset.state().data_ref().map(|preset| T::of(&preset.tuning)) {
            Some(Some(tuning)) if is_same && self.or(tuning) == tuning => {}
            Some(Some(tuning)) => self.0 = Some((preset.clone(), Box::new(tuning.clone()))),
            None if is_same => {}
            _ => self.0 = None,
        }
    }

    pub fn or<'a>(&'a self, own: &'a T) -> &'a T {
        self.0.as_ref().map_or(own, |(_, tuning)| tuning)
    }

    /// Reads the tuning that the next tick will use.
    pub fn read<R>(
        &self,
        preset: &Option<PresetResource>,
        own: &T,
        read: impl FnOnce(&T) -> R,
    ) -> R {
        let Some(preset) = preset else { return read(own) };
        let is_same = self.0.as_ref().is_some_and(|(source, _)| source == preset);
        let last = if is_same || preset.is_loading() { self.or(own) } else { own };
        let state = preset.state();
        read(state.data_ref().map_or(last, |preset| T::of(&preset.tuning).unwrap_or(own)))
    }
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
