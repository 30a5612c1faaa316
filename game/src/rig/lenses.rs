//! The one owner of the field of view. Scripts give factors, and each camera is written once.

use crate::seam::{lens, loan::Loans, NodeHandle};
use fyrox::fxhash::FxHashMap;
use fyrox::scene::graph::Graph;

/// For each camera, the product of its rig's factors and that of the effects'.
#[derive(Debug, Default)]
pub(crate) struct Lenses(FxHashMap<NodeHandle, (f32, f32)>);

impl Lenses {
    /// For this tick.
    pub fn scale(&mut self, camera: NodeHandle, factor: f32) {
        self.0.entry(camera).or_insert((1.0, 1.0)).0 *= factor;
    }

    /// As `scale`, for an effect that stays when the picture is taken over.
    pub fn shake(&mut self, camera: NodeHandle, factor: f32) {
        self.0.entry(camera).or_insert((1.0, 1.0)).1 *= factor;
    }

    /// The product of this tick's factors so far.
    pub fn factor(&self, camera: NodeHandle) -> f32 {
        self.0.get(&camera).map_or(1.0, |(steady, shaken)| steady * shaken)
    }

    /// As `factor`, without the effects.
    pub fn steady(&self, camera: NodeHandle) -> f32 {
        self.0.get(&camera).map_or(1.0, |(steady, _)| *steady)
    }

    pub fn write(&mut self, graph: &mut Graph, loans: &mut Loans) {
        for (camera, (steady, shaken)) in self.0.drain() {
            lens::scale_fov(graph, loans, camera, steady * shaken);
        }
    }
}
