//! Sets a gun's `sights.offset` by eye, in a preview that is aiming.

use crate::create::{context::above, rigs::rounded};
use crate::{fields, preview::Gesture, preview::DEGREES_PER_PIXEL, selection, steps};
use fyrox::{core::algebra::Vector3, graph::SceneGraph};
use fyrox::{scene::camera::Projection, scene::node::Node, script::Script};
use fyrox_camera_rig::GunKickback;
use fyroxed_base::Editor;

const OFFSET: &str = "tuning.sights.offset";
const METRES_PER_NOTCH: f32 = 0.01;

/// The selected node's gun script with its path, if that is held before a camera.
fn selected_gun(editor: &Editor) -> Option<(String, &Script)> {
    let (handle, node) = selection::node(editor)?;
    above(selection::graph(editor)?, handle, Node::is_camera)?;
    fields::scripts(node).into_iter().find(|(_, it)| it.cast::<GunKickback>().is_some())
}

pub fn can_be_dragged(editor: &Editor) -> bool {
    selected_gun(editor).is_some()
}

/// What the mouse does while the selected gun is aiming.
pub fn hint(editor: &Editor) -> Option<&'static str> {
    selected_gun(editor).map(|_| "Drag the sights onto the crosshair. The wheel moves them nearer.")
}

/// Metres along the view's axes that the gun is yet to be moved by.
#[derive(Default)]
pub struct SightsDrag(Vector3<f32>);

impl SightsDrag {
    /// `height` is that of the preview, in pixels.
    pub fn follow(&mut self, gesture: Gesture, height: f32, editor: &Editor) {
        let metres_per_pixel = view_height_at_muzzle(editor).unwrap_or_default() / height;
        self.0 += match gesture {
            Gesture::Turn(turn) => {
                Vector3::new(turn.x, -turn.y, 0.0) / DEGREES_PER_PIXEL * metres_per_pixel
            }
            Gesture::Zoom(notches) => Vector3::z() * -notches * METRES_PER_NOTCH,
            Gesture::Place(_) => Vector3::zeros(),
        };
    }

    /// Moves the sights by the whole millimetres that have added up. Returns whether it did.
    pub fn apply(&mut self, editor: &Editor) -> bool {
        let shift = self.0.map(rounded);
        self.0 -= shift;
        shift != Vector3::zeros() && move_sights(shift, editor).is_some()
    }
}

/// Metres, while aiming. A drag goes by it, so that the front sight stays under the pointer.
fn view_height_at_muzzle(editor: &Editor) -> Option<f32> {
    let (graph, (handle, _)) = (selection::graph(editor)?, selection::node(editor)?);
    let tuning = selected_gun(editor)?.1.cast::<GunKickback>()?.active_tuning();
    let camera = above(graph, handle, Node::is_camera)?;
    let Projection::Perspective(lens) = graph[camera].as_camera().projection() else { return None };
    let fov = match *tuning.view_model.own_fov {
        true => tuning.view_model.aiming_fov.to_radians(),
        false => lens.fov * *tuning.sights.fov_factor,
    };
    let gun = selection::pose(graph, camera).inverse() * selection::pose(graph, handle);
    let depth = gun.translation.z + tuning.sights.offset.z + *tuning.wall.length;
    Some(2.0 * depth.max(METRES_PER_NOTCH) * (fov / 2.0).tan())
}

fn move_sights(shift: Vector3<f32>, editor: &Editor) -> Option<()> {
    let (graph, (handle, node)) = (selection::graph(editor)?, selection::node(editor)?);
    let (prefix, gun) = selected_gun(editor)?;
    let view = selection::pose(graph, above(graph, handle, Node::is_camera)?);
    let gun = gun.cast::<GunKickback>()?;
    let model = graph.try_get_node(*gun.model).unwrap_or(node);
    let shift = selection::pose(graph, model.parent()).inverse_transform_vector(&(view * shift));
    let offset = (*gun.active_tuning().sights.offset + shift).map(rounded);
    let name = format!("Move the sights of {}", model.name());
    steps::perform(name, vec![fields::set(handle, prefix + OFFSET, offset)], editor);
    Some(())
}
