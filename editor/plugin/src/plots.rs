//! The kick's response and the spray pattern, from the library's own motion code.

use fyrox::core::{algebra::Vector2, color::Color, math::Rect, pool::Handle};
use fyrox::gui::vector_image::{Primitive, VectorImageBuilder};
use fyrox::gui::{
    border::BorderBuilder, brush::Brush, stack_panel::StackPanelBuilder, text::TextBuilder,
};
use fyrox::gui::{widget::WidgetBuilder, BuildContext, HorizontalAlignment, Thickness, UiNode};
use fyrox_camera_rig::{tooling, tuning::RecoilSettings, PresetTuning};

const SIZE: Vector2<f32> = Vector2::new(180.0, 80.0);
const INSET: f32 = 6.0;
const SECONDS: f32 = 0.8;
const SAMPLES: usize = 160;
/// Shots shown past the pattern's end.
const EXTRA_SHOTS: usize = 6;
const TURN: Color = Color::opaque(90, 180, 255);
const PUSH: Color = Color::opaque(255, 170, 70);

pub fn build(tuning: &PresetTuning, ctx: &mut BuildContext) -> Vec<Handle<UiNode>> {
    let dt = SECONDS / SAMPLES as f32;
    match tuning {
        PresetTuning::Gun(gun) => {
            let (push, turn): (Vec<f32>, Vec<f32>) =
                tooling::gun_response(gun, dt).take(SAMPLES).unzip();
            let title = format!(
                "Kick, over {SECONDS} s\n{:.1}° (blue), {:.1} cm (orange)",
                peak(&turn),
                peak(&push) * 100.0
            );
            let response =
                plot(title, vec![(curve(&push, 0.7), PUSH), (curve(&turn, 1.0), TURN)], ctx);
            [response].into_iter().chain(spray(&gun.recoil, ctx)).collect()
        }
        PresetTuning::Shake(shake) => {
            let turn: Vec<f32> = tooling::shake_response(shake, dt).take(SAMPLES).collect();
            vec![plot(
                format!("Largest kick, over {SECONDS} s\n{:.1}°", peak(&turn)),
                vec![(curve(&turn, 1.0), TURN)],
                ctx,
            )]
        }
        _ => Vec::new(),
    }
}

fn peak(values: &[f32]) -> f32 {
    values.iter().copied().fold(0.0, f32::max)
}

fn polyline(points: &[Vector2<f32>]) -> Vec<Primitive> {
    points
        .windows(2)
        .filter(|pair| pair[0] != pair[1])
        .map(|pair| Primitive::Line { begin: pair[0], end: pair[1], thickness: 1.5 })
        .collect()
}

/// Scaled so that its peak is at `height` of the plot.
fn curve(values: &[f32], height: f32) -> Vec<Primitive> {
    let scale = height * (SIZE.y - 2.0 * INSET) / peak(values).max(1e-6);
    let point = |(index, value): (usize, &f32)| {
        Vector2::new(
            INSET + (SIZE.x - 2.0 * INSET) * index as f32 / SAMPLES as f32,
            SIZE.y - INSET - value * scale,
        )
    };
    polyline(&values.iter().enumerate().map(point).collect::<Vec<_>>())
}

fn spray(recoil: &RecoilSettings, ctx: &mut BuildContext) -> Option<Handle<UiNode>> {
    let shots = recoil.pattern.len().min(256) + EXTRA_SHOTS;
    // Positive yaw is left, and positive pitch is down, as the screen's y is.
    let marks: Vec<Vector2<f32>> =
        tooling::spray(recoil).take(shots).map(|aim| Vector2::new(-aim.x, aim.y)).collect();
    let (low, high) = marks
        .iter()
        .fold((marks[0], marks[0]), |(low, high), mark| (low.inf(mark), high.sup(mark)));
    let span = Some(high - low).filter(|span| span.amax() > 0.0)?;
    let scale = (SIZE.add_scalar(-2.0 * INSET)).component_div(&span).min();
    let points: Vec<_> =
        marks.iter().map(|mark| SIZE / 2.0 + (mark - (low + high) / 2.0) * scale).collect();
    let dots = points.iter().map(|point| Primitive::RectangleFilled {
        rect: Rect::new(point.x - 1.5, point.y - 1.5, 3.0, 3.0),
    });
    let title = format!("Spray, {shots} shots\n{:.1}° wide, {:.1}° high", span.x, span.y);
    Some(plot(title, vec![(polyline(&points), TURN), (dots.collect(), PUSH)], ctx))
}

fn plot(
    title: String,
    layers: Vec<(Vec<Primitive>, Color)>,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    let sized = || WidgetBuilder::new().with_width(SIZE.x).with_height(SIZE.y);
    let mut paper = sized()
        .with_horizontal_alignment(HorizontalAlignment::Left)
        .with_background(Brush::Solid(Color::opaque(22, 24, 28)).into());
    for (primitives, color) in layers {
        paper = paper.with_child(
            VectorImageBuilder::new(sized().with_foreground(Brush::Solid(color).into()))
                .with_primitives(primitives)
                .build(ctx),
        );
    }
    let title = TextBuilder::new(WidgetBuilder::new()).with_text(title).build(ctx);
    let paper = BorderBuilder::new(paper).build(ctx);
    StackPanelBuilder::new(
        WidgetBuilder::new()
            .with_margin(Thickness::uniform(3.0))
            .with_child(title)
            .with_child(paper),
    )
    .build(ctx)
    .to_base()
}
