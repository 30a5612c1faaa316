//! What a gun's links stand for when they are left empty: its rig, its shake and its model.

use super::GunKickback;
use crate::engine::hierarchy::{above, is_within, link_or};
use crate::view::{context::SharedState, viewers::Viewers};
use crate::{prelude::*, shake::CameraShake};

impl GunKickback {
    /// The rig or director that it is aimed with. An enemy's gun has none.
    pub(crate) fn viewer(
        &self,
        graph: &Graph,
        shared: &SharedState,
        node: NodeHandle,
    ) -> NodeHandle {
        if self.rig.is_some() {
            return *self.rig;
        }
        let viewers = &shared.viewers;
        let holder = link_or(viewers.holding(graph, node), || viewers.holding(graph, *self.model));
        // In a character's hand, it goes with whichever rig their director shows.
        match wiring::rig_state(graph, holder) {
            Some(rig) if self.eye(graph, viewers, node).is_none() => {
                shared.views.viewer_showing(holder, rig)
            }
            _ => holder,
        }
    }

    /// The player who holds it, if any does.
    pub(crate) fn player(
        &self,
        graph: &Graph,
        shared: &SharedState,
        node: NodeHandle,
    ) -> Option<u32> {
        let viewer = self.viewer(graph, shared, node);
        if viewer.is_some() {
            return Some(shared.views.player_of(graph, viewer));
        }
        let camera = self.eye(graph, &shared.viewers, node);
        shared.views.cameras().iter().find(|view| view.camera == camera).map(|view| view.player)
    }

    /// The camera or the first-person head that holds it in view, if any does.
    pub(crate) fn eye(&self, graph: &Graph, viewers: &Viewers, node: NodeHandle) -> NodeHandle {
        let is_eye = |found: &Node| {
            let viewer = viewers.of(found.handle());
            found.is_camera() || viewer.kind == Some(RigKind::FirstPerson) && viewer.moves_node
        };
        above(graph, link_or(self.model(graph, viewers, node), || node), is_eye)
    }

    /// The node that is kicked. A camera, a rig or a player is no weapon, so a script on one of those
    /// kicks the first model that hangs from the camera.
    pub(crate) fn model(&self, graph: &Graph, viewers: &Viewers, node: NodeHandle) -> NodeHandle {
        if self.model.is_some() {
            return *self.model;
        }
        let is_part_of_view = hierarchy::node(graph, node).is_some_and(Node::is_camera)
            || viewers.of(node).node.is_some()
            || viewers.games_cameras.iter().any(|camera| is_within(graph, *camera, node))
            || viewers.enabled().any(|it| {
                it.is_players_rig() && is_within(graph, it.subject, node)
                    || is_within(graph, it.screen_camera(graph), node)
            });
        if !is_part_of_view {
            return node;
        }
        let of_holder = viewers.of(viewers.holding(graph, node)).camera;
        let camera = link_or(of_holder, || hierarchy::below(graph, node, Node::is_camera));
        let children = hierarchy::node(graph, camera).map_or(&[][..], |it| it.children());
        let has_mesh = |child: &&NodeHandle| {
            graph[**child].visibility() && hierarchy::below(graph, **child, Node::is_mesh).is_some()
        };
        children.iter().find(has_mesh).copied().unwrap_or_default()
    }

    /// The node of the shake script that it kicks: under a director, that is the director's. It is empty
    /// if there is none.
    pub(crate) fn shake(
        &self,
        graph: &Graph,
        shared: &SharedState,
        node: NodeHandle,
    ) -> NodeHandle {
        let viewers = &shared.viewers;
        let viewer = self.viewer(graph, shared, node);
        let director = wiring::rig_state(graph, viewer).map(RigState::director).unwrap_or_default();
        let shake = link_or(*self.shake, || viewers.shake_of(NodeHandle::NONE, director));
        let eye = self.eye(graph, viewers, node);
        let shake = link_or(shake, || above(graph, eye, wiring::has_shake));
        let camera = link_or(viewers.of(viewer).camera, || eye);
        let shake = link_or(shake, || viewers.shake_of(camera, viewer));
        link_or(shake, || {
            self.player(graph, shared, node)
                .map(|it| shared.shake_of_player(it))
                .unwrap_or_default()
        })
    }

    /// That script, or else the built-in shake of the player who holds it.
    pub(super) fn shake_mut<'a>(&self, tick: &'a mut TickContext) -> Option<&'a mut CameraShake> {
        let script = self.shake(tick.graph, tick.shared, tick.node);
        if script.is_some() {
            return hierarchy::script_mut(tick.graph, script);
        }
        let player = self.player(tick.graph, tick.shared, tick.node)?;
        Some(tick.shared.built_in_shakes.of_mut(player))
    }
}
