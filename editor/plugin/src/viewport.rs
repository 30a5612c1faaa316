//! Lays the rehearsal's picture over the editor's viewport, and takes the mouse there.

use fyrox::core::{algebra::Vector2, pool::Handle};

use fyrox::gui::image::{Image, ImageBuilder, ImageMessage};
use fyrox::gui::message::{MouseButton, UiMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{
    border::BorderBuilder, text::TextBuilder, Thickness, UserInterface, VerticalAlignment,
};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::{camera::Camera, node::Node, Scene};
use fyrox_camera_rig::tooling;
use fyroxed_base::Editor;

const DEGREES_PER_PIXEL: f32 = 0.25;

pub enum Gesture {
    /// Yaw and pitch, in degrees.
    Turn(Vector2<f32>),
    Zoom(f32),
}

pub struct Viewport {
    image: Handle<Image>,
    target: TextureResource,
    size: Vector2<f32>,
    dragged_from: Option<Vector2<f32>>,
}

pub fn size(editor: &Editor) -> Vector2<f32> {
    editor
        .scene_viewer
        .frame_bounds(editor.engine.user_interfaces.first())
        .size
        .map(|side| side.floor().max(1.0))
}

fn render_target(size: Vector2<f32>) -> TextureResource {
    TextureResource::new_render_target(size.x as u32, size.y as u32)
}

impl Viewport {
    pub fn open(editor: &mut Editor) -> Self {
        let size = size(editor);
        let target = render_target(size);
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let words = WidgetBuilder::new().with_margin(Thickness::uniform(4.0));
        let words = TextBuilder::new(words)
            .with_text("Preview. Drag to look around; the wheel zooms.")
            .build(ctx);
        let hint =
            WidgetBuilder::new().with_height(24.0).with_vertical_alignment(VerticalAlignment::Top);
        let hint = BorderBuilder::new(hint.with_child(words)).build(ctx);
        let image = ImageBuilder::new(WidgetBuilder::new().with_child(hint))
            .with_texture(target.clone())
            .with_flip(true)
            .with_keep_aspect_ratio(false)
            .with_sync_with_texture_size(false)
            .build(ctx);
        ui.send(image, WidgetMessage::LinkWith(editor.scene_viewer.frame().to_base()));
        Self { image, target, size, dragged_from: None }
    }

    pub fn close(self, ui: &UserInterface) {
        ui.send(self.image, WidgetMessage::Remove);
    }

    /// Has the engine draw the rehearsal here, through the subject's camera alone.
    pub fn show(
        &mut self,
        rehearsal: &mut Scene,
        subject: Handle<Node>,
        size: Vector2<f32>,
        ui: &UserInterface,
    ) {
        if size != self.size {
            (self.size, self.target) = (size, render_target(size));
            ui.send(self.image, ImageMessage::Texture(Some(self.target.clone())));
        }
        rehearsal.rendering_options.render_target = Some(self.target.clone());
        let shown = tooling::camera_of(&rehearsal.graph, subject);
        for (handle, node) in rehearsal.graph.pair_iter_mut() {
            if let Some(camera) = node.cast_mut::<Camera>() {
                camera.set_enabled(handle == shown);
            }
        }
    }

    pub fn hear(&mut self, message: &UiMessage, ui: &mut UserInterface) -> Option<Gesture> {
        match message.data().filter(|_| message.destination() == self.image)? {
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
