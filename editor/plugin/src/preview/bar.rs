//! The preview's own controls: its shape, its guides, its explanation, and the playhead.

use crate::widgets::{self, Buttons};
use fyrox::core::{algebra::Vector2, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::gui::scroll_bar::{ScrollBar, ScrollBarBuilder, ScrollBarMessage};
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{border::BorderBuilder, canvas::CanvasBuilder, grid::Column};
use fyrox::gui::{message::MouseButton, message::UiMessage, Thickness, UiNode, UserInterface};

/// Width over height. None fills the viewport.
const ASPECTS: [(&str, Option<f32>); 5] = [
    ("16:9", Some(16.0 / 9.0)),
    ("21:9", Some(21.0 / 9.0)),
    ("4:3", Some(4.0 / 3.0)),
    ("9:16", Some(9.0 / 16.0)),
    ("Fill", None),
];

/// Pixels.
const SLIDER_HEIGHT: f32 = 22.0;

/// What the user has chosen. It lasts from one preview to the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PreviewOptions {
    aspect: usize,
    pub hides_guides: bool,
    pub explains: bool,
    /// Whether it leaves room for the chart of a looped walk.
    pub has_chart: bool,
}

impl PreviewOptions {
    pub fn aspect(&self) -> Option<f32> {
        ASPECTS[self.aspect].1
    }
}

/// The time of a sequence or a looped walk, in seconds.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Playhead {
    pub time: f32,
    pub duration: f32,
    pub is_playing: bool,
}

#[derive(Clone, Copy)]
enum BarButton {
    Options(PreviewOptions),
    Play,
}

#[derive(Default)]
pub struct Bar {
    buttons: Buttons<BarButton>,
    slider: Handle<ScrollBar>,
    clock: Handle<Text>,
    marks: Handle<UiNode>,
    /// The pixels along the slider at which the blend to each shot starts and ends.
    marked: Vec<(f32, f32)>,
    built_for: Option<(PreviewOptions, Option<(f32, bool)>)>,
}

impl Bar {
    pub fn show(
        &mut self,
        root: Handle<UiNode>,
        options: PreviewOptions,
        (playhead, hint): (Option<Playhead>, &str),
        ui: &mut UserInterface,
    ) {
        let shape = Some((options, playhead.map(|it| (it.duration, it.is_playing))));
        if std::mem::replace(&mut self.built_for, shape) != shape {
            self.build(root, options, playhead, ui);
        }
        if let Some(Playhead { time, duration, .. }) = playhead {
            ui.send_sync(self.slider, ScrollBarMessage::Value(time));
            ui.send(self.clock, TextMessage::Text(format!("{time:.1} of {duration:.1} s. {hint}")));
        } else {
            ui.send(self.clock, TextMessage::Text(hint.to_owned()));
        }
    }

    /// Numbers each shot on the slider, and underlines the blend to it.
    pub fn mark_shots(&mut self, times: Vec<(f32, f32)>, ui: &mut UserInterface) {
        let Ok(slider) = ui.try_get(self.slider) else { return };
        let (track, thumb) = (
            ui[*slider.indicator_canvas].screen_bounds(),
            ui[*slider.indicator].screen_bounds().w(),
        );
        let (left, scale) =
            (track.x() - slider.screen_position().x + thumb / 2.0, slider.visual_max_scaling());
        let place = |time: f32| ((left + (track.w() - thumb) * time / *slider.max) / scale).round();
        let places: Vec<(f32, f32)> =
            times.into_iter().map(|(start, end)| (place(start), place(end))).collect();
        if places == self.marked {
            return;
        }
        let (ctx, mut marks) = (&mut ui.build_ctx(), Vec::new());
        for ((start, end), number) in places.iter().zip(1..) {
            let mut block = |corner: Vector2<f32>, width: f32, height: f32| {
                let block = widgets::filled(widgets::CHOSEN).with_desired_position(corner);
                let block = BorderBuilder::new(block.with_width(width).with_height(height));
                block.with_stroke_thickness(Thickness::zero().into()).build(ctx).to_base()
            };
            marks.push(block(Vector2::new(*start, 0.0), 2.0, SLIDER_HEIGHT));
            marks.push(block(Vector2::new(*start, SLIDER_HEIGHT - 3.0), end - start, 3.0));
            let label = widgets::label(&number.to_string(), widgets::CHOSEN, 0.0).build(ctx);
            ctx[label].set_name(format!("Mark of shot {number}"));
            ctx[label].set_desired_local_position(Vector2::new(start + 5.0, 1.0));
            marks.push(label.to_base());
        }
        self.marked = places;
        ui.send(self.marks, WidgetMessage::ReplaceChildren(marks));
    }

