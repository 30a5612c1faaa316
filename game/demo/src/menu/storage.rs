//! Keeps the preferences in a file between runs. Copy it into your own game.

use crate::prelude::*;
use fyrox::core::log::Log;
use std::path::PathBuf;

#[derive(Debug)]
pub struct PreferencesFile {
    path: PathBuf,
    /// What it holds, once that is read.
    stored: Option<Preferences>,
}

impl PreferencesFile {
    pub fn at(path: PathBuf) -> Self {
        Self { path, stored: None }
    }

    /// Call it in each tick. It loads the file at first, and then saves each change.
    pub fn update(&mut self, graph: &mut Graph) {
        if self.stored.is_none() {
            let loaded = self.load();
            self.stored.insert(loaded).apply(graph);
        }
        let now = SceneCameras::of(graph).preferences(0);
        // Not `!=`, as a NaN in the file would differ from itself in every tick.
        let has_changed = self.stored.replace(now).is_some_and(|it| it.to_text() != now.to_text());
        if has_changed {
            Log::verify(now.save(&self.path).map_err(|error| error.to_string()));
        }
    }

    fn load(&self) -> Preferences {
        Preferences::load(&self.path).unwrap_or_else(|error| {
            if error.kind() != FileErrorKind::NotFound {
                Log::warn(error.to_string());
            }
            Preferences::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_run_has_the_options_and_a_broken_file_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("preferences.ron");
        // Returns the field of view that a run starts with, and then changes it.
        let run = |fov: f32| {
            let (mut file, mut graph) = (PreferencesFile::at(path.clone()), Graph::new());
            file.update(&mut graph);
            let mut preferences = SceneCameras::of(&mut graph).preferences(0);
            let found = preferences.fov.replace(fov);
            preferences.apply(&mut graph);
            file.update(&mut graph);
            found
        };
        assert_eq!([run(90.0), run(80.0)], [None, Some(90.0)]);
        std::fs::write(&path, "(fov: 9o)").unwrap();
        assert_eq!([run(70.0), run(60.0)], [None, Some(70.0)]);
        assert_eq!(std::fs::read_to_string(path.with_extension("ron.bak")).unwrap(), "(fov: 9o)");
    }
}
