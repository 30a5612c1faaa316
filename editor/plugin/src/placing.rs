//! Takes the next click in the viewport, to put the previewed player there.

use crate::{selection, widgets};
use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox::gui::message::{CursorIcon, MouseButton, UiMessage};
use fyrox::gui::{border::BorderBuilder, widget::WidgetMessage, UiNode, UserInterface};
use fyrox::gui::{widget::WidgetBuilder, VerticalAlignment};
use fyroxed_base::Editor;

/// A clear sheet over the viewport, so that the click selects nothing.
pub struct Placing(Handle<UiNode>);

pub enum Click {
    /// In the window's pixels.
    At(Vector2<f32>),
    Cancel,
}

impl Placing {
    pub fn open(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let words = "Click where the player is to stand. The right button cancels.";
        let words = widgets::label(words, Color::WHITE, 8.0).build(ctx);
        let place = WidgetBuilder::new().with_vertical_alignment(VerticalAlignment::Bottom);
        let sheet = widgets::filled(Color::TRANSPARENT).with_cursor(Some(CursorIcon::Crosshair));
        let sheet = sheet.with_child(widgets::caption(place, words, ctx));
        let sheet = BorderBuilder::new(sheet).build(ctx).to_base();
        ui.send(sheet, WidgetMessage::LinkWith(editor.scene_viewer.frame().to_base()));
        Self(sheet)
    }

    pub fn close(self, ui: &UserInterface) {
        ui.send(self.0, WidgetMessage::Remove);
    }

    pub fn handle_message(&self, message: &UiMessage, ui: &UserInterface) -> Option<Click> {
        let WidgetMessage::MouseUp { pos, button } = message.data()? else { return None };
        let click = if *button == MouseButton::Left { Click::At(*pos) } else { Click::Cancel };
        ui.has_descendant_or_equal(message.destination(), self.0).then_some(click)
    }
}

/// From the editor's own camera, through a point of the window.
pub fn editors_ray(at: Vector2<f32>, editor: &Editor) -> Option<fyrox::core::math::ray::Ray> {
    let camera = selection::game_scene(editor)?.camera_controller.camera;
    let viewport = selection::viewport(editor);
    Some(selection::graph(editor)?[camera].make_ray(at - viewport.position, viewport.size))
}
