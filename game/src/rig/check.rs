//! The wiring checks that scripts share.

use super::problem::Problem;
use super::roles::{Director, Rig};
use super::wiring;
use crate::seam::{hierarchy, lens, role, NodeHandle};
use fyrox::scene::graph::Graph;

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

    pub fn has_camera(&self, link: NodeHandle) -> bool {
        lens::camera(self.graph, wiring::camera(self.graph, self.node, link)).is_some()
    }

    /// A rig needs a camera of its own, unless a director lends it one.
    pub fn can_show(&mut self, rig: &dyn Rig, problem: Problem) {
        let is_listed = || {
            let all = self.cast.iter();
            all.filter_map(|node| role::get::<dyn Director>(self.graph, *node))
                .any(|director| director.lists(self.graph, self.node))
        };
        let can = !rig.shot().seats.is_empty() || self.has_camera(rig.camera_link()) || is_listed();
        self.report_if(!can, problem);
    }
}
