//! Lays the preview scene's image over the editor's viewport, and takes the mouse there.

mod bar;
pub(crate) mod clock;
mod cover;
mod guides;
mod keys;
mod run_chart;

pub use bar::{Playhead, PreviewOptions};
pub use guides::GuideRect;

use crate::walk::{runs::Runs, walker::WalkKeys};
use crate::{selection, widgets};
use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::image::{Image, ImageBuilder, ImageMessage};
use fyrox::gui::message::{MouseButton, UiMessage};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{
    border::BorderBuilder, formatted_text::WrapMode, HorizontalAlignment, Thickness, UiNode,
    UserInterface, VerticalAlignment,
};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::Scene;
use fyroxed_base::Editor;
use {clock::PreviewClock, cover::Cover, keys::HeldKeys, run_chart::RunChart};

pub const DEGREES_PER_PIXEL: f32 = 0.25;
/// Pixels.
const BAR_HEIGHT: f32 = 58.0;
const CAPTION_WIDTH: f32 = 420.0;

pub enum Gesture {
    /// Yaw and pitch, in degrees.
    Turn(Vector2<f32>),
    Zoom(f32),
    /// Puts the player at a point of the window.
    Place(Vector2<f32>),
}

/// What is being previewed.
pub struct PreviewContent<'a> {
    pub playhead: Option<Playhead>,
    /// The seconds at which the blend to each shot of a sequence starts and ends.
    pub shot_times: Vec<(f32, f32)>,
    pub zones: &'a [GuideRect],
    /// What the mouse and the keys do to it.
    pub hint: String,
    pub cover: Option<Cover>,
    /// Those of a looped walk.
    pub runs: Option<&'a Runs>,
    /// What is wrong at the moment where that is paused, and what to try.
    pub advice: Option<String>,
    pub explanation: Option<String>,
}

#[derive(Default)]
pub struct Preview {
    root: Handle<UiNode>,
    top: Handle<UiNode>,
    image: Handle<Image>,
    /// The explanation's backing and its text.
    caption: (Handle<UiNode>, Handle<Text>),
    bar: bar::Bar,
    chart: RunChart,
    keys: HeldKeys,
    clock: PreviewClock,
    pub target: Option<TextureResource>,
    scene: Handle<Scene>,
    size: Vector2<f32>,
    /// The size, the guides unless they are hidden, and the cover that its layers were built for.
    layers: (Vector2<f32>, Option<Vec<GuideRect>>, Option<Cover>),
    dragged_from: Option<Vector2<f32>>,
}

/// The size of the preview's image, in pixels.
pub fn size(editor: &Editor, options: PreviewOptions) -> Vector2<f32> {
    let taken = BAR_HEIGHT + if options.has_chart { run_chart::HEIGHT } else { 0.0 };
    let room =
        (selection::viewport(editor).size - Vector2::y() * taken).sup(&Vector2::repeat(16.0));
    let fit = |aspect: f32| Vector2::new(aspect, 1.0) * room.y.min(room.x / aspect);
    options.aspect().map_or(room, fit).map(f32::round)
}

