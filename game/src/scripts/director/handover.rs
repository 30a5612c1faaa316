//! Hands one rig's heading to the next, so that the crosshair stays on its spot.

use crate::motion::angles::{self, rotation_vector};
use crate::motion::{Quat, Vec3};
use crate::rig::roles::{Rig, Steered};
use crate::rig::view::View;
use crate::seam::{probe::Probe, role, NodeHandle};
use fyrox::scene::graph::Graph;

/// Metres. Further than this, two parallel views are on the same spot.
const RANGE: f32 = 200.0;
/// A spot so near that it takes a larger turn than this is not worth keeping.
const LARGEST_TURN: f32 = 40f32.to_radians();
/// An orbit's shoulder moves as it turns, so the turn is found in steps.
const STEPS: usize = 6;

/// Gives the spot, if there is one. There is none to keep unless `from` is on the screen.
pub(crate) fn hand_over(
    graph: &mut Graph,
    from: NodeHandle,
    to: NodeHandle,
    is_shown: bool,
) -> Option<Vec3> {
    let look = role::get::<dyn Steered>(graph, from)?.look();
    let (heading, recoil) = (look.heading(), look.recoil.clone());
    let spot = is_shown.then(|| spot(graph, from, heading)).flatten();
    let onto = spot.and_then(|spot| turn_onto(graph, to, spot, heading));
    let next = role::get_mut::<dyn Steered>(graph, to)?;
    next.look_mut().face(onto.unwrap_or(heading));
    next.look_mut().recoil.take_over(&recoil);
    onto.and(spot)
}

/// Where the middle line of a view would pass its anchor, at another rotation.
fn line_start(view: &View, rotation: Quat) -> Vec3 {
    view.anchor + rotation * view.pose.rotation.inverse() * (view.line_start() - view.anchor)
}

fn spot(graph: &Graph, rig: NodeHandle, heading: Quat) -> Option<Vec3> {
    let shot = role::get::<dyn Rig>(graph, rig)?.shot();
    let probe = Probe { groups: u32::MAX, ..shot.own.probe(graph) };
    Some(probe.ray(line_start(&shot.view?, heading), heading * Vec3::z(), RANGE)?.point)
}

fn turn_onto(graph: &Graph, rig: NodeHandle, spot: Vec3, heading: Quat) -> Option<Quat> {
    let view = role::get::<dyn Rig>(graph, rig)?.shot().view?;
    let frame = role::get::<dyn Steered>(graph, rig)?.look().frame;
    let rotation = (0..STEPS).fold(heading, |rotation, _| {
        let direction = frame.inverse() * (spot - line_start(&view, rotation));
        frame * angles::rotation(angles::of_direction(direction))
    });
    (rotation_vector(rotation * heading.inverse()).norm() < LARGEST_TURN).then_some(rotation)
}
