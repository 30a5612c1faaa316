//! Teaches the resource manager about preset files.

use super::preset::Preset;
use super::text::{self, FileError};
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader};
use fyrox::asset::state::LoadError;
use fyrox::core::{log::Log, uuid::Uuid, TypeUuidProvider};
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
        Preset::type_uuid()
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