impl Preview {
    pub fn open(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let top = BorderBuilder::new(WidgetBuilder::new()).build(ctx).to_base();
        let image = WidgetBuilder::new()
            .with_name("Preview image")
            .on_row(1)
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Center);
        let image = ImageBuilder::new(image)
            .with_flip(true)
            .with_keep_aspect_ratio(false)
            .with_sync_with_texture_size(false)
            .build(ctx);
        let words = widgets::label("", Color::WHITE, 6.0).with_wrap(WrapMode::Word).build(ctx);
        let place = WidgetBuilder::new()
            .with_name("Explanation")
            .on_row(1)
            .with_width(CAPTION_WIDTH)
            .with_margin(Thickness::uniform(8.0))
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_hit_test_visibility(false)
            .with_visibility(false);
        let caption = (widgets::caption(place, words, ctx), words);
        let chart = RunChart::new(2, ctx);
        let grid = GridBuilder::new(
            WidgetBuilder::new()
                .with_child(top)
                .with_child(image)
                .with_child(caption.0)
                .with_child(chart.root),
        )
        .add_rows(vec![Row::auto(), Row::stretch(), Row::auto()])
        .add_column(Column::stretch())
        .build(ctx);
        let root =
            BorderBuilder::new(widgets::filled(Color::BLACK).with_child(grid)).build(ctx).to_base();
        ui.send(root, WidgetMessage::LinkWith(editor.scene_viewer.frame().to_base()));
        Self { root, top, image, caption, chart, ..Self::default() }
    }

    /// Gives the picture the keyboard.
    pub fn focus(&self, ui: &UserInterface) {
        ui.send(self.image, WidgetMessage::Focus);
    }

    /// How many ticks are due, and the keys for them.
    pub fn take_ticks(&mut self, ui: &UserInterface) -> (usize, WalkKeys) {
        match self.clock.take_ticks() {
            0 => (0, WalkKeys::default()),
            ticks => (ticks, self.keys.take(ui.keyboard_modifiers().control)),
        }
    }

    /// A point of the window, in the picture's own pixels.
    pub fn in_picture(&self, at: Vector2<f32>, ui: &UserInterface) -> Vector2<f32> {
        let bounds = ui[self.image].screen_bounds();
        (at - bounds.position).component_div(&bounds.size).component_mul(&self.size)
    }

    pub fn is_dragged(&self) -> bool {
        self.dragged_from.is_some()
    }

    pub fn close(self, ui: &UserInterface) {
        ui.send(self.root, WidgetMessage::Remove);
    }

    /// Gives it a target of the right size, for a scene to draw into.
    pub fn fit(&mut self, options: PreviewOptions, scene: Handle<Scene>, editor: &Editor) {
        let size = size(editor, options);
        // The renderer ties a target to the first scene that is drawn into it.
        if (size, scene) != (self.size, self.scene) {
            self.size = size;
            self.scene = scene;
            self.target = Some(TextureResource::new_render_target(size.x as u32, size.y as u32));
            let ui = editor.engine.user_interfaces.first();
            ui.send(self.image, ImageMessage::Texture(self.target.clone()));
            ui.send_many(self.image, [WidgetMessage::Width(size.x), WidgetMessage::Height(size.y)]);
        }
    }

    pub fn show(&mut self, options: PreviewOptions, content: PreviewContent, editor: &mut Editor) {
        let PreviewContent { playhead, shot_times, zones, hint, cover, runs, advice, explanation } =
            content;
        let width = selection::viewport(editor).w();
        let (size, zones) = (size(editor, options), (!options.hides_guides).then_some(zones));
        let ui = editor.engine.user_interfaces.first_mut();
        self.bar.show(self.top, options, (playhead, &hint), ui);
        self.chart.show(runs.zip(playhead), advice, width, ui);
        self.bar.mark_shots(shot_times, ui);
        ui.send(self.caption.0, WidgetMessage::Visibility(explanation.is_some()));
        ui.send(self.caption.1, TextMessage::Text(explanation.unwrap_or_default()));
        let layers = (size, zones.map(<[GuideRect]>::to_vec), cover);
        if layers != self.layers {
            self.layers = layers;
            let ctx = &mut ui.build_ctx();
            let mut layers = zones.map(|it| guides::build(size, it, ctx)).unwrap_or_default();
            layers.extend(cover.into_iter().flat_map(|cover| cover::build(size, cover, ctx)));
            ui.send(self.image, WidgetMessage::ReplaceChildren(layers));
        }
    }

    pub fn handle_message(
        &mut self,
        message: &UiMessage,
        (options, playhead): (&mut PreviewOptions, &mut Option<Playhead>),
        ui: &mut UserInterface,
    ) -> Option<Gesture> {
        if self.bar.handle_message(message, options, playhead, ui) {
            self.focus(ui);
        }
        if let Some(((time, is_mark), playhead)) =
            self.chart.handle_message(message, ui).zip(playhead.as_mut())
        {
            playhead.time = time;
            playhead.is_playing &= !is_mark;
            self.focus(ui);
        }
        let data = message.data().filter(|_| message.destination() == self.image)?;
        self.keys.handle_message(data);
        match data {
            WidgetMessage::DoubleClick { button: MouseButton::Left } => {
                return Some(Gesture::Place(ui.cursor_position()));
            }
            WidgetMessage::MouseDown { pos, button: MouseButton::Left | MouseButton::Right } => {
                self.dragged_from = Some(*pos);
                ui.capture_mouse(self.image);
            }
            WidgetMessage::MouseUp { .. } => {
                self.dragged_from = None;
                ui.release_mouse_capture();
            }
            WidgetMessage::MouseMove { pos, .. } => {
                let drag = (pos - std::mem::replace(self.dragged_from.as_mut()?, *pos))
                    * DEGREES_PER_PIXEL;
                return Some(Gesture::Turn(Vector2::new(-drag.x, drag.y)));
            }
            WidgetMessage::MouseWheel { amount, .. } => return Some(Gesture::Zoom(*amount)),
            _ => {}
        }
        None
    }
}
