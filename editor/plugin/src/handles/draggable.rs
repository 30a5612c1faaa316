//! What a dot in the viewport stands for, and what dragging it changes.

use crate::steps::{self, Toggle};
use crate::{fields, selection};
use fyrox::core::algebra::{Vector2, Vector3};
use fyrox::core::{color::Color, math::plane::Plane, pool::Handle, reflect::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::{tooling, tooling::GizmoHandle, CameraRail, FixedShot};
use fyroxed_base::{command::Command, Editor};

#[derive(Clone)]
pub struct Draggable {
    pub label: String,
    pub color: Color,
    node: Handle<Node>,
    /// Where that node is.
    position: Vector3<f32>,
    /// The node's setting that it changes. With none, it moves the node across the view.
    setting: Option<GizmoHandle>,
}

/// Those of the previewed script's node. `graph` is the preview's copy, after a tick.
pub fn of(graph: &Graph, script_node: Handle<Node>, selected: Handle<Node>) -> Vec<Draggable> {
    let at = |node: Handle<Node>, label: &str, color, setting| {
        let position = selection::pose(graph, node).translation.vector;
        Draggable { label: label.to_owned(), color, node, position, setting }
    };
    let settings = tooling::gizmo_handles(graph, selected).into_iter();
    let settings = settings.map(|it| at(selected, it.name, it.color, Some(it)));
    let rail =
        graph[script_node].try_get_script::<FixedShot>().map_or(script_node, |shot| *shot.rail);
    let points =
        graph.try_get_script_of::<CameraRail>(rail).map(|_| tooling::rail_points(graph, rail));
    // The selected point has the editor's own gizmo.
    let points = points.unwrap_or_default().into_iter().filter(|point| *point != selected);
    settings.chain(points.map(|it| at(it, graph[it].name(), tooling::RAIL_COLOR, None))).collect()
}

/// A point's place in the viewport.
pub fn project(editor: &Editor, point: Vector3<f32>) -> Option<Vector2<f32>> {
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

impl Draggable {
    /// Where its dot is, in the world.
    pub fn point(&self) -> Vector3<f32> {
        self.setting.map_or(self.position, |it| it.point(it.value))
    }

    /// Brings its dot as near as it can to a position in the viewport.
    pub fn drag_to(&mut self, aim: Vector2<f32>, editor: &Editor) -> Option<()> {
        let name = selection::graph(editor)?.try_get_node(self.node).ok()?.name();
        let (name, commands) = match self.setting {
            Some(_) => {
                (format!("Change {} of {name}", self.label), self.change_setting(aim, editor)?)
            }
            None => (format!("Move {name}"), vec![self.move_across_view(aim, editor)?]),
        };
        steps::perform(name, commands, editor);
        Some(())
    }

    fn move_across_view(&self, aim: Vector2<f32>, editor: &Editor) -> Option<Command> {
        let graph = selection::graph(editor)?;
        let camera = &graph[selection::game_scene(editor)?.camera_controller.camera];
        let plane = Plane::from_normal_and_point(&camera.look_vector(), &self.position)?;
        let point = camera
            .make_ray(aim, selection::viewport(editor).size)
            .plane_intersection_point(&plane)?;
        Some(Command::new(Toggle::position(graph, self.node, point)))
    }

    fn change_setting(&mut self, aim: Vector2<f32>, editor: &Editor) -> Option<Vec<Command>> {
        let (graph, node, handle) = (selection::graph(editor)?, self.node, self.setting.as_mut()?);
        let (prefix, script) = fields::scripts(&graph[node]).into_iter().next()?;
        let range = |it: &FieldRef| Some((it.min_value? as f32, it.max_value? as f32));
        let miss = |value| {
            project(editor, handle.point(value)).map_or(f32::INFINITY, |it| (it - aim).norm())
        };
        let value = minimise(handle.value, fields::with(script, handle.field, range)??, miss);
        let growth =
            Some(value - std::mem::replace(&mut handle.value, value)).filter(|it| *it != 0.0)?;
        let path = format!("{prefix}{}", handle.field);
        let mut commands = vec![match handle.axis {
            Some(axis) => {
                let mut vector: Vector3<f32> = fields::get(script, handle.field)?;
                vector[axis] = value;
                fields::set(node, path, vector)
            }
            None => fields::set(node, path, value),
        }];
        commands.extend(
            handle.switches_off.map(|it| fields::set(node, format!("{prefix}{it}"), false)),
        );
        if handle.node_shift != Vector3::zeros() {
            self.position += handle.node_shift * growth;
            commands.push(Command::new(Toggle::position(graph, node, self.position)));
        }
        Some(commands)
    }
}
