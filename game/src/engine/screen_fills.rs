//! Draws rectangles of plain colour over the scene, and under the game's own UI.

use super::{backmost_ui, panes, prelude::*};
use fyrox::core::{color::Color, math::Rect};
use fyrox::graph::SceneGraph;
use fyrox::gui::{border::BorderBuilder, brush::Brush, widget::WidgetBuilder};
use fyrox::gui::{RcUiNodeHandle, Thickness, UiContainer, UserInterface};
use fyrox::scene::Scene;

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
        let (name, ui) = (widget_name(scene), backmost_ui::find_or_add(interfaces, window));
        // The game may have replaced its UI.
        let is_there = |widget: &RcUiNodeHandle| {
            interfaces[ui].try_get_node(widget.handle()).is_ok_and(|it| it.name() == name)
        };
        if self.shown.iter().all(|(_, widget)| is_there(widget))
            && self.shown.iter().map(|(fill, _)| *fill).eq(fills.clone())
        {
            return;
        }
        backmost_ui::remove_named(&name, interfaces);
        let ui = &mut interfaces[ui];
        self.shown = fills.map(|fill| (fill, widget(fill, &name, ui))).collect();
        for (_, widget) in self.shown.iter().rev() {
            ui.link_nodes(widget.handle(), ui.root(), true);
        }
        panes::send_to_back(scene, ui);
    }

    fn clear(&mut self, scene: Handle<Scene>, interfaces: &mut UiContainer) {
        if !std::mem::take(&mut self.shown).is_empty() {
            backmost_ui::remove_named(&widget_name(scene), interfaces);
            backmost_ui::remove_if_unused(interfaces);
        }
    }
}

fn widget((area, color): ScreenFill, name: &str, ui: &mut UserInterface) -> RcUiNodeHandle {
    let widget = WidgetBuilder::new()
        .with_name(name)
        .with_desired_position(area.position)
        .with_width(area.w())
        .with_height(area.h())
        .with_background(Brush::Solid(color).into())
        .with_hit_test_visibility(false);
    let border = BorderBuilder::new(widget).with_stroke_thickness(Thickness::zero().into());
    RcUiNodeHandle::new(border.build(&mut ui.build_ctx()), ui.sender())
}

fn widget_name(scene: Handle<Scene>) -> String {
    backmost_ui::widget_name("Screen fade or bar", scene)
}
