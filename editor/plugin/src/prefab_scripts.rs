//! Keeps the values of scripts on a prefab's instance.
//!
//! An instance stores only the values that differ from its prefab's, and the engine fills in the rest
//! only while both nodes have the same list of scripts. Once either list changes, all of that node's
//! scripts load blank, the game's own too.

use fyrox::asset::untyped::UntypedResource;
use fyrox::core::variable::{mark_inheritable_properties_modified, try_inherit_properties};
use fyrox::core::{log::Log, pool::Handle, uuid::Uuid};
use fyrox::graph::{NodeHandleMap, SceneGraph, SceneGraphNode};
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::tooling;
use fyroxed_base::scene::{container::EditorSceneEntry, GameScene};
use fyroxed_base::Editor;
use std::any::TypeId;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::Path;

/// The types that reflection must not look inside.
fn opaque() -> [TypeId; 1] {
    [TypeId::of::<UntypedResource>()]
}

#[derive(Default)]
pub struct PrefabScripts {
    /// By the editor's id for the scene.
    scenes: HashMap<Uuid, OpenScene>,
}

#[derive(Default)]
struct OpenScene {
    /// Each scripted node's list of scripts, as the scene was opened.
    lists: Vec<(Handle<Node>, Vec<Uuid>)>,
    /// The nodes that loaded blank and were restored, until the scene is saved.
    restored: Vec<Handle<Node>>,
    /// The files that place this scene as a prefab. They are searched for once a list has changed.
    placed_in: OnceCell<Vec<String>>,
}

impl PrefabScripts {
    /// Restores the blank scripts of a scene that has just been opened.
    pub fn open(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_mut();
        let Some(game) = entry.controller.downcast_ref::<GameScene>() else { return };
        if self.scenes.contains_key(&entry.id) {
            return;
        }
        let graph = &mut editor.engine.scenes[game.scene].graph;
        let mut restored = out_of_step(graph);
        restored.retain(|node| inherit_by_type(graph, *node).unwrap_or(false));
        entry.has_unsaved_changes |= !restored.is_empty();
        let scripted = graph.pair_iter().filter(|(_, node)| node.has_scripts_assigned());
        let lists = scripted.map(|(handle, node)| (handle, script_ids(node))).collect();
        self.scenes.insert(entry.id, OpenScene { lists, restored, ..OpenScene::default() });
    }

    /// Has a scene store every value that the engine would not fill in.
    pub fn before_saving(&mut self, id: Uuid, editor: &mut Editor) {
        let entry = editor.scenes.iter().find(|entry| entry.id == id);
        let Some(game) = entry.and_then(|it| it.controller.downcast_ref::<GameScene>()) else {
            return;
        };
        let graph = &mut editor.engine.scenes[game.scene].graph;
        for node in out_of_step(graph) {
            for script in graph[node].scripts_mut() {
                mark_inheritable_properties_modified(script, &opaque());
            }
            Log::info(format!(
                "\"{}\" has other scripts than its prefab, so this scene keeps their values itself.",
                graph[node].name()
            ));
        }
        if let Some(scene) = self.scenes.get_mut(&id) {
            scene.restored.clear();
        }
    }

    /// What the user must know before they save the open scene, or leave it.
    pub fn problems(&self, graph: &Graph, editor: &Editor) -> Vec<(Handle<Node>, String)> {
        let entry = editor.scenes.current_scene_entry_ref();
        let Some(scene) = self.scenes.get(&entry.id) else { return Vec::new() };
        let mut problems = Vec::new();
        for (handle, list) in &scene.lists {
            let Ok(node) = graph.try_get_node(*handle) else { continue };
            let name = || tooling::unique_name(graph, *handle);
            if scene.restored.contains(handle) {
                let words = format!(
                    "{} has other scripts than its prefab, so the engine loaded them blank. Their \
                    values have been restored from the prefab. Save this scene to keep them.",
                    name()
                );
                problems.push((*handle, words));
            } else if script_ids(node) != *list {
                let files = scene.placed_in.get_or_init(|| files_that_place(entry, editor));
                if !files.is_empty() {
                    let words = format!(
                        "The list of scripts on {} has changed, so the engine will load its scripts \
                        blank in {}. Undo that, and put the script on a new child node. Or else save this \
                        prefab, and then open and save each of those, which restores them.",
                        name(),
                        files.join(", ")
                    );
                    problems.push((*handle, words));
                }
            }
        }
        problems
    }
}

