//! A label that stays over its node, however fast the view turns.

use fyrox::core::algebra::{Vector2, Vector3};
use fyrox::core::{color::Color, pool::Handle};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::gui::text::{Text, TextBuilder};
use fyrox::gui::{brush::Brush, widget::WidgetBuilder, HorizontalAlignment};
use fyrox::plugin::error::GameResult;
use fyrox::scene::camera::{Camera, Projection};
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait};
use fyrox_camera_rig::{drawn_pose, LateTick, Moment};

/// Metres above the node.
const HEIGHT: f32 = 1.4;
/// Pixels.
const SIZE: Vector2<f32> = Vector2::new(120.0, 24.0);

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-0005-4b7a-8c11-6e2f4a9d0b05")]
#[visit(optional)]
pub struct NameTag {
    /// The camera whose picture it is drawn over.
    pub camera: Handle<Node>,
    #[reflect(hidden)]
    #[visit(skip)]
    label: Handle<Text>,
    #[reflect(hidden)]
    #[visit(skip)]
    late: LateTick,
}

impl NameTag {
    pub fn seen_by(camera: Handle<Node>) -> Self {
        Self { camera, ..Self::default() }
    }

    /// In pixels, if it is in the picture. The first player's picture starts at the top left.
    fn place(
        &self,
        graph: &Graph,
        node: Handle<Node>,
        window: Vector2<f32>,
    ) -> Option<Vector2<f32>> {
        let camera = graph.try_get_of_type::<Camera>(self.camera).ok()?;
        let Projection::Perspective(lens) = camera.projection() else { return None };
        let pane = camera.render_target().and_then(|it| it.data_ref().kind().rectangle_size());
        let size = pane.map_or(window, |pane| pane.cast());
        let (eye, turn) = drawn_pose(graph, self.camera)?;
        let local = turn.inverse() * (drawn_pose(graph, node)?.0 + Vector3::y() * HEIGHT - eye);
        let offset = local.xy() * (size.y / 2.0 / (lens.fov / 2.0).tan() / local.z);
        (local.z > 0.0 && offset.abs() < size / 2.0).then(|| size / 2.0 - offset)
    }
}

impl ScriptTrait for NameTag {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let widget = WidgetBuilder::new()
            .with_width(SIZE.x)
            .with_height(SIZE.y)
            .with_hit_test_visibility(false)
            .with_foreground(Brush::Solid(Color::WHITE).into());
        self.label = TextBuilder::new(widget)
            .with_text(ctx.scene.graph[ctx.handle].name())
            .with_font_size(18.0.into())
            .with_shadow(true)
            .with_horizontal_text_alignment(HorizontalAlignment::Center)
            .build(&mut ctx.user_interfaces.first_mut().build_ctx());
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.late.begin(ctx);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if self.late.receive(message, ctx) == Some(Moment::AfterCamera) {
            let ui = ctx.user_interfaces.first_mut();
            let place = self.place(&ctx.scene.graph, ctx.handle, ui.screen_size());
            // A message to the widget would be read only in the next tick.
            let label = ui.try_get_mut(self.label)?;
            label.set_visibility(place.is_some());
            label.set_desired_local_position(place.unwrap_or_default() - SIZE / 2.0);
            label.invalidate_layout();
        }
        Ok(())
    }
}
