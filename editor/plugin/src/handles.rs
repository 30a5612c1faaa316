//! Dots in the viewport that drag a setting.

use crate::{fields, selection, widgets};
use fyrox::core::algebra::{Vector2, Vector3};
use fyrox::core::{color::Color, pool::Handle, reflect::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::gui::message::{CursorIcon, MouseButton, UiMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{border::BorderBuilder, canvas::CanvasBuilder};
use fyrox::gui::{BuildContext, Thickness, UiNode, UserInterface};
use fyrox_camera_rig::tooling::GizmoHandle;
use fyroxed_base::Editor;

/// Pixels.
const DOT: f32 = 14.0;
/// The size of a dot with its label, and where the dot's middle is in that.
const PAIR: Vector2<f32> = Vector2::new(90.0, 48.0);
const MIDDLE: Vector2<f32> = Vector2::new(7.0, 24.0);

struct Drag {
    /// As it was when it was taken, so that its line holds still.
    handle: GizmoHandle,
    /// From the mouse to the dot's middle.
    grab_offset: Vector2<f32>,
    /// Where the dot is to go, in the window.
    aim: Option<Vector2<f32>>,
    is_over: bool,
}

#[derive(Default)]
pub struct Handles {
    canvas: Handle<UiNode>,
    dots: Vec<(GizmoHandle, Handle<UiNode>)>,
    drag: Option<Drag>,
}

/// A point's place in the viewport.
fn project(editor: &Editor, point: Vector3<f32>) -> Option<Vector2<f32>> {
    let camera = selection::game_scene(editor)?.camera_controller.camera;
    selection::graph(editor)?[camera].project(point, selection::viewport(editor).size)
}

/// Walks from `start` to the nearest value with the least `miss`, in ever smaller steps.
pub(crate) fn minimise(start: f32, (min, max): (f32, f32), miss: impl Fn(f32) -> f32) -> f32 {
    let (mut value, mut step) = (start, (start.abs() / 4.0).max(1.0));
    for _ in 0..200 {
        let mut tries = [step, -step].into_iter().map(|step| (value + step).clamp(min, max));
        match tries.find(|next| miss(*next) < miss(value)) {
            Some(next) => value = next,
            None => step /= 2.0,
        }
    }
    (value * 100.0).round() / 100.0
}

/// Neighbours' labels are high and low by turns, so that they don't cover each other.
fn dot(handle: &GizmoHandle, index: usize, ctx: &mut BuildContext) -> Handle<UiNode> {
    let dot = widgets::filled(handle.color).with_width(DOT).with_height(DOT);
    let dot = BorderBuilder::new(dot).with_corner_radius((DOT / 2.0).into()).build(ctx);
    // The mouse slips between the triangles of a round shape.
    let hit_area = widgets::filled(Color::TRANSPARENT).with_child(dot);
    let hit_area =
        BorderBuilder::new(hit_area.with_desired_position(MIDDLE.add_scalar(-DOT / 2.0)));
    let hit_area = hit_area.with_stroke_thickness(Thickness::zero().into()).build(ctx);
    let name =
        widgets::label(handle.name, Color::WHITE, 1.0).with_font_size(13.0.into()).build(ctx);
    let tag = widgets::filled(Color::from_rgba(20, 22, 28, 210))
        .with_desired_position(Vector2::new(DOT, [0.0, 2.0 * DOT][index % 2]))
        .with_hit_test_visibility(false)
        .with_child(name);
    let tag = BorderBuilder::new(tag).build(ctx);
    let pair = WidgetBuilder::new().with_name(handle.name).with_cursor(Some(CursorIcon::Grab));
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

    pub fn show(&mut self, handles: Vec<GizmoHandle>, ui: &mut UserInterface) {
        if handles.iter().map(|it| it.name).eq(self.dots.iter().map(|(it, _)| it.name)) {
            return self.dots.iter_mut().zip(handles).for_each(|((old, _), new)| *old = new);
        }
        self.drag = None;
        let build = |(index, handle)| (handle, dot(&handle, index, &mut ui.build_ctx()));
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
                if let Some((handle, dot)) = self.dots.iter().copied().find(|(_, dot)| is_hit(*dot))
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
            let corner =
                project(editor, handle.point(handle.value)).map(|it| (it - MIDDLE).map(f32::round));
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
            edit(&mut drag.handle, aim - selection::viewport(editor).position, editor);
        }
        self.drag = Some(drag).filter(|drag| !drag.is_over);
        true
    }
}

/// Sets the handle's field to the value that puts it nearest to a position in the viewport.
fn edit(handle: &mut GizmoHandle, aim: Vector2<f32>, editor: &Editor) -> Option<()> {
    let (selected, node) = selection::node(editor)?;
    let (prefix, script) = fields::scripts(node).into_iter().next()?;
    let range = |it: &FieldRef| Some((it.min_value? as f32, it.max_value? as f32));
    let miss =
        |value| project(editor, handle.point(value)).map_or(f32::INFINITY, |it| (it - aim).norm());
    let value = minimise(handle.value, fields::with(script, handle.field, range)??, miss);
    if std::mem::replace(&mut handle.value, value) == value {
        return None;
    }
    let path = format!("{prefix}{}", handle.field);
    let mut steps = vec![match handle.axis {
        Some(axis) => {
            let mut vector: Vector3<f32> = fields::get(script, handle.field)?;
            vector[axis] = value;
            fields::set(selected, path, vector)
        }
        None => fields::set(selected, path, value),
    }];
    steps.extend(
        handle.switches_off.map(|it| fields::set(selected, format!("{prefix}{it}"), false)),
    );
    editor.message_sender.do_command_group(steps);
    Some(())
}
