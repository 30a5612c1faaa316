//! The strip chart of a view, for the overlay and the editor. Time runs to the right.

use super::history::ViewSample;
use crate::{inspect::gizmo, prelude::*};
use fyrox::core::color::Color;
use fyrox::gui::vector_image::{Primitive, VectorImageBuilder};
use fyrox::gui::{brush::Brush, canvas::CanvasBuilder, text::TextBuilder, BuildContext, UiNode};
use fyrox::gui::{stack_panel::StackPanelBuilder, wrap_panel::WrapPanelBuilder};
use fyrox::gui::{widget::WidgetBuilder, Orientation, Thickness};

const GRID: Color = Color::opaque(70, 74, 84);
const FAINT: Color = Color::opaque(170, 175, 185);
const CUT: Color = Color::opaque(255, 210, 60);
const HIDDEN: Color = Color::opaque(235, 70, 50);
/// Darker, so that the lines show over it.
const HIDDEN_BAND: Color = Color::opaque(130, 35, 25);
const BEFORE: Color = Color::opaque(90, 150, 110);
/// A line's thickness, in heights of the font.
const THICKNESS: f32 = 0.125;
/// The fraction of the chart's height that a mark of the run before has. It is below the others.
const EARLIER_MARK: f32 = 0.2;

/// Samples, each with its place across the chart from 0 to 1.
type Run<'a> = &'a [(f32, ViewSample)];

/// The arm's length over time, with blends, cuts and the moments that the player was hidden.
pub struct StripChart<'a> {
    /// What is charted.
    pub run: Run<'a>,
    /// An earlier run to compare it with. It may be empty.
    pub before: Run<'a>,
    /// The seconds across it, and how to say that.
    pub span: (f32, &'a str),
    /// That of the lines, without their legend, in the UI's pixels.
    pub size: Vec2,
    /// In the UI's pixels.
    pub font_size: f32,
}

impl StripChart<'_> {
    /// Builds its legend, above its lines.
    pub fn build(&self, ctx: &mut BuildContext) -> Handle<UiNode> {
        let arms = self.run.iter().chain(self.before).filter_map(|(_, sample)| sample.arm);
        // A full arm must not lie along the chart's edge.
        let top = arms.map(|(_, full_length)| full_length).fold(0.0, f32::max).round() + 1.0;
        let rows = [self.legend(top, ctx), self.lines(top, ctx)];
        StackPanelBuilder::new(WidgetBuilder::new().with_children(rows)).build(ctx).to_base()
    }

    fn legend(&self, top: f32, ctx: &mut BuildContext) -> Handle<UiNode> {
        let scale = format!("{}, 0 to {top} m:", self.span.1);
        let mut labels = vec![
            (scale.as_str(), Color::WHITE),
            ("arm", gizmo::MAGENTA),
            ("full length", FAINT),
            ("blend", gizmo::CYAN),
            ("cut", CUT),
            ("hidden", HIDDEN),
        ];
        if !self.before.is_empty() {
            labels.push(("run before, with its marks below", BEFORE));
        }
        let mut legend = WidgetBuilder::new().with_width(self.size.x);
        for (words, color) in labels {
            let label = coloured(color).with_margin(Thickness::right(self.font_size * 0.7));
            let label = TextBuilder::new(label).with_text(words);
            legend = legend.with_child(label.with_font_size(self.font_size.into()).build(ctx));
        }
        WrapPanelBuilder::new(legend).with_orientation(Orientation::Horizontal).build(ctx).to_base()
    }

    /// `top` is the metres at the chart's top.
    fn lines(&self, top: f32, ctx: &mut BuildContext) -> Handle<UiNode> {
        let arm = |it: &ViewSample| Some(it.arm?.0 / top);
        let mut before = self.curve(self.before, arm);
        before.extend(self.marks(self.before, EARLIER_MARK, |it| it.has_cut || it.is_hidden));
        let mut layers = vec![(GRID, self.grid())];
        let rare = [(HIDDEN_BAND, self.marks(self.run, 1.0, |it| it.is_hidden)), (BEFORE, before)];
        layers.extend(rare.into_iter().filter(|(_, lines)| !lines.is_empty()));
        layers.extend([
            (CUT, self.marks(self.run, 1.0, |it| it.has_cut)),
            (FAINT, self.curve(self.run, |it| Some(it.arm?.1 / top))),
            (gizmo::CYAN, self.curve(self.run, |it| it.blend_weight)),
            (gizmo::MAGENTA, self.curve(self.run, arm)),
        ]);
        let sized = |widget: WidgetBuilder| widget.with_width(self.size.x).with_height(self.size.y);
        let mut canvas = sized(WidgetBuilder::new().with_name("Strip chart"));
        for (color, lines) in layers {
            let layer = sized(coloured(color)).with_hit_test_visibility(false);
            canvas =
                canvas.with_child(VectorImageBuilder::new(layer).with_primitives(lines).build(ctx));
        }
        CanvasBuilder::new(canvas).build(ctx).to_base()
    }

    /// Both ends are fractions of the chart, right and up.
    fn line(&self, from: [f32; 2], to: [f32; 2]) -> Primitive {
        let thickness = self.font_size * THICKNESS;
        // A line along an edge must not be clipped.
        let place = |[across, up]: [f32; 2]| {
            Vec2::new(across * self.size.x, lerp(self.size.y - thickness, thickness, up))
        };
        Primitive::Line { begin: place(from), end: place(to), thickness }
    }

    /// It has an upright for each second.
    fn grid(&self) -> Vec<Primitive> {
        let seconds = self.span.0;
        let places = (0..=seconds as u32).map(|second| second as f32 / seconds);
        let uprights = places.map(|across| self.line([across, 0.0], [across, 1.0]));
        uprights.chain([0.0, 1.0].map(|up| self.line([0.0, up], [1.0, up]))).collect()
    }

    fn curve(&self, run: Run, height: impl Fn(&ViewSample) -> Option<f32>) -> Vec<Primitive> {
        let point = |(across, sample): &(f32, ViewSample)| Some([*across, height(sample)?]);
        let pairs = run.windows(2);
        pairs.filter_map(|pair| Some(self.line(point(&pair[0])?, point(&pair[1])?))).collect()
    }

    fn marks(&self, run: Run, height: f32, is_marked: fn(&ViewSample) -> bool) -> Vec<Primitive> {
        let marked = run.iter().filter(|(_, sample)| is_marked(sample));
        marked.map(|(across, _)| self.line([*across, 0.0], [*across, height])).collect()
    }
}

fn coloured(color: Color) -> WidgetBuilder {
    WidgetBuilder::new().with_foreground(Brush::Solid(color).into())
}
