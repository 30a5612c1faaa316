//! The UI in which something can be drawn behind all of the game's widgets.
//!
//! That is the game's first one on the window. A game that has none gets a spare, until it does.

use super::prelude::*;
use fyrox::graph::SceneGraph;
use fyrox::gui::{UiContainer, UiNode, UserInterface};

/// The name of the spare's root widget.
const SPARE: &str = "fyrox-camera-rig";

fn is_spare(ui: &UserInterface) -> bool {
    ui.node(ui.root()).name() == SPARE
}

pub(crate) fn find_or_add(interfaces: &mut UiContainer, window: Vec2) -> Handle<UserInterface> {
    let on_window = || interfaces.pair_iter().filter(|(_, ui)| ui.render_target.is_none());
    let found = on_window().find(|(_, ui)| !is_spare(ui)).or_else(|| on_window().next());
    match found.map(|(handle, ui)| (handle, is_spare(ui))) {
        Some((spare, true)) => spare,
        Some((games, false)) => {
            remove_if_unused(interfaces);
            games
        }
        None => add_spare(interfaces, window),
    }
}

/// Games take `first()` to be their own UI. So a place is left free before the spare, and the next
/// UI that is added goes there.
fn add_spare(interfaces: &mut UiContainer, window: Vec2) -> Handle<UserInterface> {
    let mut places = [(); 2].map(|()| interfaces.add(UserInterface::new(window)));
    places.sort_by_key(|place| place.index());
    let [free, spare] = places;
    interfaces.remove(free);
    let ui = &mut interfaces[spare];
    ui.node_mut(ui.root()).set_name(SPARE);
    spare
}

/// A spare that the game has put widgets in stays.
pub(crate) fn remove_if_unused(interfaces: &mut UiContainer) {
    let is_unused = |ui: &UserInterface| is_spare(ui) && ui.node(ui.root()).children().is_empty();
    let unused = interfaces.pair_iter().find(|(_, ui)| is_unused(ui)).map(|(handle, _)| handle);
    unused.into_iter().for_each(|spare| interfaces.remove(spare));
}

/// Removes top-level widgets. It goes by name, to find the copies in a UI that the game has cloned or loaded too.
pub(crate) fn remove_named(name: &str, interfaces: &mut UiContainer) {
    for ui in interfaces.iter_mut() {
        let children = ui.node(ui.root()).children().iter().copied();
        let named: Vec<Handle<UiNode>> = children.filter(|it| ui[*it].name() == name).collect();
        named.into_iter().for_each(|widget| ui.remove_node(widget));
    }
}
