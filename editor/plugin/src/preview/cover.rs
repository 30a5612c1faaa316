//! A cutscene's fade and letterbox bars, over the preview's picture.

use crate::widgets;
use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox::gui::{border::BorderBuilder, BuildContext, Thickness, UiNode, VerticalAlignment};

/// The fade's colour, and the height of each bar as a fraction of the picture's.
pub type Cover = (Color, f32);

pub fn build(
    size: Vector2<f32>,
    (fade, bars): Cover,
    ctx: &mut BuildContext,
) -> Vec<Handle<UiNode>> {
    let bar = (size.y * bars).round();
    let fills = [
        ("Preview fade", fade, size.y, VerticalAlignment::Top),
        ("Preview top bar", Color::BLACK, bar, VerticalAlignment::Top),
        ("Preview bottom bar", Color::BLACK, bar, VerticalAlignment::Bottom),
    ];
    let shown = fills.into_iter().filter(|(_, color, height, _)| color.a > 0 && *height > 0.0);
    let fills = shown.map(|(name, color, height, side)| {
        let fill = widgets::filled(color)
            .with_name(name)
            .with_height(height)
            .with_vertical_alignment(side)
            .with_hit_test_visibility(false);
        BorderBuilder::new(fill)
            .with_stroke_thickness(Thickness::zero().into())
            .build(ctx)
            .to_base()
    });
    fills.collect()
}
