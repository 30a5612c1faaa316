//! A label that stays over a point, however fast the view turns.

use fyrox::core::algebra::Vector2;
use fyrox::core::{color::Color, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::gui::text::{Text, TextBuilder};
use fyrox::gui::{brush::Brush, widget::WidgetBuilder, UiNode, UserInterface};
use fyrox::gui::{HorizontalAlignment, VerticalAlignment};

/// Pixels.
const SIZE: Vector2<f32> = Vector2::new(200.0, 48.0);

#[derive(Debug)]
pub struct NameTag(Handle<Text>);

impl NameTag {
    pub fn new(ui: &mut UserInterface, name: &str, font_size: f32, color: Color) -> Self {
        let widget = WidgetBuilder::new()
            .with_width(SIZE.x)
            .with_height(SIZE.y)
            .with_visibility(false)
            .with_hit_test_visibility(false)
            .with_foreground(Brush::Solid(color).into());
        let label = TextBuilder::new(widget)
            .with_text(name)
            .with_font_size(font_size.into())
            .with_shadow(true)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .with_horizontal_text_alignment(HorizontalAlignment::Center);
        Self(label.build(&mut ui.build_ctx()))
    }

    pub fn widget(&self) -> Handle<UiNode> {
        self.0.to_base()
    }

    /// `place` is in the window's pixels. Without one, the label is hidden.
    pub fn place(&self, ui: &mut UserInterface, place: Option<Vector2<f32>>) {
        // A message to the widget would be read only in the next tick.
        if let Ok(label) = ui.try_get_mut(self.0) {
            label.set_visibility(place.is_some());
            let half = label.render_transform().transform_vector(&SIZE) / 2.0;
            label.set_desired_local_position(place.unwrap_or_default() - half);
            label.invalidate_layout();
        }
    }
}
