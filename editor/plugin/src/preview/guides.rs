//! The lines over a preview: a crosshair, thirds, and a framing camera's zones.

use crate::widgets;
use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox::gui::{BuildContext, UiNode};

/// Two opposite corners, from −1 to 1, right and up.
pub type GuideRect = (Vector2<f32>, Vector2<f32>, Color);

/// Pixels.
const CROSSHAIR: f32 = 9.0;

pub fn build(
    size: Vector2<f32>,
    zones: &[GuideRect],
    ctx: &mut BuildContext,
) -> Vec<Handle<UiNode>> {
    let place = |x: f32, y: f32| Vector2::new(1.0 + x, 1.0 - y).component_mul(&size) / 2.0;
    let thirds = [-1.0 / 3.0, 1.0 / 3.0]
        .into_iter()
        .flat_map(|at| [[place(at, -1.0), place(at, 1.0)], [place(-1.0, at), place(1.0, at)]]);
    let cross = [Vector2::x(), Vector2::y()]
        .map(|way| [-CROSSHAIR, CROSSHAIR].map(|end| size / 2.0 + way * end));
    let mut layers = vec![
        (
            thirds.flat_map(|line| widgets::polyline(&line, 1.0)).collect(),
            Color::from_rgba(255, 255, 255, 90),
        ),
        (cross.iter().flat_map(|line| widgets::polyline(line, 2.0)).collect(), Color::WHITE),
    ];
    for (low, high, color) in zones {
        let corners =
            [(low.x, low.y), (high.x, low.y), (high.x, high.y), (low.x, high.y), (low.x, low.y)];
        layers.push((widgets::polyline(&corners.map(|(x, y)| place(x, y)), 2.0), *color));
    }
    layers.into_iter().map(|(lines, color)| widgets::drawing(lines, color, size, ctx)).collect()
}