    fn build(
        &mut self,
        root: Handle<UiNode>,
        options: PreviewOptions,
        playhead: Option<Playhead>,
        ui: &mut UserInterface,
    ) {
        (self.buttons, self.marked, self.slider) = Default::default();
        let aspects = ASPECTS.iter().enumerate();
        let mut buttons: Vec<_> = aspects
            .map(|(aspect, (name, _))| {
                (
                    BarButton::Options(PreviewOptions { aspect, ..options }),
                    *name,
                    aspect == options.aspect,
                )
            })
            .collect();
        buttons.push((
            BarButton::Options(PreviewOptions { hides_guides: !options.hides_guides, ..options }),
            "Guides",
            !options.hides_guides,
        ));
        let explaining = PreviewOptions { explains: !options.explains, ..options };
        buttons.push((BarButton::Options(explaining), "Explain", options.explains));
        buttons.extend(playhead.map(|it| {
            (BarButton::Play, if it.is_playing { "Pause" } else { "Play" }, it.is_playing)
        }));
        let (ctx, mut cells) = (&mut ui.build_ctx(), Vec::new());
        for (button, title, is_on) in buttons {
            let color = if is_on { widgets::CHOSEN } else { widgets::PLAIN };
            cells.push((
                self.buttons.add(button, widgets::label(title, color, 3.0), ctx),
                Column::auto(),
            ));
        }
        let mut rows = Vec::new();
        if let Some(Playhead { time, duration, .. }) = playhead {
            let slider = WidgetBuilder::new().with_name("Sequence time").with_height(SLIDER_HEIGHT);
            self.marks = CanvasBuilder::new(WidgetBuilder::new().with_hit_test_visibility(false))
                .build(ctx)
                .to_base();
            let slider = ScrollBarBuilder::new(slider.with_margin(Thickness::uniform(3.0)));
            self.slider =
                slider.with_max(duration.max(0.1)).with_value(time).with_step(0.1).build(ctx);
            ctx.link(self.marks, self.slider);
            rows.push(widgets::row(vec![(self.slider.to_base(), Column::stretch())], ctx));
        }
        self.clock = widgets::label("", widgets::FAINT, 6.0).build(ctx);
        cells.push((self.clock.to_base(), Column::auto()));
        rows.push(widgets::row(cells, ctx));
        let rows = StackPanelBuilder::new(WidgetBuilder::new().with_children(rows)).build(ctx);
        ui.send(root, WidgetMessage::ReplaceChildren(vec![rows.to_base()]));
    }

    /// Returns whether one of its buttons was clicked.
    pub fn handle_message(
        &self,
        message: &UiMessage,
        options: &mut PreviewOptions,
        playhead: &mut Option<Playhead>,
        ui: &UserInterface,
    ) -> bool {
        let button = self.buttons.handle_message(message);
        if let Some(BarButton::Options(chosen)) = button {
            *options = chosen;
        }
        if let Some(playhead) = playhead {
            if let Some(BarButton::Play) = button {
                playhead.is_playing ^= true;
                playhead.time %= playhead.duration.max(f32::MIN_POSITIVE);
            }
            if let Some(ScrollBarMessage::Value(time)) = message.data_from(self.slider) {
                playhead.time = *time;
            }
            if let Some(fraction) = self.click_on_track(message, ui) {
                playhead.time = fraction * playhead.duration;
            }
        }
        button.is_some()
    }

    /// How far along the slider a click beside its thumb was. The engine's slider ignores those.
    fn click_on_track(&self, message: &UiMessage, ui: &UserInterface) -> Option<f32> {
        let WidgetMessage::MouseDown { pos, button: MouseButton::Left } = message.data()? else {
            return None;
        };
        let slider = ui.try_get(self.slider).ok()?;
        let track = ui[*slider.indicator_canvas].screen_bounds();
        let thumb = ui[*slider.indicator].screen_bounds();
        let is_on_track = track.contains(*pos)
            && !thumb.contains(*pos)
            && ui.has_descendant_or_equal(message.destination(), self.slider.to_base::<UiNode>());
        let fraction = (pos.x - track.x() - thumb.w() / 2.0) / (track.w() - thumb.w());
        is_on_track.then_some(fraction.clamp(0.0, 1.0))
    }
}
