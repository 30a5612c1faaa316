//! How the scripts of one rig find each other.

use super::problem::Problem;
use super::{director, rig};
use crate::motion::{Vec2, Vec3};
use crate::seam::hierarchy::{self, above, link_or, upward};
use crate::seam::lens::{self, Lens, Optics};
use crate::seam::{pose, NodeHandle};
use crate::{CameraDirector, CameraShake, FirstPersonLook, FixedShot, GunKickback, OrbitCamera};
use fyrox::scene::graph::Graph;
use fyrox::script::Script;

pub(crate) fn camera(graph: &Graph, node: NodeHandle, link: NodeHandle) -> NodeHandle {
    link_or(link, || lens::camera_below(graph, node))
}

pub(crate) fn shake_above(graph: &Graph, from: NodeHandle) -> NodeHandle {
    above(graph, from, |node| node.has_script::<CameraShake>())
}

/// The shake nearest to a camera runs last, so it writes the field of view. Without one, `node` does.
fn lens_keeper(
    graph: &Graph,
    node: NodeHandle,
    camera: NodeHandle,
) -> Option<(NodeHandle, &CameraShake)> {
    let mut between = upward(graph, camera).take_while(|(handle, _)| *handle != node);
    between.find_map(|(handle, found)| {
        Some((handle, found.try_get_script().filter(|_| found.is_enabled())?))
    })
}

pub(crate) fn scale_fov(
    graph: &mut Graph,
    node: NodeHandle,
    camera: NodeHandle,
    own: &mut Lens,
    factor: f32,
) {
    let keeper = lens_keeper(graph, node, camera).map(|(keeper, _)| keeper);
    match keeper.and_then(|keeper| hierarchy::script_mut::<CameraShake>(graph, keeper)) {
        Some(shake) => shake.state.handed_fov.scale(factor),
        None => own.write(graph, camera, factor),
    }
}

/// A camera's optics at its authored field of view, and the most that shake can widen that by.
pub(crate) fn optics(
    graph: &Graph,
    node: NodeHandle,
    camera: NodeHandle,
    own: Lens,
    screen: Option<Vec2>,
) -> Option<(Optics, f32)> {
    let found = Optics::of(graph, camera, screen)?;
    let (lens, widening) = match lens_keeper(graph, node, camera) {
        Some((_, shake)) => (shake.state.lens, shake.widest_fov_factor()),
        None => (own, 1.0),
    };
    Some((Optics { fov: lens.authored(found.fov), ..found }, widening))
}

/// Where a camera rests relative to `node`, in metres along that node's axes.
pub(crate) fn camera_offset(graph: &Graph, node: NodeHandle, camera: NodeHandle) -> Vec3 {
    let mut offset = Vec3::zeros();
    for (handle, found) in upward(graph, camera) {
        offset = offset.component_mul(found.local_transform().scale());
        if handle == node {
            return if offset == Vec3::zeros() {
                offset
            } else {
                offset * pose::unit_length(graph, node)
            };
        }
        let local = pose::local(graph, handle);
        let rest = found
            .try_get_script::<CameraShake>()
            .map_or(local, |shake| shake.state.rest.under(local));
        offset = if offset == Vec3::zeros() {
            rest.position
        } else {
            rest.position + rest.rotation * offset
        };
    }
    Vec3::zeros()
}

fn moves_its_node(script: &Script) -> bool {
    script.cast::<OrbitCamera>().is_some()
        || script.cast::<FirstPersonLook>().is_some()
        || script.cast::<CameraShake>().is_some()
        || script.cast::<GunKickback>().is_some()
        || script.cast::<FixedShot>().is_some()
        || script.cast::<CameraDirector>().is_some()
}

/// Whether an earlier script already moves the node of `me`, which then holds still.
pub(crate) fn is_second_writer<T>(graph: &Graph, node: NodeHandle, me: &T) -> bool {
    let Some(node) = hierarchy::node(graph, node) else { return false };
    // The engine takes a running script out of its slot.
    let earlier = (0..node.script_count()).map_while(|index| node.script(index));
    earlier.take_while(|script| !std::ptr::addr_eq(script.as_any_ref(), me)).any(moves_its_node)
}

/// The checks that every script with a transform and links shares.
pub(crate) fn check<T>(
    graph: &Graph,
    node: NodeHandle,
    me: &T,
    links: &[NodeHandle],
    report: &mut dyn FnMut(Problem),
) {
    if is_second_writer(graph, node, me) {
        report(Problem::SharedNode);
    }
    if links.iter().any(|link| link.is_some() && hierarchy::node(graph, *link).is_none()) {
        report(Problem::DeadLink);
    }
}

/// A rig needs a camera of its own, unless a director lends it one.
pub(crate) fn lacks_camera(
    graph: &Graph,
    node: NodeHandle,
    link: NodeHandle,
    shot: &rig::Shot,
) -> bool {
    shot.seat.is_none()
        && lens::camera(graph, camera(graph, node, link)).is_none()
        && !director::any_lists(graph, node)
}
