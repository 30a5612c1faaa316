//! Reloading files while the game runs.

use fyrox::asset::manager::ResourceManager;

/// The executor watches the game's files but never reads what its watcher saw; only the editor
/// does. With the executor's resource hot reloading switched off, this does nothing.
pub(crate) fn reload_changed_files(resources: &ResourceManager) {
    resources.state().process_filesystem_events();
}
