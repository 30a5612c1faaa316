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
    let cross = |arm: f32, thickness: f32| -> Vec<_> {
        let ends = |way: Vector2<f32>| [-arm, arm].map(|end| size / 2.0 + way * end);
        let lines = [Vector2::x(), Vector2::y()].map(ends);
        lines.iter().flat_map(|line| widgets::polyline(line, thickness)).collect()
    };
    let mut layers = vec![
        (
            thirds.flat_map(|line| widgets::polyline(&line, 1.0)).collect(),
            Color::from_rgba(255, 255, 255, 90),
        ),
        // The dark edge shows against the sky.
        (cross(CROSSHAIR + 1.0, 4.0), Color::BLACK),
        (cross(CROSSHAIR, 2.0), Color::WHITE),
    ];
    for (low, high, color) in zones {
        let corners =
            [(low.x, low.y), (high.x, low.y), (high.x, high.y), (low.x, high.y), (low.x, low.y)];
        layers.push((widgets::polyline(&corners.map(|(x, y)| place(x, y)), 2.0), *color));
    }
    layers.into_iter().map(|(lines, color)| widgets::drawing(lines, color, size, ctx)).collect()
}
