//! Tunings kept in files: the resource, its loader, and the choice between it and a script's own.

use super::text::{self, FileError, FileErrorKind};
use crate::prelude::*;
use crate::scripts::{PresetKind, PresetTuning};
use fyrox::asset::loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader};
use fyrox::asset::{io::ResourceIo, state::LoadError, Resource, ResourceData};
use fyrox::core::log::Log;
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, error::Error, path::Path, path::PathBuf, sync::Arc};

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

pub(crate) struct PresetLoader;

async fn read(path: &Path, io: &dyn ResourceIo) -> Result<Preset, FileError> {
    let file = io.file_reader(path).await.map_err(|error| match error {
        fyrox::core::io::FileError::Io(error) => FileError::of_io(path, error),
        other => FileError::of_io(path, std::io::Error::other(other.to_string())),
    })?;
    let preset: Result<Preset, FileError> = text::read(file, path);
    // On the web, the engine reads a server's 404 page as if it were the file.
    if preset.is_err() && !io.exists(path).await {
        return Err(FileError::of_io(path, std::io::ErrorKind::NotFound.into()));
    }
    let mut preset = preset?;
    preset.note_source(path);
    Ok(preset)
}

impl ResourceLoader for PresetLoader {
    fn extensions(&self) -> &[&str] {
        &[Preset::EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <Preset as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            read(&path, io.as_ref()).await.map(LoaderPayload::new).map_err(|error| {
                // The engine keeps the last good values, but logs the failure only as information.
                Log::err(format!("Camera preset {error}"));
                LoadError::new(error)
            })
        })
    }
}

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
            Some(Some(tuning)) if is_same && self.cached() == Some(tuning) => {}
            Some(Some(tuning)) => self.0 = Some((preset.clone(), Box::new(tuning.clone()))),
            None if is_same => {}
            _ => self.0 = None,
        }
    }

    fn cached(&self) -> Option<&T> {
        self.0.as_ref().map(|(_, tuning)| &**tuning)
    }

    /// The tuning in force. It is copied only for a preset that was set since the last `refresh`.
    pub fn get<'a>(&'a self, preset: &Option<PresetResource>, own_tuning: &'a T) -> Cow<'a, T> {
        let Some(preset) = preset else { return Cow::Borrowed(own_tuning) };
        let is_same = self.0.as_ref().is_some_and(|(source, _)| source == preset);
        if is_same || preset.is_loading() {
            return Cow::Borrowed(self.cached().unwrap_or(own_tuning));
        }
        match preset.state().data_ref().and_then(|preset| T::of(&preset.tuning)) {
            Some(tuning) => Cow::Owned(tuning.clone()),
            None => Cow::Borrowed(own_tuning),
        }
    }
}
