//! The chart under a looped walk: this run over the one before, and a line for the playhead.

use super::Playhead;
use crate::walk::runs::{self, Runs};
use crate::widgets;
use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::gui::message::{MouseButton, UiMessage};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{border::BorderBuilder, stack_panel::StackPanelBuilder};
use fyrox::gui::{BuildContext, Thickness, UiNode, UserInterface};
use fyrox_camera_rig::tooling::{StripChart, ViewSample};
use fyroxed_base::FIXED_TIMESTEP;

/// Pixels.
pub const HEIGHT: f32 = 144.0;
const LINES_HEIGHT: f32 = 80.0;
const MARGIN: f32 = 6.0;
const FONT_SIZE: f32 = 13.0;
/// A click this near to a mark goes to the mark.
const SNAP: f32 = 8.0;
/// While the loop writes over the chart, it is built anew only after this many frames.
const REDRAW_INTERVAL: u64 = 6;

#[derive(Default)]
pub struct RunChart {
    pub root: Handle<UiNode>,
    lines: Handle<UiNode>,
    playhead: Handle<UiNode>,
    advice: Handle<Text>,
    /// The version of the runs, and the width, that it was built for.
    built_for: Option<(u64, f32)>,
    /// Whether each frame has a mark.
    marks: Vec<bool>,
}

impl RunChart {
    pub fn new(row: usize, ctx: &mut BuildContext) -> Self {
        let root = widgets::filled(Color::opaque(22, 24, 28)).on_row(row).with_height(HEIGHT);
        let root = BorderBuilder::new(root.with_visibility(false)).build(ctx).to_base();
        Self { root, ..Self::default() }
    }

    pub fn show(
        &mut self,
        shown: Option<(&Runs, Playhead)>,
        advice: Option<String>,
        width: f32,
        ui: &mut UserInterface,
    ) {
        ui.send(self.root, WidgetMessage::Visibility(shown.is_some()));
        let Some((runs, playhead)) = shown else {
            self.built_for = None;
            return;
        };
        let width = width - 4.0 * MARGIN;
        let interval = if runs.is_outdated { REDRAW_INTERVAL } else { 1 };
        let is_fresh = |(version, built_width): (u64, f32)| {
            runs.version.abs_diff(version) < interval && built_width == width
        };
        if !self.built_for.is_some_and(is_fresh) {
            self.built_for = Some((runs.version, width));
            self.build(runs, playhead.duration, width, ui);
        }
        let across = Vector2::x() * (width * playhead.time / playhead.duration - 1.0).round();
        ui.send(self.playhead, WidgetMessage::DesiredPosition(across));
        let prompt = if self.marks.contains(&true) { "Click a mark to go there." } else { "" };
        ui.send(self.advice, TextMessage::Text(advice.unwrap_or_else(|| prompt.to_owned())));
    }

    fn build(&mut self, runs: &Runs, duration: f32, width: f32, ui: &mut UserInterface) {
        self.marks = runs.shown.iter().map(runs::is_marked).collect();
        let placed = |run: &[ViewSample]| -> Vec<(f32, ViewSample)> {
            run.iter().zip(1..).map(|(it, end)| (end as f32 / run.len() as f32, *it)).collect()
        };
        let chart = StripChart {
            run: &placed(&runs.shown),
            before: &placed(runs.earlier()),
            span: (duration, &format!("{duration:.1} s")),
            size: Vector2::new(width, LINES_HEIGHT),
            font_size: FONT_SIZE,
        };
        let mut words = format!("This run: {}.", runs::summary(&runs.shown));
        if !runs.earlier().is_empty() {
            words += &format!(" The run before: {}.", runs::summary(runs.earlier()));
        }
        if !runs.first.is_empty() {
            words += &format!(" The first: {}.", runs::summary(&runs.first));
        }
        let ctx = &mut ui.build_ctx();
        let chart = chart.build(ctx);
        self.lines = ctx[chart].children().last().copied().unwrap_or(chart);
        let playhead = widgets::filled(Color::WHITE).with_width(2.0).with_height(LINES_HEIGHT);
        let playhead = BorderBuilder::new(playhead).with_stroke_thickness(Thickness::zero().into());
        self.playhead = playhead.build(ctx).to_base();
        ctx.link(self.playhead, self.lines);
        let words = widgets::label(&words, widgets::PLAIN, 0.0).with_font_size(FONT_SIZE.into());
        let advice = widgets::label("", widgets::WARNING, 0.0).with_font_size(FONT_SIZE.into());
        self.advice = advice.build(ctx);
        let rows = WidgetBuilder::new().with_margin(Thickness::uniform(MARGIN));
        let rows = rows.with_child(words.build(ctx)).with_child(chart).with_child(self.advice);
        let rows = StackPanelBuilder::new(rows).build(ctx).to_base();
        ui.send(self.root, WidgetMessage::ReplaceChildren(vec![rows]));
    }

    /// The seconds that were clicked on, and whether that is a mark.
    pub fn handle_message(&self, message: &UiMessage, ui: &UserInterface) -> Option<(f32, bool)> {
        let Some(WidgetMessage::MouseDown { pos, button: MouseButton::Left }) = message.data()
        else {
            return None;
        };
        if !ui.has_descendant_or_equal(message.destination(), self.root) {
            return None;
        }
        let bounds = ui.try_get_node(self.lines).ok()?.screen_bounds();
        let frames_per_pixel = self.marks.len() as f32 / bounds.w();
        let clicked = ((pos.x - bounds.x()) * frames_per_pixel - 1.0).round().max(0.0) as usize;
        let marked = (0..self.marks.len()).filter(|frame| self.marks[*frame]);
        let nearest = marked.min_by_key(|frame| frame.abs_diff(clicked));
        let mark = nearest.filter(|it| it.abs_diff(clicked) as f32 <= SNAP * frames_per_pixel);
        Some(((mark.unwrap_or(clicked) + 1) as f32 * FIXED_TIMESTEP, mark.is_some()))
    }
}
