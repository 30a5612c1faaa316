//! Shows each player's explanation over the running game.

pub(crate) mod chart;
pub(crate) mod history;

use self::{chart::StripChart, history::ViewHistory};
use super::status::ViewStatus;
use crate::view::context::SharedState;
use crate::{inspect::explanation::Explanation, prelude::*, render::ui};
use fyrox::core::{color::Color, math::Rect};
use fyrox::gui::{border::BorderBuilder, brush::Brush, UiNode, VerticalAlignment};
use fyrox::gui::{canvas::CanvasBuilder, formatted_text::WrapMode, grid::GridBuilder};
use fyrox::gui::{stack_panel::StackPanelBuilder, text::TextBuilder, widget::WidgetBuilder};
use fyrox::gui::{BuildContext, HorizontalAlignment, RcUiNodeHandle, Thickness, UiContainer};
use fyrox::{graph::SceneGraph, scene::Scene};
use std::collections::BTreeMap;

/// Logical pixels.
const WIDTH: f32 = 440.0;
const MARGIN: f32 = 8.0;
const CHART_HEIGHT: f32 = 80.0;
const FONT_SIZE: f32 = 14.0;
/// The fraction of a view's width that it may take, so that it stays clear of the player in the middle.
const WIDEST: f32 = 0.38;
/// Smaller words couldn't be read, so they wrap instead.
const LEAST_SCALE: f32 = 0.75;
const BACKGROUND: Color = Color::from_rgba(12, 14, 20, 215);

/// One player's explanation, and their part of the window in pixels from its top left.
pub(crate) type OverlayView = (Explanation, Rect<f32>);

#[derive(Debug, Default)]
pub(crate) struct Overlay {
    histories: BTreeMap<u32, ViewHistory>,
    /// Dropping it removes the widgets, as when the scene is removed.
    root: Option<RcUiNodeHandle>,
}

impl Overlay {
    /// Adds a tick of `dt` seconds to each player's history.
    pub fn record(&mut self, graph: &Graph, shared: &SharedState, dt: f32) {
        let views = &shared.views;
        self.histories.retain(|player, _| views.of(*player).camera.is_some());
        for view in views.cameras().iter().filter(|it| views.of(it.player).camera == it.camera) {
            let history = self.histories.entry(view.player).or_insert_with(ViewHistory::new);
            history.record(&ViewStatus::of(graph, shared, view.player), dt);
        }
    }

    /// The colliders that have blocked an arm lately.
    pub fn blockers(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        self.histories.values().flat_map(|it| it.blockers.older_than(0.0))
    }

    /// The widgets are built anew in each tick, as a message to them could outlive a hot reload.
    pub fn show(
        &mut self,
        views: &[OverlayView],
        (window, pixel_ratio): (Vec2, f32),
        (scene, graph): (Handle<Scene>, &Graph),
        interfaces: &mut UiContainer,
    ) {
        let name = root_name(scene);
        let ui = ui::find_or_add(interfaces, window);
        // The game may have replaced its UI, or have added widgets that cover ours.
        let last = interfaces[ui].node(interfaces[ui].root()).children().last().copied();
        let root = self.root.as_ref().map(RcUiNodeHandle::handle);
        let root = root.filter(|root| Some(*root) == last && interfaces[ui][*root].name() == name);
        let root = root.unwrap_or_else(|| {
            ui::remove_named(&name, interfaces);
            let ui = &mut interfaces[ui];
            let root = WidgetBuilder::new().with_name(&name).with_hit_test_visibility(false);
            let root = root.with_clip_to_bounds(false);
            let root = CanvasBuilder::new(root).build(&mut ui.build_ctx()).to_base();
            self.root = Some(RcUiNodeHandle::new(root, ui.sender()));
            root
        });
        let ui = &mut interfaces[ui];
        for old in ui[root].children().to_vec() {
            ui.remove_node(old);
        }
        for (explanation, area) in views {
            let history = self.histories.entry(explanation.player).or_insert_with(ViewHistory::new);
            let words = explanation.to_string()
                + &history.blockers.line(graph, "In the way lately, outlined in pink", 0.0)
                + &history.volumes.line(graph, "Volumes left lately", f32::EPSILON);
            let in_ui = ui::from_window(*area, ui);
            let ratio = pixel_ratio * in_ui.w() / area.w();
            let panel = panel(words, history, in_ui, ratio, &mut ui.build_ctx());
            ui.link_nodes(panel, root, false);
        }
        ui[root].invalidate_layout();
    }

    /// Takes its widgets out of the UI, and keeps its history.
    pub fn hide(&mut self, scene: Handle<Scene>, interfaces: &mut UiContainer) {
        if self.root.take().is_some() {
            ui::remove_named(&root_name(scene), interfaces);
            ui::remove_if_unused(interfaces);
        }
    }
}

fn root_name(scene: Handle<Scene>) -> String {
    ui::widget_name("Camera overlay", scene)
}

/// It sits in the bottom right corner of `area`.
fn panel(
    words: String,
    history: &ViewHistory,
    area: Rect<f32>,
    pixel_ratio: f32,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    let whole_width = WIDTH + 3.0 * MARGIN;
    let room = (area.w() * WIDEST).min(whole_width * pixel_ratio);
    let scale = (room / whole_width).max(pixel_ratio * LEAST_SCALE);
    let width = room - 3.0 * MARGIN * scale;
    let margin = Thickness::uniform(MARGIN * scale);
    let text = WidgetBuilder::new().with_foreground(Brush::Solid(Color::WHITE).into());
    let text = TextBuilder::new(text.with_width(width).with_margin(margin))
        .with_text(words)
        .with_font_size((FONT_SIZE * scale).into())
        .with_wrap(WrapMode::Word)
        .build(ctx);
    let run = history.charted();
    // A first-person view, say, has nothing to chart.
    let has_chart = run.iter().any(|(_, sample)| *sample != Default::default());
    let chart = StripChart {
        run: &run,
        before: &[],
        span: (history::SPAN, "The last 10 s"),
        size: Vec2::new(width, CHART_HEIGHT * scale),
        font_size: (FONT_SIZE - 1.0) * scale,
    };
    let chart = chart.build(ctx);
    ctx[chart].set_margin(margin).set_visibility(has_chart);
    let rows = StackPanelBuilder::new(WidgetBuilder::new().with_child(text).with_child(chart));
    let backing = WidgetBuilder::new()
        .with_margin(margin)
        .with_horizontal_alignment(HorizontalAlignment::Right)
        .with_vertical_alignment(VerticalAlignment::Bottom)
        .with_background(Brush::Solid(BACKGROUND).into())
        .with_child(rows.build(ctx));
    let backing = BorderBuilder::new(backing).with_stroke_thickness(Thickness::zero().into());
    let pane = WidgetBuilder::new()
        .with_desired_position(area.position)
        .with_width(area.w())
        .with_height(area.h())
        .with_clip_to_bounds(false)
        .with_child(backing.build(ctx));
    GridBuilder::new(pane).build(ctx).to_base()
}
