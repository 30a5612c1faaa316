//! What the three kinds of rig have in common: orbit, first-person look and fixed shot.

use super::look::Look;
use super::wiring;
use crate::motion::{Pose, Vec2, Vec3};
use crate::seam::hierarchy::{self, link_or, upward};
use crate::seam::lens::{self, Lens, Optics};
use crate::seam::probe::Probe;
use crate::seam::{Frame, NodeHandle};
use crate::{CameraDirector, FirstPersonLook, FixedShot, OrbitCamera};
use fyrox::core::visitor::prelude::*;
use fyrox::scene::{graph::Graph, node::Node};

/// A rig's place with a director.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub director: NodeHandle,
    pub optics: Option<(Optics, f32)>,
    pub is_live: bool,
}

/// What a rig would show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub pose: Pose,
    /// In radians, if the rig has one of its own.
    pub fov: Option<f32>,
    pub fov_factor: f32,
    /// A point that the eye can see and that is likely in the open: a way round for blends.
    pub anchor: Vec3,
    /// The player, whose colliders never block the view.
    pub owner: NodeHandle,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Shot {
    pub lens: Lens,
    #[visit(skip)]
    pub view: Option<View>,
    #[visit(skip)]
    pub seat: Option<Seat>,
    /// A director offers the seat anew each tick, so it lapses when the director goes.
    #[visit(skip)]
    pub offered: Option<Seat>,
}

impl Shot {
    /// Starts a tick, and says whether the player is looking through this rig.
    pub fn begin(&mut self, graph: &Graph, own_camera: NodeHandle) -> bool {
        self.seat = self.offered.take();
        match self.seat {
            Some(seat) => seat.is_live,
            None => lens::camera(graph, own_camera).is_none_or(|camera| camera.is_enabled()),
        }
    }

    /// The optics of the camera that shows this rig, and the most that shake can widen them by.
    pub fn optics(
        &self,
        graph: &Graph,
        node: NodeHandle,
        own_camera: NodeHandle,
        screen: Option<Vec2>,
    ) -> Option<(Optics, f32)> {
        let own = wiring::optics(graph, node, own_camera, self.lens, screen);
        let Some((lent, widening)) = self.seat.and_then(|seat| seat.optics) else { return own };
        Some((Optics { fov: own.map_or(lent.fov, |(own, _)| own.fov), ..lent }, widening))
    }

    /// Ends a tick by handing the view to the director, or its field of view to the rig's own camera.
    pub fn show(&mut self, frame: &mut Frame, own_camera: NodeHandle, mut view: View) {
        let has_news = self.seat.is_some()
            || view.fov.is_some()
            || view.fov_factor != 1.0
            || self.lens.is_scaled();
        let optics = has_news
            .then(|| wiring::optics(frame.graph, frame.node, own_camera, self.lens, frame.screen));
        if let Some((optics, _)) = optics.flatten() {
            let fov = *view.fov.get_or_insert(optics.fov);
            let factor =
                if self.seat.is_some() { 1.0 } else { view.fov_factor * (fov / optics.fov) };
            wiring::scale_fov(frame.graph, frame.node, own_camera, &mut self.lens, factor);
        }
        self.view = Some(view);
    }
}

pub(crate) fn shot(node: &Node) -> Option<&Shot> {
    let orbit = node.try_get_script::<OrbitCamera>().map(|rig| &rig.state.shot);
    orbit
        .or_else(|| node.try_get_script::<FirstPersonLook>().map(|rig| &rig.state.shot))
        .or_else(|| node.try_get_script::<FixedShot>().map(|rig| &rig.state.shot))
}

pub(crate) fn shot_mut(node: &mut Node) -> Option<&mut Shot> {
    if node.has_script::<OrbitCamera>() {
        node.try_get_script_mut::<OrbitCamera>().map(|rig| &mut rig.state.shot)
    } else if node.has_script::<FirstPersonLook>() {
        node.try_get_script_mut::<FirstPersonLook>().map(|rig| &mut rig.state.shot)
    } else {
        node.try_get_script_mut::<FixedShot>().map(|rig| &mut rig.state.shot)
    }
}

pub(crate) fn view(graph: &Graph, rig: NodeHandle) -> Option<View> {
    shot(hierarchy::node(graph, rig)?)?.view
}

/// A rig's priority and its camera link.
pub(crate) fn settings(node: &Node) -> Option<(i32, NodeHandle)> {
    let orbit = node.try_get_script::<OrbitCamera>().map(|rig| (*rig.priority, *rig.camera));
    orbit
        .or_else(|| {
            node.try_get_script::<FirstPersonLook>().map(|rig| (*rig.priority, *rig.camera))
        })
        .or_else(|| node.try_get_script::<FixedShot>().map(|rig| (*rig.priority, *rig.camera)))
}

pub(crate) fn has_look(node: &Node) -> bool {
    node.has_script::<OrbitCamera>() || node.has_script::<FirstPersonLook>()
}

/// Whether [`look_mut`] can find a look here.
pub(crate) fn aims(node: &Node) -> bool {
    has_look(node) || node.has_script::<CameraDirector>()
}

/// The look of a rig, or of the live rig of a director, and that script's seed.
pub(crate) fn look_mut(graph: &mut Graph, handle: NodeHandle) -> Option<(&mut Look, u32)> {
    let handle = hierarchy::script::<CameraDirector>(graph, handle)
        .map_or(handle, CameraDirector::looking_rig);
    let node = hierarchy::node_mut(graph, handle)?;
    if node.has_script::<OrbitCamera>() {
        node.try_get_script_mut::<OrbitCamera>().map(|rig| (&mut rig.state.look, *rig.seed))
    } else {
        node.try_get_script_mut::<FirstPersonLook>().map(|rig| (&mut rig.state.look, *rig.seed))
    }
}

/// The player of a rig.
pub(crate) fn owner(graph: &Graph, handle: NodeHandle) -> NodeHandle {
    let Some(node) = hierarchy::node(graph, handle) else { return NodeHandle::NONE };
    if let Some(orbit) = node.try_get_script::<OrbitCamera>() {
        hierarchy::whole_of(graph, orbit.followed(graph, handle))
    } else if let Some(look) = node.try_get_script::<FirstPersonLook>() {
        link_or(*look.body, || hierarchy::body_above(graph, handle))
    } else {
        node.try_get_script::<FixedShot>()
            .map_or(NodeHandle::NONE, |shot| hierarchy::whole_of(graph, *shot.target))
    }
}

/// A probe that lets through whatever the rig above `from` lets through.
pub(crate) fn probe_above(graph: &Graph, from: NodeHandle) -> Probe<'_> {
    let rig = upward(graph, from).find_map(|(handle, node)| {
        match node.try_get_script::<CameraDirector>() {
            Some(director) => Some(director.looking_rig()),
            None => shot(node).map(|_| handle),
        }
    });
    probe_of(graph, rig.unwrap_or_default(), from)
}

/// A probe that lets through `from`, and whatever `rig` lets through.
pub(crate) fn probe_of(graph: &Graph, rig: NodeHandle, from: NodeHandle) -> Probe<'_> {
    let own = [link_or(owner(graph, rig), || hierarchy::body_above(graph, from)), from];
    match hierarchy::script::<OrbitCamera>(graph, rig) {
        Some(orbit) => Probe { own, rays_only: false, ..orbit.probe(graph, rig) },
        None => Probe::new(graph, own),
    }
}
