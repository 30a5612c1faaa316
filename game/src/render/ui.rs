//! Draws rectangles of plain colour over the scene, in a UI that is behind all of the game's widgets.

use super::panes;
use crate::engine::prelude::*;
use fyrox::core::{color::Color, math::Rect};
use fyrox::gui::{border::BorderBuilder, brush::Brush, widget::WidgetBuilder};
use fyrox::gui::{RcUiNodeHandle, Thickness, UiContainer, UiNode, UserInterface};
use fyrox::{graph::SceneGraph, scene::Scene};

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
    if let Some(spare) = unused {
        interfaces.remove(spare);
    }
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

/// An area of the window, in the units of a UI's top-level widgets. A game may have scaled its root.
pub(crate) fn from_window(area: Rect<f32>, ui: &UserInterface) -> Rect<f32> {
    let root = ui.node(ui.root());
    let to_window = root.layout_transform() * root.render_transform();
    to_window.try_inverse().map_or(area, |to_ui| area.transform(&to_ui))
}

/// A widget that fills an area, and lets clicks through.
pub(crate) fn widget_at(area: Rect<f32>) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_desired_position(area.position)
        .with_width(area.w())
        .with_height(area.h())
        .with_hit_test_visibility(false)
}

/// In pixels, from the window's top left.
pub(crate) type ScreenFill = (Rect<f32>, Color);

#[derive(Debug, Default)]
pub(crate) struct ScreenFills {
    /// Dropping a handle removes its widget, as when the scene is removed.
    shown: Vec<(ScreenFill, RcUiNodeHandle)>,
}

impl ScreenFills {
    /// Shows these for this tick, and no others. A later one covers an earlier one.
    pub fn show(
        &mut self,
        fills: impl Iterator<Item = ScreenFill> + Clone,
        window: Vec2,
        scene: Handle<Scene>,
        interfaces: &mut UiContainer,
    ) {
        if fills.clone().next().is_none() {
            return self.clear(scene, interfaces);
        }
        let name = fill_name(scene);
        let ui = find_or_add(interfaces, window);
        let fills = fills.map(|(area, color)| (from_window(area, &interfaces[ui]), color));
        // The game may have replaced its UI.
        let is_there = |widget: &RcUiNodeHandle| {
            interfaces[ui].try_get_node(widget.handle()).is_ok_and(|it| it.name() == name)
        };
        if self.shown.iter().all(|(_, widget)| is_there(widget))
            && self.shown.iter().map(|(fill, _)| *fill).eq(fills.clone())
        {
            return;
        }
        let fills: Vec<ScreenFill> = fills.collect();
        remove_named(&name, interfaces);
        let ui = &mut interfaces[ui];
        self.shown = fills.into_iter().map(|fill| (fill, widget(fill, &name, ui))).collect();
        for (_, widget) in self.shown.iter().rev() {
            ui.link_nodes(widget.handle(), ui.root(), true);
        }
        panes::send_to_back(scene, ui);
    }

    fn clear(&mut self, scene: Handle<Scene>, interfaces: &mut UiContainer) {
        if !std::mem::take(&mut self.shown).is_empty() {
            remove_named(&fill_name(scene), interfaces);
            remove_if_unused(interfaces);
        }
    }
}

fn widget((area, color): ScreenFill, name: &str, ui: &mut UserInterface) -> RcUiNodeHandle {
    let widget = widget_at(area).with_name(name).with_background(Brush::Solid(color).into());
    let border = BorderBuilder::new(widget).with_stroke_thickness(Thickness::zero().into());
    RcUiNodeHandle::new(border.build(&mut ui.build_ctx()), ui.sender())
}

fn fill_name(scene: Handle<Scene>) -> String {
    widget_name("Screen fade or bar", scene)
}