fn script_ids(node: &Node) -> Vec<Uuid> {
    node.scripts().map(|script| script.id()).collect()
}

/// Reads the node in a prefab that this one is an instance of.
fn with_original<T>(node: &Node, read: impl FnOnce(&Node) -> T) -> Option<T> {
    let prefab = node.resource()?;
    let state = prefab.state();
    let graph = &state.data_ref()?.get_scene().graph;
    graph.try_get_node(node.original_handle_in_resource()).ok().map(read)
}

/// The scripted nodes whose list of scripts is not their prefab's.
fn out_of_step(graph: &Graph) -> Vec<Handle<Node>> {
    let differs =
        |node: &Node| with_original(node, script_ids).is_some_and(|it| it != script_ids(node));
    let nodes = graph.pair_iter().filter(|(_, node)| node.has_scripts_assigned() && differs(node));
    nodes.map(|(handle, _)| handle).collect()
}

/// Fills in each script from the prefab's script of its type. Returns whether that changed any.
fn inherit_by_type(graph: &mut Graph, handle: Handle<Node>) -> Option<bool> {
    let to_instance = instance_handles(graph, handle);
    let mut originals: Vec<_> =
        with_original(&graph[handle], |it| it.scripts().cloned().collect())?;
    // The engine remaps a whole node's handles at once, and all but the scripts' are right already.
    let mut copy = graph[handle].clone_box();
    let mut inherited = Vec::new();
    for (index, script) in copy.scripts_mut().enumerate() {
        if let Some(place) = originals.iter().position(|it| it.id() == script.id()) {
            let original = originals.remove(place);
            Log::verify(try_inherit_properties(script, &original, &opaque()));
            inherited.push(index);
        }
    }
    to_instance.remap_inheritable_handles(&mut copy, &opaque());
    let mut has_changed = false;
    for index in inherited {
        let (script, restored) = (graph[handle].script_mut(index)?, copy.script_mut(index)?);
        has_changed |= format!("{script:?}") != format!("{restored:?}");
        std::mem::swap(script, restored);
    }
    Some(has_changed)
}

/// From the handles in a node's prefab to those of the instance that the node is in.
fn instance_handles(graph: &Graph, node: Handle<Node>) -> NodeHandleMap<Node> {
    let prefab = graph[node].resource();
    let mut is_root = |it: &Node| it.is_resource_instance_root() && it.resource() == prefab;
    let root = graph.find_up(node, &mut is_root).map_or(node, |(root, _)| root);
    let mut handles = NodeHandleMap::default();
    for (handle, node) in graph.traverse_iter(root).filter(|(_, it)| it.resource() == prefab) {
        handles.insert(node.original_handle_in_resource(), handle);
    }
    handles
}

/// The scene files that name this scene's id.
fn files_that_place(entry: &EditorSceneEntry, editor: &Editor) -> Vec<String> {
    let registry = editor.engine.resource_manager.state().resource_registry.clone();
    let registry = registry.lock();
    let path = entry.path.as_ref().map(|path| registry.normalize_path(path));
    let Some(id) = path.and_then(|path| registry.path_to_uuid(&path)) else { return Vec::new() };
    let as_text = id.to_string();
    let names_it = |path: &Path| {
        let file = std::fs::read(path).unwrap_or_default();
        let holds = |bytes: &[u8]| file.windows(bytes.len()).any(|it| it == bytes);
        holds(as_text.as_bytes()) || holds(id.as_bytes())
    };
    let others = registry.inner().iter().filter(|(other, _)| **other != id).map(|(_, path)| path);
    let scenes = others.filter(|path| path.extension().is_some_and(|it| it == "rgs"));
    scenes.filter(|path| names_it(path)).map(|path| path.display().to_string()).collect()
}
