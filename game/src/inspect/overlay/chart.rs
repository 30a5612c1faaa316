//! The strip chart of a view's history. Time runs to the right.

use crate::inspect::explanation::{Explanation, NamedNode};
use crate::inspect::gizmo;
use crate::prelude::*;
use fyrox::core::color::Color;
use fyrox::gui::vector_image::{Primitive, VectorImageBuilder};
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::{brush::Brush, canvas::CanvasBuilder, text::TextBuilder, BuildContext, UiNode};
use std::collections::VecDeque;

/// Logical pixels.
const PLOT_HEIGHT: f32 = 80.0;
const LABEL_HEIGHT: f32 = 16.0;
const LABEL_SIZE: f32 = 12.0;
const GRID: Color = Color::opaque(70, 74, 84);
const FAINT: Color = Color::opaque(170, 175, 185);
const CUT: Color = Color::opaque(255, 210, 60);

fn coloured(color: Color) -> WidgetBuilder {
    WidgetBuilder::new().with_foreground(Brush::Solid(color).into())
}

/// `width` is in logical pixels, and `scale` turns those into the UI's.
pub(super) fn build(
    history: &ViewHistory,
    width: f32,
    scale: f32,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    let samples = &history.samples;
    let top =
        samples.iter().filter_map(|it| it.arm).map(|(_, full)| full).fold(1.0, f32::max).ceil();
    // `height` runs from 0 to 1.
    let place = |age: f32, height: f32| {
        Vec2::new(width * (1.0 - age / SPAN), LABEL_HEIGHT + PLOT_HEIGHT * (1.0 - height)) * scale
    };
    let line = |begin: Vec2, end: Vec2| Primitive::Line { begin, end, thickness: 1.5 * scale };
    let upright = |age: f32| line(place(age, 0.0), place(age, 1.0));
    let curve = |height: &dyn Fn(&ViewSample) -> Option<f32>| -> Vec<Primitive> {
        let points = samples.iter().map(|sample| Some(place(sample.age, height(sample)?)));
        points.clone().zip(points.skip(1)).filter_map(|(a, b)| Some(line(a?, b?))).collect()
    };
    let levels = [0.0, 1.0].map(|height| line(place(SPAN, height), place(0.0, height)));
    let layers = [
        (GRID, (0..=SPAN as u32).map(|age| upright(age as f32)).chain(levels).collect()),
        (CUT, samples.iter().filter(|it| it.has_cut).map(|it| upright(it.age)).collect()),
        (FAINT, curve(&|it| Some(it.arm?.1 / top))),
        (gizmo::CYAN, curve(&|it| it.blend_weight)),
        (gizmo::MAGENTA, curve(&|it| Some(it.arm?.0 / top))),
    ];
    let size = Vec2::new(width, PLOT_HEIGHT + 2.0 * LABEL_HEIGHT) * scale;
    let sized = |widget: WidgetBuilder| widget.with_width(size.x).with_height(size.y);
    let mut canvas = sized(WidgetBuilder::new().with_name("Strip chart"));
    for (color, primitives) in layers {
        let layer = VectorImageBuilder::new(sized(coloured(color))).with_primitives(primitives);
        canvas = canvas.with_child(layer.build(ctx));
    }

    let below = LABEL_HEIGHT + PLOT_HEIGHT + 2.0;
    let labels = [
        (format!("{top} m"), FAINT, 0.0, 0.0),
        ("arm".to_owned(), gizmo::MAGENTA, 0.4, 0.0),
        ("unblocked".to_owned(), FAINT, 0.51, 0.0),
        ("blend".to_owned(), gizmo::CYAN, 0.73, 0.0),
        ("cut".to_owned(), CUT, 0.87, 0.0),
        (format!("{SPAN} s ago"), FAINT, 0.0, below),
        ("now".to_owned(), FAINT, 0.93, below),
    ];
    for (words, color, across, down) in labels {
        let label = coloured(color).with_desired_position(Vec2::new(across * width, down) * scale);
        let label = TextBuilder::new(label).with_text(words);
        canvas = canvas.with_child(label.with_font_size((LABEL_SIZE * scale).into()).build(ctx));
    }
    CanvasBuilder::new(canvas).build(ctx).to_base()
}

/// Seconds.
pub(super) const SPAN: f32 = 10.0;
/// More names would crowd out the explanation.
const MOST_NAMES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct ViewSample {
    /// Seconds ago.
    pub age: f32,
    /// The arm's length and its full length, in metres.
    pub arm: Option<(f32, f32)>,
    pub blend_weight: Option<f32>,
    pub has_cut: bool,
}

#[derive(Debug, Default)]
pub(super) struct ViewHistory {
    /// Oldest first.
    pub samples: VecDeque<ViewSample>,
    /// What has blocked the arm, and the volumes that were in force.
    pub blockers: RecentNodes,
    pub volumes: RecentNodes,
}

/// Each with how many seconds ago it was seen. The latest is first.
#[derive(Debug, Default)]
pub(super) struct RecentNodes(pub Vec<(NamedNode, f32)>);

impl RecentNodes {
    fn record<'a>(&mut self, seen: impl Iterator<Item = &'a NamedNode> + Clone, dt: f32) {
        for (_, age) in &mut self.0 {
            *age += dt;
        }
        self.0.retain(|(node, age)| *age <= SPAN && seen.clone().all(|it| it != node));
        self.0.splice(..0, seen.map(|node| (node.clone(), 0.0)));
        self.0.truncate(MOST_NAMES);
    }

    /// A line that names those that were seen at least this long ago, if there are any.
    pub fn line(&self, title: &str, least_age: f32) -> String {
        let old = self.0.iter().filter(|(_, age)| *age >= least_age);
        let names: Vec<String> = old.map(|(node, _)| node.to_string()).collect();
        if names.is_empty() {
            String::new()
        } else {
            format!("\n{title}: {}", names.join(", "))
        }
    }
}

impl ViewHistory {
    /// It stands still in a pause, so that it can be read.
    pub fn record(&mut self, explanation: &Explanation, dt: f32) {
        if dt == 0.0 {
            return;
        }
        let Explanation { arm, blend, has_cut, volumes, .. } = explanation;
        for sample in &mut self.samples {
            sample.age += dt;
        }
        self.samples.retain(|sample| sample.age <= SPAN);
        self.samples.push_back(ViewSample {
            age: 0.0,
            arm: arm.as_ref().map(|arm| (arm.length, arm.full_length)),
            blend_weight: blend.as_ref().map(|blend| blend.weight),
            has_cut: *has_cut,
        });

        self.blockers.record(arm.iter().filter_map(|arm| arm.blocker.as_ref()), dt);
        self.volumes.record(volumes.iter().filter_map(|it| it.volume.as_ref()), dt);
    }

    /// A first-person view, say, has nothing to chart.
    pub fn has_chart(&self) -> bool {
        self.samples.iter().any(|it| it.arm.is_some() || it.blend_weight.is_some() || it.has_cut)
    }
}
