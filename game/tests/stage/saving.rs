//! Saved games, scene files and the log.

use super::Stage;
use fyrox::core::futures::executor::block_on;
use fyrox::core::log::{Log, LogMessage};
use fyrox::core::visitor::Visitor;
use fyrox::scene::SceneLoader;
use std::path::Path;
use std::sync::mpsc::{channel, Receiver};

impl Stage {
    pub fn save(&mut self) -> String {
        let mut visitor = Visitor::new();
        self.engine.scenes[self.scene].save("Scene", &mut visitor).unwrap();
        visitor.save_ascii_to_string()
    }

    /// Replaces the scene. Handles are kept by a save, so the stage's stay good.
    pub fn load(&mut self, saved: &str) {
        self.gameplay = Default::default();
        let engine = &mut self.engine;
        let mut visitor = Visitor::load_from_memory(saved.as_bytes()).unwrap();
        let (scripts, types) =
            (engine.serialization_context.clone(), engine.dyn_type_constructors.clone());
        let loader = SceneLoader::load(
            "Scene",
            scripts,
            types,
            engine.resource_manager.clone(),
            &mut visitor,
            None,
        );
        let scene = block_on(loader.unwrap().finish());
        engine.scenes.remove(self.scene);
        self.scene = engine.scenes.add(scene);
        engine.register_scripted_scene(self.scene);
    }

    /// Adds a copy of all of another stage, whose handles change. Returns each node's copy.
    pub fn instantiate(&mut self, other: &Stage) -> impl Fn(super::Node) -> super::Node {
        let (all, before, after) =
            (&mut |_, _: &_| true, &mut |_, _: &mut _| {}, &mut |_, _, _: &mut _| {});
        let (_, copies) = other.graph().copy_node(
            other.graph().get_root(),
            self.graph_mut(),
            false,
            all,
            before,
            after,
        );
        move |node| copies.inner()[&node]
    }

    /// Lets the resource manager find the files in a folder below the current one.
    pub fn use_assets(&mut self, folder: &Path) {
        let resources = &self.engine.resource_manager;
        resources.state().resource_registry.lock().set_path(folder.join("resources.registry"));
        resources.update_or_load_registry();
    }
}

/// The log is shared by all tests, so each looks for words of its own.
pub struct LogCapture(Receiver<LogMessage>);

impl LogCapture {
    pub fn open() -> Self {
        let (sender, receiver) = channel();
        Log::add_listener(sender);
        Self(receiver)
    }

    pub fn lines_with(&self, words: &str) -> Vec<String> {
        self.0.try_iter().map(|line| line.content).filter(|line| line.contains(words)).collect()
    }
}
