//! Dots in the viewport that drag a setting or a rail's point.

pub(crate) mod draggable;

pub use draggable::of;

use crate::{selection, widgets};
use draggable::{project, Draggable};
use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::gui::message::{CursorIcon, MouseButton, UiMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{border::BorderBuilder, canvas::CanvasBuilder};
use fyrox::gui::{BuildContext, Thickness, UiNode, UserInterface};
use fyroxed_base::Editor;

/// Pixels.
const DOT: f32 = 14.0;
/// The size of a dot with its label, and where the dot's middle is in that.
const PAIR: Vector2<f32> = Vector2::new(90.0, 48.0);
const MIDDLE: Vector2<f32> = Vector2::new(7.0, 24.0);

struct Drag {
    /// As it was when it was taken, so that its line holds still.
    handle: Draggable,
    /// From the mouse to the dot's middle.
    grab_offset: Vector2<f32>,
    /// Where the dot is to go, in the window.
    aim: Option<Vector2<f32>>,
    is_over: bool,
}

#[derive(Default)]
pub struct Handles {
    canvas: Handle<UiNode>,
    dots: Vec<(Draggable, Handle<UiNode>)>,
    drag: Option<Drag>,
}

/// Neighbours' labels are high and low by turns, so that they don't cover each other.
fn dot(handle: &Draggable, index: usize, ctx: &mut BuildContext) -> Handle<UiNode> {
    let dot = widgets::filled(handle.color).with_width(DOT).with_height(DOT);
    let dot = BorderBuilder::new(dot).with_corner_radius((DOT / 2.0).into()).build(ctx);
    // The mouse slips between the triangles of a round shape.
    let hit_area = widgets::filled(Color::TRANSPARENT).with_child(dot);
    let hit_area =
        BorderBuilder::new(hit_area.with_desired_position(MIDDLE.add_scalar(-DOT / 2.0)));
    let hit_area = hit_area.with_stroke_thickness(Thickness::zero().into()).build(ctx);
    let name =
        widgets::label(&handle.label, Color::WHITE, 1.0).with_font_size(13.0.into()).build(ctx);
    let tag = widgets::filled(Color::from_rgba(20, 22, 28, 210))
        .with_desired_position(Vector2::new(DOT, [0.0, 2.0 * DOT][index % 2]))
        .with_hit_test_visibility(false)
        .with_child(name);
    let tag = BorderBuilder::new(tag).build(ctx);
    let pair = WidgetBuilder::new().with_name(&handle.label).with_cursor(Some(CursorIcon::Grab));
    let pair = pair.with_width(PAIR.x).with_height(PAIR.y).with_visibility(false);
    CanvasBuilder::new(pair.with_child(hit_area).with_child(tag)).build(ctx).to_base()
}

impl Handles {
    pub fn new(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let canvas = CanvasBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx()).to_base();
        ui.send(canvas, WidgetMessage::LinkWith(editor.scene_viewer.frame().to_base()));
        Self { canvas, ..Self::default() }
    }

    pub fn show(&mut self, handles: Vec<Draggable>, ui: &mut UserInterface) {
        if handles.iter().map(|it| &it.label).eq(self.dots.iter().map(|(it, _)| &it.label)) {
            return self.dots.iter_mut().zip(handles).for_each(|((old, _), new)| *old = new);
        }
        self.drag = None;
        let build = |(index, handle)| {
            let dot = dot(&handle, index, &mut ui.build_ctx());
            (handle, dot)
        };
        self.dots = handles.into_iter().enumerate().map(build).collect();
        ui.send(
            self.canvas,
            WidgetMessage::ReplaceChildren(self.dots.iter().map(|it| it.1).collect()),
        );
    }

    pub fn handle_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        match (message.data(), &mut self.drag) {
            (Some(WidgetMessage::MouseDown { pos, button: MouseButton::Left }), None) => {
                let is_hit = |dot| ui.has_descendant_or_equal(message.destination(), dot);
                if let Some((handle, dot)) = self.dots.iter().find(|(_, dot)| is_hit(*dot)).cloned()
                {
                    let grab_offset = ui[dot].screen_position() + MIDDLE - pos;
                    self.drag = Some(Drag { handle, grab_offset, aim: None, is_over: false });
                    ui.capture_mouse(dot);
                }
            }
            (Some(WidgetMessage::MouseMove { pos, .. }), Some(drag)) if !drag.is_over => {
                drag.aim = Some(pos + drag.grab_offset)
            }
            (Some(WidgetMessage::MouseUp { .. }), Some(drag)) => {
                drag.is_over = true;
                ui.release_mouse_capture();
            }
            _ => {}
        }
    }

    /// Keeps the dots on their points, and returns whether one is being dragged.
    pub fn update(&mut self, editor: &Editor) -> bool {
        let ui = editor.engine.user_interfaces.first();
        for (handle, dot) in &self.dots {
            let corner = project(editor, handle.point()).map(|it| (it - MIDDLE).map(f32::round));
            let Ok(shown) = ui.try_get_node(*dot) else { continue };
            // Any message keeps the editor from resting.
            if shown.visibility() != corner.is_some() {
                ui.send(*dot, WidgetMessage::Visibility(corner.is_some()));
            }
            if let Some(corner) = corner.filter(|it| *it != shown.desired_local_position()) {
                ui.send(*dot, WidgetMessage::DesiredPosition(corner));
            }
        }
        let Some(mut drag) = self.drag.take() else { return false };
        if let Some(aim) = drag.aim.take() {
            drag.handle.drag_to(aim - selection::viewport(editor).position, editor);
        }
        self.drag = Some(drag).filter(|drag| !drag.is_over);
        true
    }
}
