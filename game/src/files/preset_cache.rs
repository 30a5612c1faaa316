//! Chooses between a script's preset and its own tuning.

use super::{kinds::PresetKind, preset::PresetResource};

/// A copy of the preset's last good values, so that no lock is held through a tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct PresetCache<T>(Option<(PresetResource, Box<T>)>);

impl<T: PresetKind> PresetCache<T> {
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

    pub fn or<'a>(&'a self, own_tuning: &'a T) -> &'a T {
        self.0.as_ref().map_or(own_tuning, |(_, tuning)| tuning)
    }

    /// Reads the tuning that the next tick will use.
    pub fn read<R>(
        &self,
        preset: &Option<PresetResource>,
        own_tuning: &T,
        read: impl FnOnce(&T) -> R,
    ) -> R {
        let Some(preset) = preset else { return read(own_tuning) };
        let is_same = self.0.as_ref().is_some_and(|(source, _)| source == preset);
        let last = if is_same || preset.is_loading() { self.or(own_tuning) } else { own_tuning };
        let state = preset.state();
        read(state.data_ref().map_or(last, |preset| T::of(&preset.tuning).unwrap_or(own_tuning)))
    }
}
