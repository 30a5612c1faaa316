//! Keeps the handles in a script's private state right when its nodes are copied or instantiated.
//!
//! The engine remaps only the handles that reflection sees. So each is also recorded in the node's
//! properties, twice: as a number, which stays, and as a handle, which is remapped.

use super::prelude::*;
use fyrox::scene::base::{Property, PropertyValue};

const NAME: &str = "camera_rig.link";

/// Records a node's private links, or removes the record if they are all empty.
pub(crate) fn record(node: &mut Node, links: &[NodeHandle]) {
    let links = if links.iter().all(|link| link.is_none()) { &[] } else { links };
    let values = links
        .iter()
        .flat_map(|link| [PropertyValue::U64(bits(*link)), PropertyValue::NodeHandle(*link)]);
    if recorded(node).count() != 2 * links.len() {
        node.properties.retain(|stored| stored.name != NAME);
        node.properties.extend(values.map(|value| Property { name: NAME.to_owned(), value }));
    } else if !recorded(node).cloned().eq(values.clone()) {
        let places = node.properties.iter_mut().filter(|stored| stored.name == NAME);
        for (place, value) in places.zip(values) {
            place.value = value;
        }
    }
}

/// What a private link has become, if its node was copied together with this one.
pub(crate) fn remapped(node: &Node, link: NodeHandle) -> NodeHandle {
    let mut values = recorded(node).skip_while(|value| **value != PropertyValue::U64(bits(link)));
    match values.nth(1) {
        Some(PropertyValue::NodeHandle(copy)) => *copy,
        _ => link,
    }
}

pub(crate) fn is_recorded(node: &Node) -> bool {
    recorded(node).next().is_some()
}

fn recorded(node: &Node) -> impl Iterator<Item = &PropertyValue> {
    node.properties.iter().filter(|stored| stored.name == NAME).map(|stored| &stored.value)
}

fn bits(link: NodeHandle) -> u64 {
    u64::from(link.index()) << 32 | u64::from(link.generation())
}
