//! The wiring checks that scripts share.

use super::problem::Problem;
use super::roles::{Director, Rig, Sequence};
use super::wiring;
use crate::seam::{hierarchy, lens, role, NodeHandle};
use crate::settings::framing::ComposeSettings;
use fyrox::scene::{collider::Collider, dim2, graph::Graph, node::Node};

pub(crate) struct Check<'a> {
    pub graph: &'a Graph,
    pub node: NodeHandle,
    /// Every node that holds one of our scripts.
    pub cast: &'a [NodeHandle],
    pub report: &'a mut dyn FnMut(Problem),
}

impl Check<'_> {
    pub fn report_if(&mut self, is_wrong: bool, problem: Problem) {
        if is_wrong {
            (self.report)(problem);
        }
    }

    pub fn links(&mut self, links: &[NodeHandle]) {
        let is_dead =
            |link: &NodeHandle| link.is_some() && hierarchy::node(self.graph, *link).is_none();
        self.report_if(links.iter().any(is_dead), Problem::DeadLink);
    }

    pub fn zone(&mut self, zone: NodeHandle) {
        if hierarchy::node(self.graph, zone).is_some() {
            let is_sensor = |node: &Node| {
                node.cast::<Collider>().is_some_and(Collider::is_sensor)
                    || node.cast().is_some_and(dim2::collider::Collider::is_sensor)
            };
            let sensor = hierarchy::below(self.graph, zone, is_sensor);
            let body = hierarchy::node(self.graph, hierarchy::parent(self.graph, sensor));
            self.report_if(sensor.is_none(), Problem::ZoneWithoutSensor);
            self.report_if(
                sensor.is_some() && !body.is_some_and(hierarchy::is_body),
                Problem::ZoneWithoutBody,
            );
        }
    }

    pub fn zones(&mut self, compose: &ComposeSettings) {
        let is_reversed = compose.dead_width() > compose.soft_width()
            || compose.dead_height() > compose.soft_height();
        self.report_if(is_reversed, Problem::ReversedZones);
    }

    /// A script that borrows a camera needs a link to one, or a player who has a view.
    pub fn can_borrow(&mut self, link: NodeHandle, player: u32, problem: Problem) {
        let graph = self.graph;
        let shows = |node: NodeHandle| {
            let of_rig = role::get::<dyn Rig>(graph, node).map(Rig::camera_link);
            let link = of_rig.or(role::get::<dyn Director>(graph, node).map(Director::camera_link));
            link.is_some_and(|link| wiring::camera(graph, node, link).is_some())
                && wiring::player_of(graph, node) == player
        };
        self.report_if(link.is_some() && lens::camera(graph, link).is_none(), Problem::DeadLink);
        self.report_if(link.is_none() && !self.cast.iter().copied().any(shows), problem);
    }

    pub fn has_camera(&self, link: NodeHandle) -> bool {
        lens::camera(self.graph, wiring::camera(self.graph, self.node, link)).is_some()
    }

    /// A rig needs a camera of its own, unless a director or a sequence lends it one.
    pub fn can_show(&mut self, rig: &dyn Rig, problem: Problem) {
        let is_listed = || {
            self.cast.iter().any(|node| {
                role::get::<dyn Director>(self.graph, *node)
                    .is_some_and(|it| it.lists(self.graph, self.node))
                    || role::get::<dyn Sequence>(self.graph, *node)
                        .is_some_and(|it| it.lists(self.node))
            })
        };
        let can = !rig.shot().seats.is_empty() || self.has_camera(rig.camera_link()) || is_listed();
        self.report_if(!can, problem);
    }
}
