//! An inset view from outside, in which the orbit's debug lines can be watched.

use crate::prelude::*;
use fyrox::gui::image::{Image, ImageBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};

/// Pixels.
const SIZE: Vector2<u32> = Vector2::new(480, 300);
/// Metres from the middle of the arm, along the view's level axes.
const PLACE: Vector3<f32> = Vector3::new(4.0, 4.5, 0.0);

#[derive(Debug)]
pub struct DebugInset {
    camera: Handle<Node>,
    image: Handle<Image>,
}

impl DebugInset {
    /// `model` is the camera whose exposure it takes.
    pub fn new(
        graph: &mut Graph,
        model: Handle<Node>,
        screen: Handle<UiNode>,
        ui: &mut UserInterface,
    ) -> Self {
        let texture = TextureResource::new_render_target(SIZE.x, SIZE.y);
        let mut camera = graph.copy_single_node(model);
        camera.as_camera_mut().set_render_target(Some(texture.clone()));
        let corner = WidgetBuilder::new()
            .with_width(SIZE.x as f32)
            .with_height(SIZE.y as f32)
            .with_margin(Thickness::uniform(10.0))
            .with_horizontal_alignment(HorizontalAlignment::Right)
            .with_vertical_alignment(VerticalAlignment::Top);
        let image = ImageBuilder::new(corner).with_texture(texture).with_flip(true);
        let image = image.build(&mut ui.build_ctx());
        ui.send(image, WidgetMessage::LinkWith(screen));
        Self { camera: graph.add_node(camera), image }
    }

    pub fn watch(&self, graph: &mut Graph, player: Handle<Node>, orbit: Handle<Node>) {
        let (head, eye) =
            (graph[player].global_position() + Vector3::y(), graph[orbit].global_position());
        let yaw = look_of(graph, orbit).map_or(0.0, |look| look.yaw());
        let away = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), yaw.to_radians()) * PLACE;
        let place = graph[self.camera].local_transform_mut();
        place.set_position((head + eye) / 2.0 + away);
        place.set_rotation(UnitQuaternion::face_towards(&-away, &Vector3::y()));
    }

    pub fn leave(self, graph: &mut Graph, ui: &UserInterface) {
        graph.remove_node(self.camera);
        ui.send(self.image, WidgetMessage::Remove);
    }
}
