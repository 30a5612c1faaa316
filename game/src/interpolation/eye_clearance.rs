//! Keeps an interpolated camera out of walls, by sliding it out from the last tick's position,
//! which is known to be clear.

use super::{tracks::NodeTracks, viewer::ViewerTrack};
use crate::camera::prelude::*;
use crate::collision::collide_and_slide;
use crate::engine::{lens, movers::Movers};

/// How far a viewer's camera must move to be clear. `ignore_set` is scratch space.
pub(super) fn correction(
    graph: &Graph,
    viewer: &ViewerTrack,
    tracks: &NodeTracks,
    ignore_set: &mut IgnoreSet,
    screen: Option<Vec2>,
) -> Option<Vec3> {
    let (between, camera) = (viewer.drawn?, viewer.now.camera);
    hierarchy::is_within(graph, camera, viewer.node).then_some(())?;
    let (drawn, lens) =
        (tracks.drawn(camera)?, Lens::of(graph, camera, screen).filter(Lens::is_perspective)?);
    let fov = drawn.fov.or(lens::fov(&graph[camera]))?;
    let (eye, radius) = (drawn.world.column(3).xyz(), lens.near_radius(fov));
    let proved = graph[camera].global_position();

    wiring::ignored_by_rigs(
        graph,
        &[viewer.now.rig, wiring::rig_of(graph, viewer.node)],
        ignore_set,
    );
    let probe = ignore_set.probe(graph);
    let within = (eye - proved).norm() + between.behind.norm() + 2.0 * radius;
    let world = |body| tracks.drawn(body).map(|drawn| drawn.world);
    let movers = Movers::between_ticks(graph, eye, within, probe.ignored, &world);
    let probe = Probe { movers: &movers, ..probe };

    // In a lift, the walls are interpolated back with the player, and so the known clear position
    // must be too.
    let carried = proved + between.behind;
    let is_carried =
        movers.iter().next().is_some() && probe.ray_to(between.pivot, carried).is_none();
    let start = if is_carried { carried } else { proved };
    let contact = probe.sweep_to(start, eye, radius)?;
    // If the tick itself left the camera in a wall, there is no clear position to start from.
    (contact.distance > 0.0 || viewer.now.aim.is_kept_clear).then_some(())?;
    Some(collide_and_slide::slide(&probe, start, eye, radius).unwrap_or(start) - eye)
}
