//! The preview's own controls: its shape, its guides, and a sequence's time.

use crate::widgets::{self, Buttons};
use fyrox::core::pool::Handle;
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::scroll_bar::{ScrollBar, ScrollBarBuilder, ScrollBarMessage};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{message::UiMessage, Thickness, UiNode, UserInterface};

/// Width over height. None fills the viewport.
const ASPECTS: [(&str, Option<f32>); 5] = [
    ("16:9", Some(16.0 / 9.0)),
    ("21:9", Some(21.0 / 9.0)),
    ("4:3", Some(4.0 / 3.0)),
    ("9:16", Some(9.0 / 16.0)),
    ("Fill", None),
];

/// What the user has chosen. It lasts from one preview to the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PreviewOptions {
    aspect: usize,
    pub hides_guides: bool,
}

impl PreviewOptions {
    pub fn aspect(&self) -> Option<f32> {
        ASPECTS[self.aspect].1
    }
}

/// A sequence's time, in seconds.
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
            ui.send(self.clock, TextMessage::Text(format!("{time:.1} of {duration:.1} s")));
        } else {
            ui.send(self.clock, TextMessage::Text(hint.to_owned()));
        }
    }

    fn build(
        &mut self,
        root: Handle<UiNode>,
        options: PreviewOptions,
        playhead: Option<Playhead>,
        ui: &mut UserInterface,
    ) {
        self.buttons = Buttons::default();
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
        buttons.extend(playhead.map(|it| {
            (BarButton::Play, if it.is_playing { "Pause" } else { "Play" }, it.is_playing)
        }));
        let (ctx, mut cells) = (&mut ui.build_ctx(), Vec::new());
        for (button, title, is_on) in buttons {
            let color = if is_on { widgets::CHOSEN } else { widgets::PLAIN };
            cells.push(self.buttons.add(button, widgets::label(title, color, 3.0), ctx));
        }
        if let Some(Playhead { time, duration, .. }) = playhead {
            let slider = WidgetBuilder::new().with_name("Sequence time").with_height(22.0);
            let slider = ScrollBarBuilder::new(slider.with_margin(Thickness::uniform(3.0)));
            self.slider =
                slider.with_max(duration.max(0.1)).with_value(time).with_step(0.1).build(ctx);
            cells.push(self.slider.to_base());
        }
        self.clock = widgets::label("", widgets::FAINT, 6.0).build(ctx);
        cells.push(self.clock.to_base());
        let width = |cell: &Handle<UiNode>| match *cell == self.slider {
            true => Column::stretch(),
            false => Column::auto(),
        };
        let columns = cells.iter().map(width).collect();
        cells.iter().enumerate().for_each(|(column, cell)| _ = ctx[*cell].set_column(column));
        let strip = GridBuilder::new(WidgetBuilder::new().with_children(cells));
        let strip = strip.add_row(Row::auto()).add_columns(columns).build(ctx).to_base();
        ui.send(root, WidgetMessage::ReplaceChildren(vec![strip]));
    }

    pub fn handle_message(
        &self,
        message: &UiMessage,
        options: &mut PreviewOptions,
        playhead: &mut Option<Playhead>,
    ) {
        match (self.buttons.handle_message(message), message.data_from(self.slider), playhead) {
            (Some(BarButton::Options(chosen)), ..) => *options = chosen,
            (Some(BarButton::Play), _, Some(playhead)) => {
                playhead.is_playing ^= true;
                playhead.time %= playhead.duration.max(f32::MIN_POSITIVE);
            }
            (_, Some(ScrollBarMessage::Value(time)), Some(playhead)) => playhead.time = *time,
            _ => {}
        }
    }
}
