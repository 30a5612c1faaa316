//! Tunings kept in files.

use super::kinds::PresetTuning;
use super::text::{self, FileError, FileErrorKind};
use crate::settings::prelude::*;
use fyrox::asset::{Resource, ResourceData};
use serde::{Deserialize, Serialize};
use std::error::Error;
use std::path::{Path, PathBuf};

/// The newest format that this release reads, and the one that it writes.
const VERSION: u32 = 1;

/// The resource handle by which a script refers to a [`Preset`].
pub type PresetResource = Resource<Preset>;

/// A script's settings in a `.camrig` file, which it can use in place of its own.
///
/// ```
/// # use fyrox::asset::manager::ResourceManager;
/// # use fyrox_camera_rig::{GunKickback, Preset};
/// # fn swap_weapon(gun: &mut GunKickback, resources: &ResourceManager) {
/// *gun.preset = Some(resources.request::<Preset>("data/presets/rifle.camrig"));
/// # }
/// ```
#[derive(
    Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider, Serialize, Deserialize,
)]
#[type_uuid(id = "ca3e7a00-0201-4c6e-9d1b-5f0a1c2e3c01")]
#[serde(deny_unknown_fields)]
pub struct Preset {
    #[reflect(hidden)]
    #[visit(skip)]
    version: Version,
    /// The kind of script that this is for, and its settings.
    pub tuning: PresetTuning,
    #[reflect(hidden)]
    #[visit(skip)]
    #[serde(skip)]
    source: PresetSource,
}

/// The file that a resource was read from, and what that held when it was last read or written.
#[derive(Clone, Debug, Default)]
struct PresetSource(Option<Box<(PathBuf, PresetTuning)>>);

/// Presets are equal wherever they came from.
impl PartialEq for PresetSource {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            VERSION => Ok(Self),
            _ => Err(format!("`version` is {version}, and this release reads version {VERSION}")),
        }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl Preset {
    /// The extension of preset files.
    pub const EXTENSION: &'static str = "camrig";

    /// A preset that holds `tuning`.
    pub fn new(tuning: PresetTuning) -> Self {
        Self { version: Version, tuning, source: PresetSource::default() }
    }

    /// Reads a file without the resource manager.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        text::load(path.as_ref())
    }

    /// Writes a file. One that is there keeps its comments, and is left whole if this fails.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        text::save(self, path.as_ref())
    }

    pub(super) fn note_source(&mut self, path: &Path) {
        self.source = PresetSource(Some(Box::new((path.to_owned(), self.tuning.clone()))));
    }

    /// Takes in what another program has changed in its file. Where both changed a setting, ours stays.
    fn merge_outside_changes(&mut self, path: &Path) -> Result<(), FileError> {
        let Some((source, before)) = self.source.0.as_deref() else { return Ok(()) };
        // If the source is gone, it has been renamed.
        if source.canonicalize().is_ok_and(|it| Some(it) != path.canonicalize().ok()) {
            return Ok(());
        }
        match text::merged(&Self::new(before.clone()), self, path) {
            Ok(merged) => self.tuning = merged.tuning,
            Err(error) if error.kind() == FileErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl ResourceData for Preset {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    /// The editor calls this after each edit, maybe before it has noticed a change to the file.
    fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        self.merge_outside_changes(path)?;
        text::save(self, path)?;
        self.note_source(path);
        Ok(())
    }

    fn can_be_saved(&self) -> bool {
        true
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}
