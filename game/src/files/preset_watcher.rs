//! Reloads our own files while the game runs.
//!
//! The executor watches the game's files but never reads what its watcher saw. Having it read
//! would reload every asset and write `.meta` files, so this has a watcher of its own.

use fyrox::asset::{manager::ResourceManager, untyped::UntypedResource};
use fyrox::core::notify::{self, Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::sync::{mpsc::channel, mpsc::Receiver};
use std::{path::Path, path::PathBuf};

/// True on a desktop, for a debug build or one that cargo started, as the editor's Play button has
/// it do. On the web, merely making a watcher would panic.
fn is_being_developed() -> bool {
    let is_desktop = cfg!(any(target_os = "linux", target_os = "macos", target_os = "windows"));
    is_desktop && (cfg!(debug_assertions) || std::env::var_os("CARGO").is_some())
}

#[derive(Debug, Default)]
pub(crate) struct PresetWatcher {
    files: Vec<(UntypedResource, PathBuf)>,
    watcher: Option<(RecommendedWatcher, Receiver<notify::Result<Event>>)>,
}

impl PresetWatcher {
    /// In a game that has shipped, this does nothing.
    pub fn watch(&mut self, resource: &UntypedResource, resources: &ResourceManager) {
        if self.files.iter().any(|(known, _)| known == resource) || resource.is_loading() {
            return;
        }
        let path = (!resource.is_embedded()).then(|| resources.resource_path(resource));
        let Some(path) = path.flatten() else { return };
        if self.files.is_empty() && is_being_developed() {
            let (sender, events) = channel();
            self.watcher = notify::recommended_watcher(sender).ok().map(|it| (it, events));
        }
        // Editors often save by replacing the file, which a watch on the file would not survive.
        if let Some(((watcher, _), folder)) = self.watcher.as_mut().zip(path.parent()) {
            watcher.watch(&Path::new(".").join(folder), RecursiveMode::NonRecursive).ok();
        }
        self.files.push((resource.clone(), path));
    }

    pub fn reload_changed(&mut self, resources: &ResourceManager) {
        let Some((_, events)) = &self.watcher else { return };
        let saves = events.try_iter().flatten();
        let saves = saves.filter(|event| event.kind.is_create() || event.kind.is_modify());
        let changed: Vec<PathBuf> = saves.flat_map(|event| event.paths).collect();
        for (resource, path) in &self.files {
            if changed.iter().any(|changed| changed.file_name() == path.file_name()) {
                resources.state().reload_resource(resource.clone());
            }
        }
    }
}

/// The watcher's thread runs our code, so it must have ended before a hot reload unloads that.
impl Drop for PresetWatcher {
    fn drop(&mut self) {
        if let (true, Some((watcher, events))) = (cfg!(hot_reloading), self.watcher.take()) {
            drop(watcher);
            // The channel closes as the thread ends.
            while events.recv().is_ok() {}
        }
    }
}
