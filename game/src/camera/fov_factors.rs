//! The one owner of the field of view. Scripts give factors, and each camera is written once.

use super::prelude::*;
use crate::engine::lens;
use fyrox::fxhash::FxHashMap;

/// For each camera: the product of the rig's factors, and the product of the shakes'.
#[derive(Debug, Default)]
pub(crate) struct FovFactors {
    now: FxHashMap<NodeHandle, (f32, f32)>,
    written: FxHashMap<NodeHandle, (f32, f32)>,
}

impl FovFactors {
    /// Multiplies a camera's field of view for this tick.
    pub fn scale(&mut self, camera: NodeHandle, factor: f32) {
        self.now.entry(camera).or_insert((1.0, 1.0)).0 *= factor;
    }

    /// As `scale`, for a shake, which goes on when a sequence takes the view over.
    pub fn shake(&mut self, camera: NodeHandle, factor: f32) {
        self.now.entry(camera).or_insert((1.0, 1.0)).1 *= factor;
    }

    /// The product of this tick's factors so far.
    pub fn factor(&self, camera: NodeHandle) -> f32 {
        self.now.get(&camera).map_or(1.0, |(steady, shaken)| steady * shaken)
    }

    /// As `factor`, without the shakes.
    pub fn steady(&self, camera: NodeHandle) -> f32 {
        self.now.get(&camera).map_or(1.0, |(steady, _)| *steady)
    }

    /// Both products, as the last tick left them.
    pub fn written(&self, camera: NodeHandle) -> (f32, f32) {
        self.written.get(&camera).copied().unwrap_or((1.0, 1.0))
    }

    pub fn write(&mut self, graph: &mut Graph, overrides: &mut Overrides) {
        self.written.clear();
        for (camera, (steady, shaken)) in self.now.drain() {
            lens::scale_fov(graph, overrides, camera, steady * shaken);
            self.written.insert(camera, (steady, shaken));
        }
    }
}

/// Eases a zoom back to none, once the rig that made it has nothing to show.
pub(crate) fn release(factor: f32, dt: f32) -> f32 {
    /// Seconds.
    const HALF_LIFE: f32 = 0.1;
    Damping::new(HALF_LIFE, dt).approach(factor, 1.0)
}
