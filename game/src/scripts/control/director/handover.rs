//! Hands one rig's heading to the next, so that the crosshair stays on the same point.

use crate::math::angles::rotation_vector;
use crate::runtime::prelude::*;

/// Metres. Beyond this, two parallel views aim at the same point.
const RANGE: f32 = 200.0;
/// An aim point so near that it takes a larger turn than this is not worth keeping.
const LARGEST_TURN: f32 = 40f32.to_radians();
/// An orbit's shoulder moves as it turns, so the turn is found in steps.
const STEPS: usize = 6;

/// Returns the aim point, if there is one. There is none to keep unless `from` is on the screen.
pub(crate) fn hand_over(
    graph: &mut Graph,
    from: NodeHandle,
    to: NodeHandle,
    is_shown: bool,
) -> Option<Vec3> {
    let look = role::get::<dyn Steerable>(graph, from)?.look();
    let (heading, recoil) = (look.heading(), look.recoil.clone());
    let aim_point = is_shown.then(|| aim_point(graph, from, heading)).flatten();
    let onto = aim_point.and_then(|aim_point| turn_onto(graph, to, aim_point, heading));
    let next = role::get_mut::<dyn Steerable>(graph, to)?;
    next.look_mut().face(onto.unwrap_or(heading));
    next.look_mut().recoil.take_over(&recoil);
    onto.and(aim_point)
}

/// Where the middle line of a view would pass its anchor, at another rotation.
fn line_start(view: &CameraState, rotation: Quat) -> Vec3 {
    view.anchor + rotation * view.pose.rotation.inverse() * (view.line_start() - view.anchor)
}

fn aim_point(graph: &Graph, rig: NodeHandle, heading: Quat) -> Option<Vec3> {
    let rig_state = wiring::rig_state(graph, rig)?;
    let probe = Probe { groups: u32::MAX, ..rig_state.ignore_set.probe(graph) };
    Some(probe.ray(line_start(&rig_state.view?, heading), heading * Vec3::z(), RANGE)?.point)
}

fn turn_onto(graph: &Graph, rig: NodeHandle, aim_point: Vec3, heading: Quat) -> Option<Quat> {
    let view = wiring::rig_state(graph, rig)?.view?;
    let up_frame = role::get::<dyn Steerable>(graph, rig)?.look().up_frame;
    let rotation = (0..STEPS).fold(heading, |rotation, _| {
        let direction = up_frame.inverse() * (aim_point - line_start(&view, rotation));
        up_frame * angles::rotation(angles::of_direction(direction))
    });
    (rotation_vector(rotation * heading.inverse()).norm() < LARGEST_TURN).then_some(rotation)
}
