//! Draws a plot, with its grid, numbers and units.

use super::Plot;
use crate::widgets;
use fyrox::core::{algebra::Vector2, color::Color, math::Rect, pool::Handle};
use fyrox::gui::{border::BorderBuilder, canvas::CanvasBuilder, vector_image::Primitive};
use fyrox::gui::{widget::WidgetBuilder, BuildContext, HorizontalAlignment, UiNode};

/// Pixels.
const SIZE: Vector2<f32> = Vector2::new(370.0, 190.0);
/// The corner at which both axes are least, and the way from there to the opposite one.
const ORIGIN: Vector2<f32> = Vector2::new(42.0, 156.0);
const SPAN: Vector2<f32> = Vector2::new(314.0, -132.0);
const GRID: Color = Color::opaque(62, 66, 74);

/// Up to six round numbers within a range, each as it is written.
pub(crate) fn ticks(low: f32, high: f32) -> Vec<(f32, String)> {
    let least = (high - low) / 5.0;
    let decade = 10f32.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|it| it * decade)
        .into_iter()
        .find(|it| *it >= least)
        .unwrap_or(decade * 10.0);
    let decimals = (-step.log10() - 1e-3).ceil().max(0.0) as usize;
    let steps = (low / step - 1e-3).ceil() as i32..=(high / step + 1e-3).floor() as i32;
    steps.map(|index| index as f32 * step).map(|at| (at, format!("{at:.decimals$}"))).collect()
}

/// The least and the greatest values that the chart shows.
fn range(plot: &Plot) -> (Vector2<f32>, Vector2<f32>) {
    let zero = Vector2::zeros();
    let (low, high) =
        plot.points.iter().fold((zero, zero), |(low, high), it| (low.inf(it), high.sup(it)));
    if plot.is_map {
        let half = SPAN.abs() * 0.55 * (high - low).component_div(&SPAN.abs()).max();
        return ((low + high) / 2.0 - half, (low + high) / 2.0 + half);
    }
    (low, Vector2::new(high.x, if high.y > 0.0 { high.y * 1.08 } else { 1.0 }))
}

pub fn build(plot: &Plot, ctx: &mut BuildContext) -> Handle<UiNode> {
    let (low, high) = range(plot);
    let place =
        |at: Vector2<f32>| ORIGIN + (at - low).component_div(&(high - low)).component_mul(&SPAN);
    let mut grid = Vec::new();
    let mut words = vec![
        (plot.axes[1].to_owned(), Vector2::new(6.0, 3.0), HorizontalAlignment::Left),
        (plot.axes[0].to_owned(), ORIGIN + Vector2::new(SPAN.x, 16.0), HorizontalAlignment::Right),
    ];
    for (x, number) in ticks(low.x, high.x) {
        let foot = place(Vector2::new(x, low.y));
        grid.extend(widgets::polyline(&[foot, foot + Vector2::y() * SPAN.y], 1.0));
        words.push((number, foot + Vector2::y() * 2.0, HorizontalAlignment::Center));
    }
    for (y, number) in ticks(low.y, high.y) {
        let side = place(Vector2::new(low.x, y));
        grid.extend(widgets::polyline(&[side, side + Vector2::x() * SPAN.x], 1.0));
        words.push((number, side - Vector2::new(5.0, 8.0), HorizontalAlignment::Right));
    }
    let axes = [ORIGIN + Vector2::y() * SPAN.y, ORIGIN, ORIGIN + Vector2::x() * SPAN.x];
    let points: Vec<Vector2<f32>> = plot.points.iter().copied().map(place).collect();
    let dot = |at: &Vector2<f32>| Primitive::RectangleFilled {
        rect: Rect::new(at.x - 2.0, at.y - 2.0, 4.0, 4.0),
    };
    let layers = [
        (grid, GRID),
        (widgets::polyline(&axes, 1.0), widgets::FAINT),
        (widgets::polyline(&points, 1.5), widgets::CHOSEN),
        (points.iter().filter(|_| plot.is_map).map(dot).collect(), widgets::WARNING),
    ];
    let mut children =
        layers.map(|(lines, color)| widgets::drawing(lines, color, SIZE, ctx)).to_vec();
    children.extend(words.into_iter().map(|(words, at, side)| caption(&words, at, side, ctx)));
    let canvas = CanvasBuilder::new(WidgetBuilder::new().with_children(children)).build(ctx);
    let chart = widgets::filled(Color::opaque(22, 24, 28)).with_width(SIZE.x).with_height(SIZE.y);
    BorderBuilder::new(
        chart.with_horizontal_alignment(HorizontalAlignment::Left).with_child(canvas),
    )
    .build(ctx)
    .to_base()
}

/// `at` is on its top edge, at that `side`.
fn caption(
    words: &str,
    at: Vector2<f32>,
    side: HorizontalAlignment,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    let fraction = match side {
        HorizontalAlignment::Right => 1.0,
        HorizontalAlignment::Center => 0.5,
        _ => 0.0,
    };
    let text = widgets::label(words, widgets::PLAIN, 0.0).with_font_size(12.0.into());
    let text = text.with_horizontal_text_alignment(side).build(ctx);
    ctx[text].set_width(SIZE.x).set_desired_local_position(at - Vector2::x() * SIZE.x * fraction);
    text.to_base()
}
