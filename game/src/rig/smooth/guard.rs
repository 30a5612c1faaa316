//! Keeps a frame's eye out of walls. The last tick's eye was proved clear, so it starts from there.

use super::{tracks::Tracks, viewer::Viewer};
use crate::motion::{Vec2, Vec3};
use crate::rig::{ball, own::Own, roles::Rig, wiring};
use crate::seam::lens::{self, Optics};
use crate::seam::{hierarchy, movers::Movers, probe::Probe, role};
use fyrox::scene::graph::Graph;

/// How far a viewer's camera must move to be clear. `own` is only room to work in.
pub(super) fn correction(
    graph: &Graph,
    viewer: &Viewer,
    tracks: &Tracks,
    own: &mut Own,
    screen: Option<Vec2>,
) -> Option<Vec3> {
    let (frame, camera) = (viewer.drawn?, viewer.now.camera);
    hierarchy::is_within(graph, camera, viewer.node).then_some(())?;
    let (drawn, optics) =
        (tracks.drawn(camera)?, Optics::of(graph, camera, screen).filter(Optics::is_perspective)?);
    let fov = drawn.fov.or(lens::fov(&graph[camera]))?;
    let (eye, radius) = (drawn.world.column(3).xyz(), optics.near_radius(fov));
    let proved = graph[camera].global_position();

    own.clear();
    let rigs = [viewer.now.rig, wiring::rig_of(graph, viewer.node)].into_iter();
    rigs.filter_map(|rig| role::get::<dyn Rig>(graph, rig))
        .for_each(|rig| own.add_all(&rig.shot().own));
    let probe = own.probe(graph);
    let within = (eye - proved).norm() + frame.behind.norm() + 2.0 * radius;
    let world = |body| tracks.drawn(body).map(|drawn| drawn.world);
    let movers = Movers::between_ticks(graph, eye, within, probe.ignored, &world);
    let probe = Probe { movers: &movers, ..probe };

    // In a lift, the walls have gone back with the player, and so must the proved eye.
    let carried = proved + frame.behind;
    let is_carried = movers.iter().next().is_some() && probe.ray_to(frame.pivot, carried).is_none();
    let start = if is_carried { carried } else { proved };
    let contact = probe.sweep_to(start, eye, radius)?;
    // A view that its tick leaves in a wall has nothing to keep.
    (contact.distance > 0.0 || viewer.now.aim.is_kept_clear).then_some(())?;
    Some(ball::slide(&probe, start, eye, radius).unwrap_or(start) - eye)
}
