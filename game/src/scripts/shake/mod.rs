//! Shake: it moves only the picture.

pub(crate) mod sources;
mod tick;
pub(crate) mod tuning;

use self::sources::Sources;
use self::tuning::ShakeTuning;
use super::part::{script, Ticker};
use super::preset::slot::Slot;
use crate::motion::{bounded, dice::Dice, Vec3};
use crate::seam::{lens::Lens, rest::Rest};
use crate::settings::prelude::*;
use crate::{Impulse, Preferences, PresetResource};
use fyrox::script::ScriptMessagePayload;

/// Shakes the camera below it. Give it a node of its own, between the rig and the camera.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::CameraShake;
/// # fn hurt(graph: &mut Graph, shake: Handle<Node>) -> Option<()> {
/// graph[shake].try_get_script_mut::<CameraShake>()?.add_trauma(0.6);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0003-4c6e-9d1b-5f0a1c2e3a03")]
#[visit(optional)]
pub struct CameraShake {
    /// The same seed gives the same shakes.
    #[reflect(min_value = 0.0, max_value = 4294967295.0, step = 1.0)]
    pub seed: InheritableVariable<u32>,
    /// A shake preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: ShakeTuning,
    #[reflect(hidden)]
    pub(crate) state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct State {
    pub rest: Rest,
    pub lens: Lens,
    dice: Dice,
    /// What a call last asked for. Without one, the tuning decides.
    sustained: Option<bool>,
    #[visit(skip)]
    sources: Sources,
    #[visit(skip)]
    pub handed_fov: Factor,
    #[visit(skip)]
    pub preferences: Option<Preferences>,
    #[visit(skip)]
    slot: Slot<ShakeTuning>,
    #[visit(skip)]
    ticker: Ticker,
}

/// The product of what the scripts above handed over in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Factor(Option<f32>);

impl Factor {
    pub fn scale(&mut self, by: f32) {
        self.0 = Some(self.0.unwrap_or(1.0) * by);
    }

    fn take(&mut self) -> f32 {
        self.0.take().unwrap_or(1.0)
    }
}

/// A message for a [`CameraShake`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum ShakeMessage {
    /// A kick from the tuned ranges.
    Kick,
    /// Degrees.
    KickBy(f32),
    /// From 0 to 1.
    AddTrauma(f32),
    /// Whether it plays.
    SetSustained(bool),
}

script!(CameraShake);

impl CameraShake {
    /// Jolts the view by a random turn from the tuned range of each axis.
    pub fn kick(&mut self) {
        self.state.slot.refresh(&self.preset);
        let kick = &self.active_tuning().kick;
        self.kick_between(kick.min(), kick.max());
    }

    /// Jolts the view by a random turn of up to `degrees` either way, on each axis.
    pub fn kick_by(&mut self, degrees: f32) {
        let limit = Vec3::repeat(bounded(degrees, -180.0, 180.0));
        self.kick_between(-limit, limit);
    }

    /// Adds to the rumble. Trauma runs from 0 to 1, and dies away by itself.
    pub fn add_trauma(&mut self, amount: f32) {
        let trauma = &mut self.state.sources.trauma;
        *trauma = (*trauma + bounded(amount, 0.0, 1.0)).min(1.0);
    }

    /// How much trauma is left, from 0 to 1: a source for gamepad rumble too.
    pub fn trauma(&self) -> f32 {
        self.state.sources.trauma
    }

    /// Fades the sustained shake in or out.
    pub fn set_sustained(&mut self, playing: bool) {
        self.state.sustained = Some(playing);
    }

    fn active_tuning(&self) -> &ShakeTuning {
        self.state.slot.or(&self.tuning)
    }

    fn kick_between(&mut self, low: Vec3, high: Vec3) {
        let degrees =
            low.zip_map(&high, |low, high| self.state.dice.between(*self.seed, low, high));
        self.kick_exactly(degrees);
    }

    pub(crate) fn kick_exactly(&mut self, degrees: Vec3) {
        self.state.slot.refresh(&self.preset);
        self.state.sources.kick(self.state.slot.or(&self.tuning), degrees);
    }

    pub(crate) fn feel(&mut self, impulse: &Impulse, at: Vec3) {
        let (strength, away) = impulse.felt_at(at);
        self.add_trauma(strength);
        self.state.slot.refresh(&self.preset);
        self.state.sources.push(self.state.slot.or(&self.tuning), away * strength);
    }

    pub(crate) fn widest_fov_factor(&self) -> f32 {
        let preferences = self.state.preferences.unwrap_or_default();
        1.0 + self.active_tuning().trauma.fov() * preferences.shake * preferences.fov_effects
    }
}
