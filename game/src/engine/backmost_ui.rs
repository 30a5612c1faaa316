//! The UI in which something can be drawn behind all of the game's widgets.
//!
//! That is the game's first one on the window. A game that has none gets a spare, until it does.

use super::prelude::*;
use fyrox::graph::SceneGraph;
use fyrox::gui::{UiContainer, UiNode, UserInterface};
use fyrox::scene::Scene;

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

/// The name of a top-level widget that we show for a scene.
pub(crate) fn widget_name(what: &str, scene: Handle<Scene>) -> String {
    format!("{what} of scene {}", scene.index())
}

/// Removes all that we show for a scene.
pub(crate) fn remove_widgets_of(scene: Handle<Scene>, interfaces: &mut UiContainer) {
    let ending = widget_name("", scene);
    remove_where(|name| name.ends_with(&ending), interfaces);
    remove_if_unused(interfaces);
}

pub(crate) fn remove_named(name: &str, interfaces: &mut UiContainer) {
    remove_where(|found| found == name, interfaces);
}

/// It goes by name, to find the copies in a UI that the game has cloned or loaded too.
fn remove_where(is_named: impl Fn(&str) -> bool, interfaces: &mut UiContainer) {
    for ui in interfaces.iter_mut() {
        let children = ui.node(ui.root()).children().iter().copied();
        let named: Vec<Handle<UiNode>> = children.filter(|it| is_named(ui[*it].name())).collect();
        for widget in named {
            ui.remove_node(widget);
        }
    }
}
