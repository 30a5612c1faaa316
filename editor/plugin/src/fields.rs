//! Reads and changes a script's fields, by their paths.

use fyrox::core::{pool::Handle, reflect::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::{scene::node::Node, script::Script};
use fyrox_camera_rig::tooling;
use fyroxed_base::command::{Command, SetPropertyCommand};
use fyroxed_base::scene::commands::GameSceneContext;

/// Visits every setting and link, with its path.
pub fn each(value: &dyn Reflect, prefix: &str, visit: &mut dyn FnMut(&str, &FieldRef)) {
    value.fields_ref(&mut |fields| {
        for field in fields {
            let (path, inner) =
                (format!("{prefix}{}", field.name), field.value.field_value_as_reflect());
            let mut is_leaf = false;
            inner.as_inheritable_variable(&mut |variable| is_leaf = variable.is_some());
            if is_leaf {
                visit(&path, field);
            } else {
                each(inner, &format!("{path}."), visit);
            }
        }
    });
}

/// Reads the field at a path, with its name, tooltip and range.
pub fn with<T>(script: &dyn Reflect, path: &str, read: impl FnOnce(&FieldRef) -> T) -> Option<T> {
    let (group, name) = path.rsplit_once('.').unwrap_or(("", path));
    let (mut read, mut result) = (Some(read), None);
    let mut search = |group: &dyn Reflect| {
        group.fields_ref(&mut |fields| {
            let field = fields.iter().find(|field| field.name == name);
            result = field.zip(read.take()).map(|(field, read)| read(field));
        })
    };
    if group.is_empty() {
        search(script);
    } else {
        script.resolve_path(group, &mut |group| group.into_iter().for_each(&mut search));
    }
    result
}

pub fn get<T: Reflect + Clone>(script: &dyn Reflect, path: &str) -> Option<T> {
    let mut value = None;
    script.get_resolve_path::<T>(path, &mut |found| value = found.ok().cloned());
    value
}

/// A node's scripts of ours, each with its path in the node.
pub fn scripts(node: &Node) -> Vec<(String, &Script)> {
    let ours = (0..node.script_count()).filter_map(|slot| Some((slot, node.script(slot)?)));
    ours.filter(|(_, script)| tooling::describe(script).is_some())
        .map(|(slot, script)| (format!("{}scripts[{slot}].script.Some@0.", to_base(node)), script))
        .collect()
}

/// A light has its base two fields down, and other nodes have it one down.
pub fn to_base(node: &dyn Reflect) -> String {
    let mut path = String::new();
    node.fields_ref(&mut |fields| {
        if let Some(base) = fields.iter().find(|field| ["base", "base_light"].contains(&field.name))
        {
            path = format!("{}.{}", base.name, to_base(base.value.field_value_as_reflect()));
        }
    });
    path
}

/// The undoable step that sets a field, by its path in a node.
pub fn set(node: Handle<Node>, path: String, value: impl Reflect) -> Command {
    set_boxed(node, path, Box::new(value))
}

pub fn set_boxed(node: Handle<Node>, path: String, value: Box<dyn Reflect>) -> Command {
    Command::new(SetPropertyCommand::new(path, value, move |ctx| {
        let node = ctx.get_mut::<GameSceneContext>().scene.graph.try_get_node_mut(node).ok()?;
        Some(node as &mut dyn Reflect)
    }))
}
