//! The one owner of the field of view. Scripts give factors, and each camera is written once.

use crate::seam::{lens, loan::Loans, NodeHandle};
use fyrox::fxhash::FxHashMap;
use fyrox::scene::graph::Graph;

#[derive(Debug, Default)]
pub(crate) struct Lenses(FxHashMap<NodeHandle, f32>);

impl Lenses {
    /// For this tick.
    pub fn scale(&mut self, camera: NodeHandle, factor: f32) {
        *self.0.entry(camera).or_insert(1.0) *= factor;
    }

    /// The product of this tick's factors so far.
    pub fn factor(&self, camera: NodeHandle) -> f32 {
        self.0.get(&camera).copied().unwrap_or(1.0)
    }

    pub fn write(&mut self, graph: &mut Graph, loans: &mut Loans) {
        self.0.drain().for_each(|(camera, factor)| lens::scale_fov(graph, loans, camera, factor));
    }
}
